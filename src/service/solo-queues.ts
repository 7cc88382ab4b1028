import PQueue from 'p-queue';
import pRetry from 'p-retry';
import { causeOf } from '../lib/errors.ts';
import { findQueue } from '../run/orphans.ts';
import type { Services } from '../run/services.ts';
import { activeRuns } from '../store/claims.ts';
import { isSoloQueue, liveQueues } from '../store/presence.ts';
import { every } from './every.ts';

const KEPT_MS = 600_000;
/** Each has a worker of its own, with a thread and a copy of the workflow code. */
const MOST_KEPT = 3;

type Stop = () => Promise<void>;

/**
 * A run made without `up` had a queue to itself, whose worker has gone. The Temporal UI needs one there to show the run's
 * details or to start a copy of it, so the service serves such a queue while someone looks at it.
 */
export function standInOnSoloQueues(
  { db, temporal, log, draining }: Services,
  serve: (queue: string) => Promise<Stop>,
) {
  /** The least recently seen comes first. */
  const served = new Map<string, { stop: Stop; seenAt: number }>();
  const inTurn = new PQueue({ concurrency: 1 });

  async function busyQueues() {
    return new Set(await Promise.all((await activeRuns(db)).map((run) => findQueue(temporal, run))));
  }

  async function requirePoller(name: string): Promise<void> {
    const { namespace } = temporal.options;
    const { pollers } = await temporal.workflowService.describeTaskQueue({ namespace, taskQueue: { name } });
    if (pollers.length === 0) throw new Error(`Temporal lists no worker on ${name}`);
  }

  async function visit(queue: string): Promise<void> {
    let stop = served.get(queue)?.stop;
    // An unfinished run waits for its own command: looking at it must not set it going with this service's keys.
    if (!stop && (draining.aborted || (await liveQueues(db)).includes(queue) || (await busyQueues()).has(queue)))
      return;
    stop ??= await serve(queue);
    served.delete(queue);
    served.set(queue, { stop, seenAt: Date.now() });
    await pRetry(() => requirePoller(queue), { retries: 6, minTimeout: 50 });
  }

  async function retire(): Promise<void> {
    const idle = [...served].filter(
      ([, { seenAt }], at) => at < served.size - MOST_KEPT || seenAt < Date.now() - KEPT_MS,
    );
    if (idle.length === 0) return;
    const busy = await busyQueues();
    for (const [queue, { stop }] of idle.filter(([queue]) => !busy.has(queue))) {
      served.delete(queue);
      await stop();
    }
  }

  const stopRetiring = every(5000, log, 'solo queues', () => inTurn.add(retire));
  return {
    async visit(queue: string): Promise<void> {
      if (isSoloQueue(queue))
        await inTurn.add(() => visit(queue)).catch((error) => log.warn({ queue }, causeOf(error)));
    },
    async stop(): Promise<void> {
      await Promise.all([stopRetiring(), inTurn.onIdle()]);
      await Promise.all([...served.values()].map(({ stop }) => stop()));
    },
  };
}
