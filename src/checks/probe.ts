// Before a patch is blamed for a test, the base gets its chances to show that the test is flaky there too.

import { flakyOf, statusIn, testsOf, withTests } from '../rules/checks.ts';
import { baseFormFailures, type TestQuestion } from '../rules/proof.ts';
import { differenceOf } from '../rules/regressions.ts';
import { byCheck, type Trial } from '../rules/trial.ts';
import type { CheckResult } from '../rules/types.ts';
import { type Ask, type Repeats, rerun } from './run.ts';

const PROBE: Repeats = { most: 8, patienceMs: 60_000 };

/** The tests, or else the check, for which the patch would be blamed. */
export function suspects(trial: Trial, kinds: ('broken' | 'unsteady')[]): TestQuestion[] {
  return byCheck(trial).flatMap((check): TestQuestion[] => {
    const { command, base, patch } = check;
    const found = differenceOf(check);
    const tests = kinds.flatMap((kind) => found[kind]);
    if (tests.length > 0) return [{ command, tests }];
    const byExit = kinds.includes('unsteady')
      ? patch.status === 'flaky' && flakyOf(patch).length === 0 && base?.status !== 'flaky'
      : patch.status === 'red' && found.badExit !== undefined;
    return byExit ? [{ command }] : [];
  });
}

/** The base can show nothing of a test that it does not have. */
function onlyKnownTo(base: CheckResult[], questions: TestQuestion[]): TestQuestion[] {
  return base.flatMap((check): TestQuestion[] => {
    const own = questions.filter(({ command }) => command === check.command);
    if (own.some(({ tests }) => !tests)) return [{ command: check.command }];
    const names = new Set(own.flatMap(({ tests = [] }) => tests.map(({ name }) => name)));
    const tests = testsOf(check).filter(({ name, status }) => names.has(name) && status !== 'skipped');
    return tests.length > 0 ? [{ command: check.command, tests }] : [];
  });
}

/** A test that never passes in a narrowed run, and passes in each whole one, needs other tests and is not flaky. */
async function exceptOrderDependent(
  ask: Ask,
  before: CheckResult | undefined,
  probed: CheckResult,
): Promise<CheckResult> {
  const { command } = probed;
  const now = statusIn(probed);
  let tests = testsOf(before).filter((test) => test.status === 'passed' && now(test) === 'flaky');
  const askAlone: Ask = async (only) => {
    const results = await ask(only);
    const alone = statusIn(results[0]);
    tests = tests.filter((test) => alone(test) === 'failed' || alone(test) === 'error');
    return results;
  };
  await rerun(askAlone, [], () => (tests.length > 0 ? [{ command, tests }] : []), PROBE);
  if (tests.length === 0) return probed;
  const whole = statusIn((await ask([{ command }]))[0]);
  const dependent = new Map(tests.filter((test) => whole(test) === 'passed').map((test) => [test.name, test]));
  if (dependent.size === 0) return probed;
  return withTests(
    probed,
    testsOf(probed).map((test) => dependent.get(test.name) ?? test),
  );
}

/** The base's results, after further runs of what the patch would be blamed for. */
export async function probeBase(ask: Ask, trial: Trial): Promise<CheckResult[]> {
  const open = (base: CheckResult[]) => {
    const now = { ...trial, base };
    const inBaseForm = now.baseTests.length > 0 ? baseFormFailures(now) : [];
    return onlyKnownTo(base, [...suspects(now, ['broken', 'unsteady']), ...inBaseForm]);
  };
  const results: CheckResult[] = [];
  for (const [at, probed] of (await rerun(ask, trial.base, open, PROBE)).entries())
    results.push(await exceptOrderDependent(ask, trial.base[at], probed));
  return results;
}
