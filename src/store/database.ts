import { drizzle } from 'drizzle-orm/node-postgres';
import pg from 'pg';
import { ensureSchema } from './migrate.ts';

export type Database = Awaited<ReturnType<typeof openDatabase>>;

/** Connects, and brings the schema up to date. */
export async function openDatabase(url: string) {
  const pool = new pg.Pool({ connectionString: url, max: 10, connectionTimeoutMillis: 30_000, keepAlive: true });
  // An idle connection that breaks is replaced on its next use.
  pool.on('error', () => {});
  try {
    await ensureSchema(pool);
  } catch (error) {
    await pool.end();
    throw error;
  }
  return drizzle(pool, { casing: 'snake_case' });
}

export const closeDatabase = (db: Database): Promise<void> => db.$client.end();

const NO_PRIVILEGE = '42501';

/** A new table needs new space, so this fails on a full disk as well as on a read-only server. It leaves nothing. */
export async function probeWrite(db: Database, timeoutMs: number): Promise<void> {
  const text = 'create temporary table healgate_probe on commit drop as select 1';
  await db.$client.query({ text, query_timeout: timeoutMs } as { text: string }).catch((error) => {
    // The server has answered, and is not read-only: it checks that first.
    if (error.code !== NO_PRIVILEGE) throw error;
  });
}
