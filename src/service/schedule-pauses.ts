// A pause is a row in Postgres, and a target's Schedule shows it. healgate signs the note of each state that it sets, so
// a state under any other note is a person's doing, and is taken over.

import type { Client, ScheduleSummary } from '@temporalio/client';
import PQueue from 'p-queue';
import { stableUuid } from '../lib/hash.ts';
import { FROM_TEMPORAL } from '../run/input.ts';
import type { Database } from '../store/database.ts';
import { ALL, markShown, type Pause, pauseOn, readPauses, setPaused } from '../store/pauses.ts';
import { amendSchedule, listSchedules, SCHEDULES_AT_ONCE } from './schedules.ts';

type State = ScheduleSummary['state'];

interface Access {
  db: Database;
  temporal: Client;
}

const PAUSED = 'healgate: paused';
const RESUMED = 'healgate: resumed';
const NOTE_CHARS = 200;

const isByAPerson = ({ paused, note }: State) => (paused ? !note?.startsWith(PAUSED) : !!note && note !== RESUMED);

export function noteOf(pause: Pause, why?: string): string {
  if (pause.target === ALL) return `${PAUSED} with all targets by ${pause.actor}. Only \`healgate resume\` lifts that.`;
  return `${PAUSED} by ${pause.actor}${why ? `: ${why}` : ''}`;
}

export function isSettled(target: string, state: State, pauses: Map<string, Pause>): boolean {
  const isPaused = pauseOn(pauses, target) !== undefined;
  return !isByAPerson(state) && state.paused === isPaused && pauses.get(target)?.shown !== false;
}

/** Brings a target's pause and its Schedule, if it has one, to the same state. */
export async function settlePause({ db, temporal }: Access, target: string): Promise<void> {
  let pauses = await readPauses(db, target);
  let isLifted = false;
  const settled = await amendSchedule(temporal, target, async ({ state, info, raw }) => {
    const own = pauses.get(target);
    const byAPerson = isByAPerson(state);
    const why = byAPerson ? state.note?.slice(0, NOTE_CHARS) : undefined;
    // A Schedule that has not shown a pause yet runs on from before it, and nobody has lifted it.
    if (byAPerson && (state.paused ? !own : own?.shown)) {
      const id = stableUuid(`pause ${target} ${info.createdAt.getTime()} ${raw.conflictToken?.join()}`);
      await setPaused(db, target, state.paused, { ...FROM_TEMPORAL, why, id });
    }

    pauses = await readPauses(db, target);
    const pause = pauseOn(pauses, target);
    if (!byAPerson && state.paused === !!pause) return undefined;
    isLifted = !pause;
    return { state: { paused: !!pause, notes: pause ? noteOf(pause, state.paused ? why : undefined) : RESUMED } };
  });
  if (!settled) return;
  if (pauses.get(target)?.shown === false) await markShown(db, target);
  // What the last sweep saw is as old as the pause.
  if (isLifted && settled.spec.intervals?.length) await temporal.schedule.getHandle(settled.scheduleId).trigger('SKIP');
}

/** Settles one target, or all. It asks about each, since the list may not show a change of a moment ago. */
export async function settlePauses(access: Access, scope: string): Promise<void> {
  if (scope !== ALL) return settlePause(access, scope);
  const jobs = [...(await listSchedules(access.temporal)).keys()].map((target) => () => settlePause(access, target));
  await new PQueue({ concurrency: SCHEDULES_AT_ONCE }).addAll(jobs);
}
