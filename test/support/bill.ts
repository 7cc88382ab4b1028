// A repository with named tests and a bug, and scripted models whose work on it reads like the real thing.
import { bash, use, verdictOf, withFindings } from './scripts.ts';

const split = (body) => `/** Splits a bill of whole cents among people. */
exports.split = (cents, people) => {
  if (people < 1) throw new RangeError('Nobody to pay');
  const share = Math.floor(cents / people);
${body}
};
`;
const tests = (more = '') => `const assert = require('node:assert');
const { test } = require('node:test');
const { split } = require('../src/split.js');

test('splits an even bill', () => assert.deepEqual(split(900, 3), [300, 300, 300]));
test('needs somebody to pay', () => assert.throws(() => split(900, 0)));
${more}`;

export const BILL = {
  files: { 'src/split.js': split('  return Array(people).fill(share);'), 'test/split.test.js': tests() },
  checks: ['node --test test/'],
  task: 'Splitting a bill loses cents\n\n`split(1000, 3)` adds up to 999. No share may differ from another by more than a cent.',
};

const write = (body) => use('write', { path: 'src/split.js', content: split(body) });
const paid = (turn) => ({ ...turn, usage: { input: 9000, cacheRead: 6000, output: 700 } });
const KEEPS = "test('keeps every cent', () => assert.equal(split(1000, 3).reduce((a, b) => a + b), 1000));\n";
const work = (body) => [
  use('read', { path: 'src/split.js' }),
  use('write', { path: 'test/split.test.js', content: tests(KEEPS) }),
  write(body),
  bash('node --test test/'),
  { text: 'The shares add up to the bill now.' },
];
const lump = (who) =>
  `  const shares = Array(people).fill(share);\n  shares[${who}] += cents % people;\n  return shares;`;
const objection = (reason, finding) =>
  paid({
    text: withFindings(verdictOf('FAIL', reason), { path: 'src/split.js', quote: '+= cents % people;', ...finding }),
  });
const ONE_PAYS = {
  rule: 'uneven-split',
  title: 'One person pays the whole remainder',
  body: '`split(1004, 5)` gives one share of 204 and four of 200. The task allows a difference of one cent.',
};
const pass = (reason) => paid({ text: verdictOf('PASS', reason) });

export const FAIR_PARTS = {
  coder: work('  return Array.from({ length: people }, (_, at) => share + (at < cents % people ? 1 : 0));').map(paid),
  gpt: pass('The remainder is spread a cent at a time, and the new test fails without it.'),
  gemini: pass('Shares add up and differ by a cent at most.'),
  deepseek: pass('The fix is small and tested.'),
};

/** The coder moves the remainder from the first person to the last, and the panel objects both times. */
export const UNFAIR_PARTS = {
  coder: [...work(lump('0')), write(lump('people - 1')), { text: 'The first person no longer pays more.' }].map(paid),
  gpt: [
    objection('The first person pays every leftover cent.', ONE_PAYS),
    objection('The remainder has only moved to the last person, so shares still differ by more than a cent.', ONE_PAYS),
  ],
  gemini: [
    pass('The shares now add up to the bill.'),
    paid({ text: verdictOf('FAIL', 'The new test has a remainder of one cent, so it cannot show an uneven split.') }),
  ],
  deepseek: [
    paid({ text: verdictOf('FAIL', 'The split is not even.') }),
    pass('No cent is lost, and a test shows it.'),
  ],
};
