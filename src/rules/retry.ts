/** Tries in a row for one call of the coder, whichever engine makes it. */
export const CODER_TRIES = 5;
/** A provider that asks for a longer wait than this is not asked again in the same run. */
const LONGEST_WAIT_MS = 15 * 60_000;
/** The first wait after failures that name none, and on which quick tries would all be wasted. */
const SLOW_TO_MEND: Record<string, number> = { rate_limit: 3000, overloaded: 2000 };

/** The wait before the next try, never shorter than Retry-After. Undefined when there is to be no next try. */
export function retryDelay(
  failure: { retry: boolean; retryAfterMs?: number; failure?: string },
  tries: number,
  maxTries: number,
): number | undefined {
  const firstMs = (failure.retryAfterMs === undefined && SLOW_TO_MEND[failure.failure ?? '']) || 250;
  const wait = Math.max(failure.retryAfterMs ?? 0, Math.min(firstMs * 3 ** (tries - 1), 60_000));
  return failure.retry && tries < maxTries && wait <= LONGEST_WAIT_MS ? wait : undefined;
}
