import { activeRuns } from '../audit/claims.ts';
import { prune } from '../audit/retention.ts';
import { millis } from '../config/schema.ts';
import { closeOrphans } from '../sweep/orphans.ts';
import { every } from './every.ts';
import type { Services } from './services.ts';

/** The chores that keep a worker's disk and the record tidy. Gives the function that stops them. */
export function keepHouse(services: Services, mode: 'service' | 'solo'): () => Promise<unknown> {
  const { db, caches, site, log } = services;

  /** A run can end on another worker, or be terminated, while its workspace is here. */
  async function dropEndedRuns(): Promise<void> {
    const held = caches.runs();
    if (held.length === 0) return;
    const active = new Set((await activeRuns(db)).map((run) => run.id));
    await Promise.all(held.filter((run) => !active.has(run)).map(caches.drop));
  }

  async function applyRetention(): Promise<void> {
    const { retention } = services.config();
    if (retention) await prune(db, millis(retention));
  }

  const stops = [every(5000, log, 'workspaces', dropEndedRuns), every(600_000, log, 'caches', () => site.tidy())];
  if (mode === 'service') {
    stops.push(
      every(60_000, log, 'orphans', () => closeOrphans(services)),
      every(3_600_000, log, 'retention', applyRetention),
    );
  }
  return () => Promise.all(stops.map((stop) => stop()));
}
