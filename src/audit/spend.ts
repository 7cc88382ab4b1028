import { eq, type SQL, sql } from 'drizzle-orm';
import type { Database } from './database.ts';
import { spend } from './schema/index.ts';

/** Ledger scopes, as the database's triggers name them. */
export const SCOPE = {
  run: (id: string) => `run:${id}`,
  today: sql`'day:' || to_char(now() at time zone 'UTC', 'YYYY-MM-DD')`,
};

export async function spentUsd(db: Database, scope: string | SQL): Promise<number> {
  const [row] = await db.select({ usd: spend.usd }).from(spend).where(eq(spend.scope, scope));
  return row?.usd ?? 0;
}
