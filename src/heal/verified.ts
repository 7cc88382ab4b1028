import { readText } from '../audit/blobs.ts';
import { findVerification, readChecks, type Verification } from '../audit/checks.ts';
import { Stop } from '../errors.ts';
import type { CheckResult } from '../rules/types.ts';
import { type Run, workOf } from './run.ts';

/** A tree with what the checks made of it. */
export interface Verified extends Omit<Verification, 'at'> {
  diff: string;
  checks: CheckResult[];
}

export async function findVerified(run: Run, tree: string): Promise<Verified | undefined> {
  const { workId } = await workOf(run);
  return (await findVerification(run.db, workId, tree)) && verifiedOf(run, tree);
}

export function verifiedOf(run: Run, tree: string): Promise<Verified> {
  return run.cache.once(`verified ${tree}`, async () => {
    const row = await findVerification(run.db, (await workOf(run)).workId, tree);
    if (!row) throw new Stop('not_approved', `Tree ${tree} was never checked.`);
    const [diff, checks] = await Promise.all([readText(run.db, row.diffHash), readChecks(run.db, row.id, 'candidate')]);
    return { ...row, diff, checks };
  });
}
