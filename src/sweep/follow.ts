import { and, eq, gt, isNotNull, type SQL, sql } from 'drizzle-orm';
import { deliveries, pulls } from '../audit/schema/index.ts';
import { ifThere } from '../forge/client.ts';
import type { Place } from '../heal/place.ts';
import { contains, reverted } from './history.ts';

/** How long after its merge a pull request is watched for a revert. */
const REVERT_WINDOW_MS = 90 * 86_400_000;
/** How long after it was closed a pull request is watched for a person who reopens it. */
const REOPEN_WINDOW_MS = 14 * 86_400_000;

type Pull = typeof pulls.$inferSelect;
type Change = Partial<Pick<Pull, 'state' | 'head' | 'ci' | 'mergeCommit' | 'closedAt'>>;

function readPulls({ db, target }: Place, where: SQL | undefined) {
  return db
    .select({ pull: pulls, branch: deliveries.branch, commit: deliveries.commit })
    .from(pulls)
    .innerJoin(deliveries, eq(deliveries.workId, pulls.workId))
    .where(and(eq(pulls.target, target.name), where));
}

/** Brings the record of open pull requests, all or one item's, up to date. Says whether any has been merged. */
export function followOpen(place: Place, head: string, item?: string): Promise<boolean> {
  return follow(place, head, and(sql`${pulls.state} = 'open'`, item ? eq(pulls.item, item) : undefined));
}

/** As `followOpen`, for pull requests that were closed lately. */
export function followClosed(place: Place, head: string): Promise<boolean> {
  const lately = gt(pulls.closedAt, new Date(Date.now() - REOPEN_WINDOW_MS));
  return follow(place, head, and(eq(pulls.state, 'closed'), isNotNull(pulls.number), lately));
}

async function follow(place: Place, head: string, where: SQL | undefined): Promise<boolean> {
  let merged = false;
  for (const { pull, branch, commit } of await readPulls(place, where)) {
    const fate =
      pull.number === null ? await branchFate(place, head, branch, commit) : await pullFate(place, pull.number);
    if (fate.state !== pull.state || (fate.head ?? pull.head) !== pull.head || (fate.ci ?? pull.ci) !== pull.ci)
      change(place, pull, fate);
    merged ||= fate.state === 'merged';
  }
  await place.record.commit();
  return merged;
}

export async function followReverts(place: Place, head: string): Promise<void> {
  const since = new Date(Date.now() - REVERT_WINDOW_MS);
  const merged = await readPulls(place, and(eq(pulls.state, 'merged'), gt(pulls.closedAt, since)));
  if (merged.length === 0) return;
  const undone = await reverted(place.repository, head, since);
  for (const { pull, commit } of merged) {
    const names = [commit, pull.head, pull.mergeCommit, pull.number];
    if (names.some((name) => undone.has(String(name)))) change(place, pull, { state: 'reverted' });
  }
  await place.record.commit();
}

/** A pull request that a person deleted counts as closed. */
async function pullFate({ forge }: Place, number: number): Promise<Change> {
  const found = await ifThere(forge.pullRequestFate(number));
  if (!found) return { state: 'closed', closedAt: new Date() };
  const { closedAt, ...fate } = found;
  return { ...fate, closedAt: closedAt ? new Date(closedAt) : null };
}

/** Without a forge, a branch is merged once the base contains it, and closed once it is deleted. */
async function branchFate({ repository }: Place, head: string, branch: string, commit: string): Promise<Change> {
  if (await contains(repository, head, commit)) return { state: 'merged', closedAt: new Date() };
  const tip = await repository.findBranch(branch);
  return tip ? { state: 'open', head: tip } : { state: 'closed', closedAt: new Date() };
}

function change({ db, record }: Place, pull: Pull, fate: Change): void {
  record.add(db.update(pulls).set(fate).where(eq(pulls.workId, pull.workId)));
  const message = `${pull.url ?? 'The branch'} is ${fate.state}${fate.ci && fate.ci !== 'none' ? `, CI ${fate.ci}` : ''}`;
  record.event({ runId: pull.runId, target: pull.target, kind: 'fate', message });
}
