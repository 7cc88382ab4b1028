import type { Inspection } from '../checks/inspect.ts';
import { unresolved } from '../git/merge.ts';
import { fence } from '../lib/fence.ts';
import { prompt } from '../lib/prompts.ts';
import { Stop } from '../rules/outcome.ts';
import type { Candidate } from '../rules/run.ts';
import { ownChanges } from './checkpoints.ts';
import { sendBack } from './journal.ts';
import type { Run } from './run.ts';
import type { Work } from './state.ts';

/** How often in one round red checks, conflicts and masks go back to the coder. */
export const CHECK_RETURNS = 3;

const fenced = (paths: string[]) => ({ paths: fence('paths', paths.slice(0, 200).join('\n')) });

/** Keeps from the checks a patch that cannot be delivered whatever they say. True when it went back to the coder. */
export async function guard(run: Run, work: Work, candidate: Candidate, inspection: Inspection): Promise<boolean> {
  async function backOr(stop: Stop, kind: 'checks' | 'protected', text: string, why: string): Promise<true> {
    const limit = kind === 'checks' ? CHECK_RETURNS : 1;
    if (await sendBack(run, candidate, { kind, limit, text, note: `Sent back: ${why}` })) return true;
    throw stop;
  }

  const { masked } = inspection;
  if (masked.length > 0) {
    const what = `The patch has a mask in place of a secret that the repository holds: ${masked.slice(0, 5).join(', ')}`;
    return backOr(
      new Stop('copied_mask', what),
      'checks',
      prompt('feedback-masked', fenced(masked)),
      'it copied a mask',
    );
  }

  const left = await unresolved(run.project, candidate.tree, work.start?.conflicts ?? []);
  if (left.length > 0) {
    const why = `${left.slice(0, 5).join(', ')} still has git's conflict markers`;
    const stop = new Stop('checks_red', `The coder claimed success, but ${why}.`);
    return backOr(stop, 'checks', prompt('coder-conflicts', fenced(left)), why);
  }

  const isOurs = await ownChanges(run, work, candidate.tree);
  const secrets = inspection.secrets.filter(
    ({ path, rule, likelyMadeUp }) => !likelyMadeUp && (rule === 'known-value' || isOurs(path)),
  );
  if (secrets.length > 0) {
    const found = secrets.map(({ path, rule }) => `${path} (${rule})`).join(', ');
    throw new Stop('secret_in_diff', `The patch carries a secret, so it was neither reviewed nor pushed: ${found}`);
  }

  const touched = inspection.protectedPaths.filter(isOurs);
  if (touched.length === 0) return false;
  const paths = touched.slice(0, 20).join(', ');
  const stop = new Stop('protected_path', `The patch touches a protected path: ${paths}`);
  return backOr(stop, 'protected', prompt('feedback-protected', fenced(touched)), `${paths} is protected`);
}
