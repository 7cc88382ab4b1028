import { failuresOf, msOf, withRerun, withTests } from '../rules/checks.ts';
import type { TestQuestion } from '../rules/proof.ts';
import { fails, type TestReport } from '../rules/tests.ts';
import type { CheckResult } from '../rules/types.ts';
import type { ExecResult } from '../sandbox/runner.ts';
import type { Copy } from '../workspace/copy/copy.ts';
import type { Project } from '../workspace/project.ts';
import { openBuiltCopy } from '../workspace/setup/rebuild.ts';
import { type ReportOptions, runReported } from './reports/index.ts';

export interface ChecksOptions {
  base: string;
  /** Base's own by default. */
  tree?: string;
  /** What to run and report; every check by default. Checks before these still run, since they may build what these need. */
  only?: TestQuestion[];
  redact?(text: string): string;
  signal?: AbortSignal;
}

/** How often a question is put again. It stops early once the runs have taken `patienceMs`, but not before the first. */
export interface Repeats {
  most: number;
  patienceMs: number;
}

/** A failure with a patch is tried again, in case it was bad luck. */
export const RETRY: Repeats = { most: 2, patienceMs: 30_000 };

/** How launchers say that there is nothing to launch. */
const CANNOT_START = [
  /^npm (error|ERR!) (Missing script:|enoent Could not read package\.json|could not determine executable to run)/im,
  /^npm (error|ERR!) (code ENOTCACHED|syscall getaddrinfo)/m,
  /ERR_PNPM_(NO_SCRIPT|NO_IMPORTER_MANIFEST_FOUND|RECURSIVE_RUN_NO_SCRIPT)|Command "[^"\n]+" not found/,
  /^(Usage Error: Couldn't find a script named|error: Script not found)/m,
  /^\S*python[\d.]*: (No module named|can't open file)/m,
  /^make: \*\*\* (No rule to make target '[^'\n]+'\. |No targets specified and no makefile found)/m,
  /^make(\[\d+\])?: \*\*\* \[[^\]\n]+\] Error 12[67]$/m,
  /^error: (no such command: |could not find `Cargo\.toml`|rustup could not choose|Failed to spawn: )/m,
];
/** A launcher says little. Longer output comes from a check that ran, whatever it quotes. */
const LONGEST_COMPLAINT = 2000;

function byExit(command: string, ran: ExecResult, timeout: string): CheckResult {
  const { exitCode, output, timedOut, ms } = ran;
  if (ran.serviceFailed) return { command, status: 'broken', exitCode, output, ms };
  if (timedOut) return { command, status: 'red', exitCode, ms, output: `${output}\n[timed out after ${timeout}]` };
  if (exitCode === 0) return { command, status: 'green', exitCode, output, ms };
  const complains = output.length <= LONGEST_COMPLAINT && CANNOT_START.some((pattern) => pattern.test(output));
  return {
    command,
    status: exitCode === 126 || exitCode === 127 || complains ? 'broken' : 'red',
    exitCode,
    output,
    ms,
  };
}

function resultOf(
  command: string,
  ran: ExecResult & { report?: TestReport },
  timeout: string,
  redact = (text: string) => text,
): CheckResult {
  const result = byExit(command, { ...ran, output: redact(ran.output) }, timeout);
  return ran.report ? withTests({ ...result, reportFault: ran.report.fault }, ran.report.tests) : result;
}

/** Running only some tests can fail a command before it gets to them, as a coverage threshold does. Then all are run. */
async function runNarrowed(copy: Copy, command: string, options: ReportOptions) {
  const ran = await runReported(copy, command, options);
  const { tests = [] } = ran.report ?? {};
  const names = new Set(tests.map(({ name }) => name));
  const cutShort =
    ran.exitCode !== 0 &&
    !ran.timedOut &&
    !ran.serviceFailed &&
    !tests.some(fails) &&
    options.only?.some(({ name }) => !names.has(name));
  return cutShort ? runReported(copy, command, { ...options, only: undefined }) : ran;
}

/** Runs checks once, in order, on one clean copy of a tree. `stale` names files whose change setup's results may lack. */
export const runOnce = (project: Project, options: ChecksOptions) =>
  project.machine.cores.counted(() => runOnCopy(project, options));

async function runOnCopy(
  project: Project,
  options: ChecksOptions,
): Promise<{ results: CheckResult[]; stale: string[] }> {
  const { machine, target } = project;
  const { only = target.checks.map((command): TestQuestion => ({ command })), signal, redact } = options;
  const asked = new Map(only.map(({ command, tests }) => [command, tests]));
  const commands = target.checks.slice(0, target.checks.findLastIndex((command) => asked.has(command)) + 1);
  if (commands.length === 0) return { results: [], stale: [] };
  const { copy, failed, stale } = await openBuiltCopy(project, options);
  const run = async () => {
    const results: CheckResult[] = [];
    for (const command of commands) {
      const ran =
        failed ??
        (await runNarrowed(copy, command, {
          globs: target.report,
          only: asked.get(command),
          redact,
          signal,
          log: project.follow?.(command),
        }));
      if (asked.has(command)) results.push(resultOf(command, ran, target.timeout, redact));
    }
    return results;
  };
  try {
    return { results: await machine.checkRuns(run, signal), stale };
  } finally {
    // Nothing is running in it, and unmounting waits for the disk. The machine waits for this when it closes.
    const closed = copy.close().catch(() => {});
    if (signal?.aborted) await closed;
  }
}

/** Runs some checks or tests of one tree, on a clean copy. */
export type Ask = (only: TestQuestion[]) => Promise<CheckResult[]>;

export const askOf =
  (project: Project, options: ChecksOptions): Ask =>
  async (only) =>
    (await runOnce(project, { ...options, only })).results;

/**
 * Asks again what `open` still finds in question, and adds that to the results. An exit code is asked for once more
 * only, since that takes the whole check.
 */
export async function rerun(
  ask: Ask,
  first: CheckResult[],
  open: (results: CheckResult[]) => TestQuestion[],
  { most, patienceMs }: Repeats,
): Promise<CheckResult[]> {
  let results = first;
  for (let round = 0, spentMs = 0; round < most && (round === 0 || spentMs < patienceMs); round++) {
    const only = open(results).filter(({ tests }) => tests || round === 0);
    if (only.length === 0) break;
    const began = performance.now();
    const again = await ask(only);
    // An answer that was run ahead comes at once, and the next will not.
    spentMs += Math.max(performance.now() - began, msOf(again));
    results = results.map((result) => {
      const next = again.find(({ command }) => command === result.command);
      // The first run may have ended while its service was still dying.
      if (result.status === 'red' && next?.status === 'broken') return next;
      return next ? withRerun(result, next) : result;
    });
  }
  return results;
}

/** The failing tests of each red check, or the whole check where it names none. */
export function redQuestions(results: CheckResult[]): TestQuestion[] {
  return results
    .filter(({ status }) => status === 'red')
    .map((check) => ({ command: check.command, tests: failuresOf(check).length > 0 ? failuresOf(check) : undefined }));
}

/** Runs what is red once more, to tell it from what is flaky. */
export function confirmRed(project: Project, options: ChecksOptions, results: CheckResult[]): Promise<CheckResult[]> {
  return rerun(askOf(project, options), results, redQuestions, { most: 1, patienceMs: 0 });
}

/** Runs checks on a clean copy of a tree, and confirms what is red on a second. */
export async function runChecks(project: Project, options: ChecksOptions): Promise<CheckResult[]> {
  return confirmRed(project, options, (await runOnce(project, options)).results);
}
