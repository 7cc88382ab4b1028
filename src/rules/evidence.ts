import { cut } from '../lib/cut.ts';
import { withoutColour } from '../lib/text.ts';
import { basisOf, explainsExit, failuresOf, flakyOf, testsOf } from './checks.ts';
import { baseFormFailures, nameQuestions, type Proved, prove } from './proof.ts';
import { differenceOf } from './regressions.ts';
import { nameSome, type TestResult } from './tests.ts';
import { byCheck, changedTestsIn, isTestPart, type Trial } from './trial.ts';
import type { CheckResult, Proof } from './types.ts';

const MOST_NAMES = 50;
const MOST_MESSAGES = 10;
const OUTPUT_CHARS = 6000;

/** A list of any length, as it is stored and shown. */
export interface Names {
  count: number;
  names: string[];
}

/** A check's run, as far as it bears on a finding. */
export interface Exhibit {
  command: string;
  exitCode: number | null;
  /** What it shows, as the rest of a sentence that begins with the command. */
  summary: string;
  tests: Pick<TestResult, 'name' | 'message'>[];
  /** Empty where the tests' own messages say it. */
  output: string;
}

/** What the checks show of a patch. It is stored with its verification. */
export interface Evidence extends Record<'added' | 'removed' | 'mended' | 'known' | 'flaky', Names> {
  /** With any of these, the patch goes no further. */
  blockers: Exhibit[];
  /** Sentences, each of which makes a draft. */
  doubts: string[];
  /** The run that the proof, or its absence, rests on. */
  shown?: Exhibit;
}

interface Judgement {
  /** Null when the patch is blocked or empty. */
  proof: Proof | null;
  proofHow: string;
  changedTests: string[];
  evidence: Evidence;
}

const namesOf = (tests: TestResult[]): Names => ({
  count: tests.length,
  names: tests.slice(0, MOST_NAMES).map(({ name }) => name),
});

export function exhibitOf(check: CheckResult, summary: string, tests: TestResult[]): Exhibit {
  const { command, exitCode } = check;
  const told = tests.length > 0 && tests.every(({ message }) => message) && explainsExit(check);
  return {
    command,
    exitCode,
    summary,
    tests: tests
      .slice(0, MOST_NAMES)
      .map(({ name, message }, at) => ({ name, message: at < MOST_MESSAGES ? message : undefined })),
    output: told ? '' : cut(withoutColour(check.output), OUTPUT_CHARS),
  };
}

/** What stops a patch whatever else it does. */
export function blockersOf(trial: Trial): Exhibit[] {
  return byCheck(trial).flatMap((check) => {
    const { broken, badExit } = differenceOf(check);
    const summary = [broken.length > 0 && `does not pass ${nameSome(broken)}`, badExit].filter(Boolean).join(', and ');
    return summary ? exhibitOf(check.patch, summary, broken) : [];
  });
}

function doubtsOf(trial: Trial, proved: Proved): string[] {
  const { parts } = trial;
  const checks = byCheck(trial).map((check) => ({ ...check, ...differenceOf(check) }));
  const [removed, unsteady] = [checks.flatMap((check) => check.removed), checks.flatMap((check) => check.unsteady)];
  const inBaseForm = baseFormFailures(trial);
  const deleted = parts
    .filter((part) => part.change === 'deleted' && !isTestPart(part))
    .map(({ path }) => ({ name: path }));
  const added = parts.filter(({ kind, change }) => kind === 'code' && change === 'added');
  const isProved = proved.proof === 'red_to_green';
  const dataOnly = parts.some(({ kind }) => kind === 'data') && !parts.some(({ kind }) => kind === 'code');
  const restsOnExit = proved.tests.length === 0 || checks.some(({ wantsExit }) => wantsExit);
  return [
    removed.length > 0 && `With the patch, ${nameSome(removed)} is gone or skipped.`,
    inBaseForm.length > 0 && `With the tests as the base has them, ${nameQuestions(inBaseForm)} does not pass.`,
    unsteady.length > 0 &&
      `${nameSome(unsteady)} both failed and passed with the patch, and was never seen to do so on the base.`,
    ...checks.flatMap(({ command, base, patch }) => [
      patch.status === 'flaky' &&
        flakyOf(patch).length === 0 &&
        base?.status !== 'flaky' &&
        `\`${command}\` both failed and passed with the patch, and was never seen to do so on the base.`,
      patch.reportFault &&
        !base?.reportFault &&
        `With the patch, \`${command}\` gave no whole report: ${patch.reportFault}`,
    ]),
    isProved && dataOnly && 'The patch changes data but no program code, so it may have changed what is expected.',
    isProved &&
      restsOnExit &&
      deleted.length > 0 &&
      `The patch deletes ${nameSome(deleted)}, and an exit code cannot show that the check still does its work.`,
    isProved &&
      restsOnExit &&
      trial.item.kind === 'task' &&
      added.length > 0 &&
      `The patch adds ${nameSome(added.map(({ path }) => ({ name: path })))}, and an exit code cannot show that more was missing than a file.`,
  ].flatMap((doubt) => doubt || []);
}

/** Judges a patch by the results of its checks. Whatever was not seen counts against it. */
export function judge(trial: Trial): Judgement {
  const checks = byCheck(trial);
  const differences = checks.map(differenceOf);
  const all = (key: 'added' | 'removed' | 'mended' | 'known') => namesOf(differences.flatMap((found) => found[key]));
  const blockers = blockersOf(trial);
  const proved = blockers.length === 0 && trial.parts.length > 0 ? prove(trial) : undefined;
  const { shownBy } = proved ?? {};
  const phase = shownBy && trial.patch.includes(shownBy) ? 'with the patch' : 'without the fix';
  const failed = proved?.tests.length ? proved.tests : failuresOf(shownBy);

  return {
    proof: proved?.proof ?? null,
    proofHow: proved?.how ?? '',
    changedTests: changedTestsIn(trial.parts),
    evidence: {
      blockers,
      doubts: proved ? doubtsOf(trial, proved) : [],
      shown: shownBy && exhibitOf(shownBy, `is ${shownBy.status} ${phase}: ${basisOf(shownBy)}`, failed),
      added: all('added'),
      removed: all('removed'),
      mended: all('mended'),
      known: all('known'),
      flaky: namesOf(checks.flatMap(({ patch, isFlaky }) => testsOf(patch).filter(isFlaky))),
    },
  };
}

/** The lists that are not empty, each under what it holds. */
export function listsOf(evidence: Evidence | null | undefined): { label: string; names: string[]; more: number }[] {
  const labels = {
    mended: 'Mended',
    added: 'Added',
    removed: 'Removed or skipped',
    known: 'Failing on the base too',
    flaky: 'Flaky on the base, so not counted',
  } as const;
  return (Object.keys(labels) as (keyof typeof labels)[]).flatMap((key) => {
    const { count = 0, names = [] } = evidence?.[key] ?? {};
    return count > 0 ? { label: labels[key], names, more: count - names.length } : [];
  });
}
