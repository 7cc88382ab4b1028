import { Context } from '@temporalio/activity';
import { ApplicationFailure, CancelledFailure } from '@temporalio/common';
import { RateLimited } from '../src/forge/pace.ts';
import { causeOf, UsageError } from '../src/lib/errors.ts';
import { Stop } from '../src/rules/outcome.ts';
import type { Closing, Lease } from '../src/rules/run.ts';
import { closeOrphans, findQueue } from '../src/run/orphans.ts';
import { openRun, type Run } from '../src/run/run.ts';
import type { Services } from '../src/run/services.ts';
import { isLeaseLost, newBatch } from '../src/store/batch.ts';
import { findResult } from '../src/store/endings.ts';
import { noteWait } from '../src/store/events.ts';

const HEARTBEAT_MS = 1000;
const HISTORY_CHARS = 400;

/** Runs a step as an activity: it heartbeats, can be cancelled, and puts no log or secret into workflow history. */
export function step<A extends unknown[], R>(
  services: Services,
  body: (signal: AbortSignal, ...args: A) => Promise<R>,
) {
  return async (...args: A): Promise<R> => {
    const context = Context.current();
    const heartbeat = context.info.isLocal ? undefined : setInterval(() => context.heartbeat(), HEARTBEAT_MS);
    try {
      return await body(context.cancellationSignal, ...args);
    } catch (error) {
      throw await failureOf(services, error, context);
    } finally {
      clearInterval(heartbeat);
    }
  };
}

/** A step of a claimed run. What it gathered in the run's record is written when it ends, also with a stop. */
export function runStep<A extends unknown[], R>(services: Services, body: (run: Run, ...args: A) => Promise<R>) {
  async function attempt(signal: AbortSignal, lease: Lease, args: A): Promise<R> {
    const run = await openRun(services, lease, signal);
    try {
      const result = await body(run, ...args);
      await run.record.commit();
      return result;
    } catch (error) {
      // What is cached may be ahead of the database now.
      if (lease.lane === 'work') await services.states.drop(lease.run);
      if (error instanceof Stop) await run.record.commit();
      else if (!(error instanceof UsageError || isLeaseLost(error) || signal.aborted || services.draining.aborted)) {
        const what = `another try of the step ${Context.current().info.activityType}: ${services.redact(causeOf(error)).split('\n', 1)[0]}`;
        noteWait(services.db, { runId: run.id, target: run.row.target }, what);
      }
      // A terminated workflow runs no last step, and this is the first sign of it.
      if (Context.current().cancellationDetails?.notFound && !(await findQueue(services.temporal, run.row)))
        await closeOrphans(services, run.row.target);
      throw error instanceof UsageError ? new Stop('bad_config', error.message) : error;
    }
  }
  return step(services, (cancelled, lease: Lease, ...args: A) =>
    services
      .inTurn(lease, (overtaken) =>
        services.states.using(lease.run, () => attempt(AbortSignal.any([cancelled, overtaken]), lease, args)),
      )
      .catch((error) => rethrow(services, lease, error)),
  );
}

/** Temporal repeats the local steps of a lost workflow task, even when the last of them has ended the run. */
async function rethrow({ db }: Services, { run }: Lease, error: unknown): Promise<never> {
  const ended = isLeaseLost(error) && (await findResult(db, run));
  throw ended ? new Stop(ended.reason, ended.message) : error;
}

async function failureOf(services: Services, error: unknown, context: Context): Promise<Error> {
  if (context.cancellationDetails?.cancelRequested || (context.info.isLocal && context.cancellationSignal.aborted)) {
    return new CancelledFailure('Cancelled');
  }
  const whole = services.redact(causeOf(error));
  const message = (whole.split('\n', 1)[0] ?? '').slice(0, HISTORY_CHARS);
  // The Temporal UI would show a stack trace under the message.
  if (error instanceof UsageError)
    return Object.assign(ApplicationFailure.nonRetryable(whole, 'BadInput'), { stack: '' });
  if (!(error instanceof Stop)) {
    services.log.warn({ step: context.info.activityType, workflow: context.info.workflowExecution }, whole);
    const type = services.draining.aborted ? 'Draining' : 'Outage';
    const waitMs = error instanceof RateLimited ? Math.max(1, Math.ceil(error.until - Date.now())) : undefined;
    return ApplicationFailure.create({ message, type, ...(waitMs && { details: [waitMs], nextRetryDelay: waitMs }) });
  }
  const closing: Closing = { reason: error.reason, message };
  if (whole !== message) {
    const batch = newBatch(services.db);
    closing.detailHash = batch.text(whole);
    await batch.commit();
  }
  return ApplicationFailure.create({
    type: 'Stop',
    message,
    details: [closing],
    nonRetryable: true,
    category: 'BENIGN',
  });
}
