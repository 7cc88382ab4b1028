import { randomUUID } from 'node:crypto';
import { and, eq, isNull, or } from 'drizzle-orm';
import { newBatch } from './batch.ts';
import type { Database } from './database.ts';
import { requests } from './schema/index.ts';

export type Request = Omit<typeof requests.$inferInsert, 'id' | 'taskHash' | 'runId'> & {
  task?: string;
  hint?: string;
};

export async function storeRequest(db: Database, { task, hint, ...request }: Request) {
  const batch = newBatch(db);
  const row = { ...request, id: randomUUID(), taskHash: task && batch.text(task), hintHash: hint && batch.text(hint) };
  batch.insert(requests, row);
  await batch.commit();
  return row;
}

/** Binds a request to a run. No other run can take it after that. */
export async function takeRequest(db: Database, id: string, runId: string) {
  const [row] = await db
    .update(requests)
    .set({ runId })
    .where(and(eq(requests.id, id), or(isNull(requests.runId), eq(requests.runId, runId))))
    .returning();
  return row;
}

export async function findRequest(db: Database, id: string) {
  return (await db.select().from(requests).where(eq(requests.id, id)))[0];
}
