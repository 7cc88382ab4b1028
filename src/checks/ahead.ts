// The runs of a proof need not wait for the patch's own: what they will be can be foreseen.

import { extname } from 'node:path';
import { namesTests, testsOf } from '../rules/checks.ts';
import type { TestQuestion } from '../rules/proof.ts';
import { fails, type TestResult } from '../rules/tests.ts';
import type { ChangedPart } from '../rules/trial.ts';
import type { CheckResult } from '../rules/types.ts';
import type { Project } from '../workspace/project.ts';
import { type Ask, askOf, type ChecksOptions } from './run.ts';

/** The results if all goes well. An entry under a changed file's own name stands for whatever tests it will have. */
export function resultsIfAllPass(base: CheckResult[], parts: ChangedPart[]): CheckResult[] {
  const files = parts.filter(({ kind, change }) => kind === 'tests' && change !== 'deleted');
  return base.map((check) => {
    const green = { ...check, status: 'green', exitCode: 0 } as const;
    if (!namesTests(check)) return green;
    const kinds = new Set(testsOf(check).map(({ file }) => extname(file)));
    const mended = testsOf(check).map((test): TestResult => (fails(test) ? { ...test, status: 'passed' } : test));
    const added = files
      .filter(({ path }) => kinds.has(extname(path)))
      .map(({ path }): TestResult => ({ name: path, title: path, file: path, status: 'passed' }));
    return { ...green, tests: [...mended, ...added] };
  });
}

function covers(asked: TestQuestion[], { command, tests }: TestQuestion): boolean {
  const own = asked.find((question) => question.command === command);
  if (!own?.tests) return own !== undefined;
  const names = new Set(own.tests.map(({ name }) => name));
  return tests?.every(({ name, file }) => names.has(name) || names.has(file)) ?? false;
}

interface Planned {
  tree: string | undefined;
  only: TestQuestion[];
  /** Absent while it waits for a core. */
  results?: Promise<CheckResult[] | undefined>;
}

/** Runs questions on spare cores before they are put. Each run answers once, and a wrong guess costs only itself. */
export function openAhead(project: Project, options: Omit<ChecksOptions, 'tree'>) {
  const closing = new AbortController();
  const signal = AbortSignal.any([closing.signal, ...(options.signal ? [options.signal] : [])]);
  const planned = new Set<Planned>();
  const jobs: Promise<unknown>[] = [];

  return {
    plan(tree: string | undefined, only: TestQuestion[]): void {
      if (only.length === 0) return;
      const run: Planned = { tree, only };
      const start = () => {
        if (planned.has(run)) run.results = askOf(project, { ...options, tree, signal })(only).catch(() => undefined);
        return run.results;
      };
      planned.add(run);
      jobs.push(project.machine.cores.whenSpare(start, signal).catch(() => {}));
    },
    askOn:
      (tree: string | undefined): Ask =>
      async (only) => {
        const run = [...planned].find((each) => each.tree === tree && only.every((asked) => covers(each.only, asked)));
        if (run) planned.delete(run);
        const results = await run?.results;
        if (!results) return askOf(project, { ...options, tree })(only);
        return results.filter(({ command }) => only.some((asked) => asked.command === command));
      },
    async close(): Promise<void> {
      closing.abort();
      await Promise.all(jobs);
    },
  };
}

export type Ahead = ReturnType<typeof openAhead>;
