import { ActivityFailure, ApplicationFailure, isCancellation, rootCause, TemporalFailure } from '@temporalio/workflow';
import type { Closing } from '../activities/contract.ts';

function stopIn(error: unknown): Closing | undefined {
  const cause = error instanceof ActivityFailure ? error.cause : error;
  return cause instanceof ApplicationFailure && cause.type === 'Stop' ? (cause.details?.[0] as Closing) : undefined;
}

/** True of a cancellation and of a step's considered stop; false of an outage. */
export function endsTheRun(error: unknown): boolean {
  return isCancellation(error) || stopIn(error) !== undefined;
}

/** Names the ending that a failure stands for. A fault in the workflow's own code is left to fail its task. */
export function closingOf(error: unknown): Closing {
  if (isCancellation(error)) return { reason: 'operator', message: 'An operator cancelled the run.' };
  if (!(error instanceof TemporalFailure)) throw error;
  return stopIn(error) ?? { reason: 'outage', message: `A step kept failing: ${rootCause(error)}` };
}
