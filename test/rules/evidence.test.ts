import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { withEarlier, withKnownFlaky, withRerun, withTests } from '../../src/rules/checks.ts';
import { judge } from '../../src/rules/evidence.ts';
import { excusedIn } from '../../src/rules/trial.ts';
import { SEEDED } from './support.ts';

const STATUS = { P: 'passed', F: 'failed', E: 'error', S: 'skipped', '~': 'flaky' };

/** Each word is a test: a letter for its file, a digit for the test, and its status. */
function check(words, more = {}) {
  const tests = words
    .split(' ')
    .filter(Boolean)
    .map((word) => {
      const name = word.slice(0, -1);
      return { name: [...name].join(' > '), title: `test ${name}`, file: `${name[0]}.js`, status: STATUS[word.at(-1)] };
    });
  const exitCode = /[FE]/.test(words) ? 1 : 0;
  return withTests(
    { command: 'test', status: exitCode ? 'red' : 'green', exitCode, output: '', ms: 1, ...more },
    tests,
  );
}

const CODE = { path: 'src.js', kind: 'code', change: 'altered' };
const GROWN = { path: 'a.js', kind: 'tests', change: 'grown' };
const RED = { kind: 'red', excused: {} };
const TASK = { kind: 'task', text: 'Add a mean.' };

/** Phases are parted by `|`: the base, the patch, without the fix, and the patch under the base's tests. */
function trial(item, phases, more = {}) {
  const [base, patch, withoutFix, baseTests] = phases.split('|').map((words) => (words.trim() ? [check(words)] : []));
  return {
    item,
    parts: [CODE],
    flaky: {},
    base,
    patch,
    withoutFix: withoutFix ?? [],
    baseTests: baseTests ?? [],
    ...more,
  };
}

const RANKS = ['blocked', 'draft', 'ready'];
function resultOf(facts) {
  const { proof, changedTests, evidence } = judge(facts);
  if (evidence.blockers.length > 0) return 'blocked';
  return proof === 'red_to_green' && changedTests.length + evidence.doubts.length === 0 ? 'ready' : 'draft';
}

describe('a red item', () => {
  it.each([
    ['is mended', 'a1F b1P | a1P b1P | a1F', 'ready'],
    ['still fails', 'a1F b1P | a1F b1P', 'blocked'],
    ['is mended in part', 'a1F a2F | a1P a2F', 'blocked'],
    ['vanishes', 'a1F b1P | b1P', 'blocked'],
    ['is skipped', 'a1F b1P | a1S b1P', 'blocked'],
    ['is mended at the cost of another test', 'a1F b1P | a1P b1F', 'blocked'],
    ['is mended while another test vanishes', 'a1F b1P | a1P', 'blocked'],
    ['passes without the fix too', 'a1F | a1P | a1P', 'draft'],
    ['was not seen again without the fix', 'a1F b1P | a1P b1P | b1P', 'draft'],
    ['passes only sometimes', 'a1F | a1~ | a1F', 'draft'],
    ['is mended while another test turns flaky', 'a1F b1P | a1P b1~ | a1F', 'draft'],
    ['is mended beside a test that is flaky on the base', 'a1F b1~ | a1P b1F | a1F', 'ready'],
    ['is a file that could not load, and now passes', 'aE | a1P a2P | aE', 'ready'],
    ['is a file that could not load, and now fails', 'aE | a1P a2F', 'blocked'],
    ['is a file that could not load, and now has no test', 'aE b1P | b1P', 'blocked'],
  ])('that %s', (_, phases, result) => expect(resultOf(trial(RED, phases))).toBe(result));

  it('leaves out what has always failed, unless nothing else is red', () => {
    const old = { test: ['b > 1'] };
    expect(excusedIn([check('a1F b1F')], old)).toEqual(old);
    expect(excusedIn([check('a1P b1F')], old)).toEqual({});
    const { evidence, proof } = judge(trial({ kind: 'red', excused: old }, 'a1F b1F | a1P b1F | a1F'));
    expect([proof, evidence.known.names, evidence.mended.names]).toEqual(['red_to_green', ['b > 1'], ['a > 1']]);
  });

  it('has to pass in its base form', () => {
    const parts = [CODE, GROWN];
    expect(resultOf(trial(RED, 'a1F | a1P | a1F | a1P', { parts }))).toBe('ready');
    expect(judge(trial(RED, 'a1F | a1P | a1F | a1F', { parts })).proof).toBe('unproven');
  });
});

