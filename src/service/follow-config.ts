import type { Config } from '../config/schema.ts';
import { messageOf } from '../lib/errors.ts';
import type { Services } from '../run/services.ts';
import { newBatch } from '../store/batch.ts';
import { readPauses } from '../store/pauses.ts';
import { recordScheduleFault } from '../store/schedule-faults.ts';
import { every } from './every.ts';
import { createReconciler } from './reconcile.ts';
import { faultOf, listSchedules } from './schedules.ts';

const TICK_MS = 1000;
/** Unless the config or a pause has changed, listing the Schedules takes this share of the time, however many they are. */
const LISTING_SHARE = 0.03;
const LONGEST_WAIT_MS = 30_000;
/** A long run of changes stops after this, so that a pause does not wait for its end. */
const TURN_MS = 10_000;
const RETRY_MS = 5000;

/** Keeps the Schedules in step with the config and the pauses, in the background. Gives the function that stops that. */
export function followConfig(services: Services): () => Promise<unknown> {
  const { db, log, temporal } = services;
  const reconcile = createReconciler(services);
  let applied: Config | string | undefined;
  /** The last config that loaded. */
  let config: Config | undefined;
  let last: { config: Config; pauses: string; nextAt: number; isFailing: boolean } | undefined;
  let isStopping = false;

  function current(): Config | string {
    try {
      return services.config();
    } catch (error) {
      return messageOf(error);
    }
  }

  async function load(): Promise<void> {
    const state = current();
    if (state === applied) return;
    const batch = newBatch(db);
    if (typeof state === 'string') {
      log.error(state);
      batch.event({ kind: 'config_broken', message: services.redact(state) });
    } else {
      const { configId } = await services.snapshots.ensure(state);
      config = state;
      log.info({ config: configId, targets: state.targets.length }, 'Config loaded');
      batch.event({ kind: 'config_loaded', message: `Loaded config ${configId}` });
    }
    await batch.commit();
    applied = state;
  }

  async function follow(config: Config): Promise<void> {
    const pauses = await readPauses(db);
    const seen = { config, pauses: [...pauses.keys()].join() };
    if (last?.config === config && last.pauses === seen.pauses && Date.now() < last.nextAt) return;

    let waitMs = RETRY_MS;
    let fault: string | undefined;
    try {
      const started = Date.now();
      const listed = await listSchedules(temporal);
      const listedAt = Date.now();
      const mustYield = () => isStopping || Date.now() > listedAt + TURN_MS;
      const { isDone } = await reconcile({ config, listed, pauses }, mustYield);
      waitMs = isDone ? Math.min((listedAt - started) / LISTING_SHARE, LONGEST_WAIT_MS) : 0;
    } catch (error) {
      fault = services.redact(`The Schedules are not in step with the config, and are tried again. ${faultOf(error)}`);
      log.error(fault);
    }
    const isFailing = fault !== undefined;
    if (isFailing || last?.isFailing !== false) await recordScheduleFault(db, fault);
    last = { ...seen, isFailing, nextAt: Date.now() + waitMs };
  }

  const stop = every(TICK_MS, log, 'config', async () => {
    await load();
    if (config) await follow(config);
  });
  return () => {
    isStopping = true;
    return stop();
  };
}
