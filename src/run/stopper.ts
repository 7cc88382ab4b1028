import type { Client } from '@temporalio/client';
import { stableUuid } from '../lib/hash.ts';
import { type Actor, newBatch } from '../store/batch.ts';
import type { Database } from '../store/database.ts';
import type { RunRow } from '../store/runs.ts';
import { FROM_TEMPORAL } from './input.ts';

const ASK_MS = 5000;

type Stopped = Pick<RunRow, 'id' | 'target' | 'workflowId' | 'temporalRunId'>;

/** Records who stopped a run. The first to be named stands. */
export function recordStopper(
  db: Database,
  { id, target }: Pick<Stopped, 'id' | 'target'>,
  by: Actor,
  message = 'Asked to cancel the run',
): Promise<void> {
  const batch = newBatch(db);
  batch.event({ id: stableUuid(`cancel ${id}`), runId: id, target, kind: 'cancel', message, ...by });
  return batch.commit();
}

/** Records who cancelled or terminated a run in Temporal, as its history has it. The run ends with or without that. */
export async function noteStopper({ db, temporal }: { db: Database; temporal: Client }, run: Stopped): Promise<void> {
  const handle = temporal.workflow.getHandle(run.workflowId, run.temporalRunId);
  const history = await temporal.withDeadline(Date.now() + ASK_MS, () => handle.fetchHistory()).catch(() => undefined);
  for (const event of history?.events ?? []) {
    const { workflowExecutionCancelRequestedEventAttributes: cancel, workflowExecutionTerminatedEventAttributes: end } =
      event;
    if (!cancel && !end) continue;
    const why = (cancel?.cause ?? end?.reason)?.slice(0, 200);
    const actor = (cancel ?? end)?.identity?.slice(0, 200) || FROM_TEMPORAL.actor;
    const message = `${cancel ? 'Asked to cancel' : 'Terminated'} the run${why ? `: ${why}` : ''}`;
    return recordStopper(db, run, { ...FROM_TEMPORAL, actor }, message);
  }
}
