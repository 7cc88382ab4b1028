import { join } from 'node:path/posix';
import { parse as parseYaml } from 'yaml';
import { z } from 'zod';
import type { Tree } from '../checkout.ts';
import { type Command, commandsOf, unquoted } from './commands.ts';
import { versionIn } from './versions.ts';

type Variables = Record<string, string>;

export interface Step {
  /** The action's name in lower case, and what follows its `@`. */
  action: string;
  ref: string;
  /** Every value that an input takes across the matrix. */
  inputs: Record<string, string[]>;
  /** What it runs in the repository's top folder, and must pass. */
  commands: Command[];
  /** The same for other folders. */
  elsewhere: { folder: string; command: Command }[];
  env: Variables;
  /** If it runs for only some of the matrix, the values that its condition asks for. */
  onlyFor?: string[];
}

export interface Service {
  name: string;
  images: string[];
  ports: string[];
  env: Variables;
}

/** A Linux job that changes must pass. */
export interface Job {
  steps: Step[];
  services: Service[];
  /** Whether it follows another job, which may have built something for it. */
  waits: boolean;
}

const WORKFLOW = /^\.(github|gitea|forgejo)\/workflows\/[^/]+\.ya?ml$/;
const EXPRESSION = /\$\{\{\s*(matrix|env|inputs)\.([\w.-]+).*?\}\}/;

/** A step's condition that cannot hold on Linux. */
const NEVER_HERE = /^(\$\{\{)?\s*false\b|^[^|]*==\s*'(windows|macos)[^|]*$/i;
const ASKS_FOR = /matrix\.[\w.-]+\s*==\s*'?([\w.*/-]+)/g;
const MAY_FAIL = /^.*\|\|\s*(true|:|exit 0)\s*$/gm;

const text = z.string().catch('');
const variables = z.record(z.string(), text).catch({});
const table = z.record(z.string(), z.unknown()).catch({});
const defaults = z.object({ run: variables }).catch({ run: {} });
const stepSchema = z.object({
  uses: text,
  with: variables,
  run: text,
  env: variables,
  if: text,
  'working-directory': text,
  'continue-on-error': text,
});
const steps = z.array(stepSchema).catch([]);
const serviceSchema = z.object({ image: text, env: variables, ports: z.array(text).catch([]) });
const jobSchema = z.object({
  steps,
  defaults,
  env: variables,
  'continue-on-error': text,
  'runs-on': z.unknown().optional(),
  needs: z.unknown().optional(),
  environment: z.unknown().optional(),
  strategy: z.object({ matrix: table }).catch({ matrix: {} }),
  services: z.record(z.string(), serviceSchema).catch({}),
});
const workflowSchema = z.object({ on: z.unknown(), env: variables, defaults, jobs: table });
const actionSchema = z.object({ inputs: table, runs: z.object({ steps }) });

/** What expressions can name. The matrix holds a list for each key. */
type Scope = { matrix: Record<string, unknown>; env: Variables; inputs: Record<string, string[]> };

/** As text throughout, so that `3.10` stays `3.10`. */
async function readYaml<T>(tree: Tree, path: string, schema: z.ZodType<T>): Promise<T | undefined> {
  const value = await tree.parse(path, (source) => parseYaml(source, { schema: 'failsafe', logLevel: 'error' }));
  return schema.safeParse(value).data;
}

const pick = (values: unknown[], key: string) => values.flatMap((value) => table.parse(value)[key] ?? []);

/** Each value that a text takes. One with an expression that cannot be worked out here keeps it. */
function valuesOf(source: string, scope: Scope, depth = 0): string[] {
  const [expression, context, path = ''] = EXPRESSION.exec(source) ?? [];
  if (!expression || depth > 2) return [source];
  const roots = context === 'matrix' ? [scope.matrix, ...pick([scope.matrix], 'include')] : [scope[context as 'env']];
  const values = path.split('.').reduce(pick, roots);
  const texts = [...new Set(values.filter((value) => typeof value === 'string'))].slice(0, 40);
  if (texts.length === 0) return [source];
  return texts.flatMap((value) => valuesOf(source.split(expression).join(value), scope, depth + 1));
}

const mapValues = <T>(record: Variables, change: (value: string) => T) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));

/** Each command of a script, with the folder that it runs in. */
function placedCommands(script: string, start = '.'): Step['elsewhere'] {
  let folder = join(start, '.');
  return commandsOf(script.replace(MAY_FAIL, '')).flatMap((command) => {
    if (command[0] !== 'cd' && command[0] !== 'pushd') return { folder, command };
    folder = join(folder, unquoted(command[1] ?? '~'), '.');
    return [];
  });
}

