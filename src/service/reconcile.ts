import type { ScheduleSummary } from '@temporalio/client';
import PQueue from 'p-queue';
import { isSwept } from '../config/cadence.ts';
import type { Config, Target } from '../config/schema.ts';
import { counted } from '../lib/text.ts';
import type { Services } from '../run/services.ts';
import { newBatch } from '../store/batch.ts';
import { type Pause, pauseOn } from '../store/pauses.ts';
import { isSettled, noteOf, settlePause } from './schedule-pauses.ts';
import { createSchedule, ensureCadence, faultOf, hasCadence, removeSchedule, SCHEDULES_AT_ONCE } from './schedules.ts';

export interface Sight {
  config: Config;
  listed: Map<string, ScheduleSummary>;
  pauses: Map<string, Pause>;
}

/**
 * Keeps one Schedule for each swept target, and asks Temporal nothing about one that is as it should be. Safe to repeat,
 * and to run on many workers at once.
 */
export function createReconciler(services: Pick<Services, 'db' | 'temporal' | 'log'>) {
  const { db, temporal, log } = services;
  /** The cadence that each Schedule is known to have, which the list may not show yet. Null if it is to be set. */
  const known = new Map<string, string | null>();
  let wanted = new Map<string, Target>();
  let taken: Config | undefined;

  /** Cadences and leftovers are judged once for each config, so that workers whose files differ do not fight. */
  function takeStock({ config, listed }: Sight): void {
    taken = config;
    wanted = new Map(config.targets.filter(isSwept).map((target) => [target.name, target]));
    for (const [name, schedule] of listed) {
      const target = wanted.get(name);
      if (!known.has(name)) known.set(name, target && hasCadence(schedule, target) ? target.every : null);
    }
  }

  async function remove(name: string): Promise<void> {
    // A pause that was just set in the UI must outlive the Schedule.
    await settlePause(services, name);
    await removeSchedule(temporal, name);
    known.delete(name);
  }

  async function ensure(target: Target, pause: Pause | undefined): Promise<void> {
    const { name, every } = target;
    const isNew = await createSchedule(temporal, target, pause && noteOf(pause));
    if (!isNew && known.get(name) !== every) await ensureCadence(temporal, target);
    const wasDeleted = isNew && known.get(name) === every;
    known.set(name, every);
    if (!wasDeleted) return;
    const message = `The Schedule of ${name} was deleted, and has been made again. To stop its sweeps, pause it or set \`every: never\`.`;
    log.warn({ target: name }, message);
    const batch = newBatch(db);
    batch.event({ kind: 'schedule_restored', target: name, message });
    await batch.commit();
  }

  /** Pauses come first: a person is waiting on them. */
  function jobsOf({ listed, pauses }: Sight) {
    const job = (name: string, run: () => Promise<void>) => ({ name, run });
    return [
      ...[...listed]
        .filter(([name, { state }]) => wanted.has(name) && !isSettled(name, state, pauses))
        .map(([name]) => job(name, () => settlePause(services, name))),
      ...[...known.keys()].filter((name) => !wanted.has(name)).map((name) => job(name, () => remove(name))),
      ...[...wanted.values()]
        .filter(({ name, every }) => known.get(name) !== every || !listed.has(name))
        .map((target) => job(target.name, () => ensure(target, pauseOn(pauses, target.name)))),
    ];
  }

  /** Starts no more changes once `mustYield` holds, and says whether any is left. Throws what failed, after the rest. */
  return async function reconcile(sight: Sight, mustYield: () => boolean): Promise<{ isDone: boolean }> {
    if (sight.config !== taken) takeStock(sight);
    const faults: string[] = [];
    let isDone = true;
    await new PQueue({ concurrency: SCHEDULES_AT_ONCE }).addAll(
      jobsOf(sight).map(({ name, run }) => async () => {
        if (isDone && mustYield()) isDone = false;
        if (isDone) await run().catch((error) => faults.push(`${name}: ${faultOf(error)}`));
      }),
    );
    if (faults.length > 0) throw new Error(`${counted(faults.length, 'change')} failed, the first for ${faults[0]}`);
    return { isDone };
  };
}
