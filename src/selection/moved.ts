// The base is read again before a first delivery: people do not wait for a run.

import { inspectPatch } from '../checks/inspect.ts';
import { sortPatch } from '../checks/parts.ts';
import { runOnce } from '../checks/run.ts';
import { reportedFiles } from '../checks/test-files.ts';
import { contains } from '../git/history.ts';
import { hasChangesOf, mergeCommits } from '../git/merge.ts';
import { statusIn, testsOf } from '../rules/checks.ts';
import { failureIn, persistsIn } from '../rules/failures.ts';
import { isRedItem } from '../rules/item.ts';
import { Stop } from '../rules/outcome.ts';
import { ensureBase } from '../run/base-checks.ts';
import type { Run } from '../run/run.ts';
import type { Verified, Work } from '../run/state.ts';

/** Whether what the patch mends passes on a newer base without it. */
async function isMended(
  run: Run,
  { work, verified }: { work: Work; verified: Verified },
  tip: string,
): Promise<boolean> {
  const { project, signal, row } = run;
  if (isRedItem(row.item, work)) {
    const { results } = await ensureBase(run, { branch: work.branch, commit: tip }, row.startedAt, {
      isTip: row.pull === null,
    });
    return !persistsIn(results, work.failure ?? failureIn(work.baseline));
  }
  const shown = verified.proof === 'red_to_green' ? verified.evidence?.shown : undefined;
  if (!shown) return false;
  const { base } = work;
  const { files } = await inspectPatch(project, { base, tree: verified.tree });
  const sorted = await sortPatch(project, { base, files, reported: reportedFiles(verified.checks) });
  const tests = await sorted.treeWith(['tests', 'support']);
  const merged = tests
    ? await mergeCommits(project, tip, await project.commit({ base, tree: tests, message: 'Tests', date: new Date(0) }))
    : undefined;
  if (merged && merged.conflicts.length > 0) return false;
  const names = new Set(shown.tests.map(({ name }) => name));
  const proving = testsOf(verified.checks.find(({ command }) => command === shown.command)).filter(({ name }) =>
    names.has(name),
  );
  const only = [{ command: shown.command, tests: proving.length > 0 ? proving : undefined }];
  const [result] = (
    await runOnce(project, { base: tip, tree: merged?.tree, only, signal, redact: run.services.redact })
  ).results;
  const now = statusIn(result);
  return proving.length > 0 ? proving.every((test) => now(test) === 'passed') : result?.status === 'green';
}

/** The branch that the work is for, if it has moved on since. */
export async function movedTip({ project, signal }: Run, { branch, base }: Work): Promise<string | undefined> {
  const tip = branch === base ? base : await project.tipOf(branch, signal);
  if (!tip) throw new Stop('withdrawn', `The branch ${branch} was deleted before delivery.`);
  return tip === base ? undefined : tip;
}

export const movedStop = (branch: string, what: string) =>
  new Stop(
    'branch_moved',
    `${branch} has moved, and ${what}. The next run of the item goes on from the patch, on its new head.`,
  );

/** Stops a patch that a newer base has no need of, or conflicts with. */
export async function requireFitsBase(
  run: Run,
  subject: { work: Work; verified: Verified },
  commit: string,
  tip: string,
): Promise<void> {
  const { branch } = subject.work;

  if ((await hasChangesOf(run.project, tip, commit)) || (await isMended(run, subject, tip))) {
    // What was red ends by itself, while an issue stays open until a person closes it.
    const moved = `${branch} has moved to ${tip.slice(0, 10)}`;
    if (run.row.issue === null) throw new Stop('withdrawn', `${moved}, which needs the patch no more.`);
    throw new Stop('mended', `${moved}, where the item is mended already.`);
  }
  if (!(await contains(run.project, tip, subject.work.base)))
    throw new Stop('branch_moved', `${branch} was rewritten, so the next run of the item starts anew.`);
  const { conflicts } = await mergeCommits(run.project, tip, commit);
  if (conflicts.length > 0)
    throw movedStop(branch, `the patch conflicts with it in ${conflicts.slice(0, 5).join(', ')}`);
}