/** A step's inputs. One such as `node-version-file` also gives its `node-version`. */
async function inputsIn(tree: Tree, given: Variables, scope: Scope): Promise<Step['inputs']> {
  const inputs = mapValues(given, (value) => valuesOf(value, scope));
  for (const [name, [file = '']] of Object.entries(inputs)) {
    const tool = /^(\w+)-version-file$/.exec(name)?.[1];
    const version = tool && (await versionIn(tree, file, tool));
    if (version) inputs[`${tool}-version`] ??= [version];
  }
  return inputs;
}

async function stepsOf(tree: Tree, given: z.output<typeof steps>, outer: Scope, folder?: string, isNested = false) {
  const found: Step[] = [];
  for (const step of given.filter((each) => each['continue-on-error'] !== 'true' && !NEVER_HERE.test(each.if))) {
    const scope = { ...outer, env: { ...outer.env, ...step.env } };
    const inputs = await inputsIn(tree, step.with, scope);
    const local = ['yml', 'yaml'].map((end) => `${step.uses.slice(2).replace(/\/$/, '')}/action.${end}`).find(tree.has);
    const composite = local && !isNested && (await readYaml(tree, local, actionSchema));
    if (composite) {
      const usual = Object.entries(composite.inputs).map(([name, input]) => [name, pick([input], 'default')]);
      const inner = { ...scope, inputs: { ...Object.fromEntries(usual), ...inputs } };
      found.push(...(await stepsOf(tree, composite.runs.steps, inner, undefined, true)));
      continue;
    }
    const all = valuesOf(step.run, scope).flatMap((each) => placedCommands(each, step['working-directory'] || folder));
    const commands = all.flatMap((each) => (each.folder === '.' ? [each.command] : []));
    const elsewhere = all.filter((each) => each.folder !== '.');
    const [action = '', ref = ''] = step.uses.toLowerCase().split('@');
    const env = mapValues(scope.env, (value) => valuesOf(value, scope).at(-1) ?? value);
    const asked = [...step.if.matchAll(ASKS_FOR)].map(([, value = '']) => value);
    found.push({
      action,
      ref,
      inputs,
      commands,
      elsewhere,
      env,
      ...(step.if.includes('matrix.') && { onlyFor: asked }),
    });
  }
  return found;
}

/** 2 for a workflow that guards pull requests, 1 for one that runs on pushes to a branch, else 0. */
function rankOf(on: unknown): number {
  const events = typeof on === 'string' || Array.isArray(on) ? [on].flat() : Object.keys(table.parse(on));
  if (events.some((event) => /^(pull_request|merge_group|workflow_call)$/.test(event))) return 2;
  const push = table.parse(table.parse(on).push);
  return events.includes('push') && (!push.tags || push.branches) ? 1 : 0;
}

async function jobsOf(tree: Tree, workflow: z.output<typeof workflowSchema>): Promise<Job[]> {
  const jobs: Job[] = [];
  for (const job of Object.values(workflow.jobs).flatMap((each) => jobSchema.safeParse(each).data ?? [])) {
    const scope = { matrix: job.strategy.matrix, env: { ...workflow.env, ...job.env }, inputs: {} };
    const machines = valuesOf(String(job['runs-on']), scope);
    const isElsewhere = machines.every((machine) => /windows|macos/i.test(machine));
    if (isElsewhere || job.environment || job['continue-on-error'] === 'true') continue;
    const folder = { ...workflow.defaults.run, ...job.defaults.run }['working-directory'];
    const services = Object.entries(job.services).map(([name, { image, ports, env }]) => ({
      name,
      ports,
      images: valuesOf(image, scope),
      env: mapValues(env, (value) => valuesOf(value, scope).at(-1) ?? value),
    }));
    jobs.push({ steps: await stepsOf(tree, job.steps, scope, folder), services, waits: job.needs !== undefined });
  }
  return jobs;
}

/** The jobs of GitHub, Gitea and Forgejo Actions, those for pull requests first. */
export async function readJobs(tree: Tree): Promise<Job[]> {
  const paths = tree.files.filter((path) => WORKFLOW.test(path));
  const workflows = await Promise.all(paths.map((path) => readYaml(tree, path, workflowSchema)));
  const ranked = [2, 1].flatMap((rank) => workflows.flatMap((each) => (each && rankOf(each.on) === rank ? each : [])));
  return (await Promise.all(ranked.map((workflow) => jobsOf(tree, workflow)))).flat();
}

export const commandsIn = (job: Job) => job.steps.flatMap((step) => step.commands);

/** The first job with a command whose text matches. */
export const jobRunning = (jobs: Job[], pattern: RegExp) =>
  jobs.find((job) => commandsIn(job).some((command) => pattern.test(command.join(' '))));

/** What the jobs give for the inputs whose name matches, such as `node-version`. */
export function inputsOf(jobs: (Job | undefined)[], action: RegExp, input: string): string[] {
  const given = jobs.flatMap((job) => job?.steps ?? []).filter((step) => action.test(step.action));
  return given.flatMap((step) => step.inputs[input] ?? []);
}
