/**
 * `failed` ran and came to a wrong result. `error` came to none: its file or a module that it needs could not be loaded
 * or compiled, or it timed out. `flaky` was seen both ways on one tree, so no single run gives it.
 */
export type TestStatus = 'passed' | 'failed' | 'error' | 'skipped' | 'flaky';

export interface TestResult {
  /** Unique within a check, and the same on every run and copy: its file or package, then its suites and its title. */
  name: string;
  /** The last part of the name, as a person would say it. */
  title: string;
  /** From the top of the repository. Where the runner does not tell, the nearest folder that is known, or `''`. */
  file: string;
  /** True unless `file` is a file of tests: it is then program code with tests in it, or a folder. */
  inline?: true;
  status: TestStatus;
  /** The start of what a failure said. */
  message?: string;
}

/** What the runners that one command started said of their tests. */
export interface TestReport {
  tests: TestResult[];
  /** Why this may not be all: a runner ended halfway, or its report is missing, malformed or too large. */
  fault?: string;
}

export const fails = (test: TestResult | undefined): boolean => test?.status === 'failed' || test?.status === 'error';

/** Whether a path is the test's file, or lies in the folder that stands for it. */
export const holds = ({ file }: TestResult, path: string): boolean =>
  file === '' || path === file || path.startsWith(`${file}/`);

/** Up to three names, for a sentence. */
export function nameSome(tests: { name: string }[]): string {
  const shown = tests
    .slice(0, 3)
    .map(({ name }) => `\`${name}\``)
    .join(', ');
  return tests.length > 3 ? `${shown} and ${tests.length - 3} more` : shown;
}

const beginnings = (text: string, separator: RegExp) =>
  [...text.matchAll(separator)].map(({ index }) => text.slice(0, index));

/** Tests under each of their keys. */
function indexBy(tests: TestResult[], keysOf: (test: TestResult) => string[]): Map<string, TestResult[]> {
  const index = new Map<string, TestResult[]>();
  for (const test of tests) for (const key of keysOf(test)) index.get(key)?.push(test) ?? index.set(key, [test]);
  return index;
}

/** Gives those of the tests that lie in the folder, file, package, suite or test that an entry stands for. */
export function partsAmong(tests: TestResult[]): (whole: TestResult) => TestResult[] {
  let byParent: Map<string, TestResult[]> | undefined;
  let byFolder: Map<string, TestResult[]> | undefined;
  return ({ name, file, inline }) => {
    if (inline && name === (file || '.')) {
      byFolder ??= indexBy(tests, (test) => [...new Set(['', ...beginnings(test.file, /\//g), test.file])]);
      return byFolder.get(file)?.filter((test) => test.name !== name) ?? [];
    }
    byParent ??= indexBy(tests, (test) => beginnings(test.name, /(?= > )/g));
    return byParent.get(name) ?? [];
  };
}
