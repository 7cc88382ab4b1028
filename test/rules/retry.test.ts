import { expect, it } from 'vitest';
import { retryDelay } from '../../src/rules/retry.ts';

it('waits seconds for a rate limit that names no wait, and no longer than asked for one that does', () => {
  const limited = { retry: true, failure: 'rate_limit' };
  expect([1, 2].map((tries) => retryDelay(limited, tries, 3))).toEqual([3000, 9000]);
  expect(retryDelay({ ...limited, retryAfterMs: 1000 }, 1, 3)).toBe(1000);
});
