// Runs what the judgement of a patch needs to see, and no more.

import { failuresOf, flakyOf, type TestNames, testsOf, withEarlier, withKnownFlaky } from '../rules/checks.ts';
import { blockersOf } from '../rules/evidence.ts';
import { baseFormFailures } from '../rules/proof.ts';
import { byCheck, type Trial } from '../rules/trial.ts';
import type { CheckResult } from '../rules/types.ts';
import type { Project } from '../workspace/project.ts';
import { openAhead } from './ahead.ts';
import type { ChangedFile } from './inspect.ts';
import { sortPatch } from './parts.ts';
import { probeBase, suspects } from './probe.ts';
import { planProof, runProof } from './proof.ts';
import { type Ask, askOf, type ChecksOptions, RETRY, rerun, runOnce } from './run.ts';
import { reportedFiles } from './test-files.ts';

/** Whole runs that may be needed until none of a check's flaky tests fails. */
const MOST_WHOLE_RUNS = 3;

export interface Candidacy extends Pick<Trial, 'item' | 'flaky'>, Omit<ChecksOptions, 'only'> {
  tree: string;
  files: ChangedFile[];
  baseline: CheckResult[];
  /** What an earlier try made of this same tree. */
  earlier?: CheckResult[];
}

/** Gives the facts of a patch, and the changed files that setup's results may be stale for. */
export async function tryPatch(project: Project, candidacy: Candidacy): Promise<{ trial: Trial; stale: string[] }> {
  const { base, tree, files, item, flaky, baseline, earlier = [], redact, signal } = candidacy;
  const options = { base, redact, signal };
  const [onBase, onPatch] = [askOf(project, options), askOf(project, { ...options, tree })];
  const facts = { item, flaky, base: baseline, baseTests: [], withoutFix: [] };
  const ahead = openAhead(project, options);
  try {
    const [{ results, stale }] = await Promise.all([
      runOnce(project, { ...options, tree }),
      project.isIsolated && planProof(project, ahead, candidacy, facts),
    ]);
    const sorted = await sortPatch(project, { base, files, reported: reportedFiles([...baseline, ...results]) });
    const patch = results.map((result, at) => (earlier[at] ? withEarlier(result, earlier[at]) : result));
    const trial: Trial = { ...facts, parts: sorted.parts, patch };

    trial.patch = await rerun(onPatch, patch, (seen) => suspects({ ...trial, patch: seen }, ['broken']), RETRY);
    trial.base = await probeBase(onBase, trial);
    if (blockersOf(trial).length === 0)
      trial.patch = await Promise.all(trial.patch.map((check) => runPastFlaky(onPatch, trial, check)));
    if (blockersOf(trial).length === 0 && trial.parts.length > 0) {
      const blamed = () =>
        JSON.stringify([suspects(trial, ['unsteady']), trial.baseTests.length && baseFormFailures(trial)]);
      const before = blamed();
      await runProof(ahead, trial, sorted, tree);
      if (blamed() !== before) trial.base = await probeBase(onBase, trial);
    }
    return { trial, stale };
  } finally {
    await ahead.close();
  }
}

/** A flaky test that fails can keep the rest of a command from running, and the rest may be red. */
async function runPastFlaky(ask: Ask, trial: Trial, check: CheckResult): Promise<CheckResult> {
  const known = withKnownFlaky(check, flakyNames(trial));
  if (known.status !== 'flaky' || known.exitCode === 0 || flakyOf(known).length === 0) return check;
  for (let runs = 0; runs < MOST_WHOLE_RUNS; runs++) {
    const [again] = await ask([{ command: check.command }]);
    if (again && failuresOf(again).length === 0) return again.status === 'red' ? again : check;
  }
  return check;
}

const flakyNames = (trial: Trial): TestNames =>
  Object.fromEntries(
    byCheck(trial).map(({ command, patch, isFlaky }) => [
      command,
      testsOf(patch)
        .filter(isFlaky)
        .map(({ name }) => name),
    ]),
  );
