import { runOnce } from '../checks/run.ts';
import { fence } from '../lib/fence.ts';
import { prompt } from '../lib/prompts.ts';
import { userMessage } from '../models/messages.ts';
import { failuresOf, statusIn } from '../rules/checks.ts';
import type { RedCheck } from '../rules/failures.ts';
import type { TestQuestion } from '../rules/proof.ts';
import { nameSome } from '../rules/tests.ts';
import type { CheckResult } from '../rules/types.ts';
import { ensureWorkspace, saveCheckpoint } from '../run/checkpoints.ts';
import { closeWorkspaces } from '../run/state.ts';
import type { CoderJob } from './job.ts';

/** A fixer's exit code says little: `eslint --fix` fails if anything is left, and some fail when they change a file. */
async function runFixes(job: CoderJob): Promise<string | undefined> {
  const workspace = await ensureWorkspace(job);
  for (const command of job.project.target.fix) {
    const { exitCode, output } = await workspace.exec(command, { signal: job.signal });
    if (exitCode === 126 || exitCode === 127)
      job.tell('warning', job.redact(`The fix command \`${command}\` cannot start: ${output.trim().slice(0, 200)}`));
  }
  const snapshot = await workspace.snapshotIfSmall();
  return snapshot?.patch.length ? snapshot.tree : undefined;
}

/**
 * Tries the target's fix commands on what is red, and says whether they mend all of it. Their changes are kept only if
 * they mend a check, so that no patch carries a formatter's unrelated work.
 */
export async function tryFixes(job: CoderJob, baseline: CheckResult[], failure: RedCheck[]): Promise<boolean> {
  const { project, base, journal, signal, redact } = job;
  const tree = await runFixes(job);
  const only = failure.map(({ command, byExit, signs }): TestQuestion => {
    const names = new Set(signs);
    const tests = failuresOf(baseline.find((check) => check.command === command));
    return { command, tests: byExit ? undefined : tests.filter(({ name }) => names.has(name)) };
  });
  const { results = [] } = tree ? await runOnce(project, { base, tree, only, signal, redact }) : {};
  const mended = only.filter(({ command, tests }) => {
    const check = results.find((result) => result.command === command);
    const now = statusIn(check);
    return tests?.length ? tests.every((test) => now(test) === 'passed') : check?.status === 'green';
  });
  if (mended.length === 0) {
    job.tell('fix', 'The fix commands mend no check');
    await closeWorkspaces(job.state);
    return false;
  }
  const checks = nameSome(mended.map(({ command }) => ({ name: command })));
  const text = prompt('coder-fixed', { commands: fence('commands', project.target.fix.join('\n')), checks });
  const { seq } = journal.append('fix', [userMessage(text)], `The fix commands mend ${checks}`);
  await saveCheckpoint(job, seq);
  return mended.length === only.length;
}
