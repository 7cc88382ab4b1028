import { and, desc, eq, gt, inArray, isNotNull, sql } from 'drizzle-orm';
import { alias } from 'drizzle-orm/pg-core';
import { NO_ITEM } from '../rules/item.ts';
import type { Batch } from './batch.ts';
import type { Database } from './database.ts';
import { blobs, briefs, deliveries, type PullState, pulls, verifications } from './schema/index.ts';

export type PullRow = typeof pulls.$inferSelect;
export type PullChange = Partial<Pick<PullRow, 'state' | 'head' | 'ci' | 'draft' | 'mergeCommit' | 'closedAt'>>;

export type Delivery = typeof deliveries.$inferSelect;

export async function findDelivery(db: Database, workId: string) {
  return (await db.select().from(deliveries).where(eq(deliveries.workId, workId)))[0];
}

export type KnownPull = Awaited<ReturnType<typeof readPulls>>[number];

/** Oldest first, each with its latest delivery and what that worked on. */
export function readPulls(
  db: Database,
  wanted: { target: string; state?: PullState; item?: string; number?: number; closedAfter?: Date },
) {
  const { target, state, item, number, closedAfter } = wanted;
  return db
    .select({
      pull: pulls,
      delivery: deliveries,
      brief: briefs,
      revisions: sql<number>`(select count(*)::integer from healgate.revisions where pull_id = ${pulls.workId})`,
    })
    .from(pulls)
    .innerJoin(
      deliveries,
      eq(
        deliveries.workId,
        sql`(select work_id from healgate.revisions where pull_id = ${pulls.workId} order by at desc limit 1)`,
      ),
    )
    .innerJoin(briefs, eq(briefs.runId, deliveries.runId))
    .where(
      and(
        eq(pulls.target, target),
        state && eq(pulls.state, state),
        number ? eq(pulls.number, number) : undefined,
        item ? eq(pulls.item, item) : undefined,
        closedAfter && gt(pulls.closedAt, closedAfter),
      ),
    )
    .orderBy(pulls.openedAt);
}

export async function readPullNumbers(db: Database, target: string): Promise<Set<number | null>> {
  const rows = await db.select({ number: pulls.number }).from(pulls).where(eq(pulls.target, target));
  return new Set(rows.map(({ number }) => number));
}

export function recordPullChange(batch: Batch, workId: string, change: PullChange): void {
  batch.add(batch.db.update(pulls).set(change).where(eq(pulls.workId, workId)));
}

export async function setConflictedHead(db: Database, workId: string, conflictedHead: string | null): Promise<void> {
  await db.update(pulls).set({ conflictedHead }).where(eq(pulls.workId, workId));
}

/** Runs that claimed before `self` count as the pull requests that they may open. */
export async function countOpenPulls(db: Database, target: string, self: string): Promise<number> {
  const { rows } = await db.execute<{ open: number }>(sql`select (
    (select count(*) from healgate.pulls where target = ${target} and state = 'open') +
    (select count(*) from healgate.claims c where target = ${target} and not starts_with(item, ${NO_ITEM})
      and at < coalesce((select at from healgate.claims where run_id = ${self}), 'infinity')
      and not exists (select from healgate.pulls p where p.target = c.target and p.item = c.item and p.state = 'open')))::integer as open`);
  return rows[0]?.open ?? 0;
}

/** The newest deliveries that people merged or reverted, with their item and diff while those are stored. */
export function readJudgedPulls(db: Database, target: string, most: number) {
  const [items, diffs, excerpts] = [alias(blobs, 'items'), alias(blobs, 'diffs'), alias(blobs, 'excerpts')];
  const { changedTests, unreadable } = verifications;
  return db
    .select({
      pull: pulls,
      commit: deliveries.commit,
      item: items.body,
      diff: diffs.body,
      related: sql<string>`coalesce(${excerpts.body}, '')`,
      changedTests,
      unreadable,
    })
    .from(pulls)
    .innerJoin(deliveries, eq(deliveries.workId, pulls.workId))
    .innerJoin(briefs, eq(briefs.runId, deliveries.runId))
    .innerJoin(
      verifications,
      and(
        eq(verifications.workId, pulls.workId),
        eq(verifications.tree, deliveries.tree),
        isNotNull(verifications.proof),
      ),
    )
    .leftJoin(items, eq(items.hash, briefs.textHash))
    .leftJoin(diffs, eq(diffs.hash, verifications.diffHash))
    .leftJoin(excerpts, eq(excerpts.hash, verifications.relatedHash))
    .where(and(eq(pulls.target, target), inArray(pulls.state, ['merged', 'reverted'])))
    .orderBy(desc(pulls.openedAt))
    .limit(most);
}

export async function targetsWithOpenPulls(db: Database): Promise<string[]> {
  const rows = await db
    .selectDistinct({ target: pulls.target })
    .from(pulls)
    .where(and(eq(pulls.state, 'open'), isNotNull(pulls.number)));
  return rows.map(({ target }) => target);
}
