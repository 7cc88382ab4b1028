/** A provider that asks for a longer wait than this is not asked again in the same run. */
const LONGEST_WAIT_MS = 15 * 60_000;

/** The wait before the next try, never shorter than Retry-After. Undefined when there is to be no next try. */
export function retryDelay(
  failure: { retry: boolean; retryAfterMs?: number; failure?: string },
  tries: number,
  maxTries: number,
): number | undefined {
  // A rate limit that names no wait is counted by the minute, so quick tries would all be wasted.
  const firstMs = failure.failure === 'rate_limit' && failure.retryAfterMs === undefined ? 3000 : 250;
  const wait = Math.max(failure.retryAfterMs ?? 0, Math.min(firstMs * 3 ** (tries - 1), 60_000));
  return failure.retry && tries < maxTries && wait <= LONGEST_WAIT_MS ? wait : undefined;
}