describe('a task', () => {
  it.each([
    ['a new test', 'a1P | a1P a2P | a1P a2F | a1P', 'ready'],
    ['an extended test', 'a1P | a1P | a1F | a1P', 'ready'],
    ['a new test beside an old failure', 'a1P b1F | a1P a2P b1F | a2F | a1P', 'ready'],
    ['a new test that cannot load without the fix', 'a1P | a1P a2P | aE | a1P', 'draft'],
    ['a new test that times out without the fix', 'a1P | a1P a2P | a1P a2E | a1P', 'draft'],
    ['a new test that passes anyway', 'a1P | a1P a2P | a1P a2P | a1P', 'draft'],
    ['a new test that fails', 'a1P | a1P a2F', 'blocked'],
    ['an old failure mended, and nothing else', 'a1F | a1P a2P | a1F a2P', 'draft'],
    ['an old test that fails in its base form', 'a1P | a1P a2P | a2F | a1F', 'draft'],
    ['an old test skipped in the changed file', 'a1P | a1S a2P | a2F | a1P', 'draft'],
  ])('with %s', (_, phases, result) => expect(resultOf(trial(TASK, phases, { parts: [CODE, GROWN] }))).toBe(result));

  it.each([
    ['Mend `Test a1`, please.', 'ready'],
    ['See a.js.', 'ready'],
    ['Mend test a11.', 'draft'],
  ])('is proved by the test that it names: %s', (text, result) => {
    expect(resultOf(trial({ kind: 'task', text }, 'a1F | a1P | a1F'))).toBe(result);
  });

  it('is not proved by a test that is remembered as flaky', () => {
    const facts = trial(TASK, 'a1P | a1P | a1F | a1P', { parts: [CODE, GROWN], flaky: { test: ['a > 1'] } });
    expect(judge(facts).proof).toBe('unproven');
  });

  it.each([
    ['no test failed', check('a1P', { exitCode: 1 }), 'a1P'],
    ['the runner broke off', check('a1P b1F', { reportFault: 'It ended halfway.' }), 'a1P b1F'],
    ['it timed out', check('a1P b1F', { exitCode: null }), 'a1P b1F'],
    ['the same failures give another code', check('a1P b1F', { exitCode: 2 }), 'a1P b1F'],
  ])('is stopped by a red exit when %s', (_, patch, base) => {
    expect(resultOf({ ...trial(TASK, `${base} |`), patch: [patch] })).toBe('blocked');
  });
});

describe('further runs on one tree', () => {
  const statuses = ({ tests }) => tests.map(({ name, status }) => `${name.replace(' > ', '')} ${status}`).join(', ');

  it.each([
    ['a1F b1P', 'a1P', 'a1 flaky, b1 passed'],
    ['a1P b1P', 'a1F', 'a1 flaky, b1 passed'],
    ['a1F b1P', 'a1F', 'a1 failed, b1 passed'],
    ['a1P a2P', 'a1P a3P', 'a1 passed, a2 flaky'],
    ['a1P a2P', 'a1P', 'a1 passed, a2 passed'],
    ['a1F', 'a1P b1P', 'a1 flaky, b1 passed'],
    ['a1P', 'b1P', 'a1 passed'],
  ])('add up: %s and %s', (first, again, sum) => expect(statuses(withRerun(check(first), check(again)))).toBe(sum));

  it('leave a check red for a failed test whatever it exits with, and not for a flaky one', () => {
    expect(check('a1F', { exitCode: 0 }).status).toBe('red');
    expect(withKnownFlaky(check('a1F b1P'), { test: ['a > 1'] }).status).toBe('flaky');
  });
});

