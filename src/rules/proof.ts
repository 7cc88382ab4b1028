// Whether a patch is shown to mend its item, and which further runs that takes.

import { byNameOf, namesTests, statusIn, testsOf } from './checks.ts';
import { differenceOf } from './regressions.ts';
import { fails, holds, nameSome, type TestResult } from './tests.ts';
import { byCheck, type ChangedPart, type CheckTrial, isTestPart, type Trial } from './trial.ts';
import type { CheckResult, Proof } from './types.ts';

export interface Proved {
  proof: Proof;
  /** One or two sentences for people. */
  how: string;
  /** The tests that it rests on, as they failed without the fix. */
  tests: TestResult[];
  /** The check whose run without the fix shows most about it. */
  shownBy?: CheckResult;
}

/** Some of a check's tests, or the whole check where its exit code is in question. */
export interface TestQuestion {
  command: string;
  tests?: TestResult[];
}

const has = ({ parts }: Trial, kind: ChangedPart['kind']) => parts.some((part) => part.kind === kind);
const commandsOf = (checks: { command: string }[]) => checks.map(({ command }) => `\`${command}\``).join(', ');
const unproven = (how: string, shownBy?: CheckResult): Proved => ({ proof: 'unproven', how, tests: [], shownBy });
const BY_EXIT = 'That rests on the exit code alone, since no test report shows more.';

const wordsOf = (text: string) =>
  ` ${
    text
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join(' ') ?? ''
  } `;

/** An item names a test by its file or by its title. One plain word is a title only beside the word "test". */
function namedIn(text: string): (test: TestResult) => boolean {
  const words = wordsOf(text);
  return ({ file, title, inline }) => {
    const own = wordsOf(title);
    const isPlainWord = /^\P{L}*\p{L}?\p{Ll}*\P{L}*$/u.test(title);
    const forms = isPlainWord ? [`${own}test `, ` test${own}`] : [own];
    return (!inline && text.includes(file)) || (own.trim() !== '' && forms.some((form) => words.includes(form)));
  };
}

/** The tests that could prove a task: those that the patch adds or may extend, and failing ones that the task names. */
function candidatesOf(trial: Trial, text: string, { base, patch, isFlaky, isTouched }: CheckTrial): TestResult[] {
  const before = byNameOf(base);
  const isNamed = namedIn(text);
  const [support, tests, data] = [has(trial, 'support'), has(trial, 'tests'), has(trial, 'data')];
  return testsOf(patch).filter((test) => {
    const old = before.get(test.name);
    if (test.status !== 'passed' || isFlaky(test)) return false;
    return fails(old) ? isNamed(test) : support || (tests && isTouched(test)) || (data && !old);
  });
}

/** Where any check names its tests, an exit code proves no task: a linter or a compiler fails for a missing file too. */
function mayProveByExit(trial: Trial, text: string, { command, base, patch }: CheckTrial): boolean {
  if (patch.status !== 'green' || namesTests(patch)) return false;
  if (base?.status === 'red') return text.includes(command);
  const changesOldFiles = trial.parts.some((part) => !isTestPart(part) && part.change !== 'added');
  return base?.status === 'green' && has(trial, 'support') && changesOldFiles && !trial.patch.some(namesTests);
}

/** What has to be seen failing without the fix. */
export function withoutFixQuestions(trial: Trial): TestQuestion[] {
  const { item } = trial;
  if (item.kind === 'task' && trial.parts.every(isTestPart)) return [];
  return byCheck(trial).flatMap((check): TestQuestion[] => {
    const { command } = check;
    if (item.kind === 'red' ? check.wantsExit : mayProveByExit(trial, item.text, check)) return [{ command }];
    const tests = item.kind === 'red' ? check.wanted : candidatesOf(trial, item.text, check);
    return tests.length > 0 ? [{ command, tests }] : [];
  });
}

/** What has to be seen passing as the base has it. A file that is altered makes a draft anyway. */
export function baseFormQuestions(trial: Trial): TestQuestion[] {
  const changed = trial.parts.filter(isTestPart);
  if (changed.length === 0) return [];
  const grown = changed.filter(({ change }) => change === 'grown');
  const allAtRisk = changed.some(({ kind, change }) => kind === 'support' && ['added', 'grown'].includes(change));
  return byCheck(trial).flatMap(({ command, base, patch, wanted, wantsExit, isFlaky }): TestQuestion[] => {
    // A check without a report runs no test that a runner has reported. It may lint one, which is there to be mended.
    const mayRunThem = has(trial, 'support') || namesTests(patch);
    if (wantsExit || !namesTests(base)) {
      const atRisk = wantsExit || (allAtRisk && base?.status === 'green' && !namesTests(patch));
      return mayRunThem && atRisk ? [{ command }] : [];
    }
    const isAtRisk = (test: TestResult) => allAtRisk || grown.some(({ path }) => holds(test, path));
    const tests = [
      ...wanted,
      ...testsOf(base).filter((test) => test.status === 'passed' && !isFlaky(test) && isAtRisk(test)),
    ];
    return tests.length > 0 ? [{ command, tests }] : [];
  });
}

/** The part of those questions that did not pass. */
export function baseFormFailures(trial: Trial): TestQuestion[] {
  return baseFormQuestions(trial).flatMap(({ command, tests }): TestQuestion[] => {
    const run = trial.baseTests.find((check) => check.command === command);
    if (!tests) return run?.status === 'green' ? [] : [{ command }];
    const now = statusIn(run);
    const failed = tests.filter((test) => now(test) !== 'passed' && now(test) !== 'flaky');
    return failed.length > 0 ? [{ command, tests: failed }] : [];
  });
}

