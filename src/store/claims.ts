import { and, eq, sql } from 'drizzle-orm';
import { NO_ITEM } from '../rules/item.ts';
import type { Lease } from '../rules/run.ts';
import type { Batch } from './batch.ts';
import type { Database } from './database.ts';
import { claims, runs } from './schema/index.ts';

/** Until a run has an item, it is in progress by a claim that no other run can want. */
const placeOf = (runId: string) => `${NO_ITEM}:${runId}`;

export function recordSelecting(batch: Batch, { id, target }: { id: string; target: string }): void {
  batch.insert(claims, { target, item: placeOf(id), runId: id });
}

export function recordSelected(batch: Batch, { id, target }: { id: string; target: string }): void {
  batch.add(batch.db.delete(claims).where(and(eq(claims.target, target), eq(claims.item, placeOf(id)))));
}

/**
 * Takes the item for a run unless another has it, and gives the run that holds it now. A worker that wakes up late
 * takes nothing for a run that has ended.
 */
export async function ensureClaim(db: Database, { target, item, runId }: typeof claims.$inferInsert) {
  const { rows } = await db.execute<{ holder: string }>(sql`
    insert into healgate.claims (target, item, run_id)
    select ${target}, ${item}, ${runId} where not exists (select from healgate.endings where run_id = ${runId})
    on conflict (target, item) do update set item = excluded.item returning run_id as holder`);
  return rows[0]?.holder;
}

export async function raiseEpoch(db: Database, { run, lane, epoch }: Lease): Promise<void> {
  const raised = sql`greatest(${epoch}::integer, (epochs ->> ${lane}::text)::integer)`;
  await db
    .update(claims)
    .set({ epochs: sql`epochs || jsonb_build_object(${lane}::text, ${raised})` })
    .where(eq(claims.runId, run));
}

/** The runs that hold a claim, oldest first. */
export async function activeRuns(db: Database, target?: string) {
  const rows = await db
    .select({ run: runs })
    .from(claims)
    .innerJoin(runs, eq(runs.id, claims.runId))
    .where(target === undefined ? undefined : eq(claims.target, target))
    .orderBy(claims.at);
  return rows.map((row) => row.run);
}

export const countActiveRuns = async (db: Database): Promise<number> => db.$count(claims);
