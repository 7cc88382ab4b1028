import { eq } from 'drizzle-orm';
import type { Database } from './database.ts';
import { blobs } from './schema/index.ts';

export const PRUNED = '[dropped by retention]';

export async function findText(db: Database, hash: string): Promise<string | undefined> {
  const [row] = await db.select({ body: blobs.body }).from(blobs).where(eq(blobs.hash, hash));
  return row?.body;
}

/** For work in progress, whose text retention leaves alone. */
export async function readText(db: Database, hash: string): Promise<string> {
  const body = await findText(db, hash);
  if (body === undefined) throw new Error(`The audit database has no text with hash ${hash}`);
  return body;
}
