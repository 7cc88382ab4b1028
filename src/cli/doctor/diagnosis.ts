import { causeOf } from '../../lib/errors.ts';

export interface Diagnosis {
  subject: string;
  state: 'ok' | 'note' | 'warning' | 'fault';
  /** For a fault, its cause and its mend. */
  detail: string;
  /** The target that it is about, which a fault blocks. */
  target?: string;
  /** For a check: the tests that failed or were flaky. */
  tests?: string[];
  /** The file with all that the target's commands printed. */
  log?: string;
}

export type Tell = (diagnosis: Diagnosis) => void;

/** Tries one thing for real. Errors here name their own mend, so a failure's message is the diagnosis. */
export async function attempt<T>(
  tell: Tell,
  subject: string,
  act: () => Promise<T>,
  describe: (value: T) => string,
): Promise<T | undefined> {
  try {
    const value = await act();
    tell({ subject, state: 'ok', detail: describe(value) });
    return value;
  } catch (error) {
    tell({ subject, state: 'fault', detail: causeOf(error) });
    return undefined;
  }
}
