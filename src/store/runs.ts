import { and, desc, eq, gte, lt, ne, sql } from 'drizzle-orm';
import { UsageError } from '../lib/errors.ts';
import type { Batch } from './batch.ts';
import type { Database } from './database.ts';
import { briefs, deliveries, endings, revisions, runs } from './schema/index.ts';

export type RunRow = typeof runs.$inferSelect;
export type Brief = typeof briefs.$inferSelect;

/** A run that was recorded while it was selecting gets its item. */
export function recordRun(batch: Batch, row: RunRow): void {
  const { item, issue, pull } = row;
  const selected = { target: runs.id, set: { item, issue, pull }, setWhere: sql`healgate.is_selecting(runs)` };
  batch.add(batch.db.insert(runs).values(row).onConflictDoUpdate(selected));
}

export async function readRun(db: Database, id: string): Promise<RunRow> {
  const [row] = await db.select().from(runs).where(eq(runs.id, id));
  if (!row) throw new Error(`The audit database has no run ${id}`);
  return row;
}

export async function findBrief(db: Database, runId: string): Promise<Brief | undefined> {
  const [row] = await db.select().from(briefs).where(eq(briefs.runId, runId));
  return row;
}

export type LastWork = NonNullable<Awaited<ReturnType<typeof findLastWork>>>;

/** The last other run that worked on an item, and how far its delivery got. */
export async function findLastWork(db: Database, { target, item, id }: Pick<RunRow, 'target' | 'item' | 'id'>) {
  const [row] = await db
    .select({ brief: briefs, reason: endings.reason, pushed: deliveries.branch, followed: revisions.workId })
    .from(runs)
    .innerJoin(briefs, eq(briefs.runId, runs.id))
    .innerJoin(endings, eq(endings.runId, runs.id))
    .leftJoin(deliveries, eq(deliveries.workId, briefs.workId))
    .leftJoin(revisions, eq(revisions.workId, briefs.workId))
    .where(and(eq(runs.target, target), eq(runs.item, item), ne(runs.id, id)))
    .orderBy(desc(runs.startedAt))
    .limit(1);
  if (!row) return undefined;
  // A push that was turned down because the branch had moved has left nothing behind.
  const halfDelivered = row.pushed !== null && row.followed === null && row.reason !== 'branch_moved';
  return { brief: row.brief, reason: row.reason, halfDelivered };
}

/** Whether there is stored work to go on from, and retention has dropped none of the text that it needs. */
export async function isWhole(db: Database, workId: string): Promise<boolean> {
  const { rows } = await db.execute<{ whole: boolean | null }>(sql`
    select bool_and(exists (select from healgate.blobs b where b.hash = needed.hash)) and bool_or(begun) as whole from (
      select text_hash as hash, false as begun from healgate.briefs where work_id = ${workId}
      union all select messages_hash, true from healgate.journal where work_id = ${workId}
      union all select patch_hash, true from healgate.checkpoints where work_id = ${workId}
      union all select unnest(test_hashes), false from healgate.checks
        where set_id = (select baseline_id from healgate.briefs where run_id = ${workId})
      union all select diff_hash, true from healgate.verifications where work_id = ${workId}) needed`);
  return rows[0]?.whole === true;
}

/** The run that a person means by its id, or by the start of it. */
export async function runNamed(db: Database, name: string): Promise<RunRow> {
  const prefix = name.trim().toLowerCase();
  const starting = and(gte(runs.id, prefix), lt(runs.id, `${prefix}g`));
  const [run, other] = /^[0-9a-f]+$/.test(prefix) ? await db.select().from(runs).where(starting).limit(2) : [];
  if (!run)
    throw new UsageError(`No run has the id ${JSON.stringify(name)}. \`healgate status\` lists the latest runs.`);
  if (other) throw new UsageError(`More than one run's id starts with ${prefix}. Give more of it.`);
  return run;
}
