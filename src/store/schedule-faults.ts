import { and, desc, inArray, isNull } from 'drizzle-orm';
import { newBatch } from './batch.ts';
import type { Database } from './database.ts';
import { events } from './schema/index.ts';

const FAILED = 'schedules_failed';
const MENDED = 'schedules_mended';

/** Why the Schedules are not in step with the config, while they are not. */
export async function findScheduleFault(db: Database): Promise<string | undefined> {
  const [last] = await db
    .select()
    .from(events)
    .where(and(isNull(events.target), inArray(events.kind, [FAILED, MENDED])))
    .orderBy(desc(events.at))
    .limit(1);
  return last?.kind === FAILED ? last.message : undefined;
}

/** Records the start of a fault or, without one, its end. */
export async function recordScheduleFault(db: Database, fault: string | undefined): Promise<void> {
  if (fault === (await findScheduleFault(db))) return;
  const batch = newBatch(db);
  batch.event({ kind: fault ? FAILED : MENDED, message: fault ?? 'The Schedules are in step with the config again.' });
  await batch.commit();
}
