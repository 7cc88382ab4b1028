// What the challenger's tests show of a patch. Nothing that it says counts, only what healgate sees them do.

import { cut } from '../lib/cut.ts';
import { sha256 } from '../lib/hash.ts';
import { withoutColour } from '../lib/text.ts';
import { failuresOf, namesTests, statusIn } from '../rules/checks.ts';
import { holds, nameSome, type TestResult } from '../rules/tests.ts';
import type { CheckResult, Finding } from '../rules/types.ts';

const MOST_FINDINGS = 4;
const MOST_TESTS = 5;
const CODE_CHARS = 6000;
const OUTPUT_CHARS = 1500;

export interface WrittenTest {
  path: string;
  /** A new file's text, or the diff of an old one. */
  code: string;
}

/** A test that fails with the patch, or a whole check where none names its tests. */
export interface Failure {
  check: CheckResult;
  test?: TestResult;
}

/** What fails with the challenger's files and did not without them. */
export function newFailures(written: WrittenTest[], without: CheckResult[], results: CheckResult[]): Failure[] {
  // Beside named tests, an exit code is a linter's or a compiler's, and would judge the challenger's own files.
  const byExit = !results.some(namesTests);
  return results.flatMap((check): Failure[] => {
    const before = without.find(({ command }) => command === check.command);
    if (byExit) return check.status === 'red' && before?.status === 'green' ? [{ check }] : [];
    const was = statusIn(before);
    const isItsOwn = (test: TestResult) =>
      was(test) === undefined || (was(test) === 'passed' && written.some(({ path }) => holds(test, path)));
    return failuresOf(check)
      .filter(isItsOwn)
      .map((test) => ({ check, test }));
  });
}

/** One finding for each file with failing tests. `onBase` are the results of the same tests without the patch. */
export function findingsOf(
  reviewer: string,
  written: WrittenTest[],
  failures: Failure[],
  onBase: CheckResult[],
): Finding[] {
  const compared = failures.flatMap(({ check, test }) => {
    const base = onBase.find(({ command }) => command === check.command);
    const before = (test ? statusIn(base)(test) : base?.status) ?? 'did not run';
    const isRegression = before === 'passed' || before === 'green';
    // A test that came to no result shows something only if it does come to one on the base.
    if (test?.status === 'error' && !isRegression) return [];
    const name = test?.name ?? check.command;
    const results = `With the patch: ${test?.status ?? 'red, by its exit code'}. On the base: ${before}.`;
    const output = cut(withoutColour(test?.message ?? check.output).trim(), OUTPUT_CHARS);
    const own = written.filter(({ path }) => test && holds(test, path));
    return { name, isRegression, files: own.length > 0 ? own : written, text: `✗ ${name}\n${results}\n${output}` };
  });

  const paths = new Set(compared.flatMap(({ files }) => files[0]?.path ?? []));
  return [...paths].slice(0, MOST_FINDINGS).map((path): Finding => {
    const tests = compared.filter(({ files }) => files[0]?.path === path);
    const code = [...new Set(tests.flatMap(({ files }) => files))].map((file) => `${file.path}:\n${file.code}`);
    const shown = tests.slice(0, MOST_TESTS).map(({ text }) => text);
    const title = `The patch fails the challenger's ${nameSome(tests)}`;
    return {
      reviewer,
      path,
      title,
      quote: '',
      anchor: null,
      rule: 'failing-test',
      severity: 'high',
      body: [...shown, cut(code.join('\n'), CODE_CHARS)].join('\n\n'),
      // The failure is certain. That the test asks for the right thing is less so where the base fails it too.
      confidence: tests.some(({ isRegression }) => isRegression) ? 0.9 : 0.6,
      fingerprint: sha256(JSON.stringify([path, title])).slice(0, 32),
    };
  });
}
