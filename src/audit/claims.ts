import { eq, sql } from 'drizzle-orm';
import type { Lease } from '../rules/lease.ts';
import type { Database } from './database.ts';
import { claims, runs } from './schema/index.ts';

/** Takes the item for a run unless another has it, and gives the run that holds it now. */
export async function ensureClaim(db: Database, claim: { target: string; item: string; runId: string }) {
  const [holder] = await db
    .insert(claims)
    .values(claim)
    .onConflictDoUpdate({ target: [claims.target, claims.item], set: { item: claim.item } })
    .returning({ runId: claims.runId });
  return holder?.runId;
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
