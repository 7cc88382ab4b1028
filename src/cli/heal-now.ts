import { WorkflowFailedError } from '@temporalio/client';
import pRetry from 'p-retry';
import { messageOf, UsageError } from '../lib/errors.ts';
import { dollars, plain } from '../lib/text.ts';
import type { Reason } from '../rules/outcome.ts';
import { type RunResult, TASK_QUEUE } from '../rules/run.ts';
import { closeOrphans } from '../run/orphans.ts';
import { recordStopper } from '../run/stopper.ts';
import { repeat } from '../service/every.ts';
import { launch, type Wish } from '../service/launch.ts';
import type { Database } from '../store/database.ts';
import { findResult } from '../store/endings.ts';
import { liveQueues } from '../store/presence.ts';
import { unconfirmedOfRun } from '../store/spend.ts';
import type { FullSession } from './full-session.ts';
import { paint, remark } from './output.ts';
import { showProgress } from './progress.ts';
import { operator } from './session.ts';

/** Faults in what the operator gave, which exit as bad config does. */
const BAD_INPUT: Reason[] = ['bad_config', 'bad_repository', 'broken_check', 'setup_failed', 'forge_refused'];
const GOOD = ['delivered', 'approved', 'nothing_to_do'];

/** Runs one heal to its end, on the service if that is up and else in this process. Ctrl-C cancels it. */
export async function healNow(
  session: FullSession,
  wish: Omit<Wish, 'actor' | 'origin'>,
  stopped: Promise<NodeJS.Signals>,
): Promise<RunResult> {
  const { db, temporal } = session;
  const { handle, run, queue, isUnserved } = await launch({ db, temporal }, { ...wish, ...operator() });
  const worker = isUnserved ? await serveAlone(session, wish, queue) : undefined;
  if (!worker) remark(`Run ${run} is with a running worker.`);
  const endWatch = worker ? undefined : watchWorker(db, queue);
  const endProgress = await showProgress(db, run);
  const interrupted = stopped.then(async (signal) => {
    if (signal !== 'SIGINT') throw new Error(`Stopped by ${signal}. The same command goes on with run ${run}.`);
    await recordStopper(db, { id: run, target: wish.target }, operator());
    await handle.cancel();
    return handle.result();
  });
  // The wait outlasts a restart of Temporal.
  const ended = pRetry(() => handle.result(), {
    retries: 30,
    maxTimeout: 2000,
    unref: true,
    shouldRetry: (error) => !(error instanceof WorkflowFailedError),
  });
  try {
    await Promise.race([ended, interrupted, ...(worker ? [worker.failed] : [])]);
  } catch (error) {
    if (!(error instanceof WorkflowFailedError)) throw error;
    await closeOrphans({ db, temporal }, wish.target);
    if (!(await findResult(db, run))) throw new UsageError(messageOf(error.cause));
  } finally {
    await Promise.all([endProgress(), endWatch?.(), worker?.stop()]);
  }
  const result = await findResult(db, run);
  if (!result)
    throw new UsageError(`Run ${run} is not in this database. Give this command the service's HEALGATE_DATABASE_URL.`);
  const unconfirmed = await unconfirmedOfRun(db, run);
  if (unconfirmed > 0)
    remark(
      `Up to ${dollars(unconfirmed)} more is unconfirmed, for calls that got no answer. It counts against the day only.`,
    );
  return result;
}

/** Says when the run has lost the last worker on its queue. Gives the function that ends the watch. */
function watchWorker(db: Database, queue: string): () => Promise<void> {
  const mend = queue === TASK_QUEUE ? '`healgate up`' : 'the same command';
  let wasServed = true;
  return repeat(1000, async () => {
    const isServed = (await liveQueues(db).catch(() => [queue])).includes(queue);
    if (wasServed && !isServed) remark(`The run's worker has stopped. It goes on once ${mend} is started again.`);
    wasServed = isServed;
  });
}

async function serveAlone(session: FullSession, { config }: Pick<Wish, 'config'>, queue: string) {
  const [{ startWorker }, { openLog }] = await Promise.all([
    import('../service/worker.ts'),
    import('../service/log.ts'),
  ]);
  const { log, maskWith } = openLog(session.env, 'silent');
  const worker = await startWorker({ ...session, log, queue, mode: 'solo', config: () => config, progress: remark });
  maskWith(worker.services.redact);
  return worker;
}

export function exitCodeOf({ outcome, reason }: RunResult): number {
  return GOOD.includes(outcome) ? 0 : BAD_INPUT.includes(reason) ? 2 : 1;
}

export function resultLines(result: RunResult): string[] {
  const { run, outcome, reason, message, draft, costUsd } = result;
  const headline = paint(['bold', GOOD.includes(outcome) ? 'green' : 'red'], `${outcome}${draft ? ' as a draft' : ''}`);
  return [`${headline} (${reason}), ${dollars(costUsd)}, run ${run}`, plain(message)];
}
