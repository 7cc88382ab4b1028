// What one check's results say, alone and beside further runs on the same tree.

import { fails, partsAmong, type TestResult, type TestStatus } from './tests.ts';
import type { CheckResult, Proof } from './types.ts';

export function failing(results: CheckResult[]): CheckResult[] {
  return results.filter(({ status }) => status === 'red' || status === 'broken');
}

export const msOf = (results: CheckResult[]): number => results.reduce((sum, { ms }) => sum + ms, 0);
export const testsOf = (check: CheckResult | undefined): TestResult[] => check?.tests ?? [];
export const namesTests = (check: CheckResult | undefined): boolean => testsOf(check).length > 0;
export const failuresOf = (check: CheckResult | undefined): TestResult[] => testsOf(check).filter(fails);
export const flakyOf = (check: CheckResult | undefined) => testsOf(check).filter(({ status }) => status === 'flaky');

const indexes = new WeakMap<TestResult[], ReadonlyMap<string, TestResult>>();

/** A check's tests by name. One trial asks this of the same long lists many times, and none of them changes. */
export function byNameOf(check: CheckResult | undefined): ReadonlyMap<string, TestResult> {
  const tests = testsOf(check);
  const index = indexes.get(tests) ?? new Map(tests.map((test) => [test.name, test]));
  indexes.set(tests, index);
  return index;
}

/** Whether the report accounts for the exit code. A crash, a time-out or a failure outside the tests is not in it. */
export function explainsExit(check: CheckResult): boolean {
  if (check.exitCode === 0) return true;
  return check.exitCode !== null && !check.reportFault && failuresOf(check).length + flakyOf(check).length > 0;
}

/** The check with these tests. A failed test makes it red whatever it exits with, since some suites always exit 0. */
export function withTests(check: CheckResult, tests: TestResult[]): CheckResult {
  const next = { ...check, tests };
  if (tests.length === 0) return next;
  if (tests.some(fails) || !explainsExit(next)) return { ...next, status: 'red' };
  const exitsBothWays = check.status === 'flaky' && flakyOf(check).length === 0;
  return { ...next, status: exitsBothWays || flakyOf(next).length > 0 ? 'flaky' : 'green' };
}

/** Gives what a run made of a test that another run named. Undefined when it never got to it. */
export function statusIn(check: CheckResult | undefined): (test: TestResult) => TestStatus | undefined {
  const byName = byNameOf(check);
  const partsOf = partsAmong(testsOf(check));
  return (test) => {
    const status = byName.get(test.name)?.status;
    if (status || check?.reportFault) return status;
    // An error may stand for a whole file, package or suite, and a test may have gained subtests.
    const own = partsOf(test);
    if (test.status !== 'error' && !own.some(({ name }) => name.startsWith(`${test.name} > `))) return undefined;
    return own.some((each) => each.status === 'passed') && !own.some(fails) ? 'passed' : undefined;
  };
}

/** A check's first run on a tree, with what a further run on that tree adds to it. */
export function withRerun(first: CheckResult, again: CheckResult): CheckResult {
  if (failuresOf(first).length === 0 && (!namesTests(first) || first.status === 'red')) {
    const seen = new Set([first.status, again.status]);
    return seen.has('flaky') || (seen.has('red') && seen.has('green')) ? { ...first, status: 'flaky' } : first;
  }
  const known = byNameOf(first);
  const late = testsOf(again).filter(({ name }) => !known.has(name));
  const messages = new Map(failuresOf(again).map(({ name, message }) => [name, message]));
  // A name with the time or a random number in it is another on each run.
  const redFiles = new Set([first, again].flatMap(failuresOf).map(({ file }) => file));
  const whole = [first, again].every((run) => explainsExit(run) && !run.reportFault);
  const ranFiles = new Set(testsOf(first).map(({ file }) => file));
  const renamedIn = new Set(
    late.flatMap(({ file }) => (whole && ranFiles.has(file) && !redFiles.has(file) ? file : [])),
  );

  const now = statusIn(again);
  const tests = testsOf(first).map((test): TestResult => {
    const bothWays = fails(test)
      ? now(test) === 'passed' || now(test) === 'flaky'
      : test.status === 'passed' &&
        (messages.has(test.name) || now(test) === 'flaky' || (!now(test) && renamedIn.has(test.file)));
    return bothWays ? { ...test, status: 'flaky', message: test.message ?? messages.get(test.name) } : test;
  });
  // A failure can end a run early, so that only the next one gets to the rest.
  const rest = late.filter(({ status, file }) => first.exitCode !== 0 && status === 'passed' && !renamedIn.has(file));
  return withTests(first, [...tests, ...rest]);
}

/** A whole run of a tree, beside an earlier whole run of it. A red exit that no test explains may not come again. */
export function withEarlier(check: CheckResult, earlier: CheckResult): CheckResult {
  const both = withRerun(check, earlier);
  return both.status === 'green' && earlier.status === 'red' && !explainsExit(earlier)
    ? { ...both, status: 'flaky' }
    : both;
}

/** Names by command. */
export type TestNames = Record<string, string[]>;

export const namesIn = (names: TestNames, command: string): Set<string> =>
  new Set(Object.hasOwn(names, command) ? names[command] : []);

/** Marks the tests that are known to be flaky, unless they passed. */
export function withKnownFlaky(check: CheckResult, flaky: TestNames): CheckResult {
  const known = namesIn(flaky, check.command);
  if (!failuresOf(check).some(({ name }) => known.has(name))) return check;
  return withTests(
    check,
    testsOf(check).map((test) => (fails(test) && known.has(test.name) ? { ...test, status: 'flaky' } : test)),
  );
}

/** What a check's result rests on, such as `12 passed, 1 failed`. */
export function basisOf(check: CheckResult): string {
  const fault = check.reportFault ? ` (${check.reportFault.replace(/\.$/, '')})` : '';
  if (!namesTests(check)) return `no test report${fault}, so judged by its exit code`;
  const counts = new Map<string, number>([['passed', 0]]);
  for (const test of testsOf(check)) {
    const word = fails(test) ? 'failed' : test.status;
    counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  return [...counts].map(([word, count]) => `${count} ${word}`).join(', ') + fault;
}

/** Whether a stored verification let its patch through. Only a check that names its tests can be red and excused. */
export function passedChecks({ proof, checks }: { proof: Proof | null; checks: CheckResult[] }): boolean {
  return proof !== null && failing(checks).every(({ tests }) => tests !== undefined);
}

export const stateOf = (check: CheckResult): string => `${check.command} is ${check.status} (${basisOf(check)})`;

/** The checks with only those tests that further runs have shown to be flaky. */
export function newlyFlaky(before: CheckResult[], after: CheckResult[]): CheckResult[] {
  return after.map((check, at) => {
    const known = new Set(flakyOf(before[at]).map(({ name }) => name));
    return { ...check, tests: flakyOf(check).filter(({ name }) => !known.has(name)) };
  });
}
