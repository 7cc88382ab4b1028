import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openLab } from '../support/harness.ts';
import { FAIL, HEALTHY, PASS } from '../support/scripts.ts';

const lab = await openLab({ worker: false });

test.concurrent('eval shows its estimate, measures the panel on the history, and repeats that offline', async () => {
  const judge = ({ messages }) => (messages[0].text.includes('+exports.sum = (a, b) => a + b') ? PASS : FAIL);
  const scene = await lab.scene({ parts: { gpt: judge, gemini: judge } });
  scene.repo.commit(HEALTHY, 'Fix the sum');
  const evaluate = (args, env) => lab.cli(['eval', scene.name, '--config', scene.configFile(), ...args], { env });

  const estimate = await evaluate(['--estimate', '--json']);
  expect(estimate.json()).toMatchObject({ cases: 2, toAsk: 6 });
  expect(scene.calls()).toEqual([]);

  const page = join(lab.home, 'pages/report.html');
  const first = await evaluate(['--html', page]);
  expect(first).toMatchObject({ code: 0, stderr: expect.stringMatching(/^2 cases make 6 requests.*Estimated cost/) });
  expect(first.stdout).toContain('2 labelled by construction');
  expect(first.stdout).toMatch(/deepseek-v3\.2 +100% \(20–100%\) 1\/1 +0% \(0–80%\) 0\/1/);
  expect(readFileSync(page, 'utf8')).toContain('<svg');

  const again = await evaluate(['--offline', '--json'], { HEALGATE_SCRIPTED_KEY: '' });
  expect(again.json()).toMatchObject({ costUsd: 0, misses: 0, panel: { falseApproval: { count: 0, of: 1 } } });
  expect(scene.calls()).toHaveLength(6);
});

test.concurrent('a history with no usable commit gets a clear message', async () => {
  const scene = await lab.scene();
  expect(await lab.cli(['eval', scene.name, '--config', scene.configFile()])).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(/no usable fix commit.*--cases FOLDER/),
  });
});
