import { NO_ITEM } from '../rules/item.ts';
import { TASK_QUEUE } from '../rules/run.ts';
import { type Activity, readActivity } from '../store/activity.ts';
import type { Database } from '../store/database.ts';
import { soloQueueOf } from '../store/presence.ts';
import type { RunRow } from '../store/runs.ts';

/** What follows an event, or an entry of the journal, of each kind. */
const NEXT: Record<string, string> = {
  started: 'setup and the checks on the base',
  baseline: "the coder's workspace",
  engine: 'the coding CLI',
  reply: "the coder's tools",
  done: 'the checks on the patch',
  independence: 'the panel',
  review: 'the panel',
  gate: 'the next round, or the delivery',
  push: 'the push',
  pull_request: 'the forge',
};

function waitOf({ last, calls, retries }: Activity): string {
  const failed = last?.kind.endsWith('_failed') && `another try of ${last.message}`;
  const held = last?.kind === 'waiting' && calls.every(({ at }) => new Date(at) < new Date(last.at)) && last.message;
  const waits = [
    calls.length > 0 && `an answer from ${calls.map(({ model, role }) => `${model} (${role})`).join(', ')}`,
    ...retries
      .filter(({ model }) => !calls.some((call) => call.model === model))
      .map(({ model, failure }) => `another try of ${model}: ${failure}`),
    held,
    calls.length === 0 && failed,
  ].filter(Boolean);
  return waits.join('; ') || (NEXT[last?.kind ?? 'started'] ?? 'its next step');
}

type Waiting = Pick<RunRow, 'id' | 'workflowId' | 'item'>;

function waitingFor({ workflowId, item }: Waiting, activity: Activity, queues: string[]): string {
  if (!queues.includes(soloQueueOf(workflowId))) {
    if (activity.isSolo)
      return 'the command that started it, which has stopped: run it again, or `healgate cancel` the run';
    if (!queues.includes(TASK_QUEUE)) return 'a worker: `healgate up`, or the command that started it';
  }
  return item === NO_ITEM ? 'the checks on the base, to select an item' : waitOf(activity);
}

/** What each of these runs in progress waits for, as the end of a sentence. `queues` are those with a live worker. */
export async function readWaits<Run extends Waiting>(db: Database, runs: Run[], queues: string[]) {
  const ids = runs.map(({ id }) => id);
  const activities = await readActivity(db, ids);
  return runs.map((run) => {
    const activity = activities.get(run.id) as Activity;
    return { run, title: activity.title, costUsd: activity.costUsd, waitingFor: waitingFor(run, activity, queues) };
  });
}
