// A slow red check gets its second run while the coder works.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { openLab } from '../support/harness.ts';
import { BUGGY, bash, CHECK, DONE, FIX, use } from '../support/scripts.ts';

const lab = await openLab();

/** The check's first run is slow and red. Later ones wait until the coder has been called, and then run `then`. */
async function sceneWith(then, turn) {
  const signs = mkdtempSync(join(tmpdir(), 'healgate-signs-'));
  lab.cleanup(() => rmSync(signs, { recursive: true }));
  const { machine } = lab.worker.services;
  vi.restoreAllMocks();
  const { checkRuns } = machine;
  let runs = 0;
  vi.spyOn(machine, 'checkRuns').mockImplementation((...job) => {
    if (runs++ === 1) writeFileSync(join(signs, 'again'), '');
    return checkRuns(...job);
  });
  const check = `[ -e ${signs}/again ] || { sleep 3; exit 1; }; until [ -e ${signs}/called ]; do sleep 0.05; done; ${then}`;
  function coder(call) {
    writeFileSync(join(signs, 'called'), '');
    return turn(call.turn);
  }
  return lab.scene({ target: { checks: [check], mounts: [signs] }, parts: { coder } });
}

test('one that is red again is healed', async () => {
  const scene = await sceneWith(CHECK, (turn) => [FIX, DONE][turn]);
  expect(await scene.run()).toMatchObject({ outcome: 'delivered', draft: false });
});

test('one that turns green stops the coder at its next turn', async () => {
  const scene = await sceneWith('true', (turn) => bash(`sleep 1; echo ${turn}`));
  const result = await scene.run();
  expect(result).toMatchObject({ outcome: 'nothing_to_do', reason: 'flaky' });
  expect(scene.calls()).toEqual([]);
  expect(await lab.sql('select 1 from audit.model_calls where run_id = $1 and cost_usd is null', result.run)).toEqual(
    [],
  );
});

test('one that turns green uses no attempt of a coder who has given up meanwhile', async () => {
  const scene = await sceneWith('sleep 1', () => use('give_up', { reason: 'It passes for me.' }));
  expect(await scene.run()).toMatchObject({ outcome: 'nothing_to_do', reason: 'flaky' });
});

test('a base that 0.1.0 checked, without reading its report, is checked again before a patch is judged', async () => {
  const files = {
    'src/sum.js': BUGGY['src/sum.js'],
    'test/sum.test.js': "require('../src/sum.js');\nrequire('node:test')('loads', () => {});\n",
  };
  const scene = await lab.scene({
    files,
    target: { checks: ['node --test'] },
    parts: { coder: [FIX, { status: 401 }] },
  });
  const wish = { task: 'sum subtracts.' };
  expect(await scene.run(wish)).toMatchObject({ reason: 'coder_unavailable' });
  await lab.sql(`set local session_replication_role = replica;
    update healgate.baselines set recipe = 'of 0.1.0' where target = '${scene.name}';
    update healgate.checks set basis = null, test_hashes = null
    where set_id in (select id from healgate.baselines where target = '${scene.name}')`);

  scene.parts.coder = [FIX, bash("echo 'process.exit(0);' >> src/sum.js"), DONE];
  expect(await scene.run(wish)).toMatchObject({ reason: 'checks_red', message: expect.stringContaining('loads') });
  expect(scene.calls('coder').filter(({ turn }) => turn === 0)).toHaveLength(1);
});
