import { and, type Column, eq, inArray, sql } from 'drizzle-orm';
import { type Actor, newBatch } from './batch.ts';
import type { Database } from './database.ts';
import { pauses, sweeps } from './schema/index.ts';

export const ALL = '*';

export type Pause = typeof pauses.$inferSelect;

/** The pauses that hold for one target, or every pause, by the name that each was set on. */
export async function readPauses(db: Database, target?: string): Promise<Map<string, Pause>> {
  const scope = target === undefined ? undefined : inArray(pauses.target, [ALL, target]);
  const rows = await db.select().from(pauses).where(scope).orderBy(pauses.target);
  return new Map(rows.map((row) => [row.target, row]));
}

export const pauseOn = (all: Map<string, Pause>, target: string) => all.get(ALL) ?? all.get(target);

export const findPause = async (db: Database, target: string) => pauseOn(await readPauses(db, target), target);

/** Pauses one target, or all. Resuming all lifts every pause. A change with an `id` is made once, however many see it. */
export async function setPaused(
  db: Database,
  target: string,
  paused: boolean,
  { why, ...by }: Actor & { why?: string; id?: string },
): Promise<void> {
  const batch = newBatch(db);
  const within = (column: Column) => (target === ALL ? undefined : eq(column, target));
  const isNew = sql`not exists (select from healgate.events where id = ${by.id ?? null})`;
  if (paused)
    batch.add(sql`insert into healgate.pauses (target, actor) select ${target}, ${by.actor} where ${isNew}
      on conflict (target) do update set actor = excluded.actor, at = excluded.at, shown = false`);
  // A person at the Schedule cannot have meant a pause that it has yet to show.
  else
    batch.add(db.delete(pauses).where(and(isNew, within(pauses.target), by.id ? eq(pauses.shown, true) : undefined)));
  // Nothing looks at a paused target, so it can no longer be said to have nothing to do.
  if (paused)
    batch.add(
      db
        .update(sweeps)
        .set({ reason: 'paused' })
        .where(and(eq(sweeps.reason, 'idle'), within(sweeps.target))),
    );
  const message = `${paused ? 'Paused' : 'Resumed'} ${target === ALL ? 'all targets' : target}${why ? `: ${why}` : ''}`;
  batch.event({ kind: paused ? 'paused' : 'resumed', target: target === ALL ? null : target, message, ...by });
  await batch.commit();
}

export async function markShown(db: Database, target: string): Promise<void> {
  await db.update(pauses).set({ shown: true }).where(eq(pauses.target, target));
}
