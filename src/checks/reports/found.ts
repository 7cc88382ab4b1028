import type { TestStatus } from '../../rules/tests.ts';

/** A test as an adapter found it, before it is given its name. */
export interface Found {
  /** Absolute as the command saw it, or from the top of the repository. */
  file: string;
  /** What the name starts with, if not the file. */
  group?: string;
  /** Its suites, then its title. Empty for the failure of a whole file or package. */
  path: string[];
  inline?: boolean;
  status: Exclude<TestStatus, 'flaky'>;
  message?: string;
}

/** What is known so far of one command's tests. Each reader adds to it. */
export interface Collected {
  /** The runners that were seen. */
  runners: Set<string>;
  tests: Found[];
  faults: string[];
}

export const MAX_REPORT_BYTES = 128 * 1024 * 1024;
export const MAX_TESTS = 500_000;
/** Readers stop adding to a message at this length. */
export const MESSAGE_CHARS = 2000;

/** A report that cannot be read to its end. The message completes "The test report …". */
export class BadReport extends Error {}

export const tooMany = () => new BadReport(`has more than ${MAX_TESTS.toLocaleString('en')} tests`);

export const unfinished = (runner: string) => `${runner} ended before it had finished its tests.`;

export function addTest({ tests }: Pick<Collected, 'tests'>, test: Found): void {
  if (tests.length >= MAX_TESTS) throw tooMany();
  tests.push(test);
}

export const extended = (message: string | undefined, more: string): string =>
  message && message.length >= MESSAGE_CHARS ? message : (message ?? '') + more.slice(0, MESSAGE_CHARS);

/** Runs a reader, and makes a fault of a report that it cannot read. */
export async function reading(collected: Collected, what: string, read: () => unknown): Promise<void> {
  try {
    await read();
  } catch (error) {
    if (!(error instanceof BadReport)) throw error;
    collected.faults.push(`The test report ${what && `${what} `}${error.message}.`);
  }
}
