import { describe, expect, it } from 'vitest';
import { failureIn, shareFailure } from '../../src/rules/failures.ts';
import { nextRevision } from '../../src/rules/revisions.ts';

const KINDS = { r: 'review', c: 'ci', m: 'conflict' };
const cause = (id) => ({ id, kind: KINDS[id[0]], number: 1, summary: id, head: id });
/** Each word is a run with its causes; one that ends in `?` is not settled. */
const past = (runs) =>
  runs
    .split(' ')
    .filter(Boolean)
    .flatMap((run, runId) =>
      run
        .replace('?', '')
        .split('+')
        .map((id) => ({ ...cause(id), runId: `${runId}`, settled: !run.endsWith('?') })),
    );

it.each([
  ['nothing', '', '', undefined],
  ['a new request', 'r1', '', 'r1 asked'],
  ['a request that was answered', 'r1', 'r1', undefined],
  ['a request whose run met an outage', 'r1', 'r1?', 'r1'],
  ['red CI and a conflict together', 'c1 m1', '', 'c1 m1'],
  ['red CI that a revision could not mend', 'c1', 'c1', 'stuck'],
  ['the same, once a person asks', 'c1 r1', 'c1', 'r1 c1 asked'],
  ['a third revision that nobody asked for', 'c3', 'c1 c2', 'c3'],
  ['a fourth', 'c4', 'c1 m2 c3', 'stuck'],
  ['a fourth after outages', 'c4', 'c1 c2? c2? c2', 'c4'],
  ['a fourth after a person asked', 'c5', 'c1 c2 c3 r1+c4', 'c5'],
])('a pull request with %s', (_, now, before, due) => {
  const next = nextRevision(now.split(' ').filter(Boolean).map(cause), past(before));
  const told =
    next &&
    ('stuck' in next ? 'stuck' : [...next.causes.map(({ id }) => id), ...(next.asked ? ['asked'] : [])].join(' '));
  expect(told).toBe(due);
});

it('a conflict that could not be mended is not tried again for each commit of the base', () => {
  const conflict = (head, tip) => ({ id: head + tip, head, kind: 'conflict', number: 1, summary: 'it' });
  const before = [{ ...conflict('head', 'tip1'), runId: '1', settled: true }];
  expect(nextRevision([conflict('head', 'tip2')], before)).toHaveProperty('stuck');
  expect(nextRevision([conflict('other', 'tip2')], before)).toHaveProperty('causes');
});

describe('a failure', () => {
  const lint = (output) => failureIn([{ command: 'lint', status: 'red', exitCode: 1, output, ms: 1 }]);
  const tests = (...signs) => [{ command: 'test', byExit: false, signs }];
  const item = (failure, state) => [
    { key: 'old', failure, facts: { history: [], spentUsd: 0, pull: state && { state, where: '' } } },
  ];
  const keys = (...args) => shareFailure(...args).map(({ key = 'new' }) => key);
  const [A, B] = ['src/a.js:3 no-var\ndone in 12 ms', 'src/a.js:3 no-var\nsrc/b.js:1 no-var\ndone in 12 ms'];

  it.each([
    [
      'is the same with other numbers and passing names',
      'src/a.js:7 no-var\n/tmp/xyz\nat 5830adc\ndone in 9 ms',
      'closed',
      'old',
    ],
    ['is another in another file after a decline', B, 'closed', 'new'],
    ['stays with the fix that is waiting for the same command', B, 'open', 'old'],
    ['is another when it outlives a merged fix', A, 'merged', 'new'],
  ])('of lint %s', (_, output, state, key) => expect(keys(lint(output), item(lint(A), state))).toEqual([key]));

  it('with output that is never the same stays one item on one commit, and makes three at most', () => {
    const [old] = item(lint(A), 'closed');
    expect(keys(lint(B), [{ ...old, sameBase: true }])).toEqual(['old']);
    expect(
      keys(
        lint(B),
        ['first', 'second', 'third'].map((key) => ({ ...old, key })),
      ),
    ).toEqual(['third']);
  });

  it('of other tests is a new item, which leaves the first its own', () => {
    expect(shareFailure(tests('a', 'b'), item(tests('a'), 'open'))).toEqual([
      { key: 'old', failure: tests('a') },
      { failure: tests('b') },
    ]);
  });

  it('belongs whole to an item of which the record has none', () =>
    expect(keys(tests('a', 'b'), item(null, 'open'))).toEqual(['old']));
});
