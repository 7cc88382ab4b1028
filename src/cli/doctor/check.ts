import { counted, oneLine } from '../../lib/text.ts';
import { explainsExit, failuresOf, flakyOf, testsOf } from '../../rules/checks.ts';
import type { TestResult } from '../../rules/tests.ts';
import type { CheckResult } from '../../rules/types.ts';
import type { Diagnosis } from './diagnosis.ts';

const MOST_TESTS = 20;
const MOST_LINES = 15;
const LINE_CHARS = 200;

/** The system's own words for what the sandbox lacks, which every language passes on. */
const LACKS: [RegExp, string][] = [
  [
    /ECONNREFUSED|connection refused|connect.*socket.*no such file/i,
    'A connection failed. Start the server that it needs in `services`.',
  ],
  [
    /ENOTFOUND|EAI_AGAIN|ENETUNREACH|name resolution|network is unreachable|could not resolve host/i,
    'Checks have no network. Fetch what they need in `setup`, or leave out the tests that need it.',
  ],
  [
    /: (command )?not found$|spawn\w* \S+ ENOENT/m,
    'A program is missing. Name it in `tools`, or install it in `setup`.',
  ],
  [/EROFS|read-only file system/i, 'Only the repository, the home and /tmp can be written to.'],
];

const clipped = (line: string) => (line.length > LINE_CHARS ? `${line.slice(0, LINE_CHARS)}…` : line);

function listed(tests: TestResult[]): string[] {
  const lines = tests
    .slice(0, MOST_TESTS)
    .map(({ name, message }) => clipped(oneLine(message ? `${name}: ${message}` : name)));
  return [...lines, ...(tests.length > MOST_TESTS ? [`and ${tests.length - MOST_TESTS} more`] : [])];
}

const tailOf = ({ output }: CheckResult) =>
  output
    .split('\n')
    .filter((line) => line.trim())
    .slice(-MOST_LINES)
    .map(clipped);

const indented = (lines: string[]) => lines.map((line) => `  ${line}`);

function mendsFor({ output, exitCode, status }: CheckResult, tests: TestResult[]): string[] {
  const said = [output, ...tests.map(({ message }) => message)].join('\n');
  const late =
    'It ran out of time. Raise `timeout`, or make sure that it does not wait for input or watch for changes.';
  return [
    ...(status === 'red' && exitCode === null ? [late] : []),
    ...LACKS.flatMap(([sign, mend]) => (sign.test(said) ? mend : [])),
  ];
}

/** What one check of the baseline means for the operator. `isBlocked` says that sweeps will not take it for an item. */
export function diagnoseCheck(check: CheckResult, isBlocked: boolean, log: string): Omit<Diagnosis, 'subject'> {
  const command = `\`${check.command}\``;
  const [tests, failures] = [testsOf(check), failuresOf(check)];
  const told = (state: Diagnosis['state'], ...lines: string[]) => ({
    state,
    detail: [...lines, `The whole log: ${log}`].join('\n'),
    tests: [...failures, ...flakyOf(check)].map(({ name }) => name),
    log,
  });
  if (check.status === 'green') {
    const basis = tests.length > 0 ? counted(tests.length, 'test') : 'by its exit code';
    return { state: 'ok', detail: `${command} is green (${basis}, ${(check.ms / 1000).toFixed(1)} s)` };
  }
  if (check.status === 'flaky') {
    const lead = `${command} was red once and green on a re-run. healgate does not heal flaky checks.`;
    return told('warning', lead, ...indented(listed(flakyOf(check))));
  }
  const mends = mendsFor(check, failures);
  if (check.status === 'broken') {
    const mend = 'Correct it, or give it what it needs in `setup`, `tools` or `services`.';
    return told(
      'fault',
      `${command} cannot start:`,
      ...indented(tailOf(check)),
      ...(mends.length > 0 ? mends : [mend]),
    );
  }
  const how =
    failures.length > 0
      ? `${failures.length} of ${counted(tests.length, 'test')} failed`
      : 'no test is named as failed';
  const meaning = isBlocked
    ? 'It has never been seen green here, so sweeps will not heal it. If it is green in a plain clone, mend `setup`, ' +
      '`tools`, `services`, `env` or `mounts`. If the code is at fault, `healgate run` heals it.'
    : 'The target is not blocked: healgate heals what has passed here before.';
  return told(
    isBlocked ? 'fault' : 'warning',
    `${command} is red${check.exitCode === null ? '' : ` (exit code ${check.exitCode})`}, and ${how}:`,
    ...indented(listed(failures)),
    ...(failures.length > 0 && explainsExit(check) ? [] : indented(tailOf(check))),
    ...mends,
    meaning,
  );
}
