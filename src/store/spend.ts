import { and, eq, isNull, type SQL, sql, sum } from 'drizzle-orm';
import type { Database } from './database.ts';
import { calls, claims, settlements, spend, usage } from './schema/index.ts';

/** Ledger scopes, as the database's triggers name them. */
export const SCOPE = {
  run: (id: string) => `run:${id}`,
  today: sql`'day:' || to_char(now() at time zone 'UTC', 'YYYY-MM-DD')`,
};

export async function spentUsd(db: Database, scope: string | SQL): Promise<number> {
  const [row] = await db.select({ usd: spend.usd }).from(spend).where(eq(spend.scope, scope));
  return row?.usd ?? 0;
}

/** What each run in progress has spent. */
export async function spentByActiveRuns(db: Database): Promise<number[]> {
  const rows = await db
    .select({ usd: spend.usd })
    .from(claims)
    .leftJoin(spend, eq(spend.scope, sql`${SCOPE.run('')} || ${claims.runId}`));
  return rows.map(({ usd }) => usd ?? 0);
}

/** The part of today's spend that calls without an answer may or may not have cost. */
export async function unconfirmedToday(db: Database): Promise<number> {
  const [row] = await db
    .select({ usd: sum(usage.unconfirmedUsd) })
    .from(usage)
    .where(eq(usage.day, sql`(now() at time zone 'UTC')::date`));
  return Number(row?.usd ?? 0);
}

export async function unconfirmedOfRun(db: Database, runId: string): Promise<number> {
  const [row] = await db
    .select({ usd: sum(settlements.unconfirmedUsd) })
    .from(calls)
    .innerJoin(settlements, eq(settlements.callId, calls.id))
    .where(eq(calls.runId, runId));
  return Number(row?.usd ?? 0);
}

/** What a run has been charged for calls that have not settled. */
export async function reservedByRun(db: Database, runId: string): Promise<number> {
  const [row] = await db
    .select({ usd: sum(calls.reservedUsd) })
    .from(calls)
    .leftJoin(settlements, eq(settlements.callId, calls.id))
    .where(and(eq(calls.runId, runId), isNull(settlements.callId)));
  return Number(row?.usd ?? 0);
}
