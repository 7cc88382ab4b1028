import { readText } from '../audit/blobs.ts';
import { readChecks } from '../audit/checks.ts';
import { type Brief, findBrief, type RunRow, readRun } from '../audit/runs.ts';
import type { Lease } from '../rules/lease.ts';
import type { CheckResult } from '../rules/types.ts';
import type { Services } from '../service/services.ts';
import type { RunCache } from './caches.ts';
import { openPlace, type Place } from './place.ts';

/** A claimed run, as one of its steps sees it. */
export interface Run extends Place {
  id: string;
  row: RunRow;
  cache: RunCache;
  /** Adds a line to the run's story. */
  tell(kind: string, message: string): void;
}

/** What the run works on, fixed by its baseline step. */
export interface Work extends Omit<Brief, 'at'> {
  text: string;
  baseline: CheckResult[];
}

export async function openRun(services: Services, lease: Lease, signal: AbortSignal): Promise<Run> {
  const cache = services.caches.of(lease.run);
  const row = await cache.once('row', () => readRun(services.db, lease.run));
  const place = openPlace(services, await services.snapshots.read(row.configId), row.target, signal, lease);
  const tell = (kind: string, message: string) =>
    place.record.event({ runId: row.id, target: row.target, kind, message });
  return { ...place, id: row.id, row, cache, tell };
}

export function workOf(run: Run): Promise<Work> {
  return run.cache.once('work', async () => {
    const brief = await findBrief(run.db, run.id);
    if (!brief) throw new Error(`Run ${run.id} has no baseline yet`);
    const [text, baseline] = await Promise.all([
      readText(run.db, brief.textHash),
      readChecks(run.db, brief.baselineId, 'baseline'),
      run.repository.ensureCommit(brief.base),
    ]);
    return { ...brief, text, baseline };
  });
}
