import { describe, expect, it } from 'vitest';
import { inspectPatch } from '../../src/checks/inspect.ts';
import { runChecks } from '../../src/checks/run.ts';
import { tryPatch } from '../../src/checks/trial.ts';
import { judge } from '../../src/rules/evidence.ts';
import { useCandidates } from './candidate.ts';

const candidate = useCandidates();
const file = (...sums) =>
  `const { test } = require('node:test');\nconst { equal } = require('node:assert');\nconst add = require('../add.js');\n${sums
    .map((b) => `test('adds ${b}', () => equal(add(1, ${b}), ${1 + b}));\n`)
    .join('')}`;
const GREEN = { 'add.js': 'module.exports = (a, b) => a - b;\n', 'test/a.test.js': file(0), 'test/b.test.js': file(0) };
const FIX = { 'add.js': 'module.exports = (a, b) => a + b;\n' };
const TASK = { kind: 'task', text: 'Mend add.' };

/** Tries a patch with every core spare, or none. */
async function trialOf(files, change, item, spare) {
  const { repository, base, tree } = await candidate(files, change, { checks: ['node --test'] });
  const baseline = await runChecks(repository, { base });
  const count = { ahead: 0, all: 0 };
  const cores = {
    counted(job) {
      count.all++;
      return job();
    },
    async whenSpare(job) {
      if (!spare) return undefined;
      count.ahead++;
      return job();
    },
  };
  const { trial } = await tryPatch(
    { ...repository, machine: { ...repository.machine, cores } },
    { base, tree, item, baseline, flaky: {}, files: (await inspectPatch(repository, { base, tree })).files },
  );
  const { proof, proofHow, evidence } = judge(trial);
  const ran = trial.withoutFix.flatMap(({ tests }) => tests.map((test) => test.file));
  return { verdict: { proof, proofHow, doubts: evidence.doubts, ran: [...new Set(ran)] }, ...count };
}

describe('a proof that runs beside the checks', () => {
  it.each([
    ['a task whose test file grows', GREEN, { ...FIX, 'test/a.test.js': file(0, 2) }, TASK, 6, 'test/a.test.js'],
    ['a task with a new test file', GREEN, { ...FIX, 'test/c.test.js': file(2) }, TASK, 5, 'test/c.test.js'],
    ['a red check', { ...GREEN, 'test/b.test.js': file(2) }, FIX, { kind: 'red', excused: {} }, 5, 'test/b.test.js'],
  ])('foresees the runs for %s, and comes to the same', async (_, files, change, item, ahead, proving) => {
    const [early, late] = await Promise.all([true, false].map((spare) => trialOf(files, change, item, spare)));
    expect(early.verdict).toEqual(late.verdict);
    expect(early.verdict).toMatchObject({ proof: 'red_to_green', doubts: [], ran: [proving] });
    expect(early.ahead).toBe(ahead);
    // Only the patch's own run is not among them.
    expect(early.all).toBe(ahead + 1);
  });

  it('judges a patch with helpers and fixtures by all of the tests', async () => {
    const change = { ...FIX, 'test/c.test.js': file(2), 'test/helper.mjs': 'globalThis.helped = true;\n' };
    const helperOnly = { ...FIX, 'test/a.test.js': file(0, 0), 'test/data.json': '{}' };
    const proofs = await Promise.all([change, helperOnly].map((each) => trialOf(GREEN, each, TASK, true)));
    expect(proofs.map(({ verdict }) => verdict.proof)).toEqual(['red_to_green', 'unproven']);
  });
});
