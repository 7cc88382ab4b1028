import { setTimeout as sleep } from 'node:timers/promises';
import type { Failure } from '../models/answer.ts';
import type { Receipt } from '../models/metered.ts';
import { mayBeSame } from '../rules/identity.ts';
import { CODER_TRIES, retryDelay } from '../rules/retry.ts';
import type { CoderJob } from './job.ts';
import { mismatchStop, unavailable } from './stops.ts';

interface RetryOptions {
  /** Calls in a row that have failed. */
  count: { failures: number };
  /** Ends a wait. */
  signal: AbortSignal;
  /** True of a failure that the caller deals with itself. */
  handles(failure: Failure): boolean;
  /** Asked after each wait. */
  canRepeat?(): boolean;
}

/** Buys a turn from the pinned model, and again while the failure can mend. Throws what ends the coder's work. */
export async function buyTurn(job: CoderJob, call: () => Promise<Receipt>, options: RetryOptions): Promise<Receipt> {
  const { actor, config } = job;
  const { count, signal, handles, canRepeat = () => true } = options;
  for (;;) {
    const receipt = await call();
    const { answer } = receipt;
    const { pin, served = '' } = answer;
    const isOwnChallenger =
      actor.role === 'challenger' && served && mayBeSame(config.coder.model, served, config.models);
    if (pin === 'mismatch' || isOwnChallenger) throw mismatchStop(config, served);
    if (answer.kind === 'reply') {
      count.failures = 0;
      return receipt;
    }
    job.tell(
      `${actor.role}_failed`,
      `${actor.model}: ${answer.failure}${answer.billed === 'maybe' ? ', at a cost that is unconfirmed' : ''}`,
    );
    await job.record.commit();
    if (handles(answer)) return receipt;
    const wait = retryDelay(answer, ++count.failures, CODER_TRIES);
    if (wait === undefined) throw unavailable(actor, answer);
    await sleep(wait, undefined, { signal });
    if (!canRepeat()) return receipt;
  }
}
