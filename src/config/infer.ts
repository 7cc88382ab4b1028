import { treeOf } from './checkout.ts';
import { inferCargo } from './infer/cargo.ts';
import { inferGo } from './infer/go.ts';
import { inferJvm } from './infer/jvm.ts';
import { leftOut } from './infer/left-out.ts';
import { inferCmake, inferMake } from './infer/native.ts';
import { inferNode } from './infer/node/index.ts';
import { type Inferred, type Part, type Project, programsOn } from './infer/project.ts';
import { inferPython } from './infer/python/index.ts';
import { surroundingsOf } from './infer/services.ts';
import { jobRunning, readJobs } from './infer/workflows.ts';

interface InferOptions {
  /** Checks that are named already, for which the rest is wanted. */
  checks?: string[];
  /** Where the machine's programs are. */
  path?: string;
  warn?(line: string): void;
}

/** The parts that have tests. CMake and make also serve other languages, so they count only where those have none. */
async function partsOf(project: Project, checks: string[]): Promise<Part[]> {
  const languages = [inferNode, inferPython, inferCargo, inferGo, inferJvm];
  const each = await Promise.all(languages.map((infer) => infer(project, checks)));
  const found = each.filter((part) => part !== undefined);
  const tested = found.filter((part) => part.checks.length > 0);
  if (tested.length > 0) return tested;
  const [cmake, make] = await Promise.all([inferCmake(project), inferMake(project)]);
  const prefersMake = make?.job && !jobRunning(project.jobs, /^(cmake|ctest)\b/);
  if (cmake && !prefersMake) return [cmake];
  return make ? [...found, make] : found;
}

/** How to install and test what is committed in the repository at `dir`. `checks` is empty if nothing is known. */
export async function inferTarget(dir: string, options: InferOptions = {}): Promise<Inferred> {
  const { checks = [], path = process.env.PATH, warn = () => {} } = options;
  const tree = await treeOf(dir, warn);
  const jobs = await readJobs(tree);
  const project = { tree, jobs, ...programsOn(path) };
  const parts = await partsOf(project, checks);
  if (checks.length === 0) for (const line of leftOut(project, parts)) warn(line);
  // Tests may be started by a command that no language knows, such as `make test`.
  const withServices = jobs.find(({ services }) => services.length > 0);
  const testing = parts.map(({ job, checks }) => job ?? (checks.length > 0 ? withServices : undefined));
  const all: Partial<Inferred>[] = [...parts, ...testing.map((job) => surroundingsOf(job, warn))];
  const listOf = (key: 'tools' | 'services' | 'fix' | 'report') => {
    const values = [...new Set(all.flatMap((part) => part[key] ?? []))];
    return values.length > 0 ? values : undefined;
  };
  const env = all.flatMap((part) => Object.entries(part.env ?? {}));
  return {
    tools: listOf('tools'),
    setup: all.flatMap((part) => part.setup ?? []).join(' && ') || undefined,
    services: listOf('services'),
    checks: all.flatMap((part) => part.checks ?? []),
    fix: listOf('fix'),
    report: listOf('report'),
    env: env.length > 0 ? Object.fromEntries(env) : undefined,
  };
}

/** A line for each thing that was inferred. */
export function inferredLines({ tools, setup, services, checks, fix, report, env = {} }: Inferred): string[] {
  const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  const lists = {
    tool: tools,
    setup: setup ? [setup] : [],
    service: services,
    check: checks,
    fix,
    report,
    env: variables,
  };
  return Object.entries(lists).flatMap(([name, values = []]) => values.map((value) => `${name}: ${value}`));
}