describe('whatever the results', () => {
  const NAMES = ['a1', 'a2', 'b1', 'b2'];
  const phase = (letters) =>
    fc
      .array(fc.constantFrom(...letters), { minLength: 4, maxLength: 4 })
      .map((all) => all.flatMap((letter, at) => (letter === '-' ? [] : NAMES[at] + letter)).join(' '));
  const anyTrial = fc
    .record({
      item: fc.constantFrom(RED, TASK),
      parts: fc.constantFrom([CODE], [CODE, GROWN], [CODE, { path: 'help.js', kind: 'support', change: 'added' }]),
      phases: fc.tuple(phase('PPPPPFFS~E-'), phase('PPPPPPPPPPPPFS~E-'), phase('PFFFFE~-'), phase('PPPPPPPPF-')),
    })
    .map(({ item, parts, phases }) => {
      const [base, patch, withoutFix, baseTests] = phases.map((words) => [check(words)]);
      return { item, parts, flaky: {}, base, patch, withoutFix, baseTests };
    });

  /** The same run, with the same exit code, in which one test is lost or skipped. */
  function* losing(facts, key, which) {
    const [run] = facts[key];
    for (const [at, test] of run.tests.entries()) {
      if (!which(test)) continue;
      for (const tests of [run.tests.toSpliced(at, 1), run.tests.with(at, { ...test, status: 'skipped' })])
        yield { ...facts, [key]: [withTests(run, tests)] };
    }
  }
  const rank = (facts) => RANKS.indexOf(resultOf(facts));
  const MANY = { ...SEEDED, numRuns: 1500 };

  it('the cases reach every result', () => {
    expect(new Set(fc.sample(anyTrial, MANY).map(resultOf))).toEqual(new Set(RANKS));
  });

  it('losing or skipping a test that passed with the patch, or any test of a further run, never improves the result', () => {
    fc.assert(
      fc.property(anyTrial, (facts) => {
        const lost = [
          ...losing(facts, 'patch', ({ status }) => status === 'passed'),
          ...losing(facts, 'withoutFix', () => true),
          ...losing(facts, 'baseTests', () => true),
        ];
        for (const other of lost) expect(rank(other)).toBeLessThanOrEqual(rank(facts));
      }),
      MANY,
    );
  });

  it('losing or skipping a test of the base that does not pass with the patch never makes it ready', () => {
    fc.assert(
      fc.property(anyTrial, (facts) => {
        fc.pre(resultOf(facts) !== 'ready');
        const onBase = ({ name }) =>
          facts.base[0].tests.some((old) => old.name === name && ['passed', 'failed'].includes(old.status));
        for (const other of losing(facts, 'patch', onBase)) expect(resultOf(other)).not.toBe('ready');
      }),
      MANY,
    );
  });

  it('a ready patch passes every steady test that passed on the base', () => {
    fc.assert(
      fc.property(anyTrial, (facts) => {
        if (resultOf(facts) !== 'ready') return;
        const passed = (run) => run.tests.filter(({ status }) => status === 'passed').map(({ name }) => name);
        expect(passed(facts.patch[0])).toEqual(expect.arrayContaining(passed(facts.base[0])));
      }),
      MANY,
    );
  });
});

describe('a check that broke off on the base', () => {
  const broken = [check('a1P', { exitCode: 1, status: 'red', reportFault: 'It ended halfway.' })];
  it.each([
    ['and gets further', check('a1P b1P'), 'ready'],
    ['and now exits there with 0', check('a1P'), 'draft'],
    ['and still ends halfway', check('a1P b1P', { reportFault: 'It ended halfway.' }), 'draft'],
  ])('%s', (_, patch, result) => {
    expect(resultOf(trial(RED, '|', { base: broken, patch: [patch], withoutFix: broken }))).toBe(result);
  });
});

it.each(['median()', '2'])('a task does not name the test %s by chance', (title) => {
  const titled = (words) => [{ ...check(words), tests: check(words).tests.map((test) => ({ ...test, title })) }];
  const item = { kind: 'task', text: 'Add a mean() next to median, rounded to 2 places.' };
  const facts = trial(item, '|', { base: titled('a1F'), patch: titled('a1P'), withoutFix: titled('a1F') });
  expect(judge(facts)).toMatchObject({ proof: 'unproven', proofHow: expect.stringContaining('does not name') });
});

it('a red exit that no test explains makes a later green run of that tree flaky, for good', () => {
  const both = withEarlier(check('a1P'), check('a1P', { exitCode: 1 }));
  expect([both.status, withRerun(both, check('a1P')).status]).toEqual(['flaky', 'flaky']);
});

it('a test with another name on each run is flaky, also beside a failure', () => {
  expect(withRerun(check('a1F b1P'), check('b2P')).tests.map(({ status }) => status)).toEqual(['failed', 'flaky']);
});

it.each(['passed', 'failed'])(
  'files that could not be loaded, and whose tests then %s, are judged in linear work',
  (status) => {
    function readsFor(files) {
      let reads = 0;
      const entry = (file, name, status) => ({
        ...{ file, title: name, status },
        get name() {
          reads++;
          return name;
        },
      });
      const paths = Array.from({ length: files }, (_, at) => `${at}.js`);
      const base = [
        withTests(
          check('a1F'),
          paths.map((file) => entry(file, file, 'error')),
        ),
      ];
      const tests = paths.flatMap((file) => [1, 2].map((title) => entry(file, `${file} > ${title}`, status)));
      const patch = [withTests(check(status === 'passed' ? 'a1P' : 'a1F'), tests)];
      const facts = trial(RED, '', { base, patch, withoutFix: base });
      expect(resultOf(facts)).toBe(status === 'passed' ? 'ready' : 'blocked');
      return reads;
    }
    expect(readsFor(1000)).toBeLessThan(11 * readsFor(100));
  },
);
