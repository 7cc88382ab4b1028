import { millis } from '../config/schema.ts';
import { closeOrphans } from '../run/orphans.ts';
import type { Services } from '../run/services.ts';
import { activeRuns } from '../store/claims.ts';
import { prune } from '../store/retention.ts';
import { every } from './every.ts';
import { watchPulls } from './watch.ts';

/** The chores that keep a worker's disk and the record tidy. Gives the function that stops them. */
export function keepHouse(services: Services, mode: 'service' | 'solo'): () => Promise<unknown> {
  const { db, states, machine, log } = services;

  /** A run can end on another worker, or be terminated, while its workspace is here. */
  async function dropEndedRuns(): Promise<void> {
    const held = states.runs();
    if (held.length === 0) return;
    const active = new Set((await activeRuns(db)).map((run) => run.id));
    await Promise.all(held.filter((run) => !active.has(run)).map(states.drop));
  }

  async function applyRetention(): Promise<void> {
    const { retention } = services.config();
    if (retention) await prune(db, millis(retention));
  }

  const stops = [every(5000, log, 'workspaces', dropEndedRuns), every(600_000, log, 'caches', () => machine.tidy())];
  if (mode === 'service') {
    let turn = 0;
    stops.push(
      every(60_000, log, 'orphans', () => closeOrphans(services)),
      every(60_000, log, 'pull requests', () => watchPulls(services, turn++)),
      every(3_600_000, log, 'retention', applyRetention),
    );
  }
  return () => Promise.all(stops.map((stop) => stop()));
}
