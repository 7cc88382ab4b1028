// Timed: as one heal, start to branch, where the work takes time: a suite of about 6 s, coder turns of 0.5 s and reviews
// of 3 s. A task starts on a green base that a sweep has checked, and its coder adds a test; its limit is the coder,
// one check and the panel. A red check starts from a commit that nothing has seen; the ideal script adds one check.
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { run } from '../../src/lib/processes.ts';
import { race } from '../race.ts';
import type { Measured, Row } from '../report.ts';
import type { MeasureContext, Service } from '../service.ts';
import { FILES, FIX, type Job, makeRepos, STEPS, TEST } from '../work.ts';

const PARTS = 12;
const IN_TURN = 'node --test --test-concurrency=1';
const HEAD = "const { test } = require('node:test');\n";
const sumTest = (title: string, b: number) => `test('${title}', () => assert.equal(sum(2, ${b}), ${2 + b}));`;
const sumTests = (b: number) =>
  `${HEAD}const assert = require('node:assert');\nconst { sum } = require('../src/sum.js');\n\n${sumTest('sums', b)}\n`;
/** A fixed amount of work, which takes longer where it shares a core. */
const spin = (turns: number) => `let x = 1; for (let i = 0; i < ${turns}; i++) x = (x * 31 + i) | 0; globalThis.x = x;`;

async function msOf(command: string, cwd: string): Promise<number> {
  const began = performance.now();
  await run('sh', ['-c', command], { cwd });
  return performance.now() - began;
}

/** The check, and the body of each of the suite's other test files. */
async function suitesFor(scratch: string, partMs: number) {
  const idleMs = await msOf("node -e ''", scratch);
  const turnsPerMs = 2e8 / ((await msOf(`node -e '(() => { ${spin(2e8)} })()'`, scratch)) - idleMs);
  const ms = Math.max(1, Math.round(partMs - 1.5 * idleMs));
  return [
    { name: 'waits', check: IN_TURN, body: `return new Promise((resolve) => setTimeout(resolve, ${ms}));` },
    { name: 'uses the CPU', check: IN_TURN, body: spin(Math.round(ms * turnsPerMs)) },
    { name: 'waits before any test', check: `sleep ${(partMs * PARTS) / 1000} && node --test ${TEST}`, body: '' },
  ];
}

export async function pace(context: MeasureContext): Promise<Measured> {
  const { scratch, quick } = context;
  const scale = quick ? 0.1 : 1;
  const pace = { turnMs: 500 * scale, reviewMs: 3000 * scale };
  const modelsMs = (STEPS.length + 1) * pace.turnMs + pace.reviewMs;
  const rows: Row[] = [];

  for (const { name, check, body } of await suitesFor(scratch, 500 * scale)) {
    const parts = Object.fromEntries(
      Array.from({ length: PARTS }, (_, at) => [
        `test/part-${at}.test.js`,
        `${HEAD}test('part', () => { ${body} });\n`,
      ]),
    );
    const folder = mkdtempSync(join(scratch, 'suite-'));
    mkdirSync(join(folder, 'test'));
    for (const [path, text] of Object.entries({ ...parts, [TEST]: HEAD })) writeFileSync(join(folder, path), text);
    const checkMs = await msOf(check, folder);

    for (const isRed of [false, true]) {
      const files = { ...FILES, ...parts, [TEST]: sumTests(isRed ? 3 : 0) };
      const withTest = { ...FIX, command: `${FIX.command} && echo "${sumTest('adds', 3)}" >>${TEST}` };
      async function prepare(job: Job, service: Service): Promise<Job> {
        if (!isRed) await service.execute('sweep', { target: job.name });
        return { ...job, check, isRed, task: isRed ? '' : 'Make sum add its arguments.' };
      }
      const { figures } = await race(context, {
        repos: makeRepos(mkdtempSync(join(scratch, 'repos-')), 1, files),
        warmUps: 0,
        rounds: 1,
        peers: ['codex', 'pi'],
        target: { checks: [check] },
        prepare,
        order: { pace, plan: STEPS.map((step) => (step === FIX && !isRed ? withTest : step)) },
      });
      const seconds = figures((lap) => lap.toBranch / 1000);
      const least = (modelsMs + (isRed ? 2 : 1) * checkMs) / 1000;
      const against = `  against the ${isRed ? 'ideal script' : 'limit'} of ${least.toFixed(1)} s`;
      rows.push(
        { name: `${isRed ? 'A red check' : 'A task'}, with a suite that ${name}`, unit: 's', ...seconds },
        { name: against, unit: 'x', healgate: seconds.healgate / least, target: { under: isRed ? 1.1 : 1.15 } },
      );
    }
  }
  return { rows };
}