export const nameQuestions = (questions: TestQuestion[]): string =>
  nameSome(questions.flatMap(({ command, tests }) => tests ?? { name: command }));

/** A time-out shows nothing. */
const exitsRed = (check: CheckResult | undefined) => check?.status === 'red' && check.exitCode !== null;

/** A run that broke off on the base is mended only if it now gets further, since an early exit with 0 is green too. */
function getsFurther({ base, patch }: CheckTrial): boolean {
  if (!base?.reportFault) return true;
  const before = statusIn(base);
  return !patch.reportFault && testsOf(patch).some((test) => test.status === 'passed' && !before(test));
}

function proveRed(trial: Trial): Proved {
  const checks = byCheck(trial).filter(({ wanted, wantsExit }) => wantsExit || wanted.length > 0);
  if (checks.length === 0) return unproven('What failed on the base has since passed there too, so it shows nothing.');
  const inBaseForm = baseFormFailures(trial);
  for (const check of checks) {
    const { command, patch, withoutFix, wanted, wantsExit } = check;
    const [now, without] = [statusIn(patch), statusIn(withoutFix)];
    const subject = (tests: TestResult[]) => (wantsExit ? `\`${command}\`` : nameSome(tests));
    const old = inBaseForm.find((failure) => failure.command === command);
    const oldNames = new Set(old?.tests?.map(({ name }) => name));
    const onlyChanged = wanted.filter(({ name }) => oldNames.has(name));
    if (wantsExit ? old : onlyChanged.length > 0)
      return unproven(`With the tests as the base has them, ${subject(onlyChanged)} does not pass.`);
    const unsure = wanted.filter((test) => now(test) !== 'passed');
    if (wantsExit ? patch.status !== 'green' : unsure.length > 0)
      return unproven(`With the patch, ${subject(unsure)} did not run and pass each time.`);
    if (wantsExit && !getsFurther(check))
      return unproven(`${subject([])} broke off on the base, and reports no further test with the patch.`, patch);
    const anyway = wanted.filter((test) => without(test) !== 'failed' && without(test) !== 'error');
    if (wantsExit ? withoutFix?.status !== 'red' : anyway.length > 0)
      return unproven(`Without the patch's changes to program code, ${subject(anyway)} no longer fails.`, withoutFix);
  }
  const tests = checks.flatMap(({ wanted }) => wanted);
  const byExit = checks.filter(({ wantsExit }) => wantsExit);
  const how = [
    tests.length > 0 &&
      `${nameSome(tests)} failed on the base, failed again without the fix, and passed with it as the base has ${tests.length > 1 ? 'them' : 'it'}.`,
    byExit.length > 0 &&
      `${commandsOf(byExit)} failed on the base, failed again without the fix, and passed with it. ${BY_EXIT}`,
  ];
  return { proof: 'red_to_green', how: how.filter(Boolean).join(' '), tests, shownBy: checks[0]?.withoutFix };
}

function proveTask(trial: Trial): Proved {
  if (trial.parts.every(isTestPart)) return unproven('The patch changes tests only.');
  const asked = withoutFixQuestions(trial).map((question) => {
    const run = trial.withoutFix.find(({ command }) => command === question.command);
    const names = new Set(question.tests?.map(({ name }) => name));
    return { ...question, run, seen: testsOf(run).filter(({ name }) => names.has(name)) };
  });
  const caught = asked.filter(({ seen }) => seen.some(({ status }) => status === 'failed'));
  const tests = caught.flatMap(({ seen }) => seen.filter(({ status }) => status === 'failed'));
  if (tests.length > 0) {
    const how = `${nameSome(tests)} ran and failed without the fix, and passed with it.`;
    return { proof: 'red_to_green', how, tests, shownBy: caught[0]?.run };
  }
  const byExit = asked.filter((question) => !question.tests && exitsRed(question.run));
  if (byExit.length > 0) {
    const how = `With the patch's tests, ${commandsOf(byExit)} failed without the fix and passed with it. ${BY_EXIT}`;
    return { proof: 'red_to_green', how, tests, shownBy: byExit[0]?.run };
  }

  if (asked.length === 0) {
    const mended = byCheck(trial).flatMap((check) => differenceOf(check).mended);
    if (mended.length > 0)
      return unproven(`The patch mends ${nameSome(mended)}, which the item does not name, and adds no other test.`);
    if (!trial.parts.some(isTestPart)) return unproven('The patch adds no test, and mends none that the item names.');
    return trial.patch.some(namesTests)
      ? unproven('No check reported a passing test that the patch adds or extends.', trial.patch.find(namesTests))
      : unproven(
          'The checks give no test report, and their exit codes can show nothing here: they were red or flaky on the base, or the patch only adds files.',
        );
  }
  const unclear = asked.find(({ tests: all, seen, run }) =>
    all ? seen.filter(({ status }) => status === 'passed').length < all.length : run?.status !== 'green',
  );
  if (unclear) {
    const how = `Without the fix, the patch's tests in \`${unclear.command}\` could not be loaded or compiled, timed out or were flaky, which shows nothing.`;
    return unproven(how, unclear.run);
  }
  const byExitOnly = asked.every((question) => !question.tests) ? ` ${BY_EXIT}` : '';
  return unproven(`The patch's tests pass without its changes to program code too.${byExitOnly}`, asked[0]?.run);
}

export const prove = (trial: Trial): Proved => (trial.item.kind === 'red' ? proveRed(trial) : proveTask(trial));
