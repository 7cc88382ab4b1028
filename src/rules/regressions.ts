import { basisOf, byNameOf, explainsExit, failuresOf, flakyOf, namesTests, statusIn, testsOf } from './checks.ts';
import { fails, partsAmong, type TestResult } from './tests.ts';
import type { CheckTrial } from './trial.ts';
import type { CheckResult } from './types.ts';

/** How a check's results with the patch differ from the base's. Tests that are flaky on the base take no part. */
interface Difference {
  /** Tests that fail, or were lost though their file is as it was, and are not excused. */
  broken: TestResult[];
  /** Why the exit code alone stops the patch, if it does. */
  badExit: string | undefined;
  /** Failing on the base too, and not the item. */
  known: TestResult[];
  /** Seen both ways with the patch only. */
  unsteady: TestResult[];
  /** Gone or skipped, in a file that the patch changes, from a run that the patch did not cut short. */
  removed: TestResult[];
  added: TestResult[];
  mended: TestResult[];
}

const LOST = { skipped: 'It is skipped with the patch.', gone: 'It did not run with the patch.' };

function badExitOf({ base, patch }: CheckTrial): string | undefined {
  const exit = patch.exitCode === null ? 'was killed or timed out' : `exits with code ${patch.exitCode}`;
  if (patch.status === 'broken') return 'cannot start';
  if (patch.status !== 'red') return undefined;
  if (!namesTests(patch)) return `${exit} (${basisOf(patch)})`;
  const failed = (check?: CheckResult) =>
    `${failuresOf(check)
      .map(({ name }) => name)
      .sort()}`;
  const steady = flakyOf(base).length + flakyOf(patch).length === 0;
  // The same failures under another exit code show that something else has failed too.
  const drifted = steady && patch.exitCode !== 0 && patch.exitCode !== base?.exitCode && failed(base) === failed(patch);
  return explainsExit(patch) && !drifted ? undefined : `${exit}, which its tests do not explain (${basisOf(patch)})`;
}

export function differenceOf(check: CheckTrial): Difference {
  const { base, patch, isFlaky, isTouched } = check;
  const wanted = new Set(check.wanted.map(({ name }) => name));
  const before = byNameOf(base);
  const errors = failuresOf(base).filter(({ status }) => status === 'error');
  const partsOf = partsAmong(testsOf(patch));
  const errorOver = new Map(
    errors.toReversed().flatMap((error) => partsOf(error).map((part) => [part, error] as const)),
  );
  const found: Difference = {
    broken: [],
    known: [],
    unsteady: [],
    removed: [],
    added: [],
    mended: [],
    badExit: badExitOf(check),
  };

  for (const test of testsOf(patch).filter((each) => !isFlaky(each))) {
    // A test in a file that could not be loaded was failing all along.
    const old = before.get(test.name) ?? (isTouched(test) ? undefined : errorOver.get(test));
    if (!old) found.added.push(test);
    const excused = old && fails(old) && !wanted.has(old.name);
    if (fails(test)) found[excused ? 'known' : 'broken'].push(test);
    else if (test.status === 'flaky' && !excused) found.unsteady.push(test);
  }

  const now = statusIn(patch);
  const brokenIn = partsAmong([...found.broken]);
  const cutShort = patch.reportFault !== undefined && base?.reportFault === undefined;

  for (const test of testsOf(base).filter((each) => each.status !== 'skipped' && !isFlaky(each))) {
    const status = now(test);
    if (fails(test) && status === 'passed') found.mended.push(test);
    if (status && status !== 'skipped') continue;
    // An error that gave way to failures of its file's own tests is told by those.
    if (test.status === 'error' && partsOf(test).some(fails)) {
      if (wanted.has(test.name) && brokenIn(test).length === 0) found.broken.push(test);
    } else if (isTouched(test) && !cutShort) found.removed.push(test);
    else if (test.status === 'passed' || wanted.has(test.name))
      found.broken.push({ ...test, status: 'failed', message: LOST[status ?? 'gone'] });
  }
  return found;
}
