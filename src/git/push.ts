import { Stop } from '../rules/outcome.ts';
import { objectId, type Repository } from './repository.ts';

/**
 * Creates a `healgate/…` branch, or adds the commit to one that is at `from`. One that is already at this commit, or
 * past it, is left alone.
 */
export async function ensureBranch(
  repository: Repository,
  commit: string,
  branch: string,
  from?: string,
): Promise<void> {
  const { target, remote, findBranch } = repository;
  if (!/^healgate\/[^\s:*]+$/.test(branch) || branch === target.base) {
    throw new Stop('branch_taken', `healgate pushes only to branches of its own, and ${branch} is not one.`);
  }
  const declined = await remote.push(objectId(commit), branch, from);
  if (declined === undefined) return;
  const tip = await findBranch(branch);
  if (tip && (await repository.git(['rev-list', '-1', commit, `^${tip}`])).length === 0) return;
  if (from && tip !== from)
    throw new Stop('branch_moved', `Someone changed ${branch} meanwhile. The next run goes on from there.`);
  if (!from && (tip || /exists; cannot create|refname conflict|directory file conflict/.test(declined))) {
    const cause = tip ? 'holds other work' : "clashes with another branch's name";
    throw new Stop('branch_taken', `The branch ${branch} of ${remote.name} ${cause}. Rename or delete that branch.`);
  }
  const message = `${remote.name} declined the branch ${branch}: ${declined}`;
  const passing = /cannot lock ref|internal (server )?error/i.test(declined);
  throw passing ? new Error(message) : new Stop('forge_refused', message);
}
