import type { Reason } from './rules/outcome.ts';

/** Bad usage, config or environment. The message names the cause and the mend; the CLI prints it and exits 2. */
export class UsageError extends Error {
  override name = 'UsageError';
}

/** Ends a run with a named reason. It is never retried; any other error is taken for an outage, and is. */
export class Stop extends Error {
  override name = 'Stop';
  readonly reason: Reason;

  constructor(reason: Reason, message: string) {
    super(message);
    this.reason = reason;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** As `messageOf`, but for a failed query, whose own message quotes its parameters, it gives what went wrong. */
export function causeOf(error: unknown): string {
  return messageOf(error instanceof Error && 'query' in error ? error.cause : error);
}
