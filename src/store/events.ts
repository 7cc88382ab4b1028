import { eq } from 'drizzle-orm';
import { stableUuid } from '../lib/hash.ts';
import { type Actor, newBatch } from './batch.ts';
import type { Database } from './database.ts';
import { events } from './schema/index.ts';

export async function hasEvent(db: Database, id: string): Promise<boolean> {
  return (await db.$count(events, eq(events.id, id))) > 0;
}

/** True for the one caller, of all workers, that wrote it. */
export async function addEventOnce(db: Database, event: typeof events.$inferInsert): Promise<boolean> {
  return (await db.insert(events).values(event).onConflictDoNothing().returning({ id: events.id })).length > 0;
}

/** Says what a run waits for. It is only news, so it neither holds the run up nor fails it. */
export function noteWait(db: Database, { runId, target }: { runId: string; target: string }, what: string): void {
  const batch = newBatch(db);
  batch.event({ runId, target, kind: 'waiting', message: what.slice(0, 400) });
  batch.commit().catch(() => {});
}

/** Marks a run that no service will take up. */
export async function recordSolo(db: Database, run: Actor & { runId: string; target: string }): Promise<void> {
  const message = 'The command that started the run works on it alone';
  await addEventOnce(db, { ...run, id: stableUuid(`solo ${run.runId}`), kind: 'solo', message });
}

type Moment = Pick<typeof events.$inferSelect, 'id' | 'at' | 'kind' | 'message'>;

/** The advisor's plan and a coding CLI's output are left out: they are long, and may quote a secret in the patch. */
const TIMELINE = `
  select id::text, at, kind, message from healgate.events where run_id = $1 and at >= $2 and kind not in ('engine_output', 'solo')
  union all
  select j.seq::text, j.at,
    case when j.kind = 'redo' then 'advisor' when j.kind in ('opening', 'reply', 'done') then 'coder' else 'feedback' end,
    case when j.kind = 'redo' then 'Sent back with a plan' else j.note end
  from healgate.briefs b join healgate.journal j using (work_id, run_id)
  where b.run_id = $1 and j.note <> '' and j.at >= $2
  order by at`;

/** What has happened in a run, a line for each event and each turn of the coder. */
export async function readTimeline(db: Database, runId: string, since = new Date(0)): Promise<Moment[]> {
  return (await db.$client.query<Moment>({ name: 'timeline', text: TIMELINE, values: [runId, since] })).rows;
}
