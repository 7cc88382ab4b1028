import { expect, test } from 'vitest';
import { runChecks, runOnce } from '../../src/checks/run.ts';
import { redactor } from '../../src/lib/redact.ts';
import type { CheckResult } from '../../src/rules/types.ts';
import { folderOf, MODES, project } from '../workspace/support.ts';

const statuses = (results: CheckResult[]) => results.map(({ status }) => status);

test.for(MODES)('checks run in order on a clean, committed copy of the tree (%s)', async (mode) => {
  const checks = ['cp a built', 'grep good built', 'grep good deps/lib', 'git diff --exit-code'];
  const { repository, base, open } = await project(
    { a: 'bad' },
    { checks, setup: 'mkdir deps; echo bad > deps/lib' },
    { mode },
  );
  expect(statuses(await runChecks(repository, { base }))).toEqual(['green', 'red', 'red', 'green']);
  const workspace = await open();
  await workspace.exec('echo good | tee a deps/lib');
  const { tree } = await workspace.snapshot();
  expect(statuses(await runChecks(repository, { base, tree }))).toEqual(['green', 'green', 'red', 'green']);
  expect(await runChecks(repository, { base, tree, only: [{ command: 'grep good built' }] })).toMatchObject([
    { status: 'green', output: 'good\n' },
  ]);
});

test('a check is flaky only if it turns green on a clean copy', async () => {
  const twice = (file: string) => `test -e ${file} || { touch ${file}; false; }`;
  const checks = [twice(`${folderOf()}/outside`), twice('inside')];
  const { repository, base } = await project({ a: '' }, { checks }, { mode: 'none' });
  expect(statuses(await runChecks(repository, { base }))).toEqual(['flaky', 'red']);
});

test('a check that cannot start is broken', async () => {
  const checks = [
    'no-such-program',
    './package.json',
    'npm run lint',
    'seq 999; echo "npm error Missing script: x"; false',
  ];
  const { repository, base } = await project({ 'package.json': '{}' }, { checks });
  expect(statuses(await runChecks(repository, { base }))).toEqual(['broken', 'broken', 'broken', 'red']);
});

test('a time-out is red, with a note', async () => {
  const { repository, base } = await project({ a: '' }, { checks: ['sleep 600'], timeout: '50ms' });
  expect(await runChecks(repository, { base })).toMatchObject([{ status: 'red', output: '\n[timed out after 50ms]' }]);
});

test('a secret in a report is masked, and names that differ only in it stay apart', async () => {
  const [first, second] = ['k3y-5f0c1d9e77ab42', 'k3y-0a1b2c3d4e5f67'];
  const points = `ok 1 - takes ${first}\nnot ok 2 - takes ${second}\n# got ${second}`;
  const { repository, base } = await project({ tap: `1..2\n${points}\n` }, { checks: ['cat tap'] });
  const [{ tests }] = (await runOnce(repository, { base, redact: redactor([first, second]) })).results;
  expect(tests).toMatchObject([
    { name: 'takes [redacted]', status: 'passed' },
    { name: 'takes [redacted] #2', status: 'failed', message: 'got [redacted]' },
  ]);
});
