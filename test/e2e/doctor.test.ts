import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, test } from 'vitest';
import { cli } from '../support/cli.ts';
import { startGitea } from '../support/gitea.ts';
import { openLab } from '../support/harness.ts';
import { BUGGY, HEALTHY } from '../support/scripts.ts';
import { folderOf, sleeper } from '../workspace/support.ts';

const [lab, idle, gitea] = await Promise.all([openLab(), openLab({ worker: false }), startGitea()]);
afterAll(() => gitea.stop());

const SUITE = {
  'test/sum.test.js': `const { test } = require('node:test'), assert = require('node:assert');
    test('adds', () => assert.equal(require('../src/sum.js').sum(2, 3), 5));
    test('loads', () => {});`,
};
const doctor = (scene, args = [], env = {}) => lab.cli(['doctor', ...args, '--config', scene.configFile()], { env });
const logOf = ({ stdout }) => readFileSync(stdout.match(/The whole log: (.*)/)[1], 'utf8');

describe.concurrent('doctor', () => {
  test('names the tests of a baseline that was never green, keeps all its output, and fails', async ({ expect }) => {
    const check = 'seq 100000; node --test';
    const target = { setup: 'echo "got $LOGIN"', setupEnv: ['LOGIN'], checks: [check] };
    const scene = await lab.scene({ files: { ...BUGGY, ...SUITE }, target });
    const ran = await doctor(scene, [], { LOGIN: 'k3y-0f-the-reg1stry' });
    expect(ran.stdout).toMatch(/FAIL .*1 of 2 tests failed:\n +test\/sum.test.js > adds: .*\n.*never been seen green/);
    expect([ran.code, ran.stdout.trim().split('\n').at(-1)]).toEqual([1, `1 fault. Blocked: ${scene.name}.`]);
    expect(ran.stderr).toContain(`${scene.name}: running \`${check}\``);
    expect(logOf(ran)).toMatch(/got \[redacted\]\n.*\n50000\n.*is red\]\ntest\/sum.test.js > adds\n$/s);
  });

  test.for(['a run', 'doctor'])('only warns of a red check that %s has seen green', async (seer, { expect }) => {
    const scene = await lab.scene({ files: { ...HEALTHY, ...SUITE }, target: { checks: ['node --test'] } });
    if (seer === 'doctor') expect((await doctor(scene)).code).toBe(0);
    else expect(await scene.run()).toMatchObject({ reason: 'idle' });
    writeFileSync(join(scene.repo.path, 'src/sum.js'), BUGGY['src/sum.js']);
    scene.repo.git('commit', '-qam', 'Break the sum');
    const { code, stdout } = await doctor(scene);
    expect(stdout).toMatch(/warn .*is red.*adds.*not blocked.*\nReady, with \d+ warnings?\.\n$/s);
    expect(code).toBe(0);
  });

  test.for([
    [{ setup: 'seq 100000; exit 3' }, /setup of .* failed with exit code 3/, '\n50000\n'],
    [{ setup: 'pnpn install' }, /Name the missing program in `tools`/, 'pnpn: command not found'],
    [{ checks: ['jets'] }, /cannot start:\n.*jets: command not found\n.*`tools`/, 'jets: command not found'],
    [{ checks: ['echo watching; sleep 600'], timeout: '5s' }, /watching\n.*\n.*Raise `timeout`/, 'watching'],
    [{ checks: ['cat </dev/tcp/127.0.0.1/5432'] }, /Start the server that it needs in `services`/, 'refused'],
    [{ services: ['echo no disk; exit 2'] }, /service .* exited with code 2.*\n +no disk/, 'no disk'],
  ])('says what %j needs', async ([target, said, logged], { expect }) => {
    const ran = await doctor(await lab.scene({ files: HEALTHY, target }));
    expect(ran).toMatchObject({ code: 1, stdout: expect.stringMatching(said) });
    expect(ran.stdout).toMatch(/Blocked: \w+\.\n$/);
    expect(logOf(ran)).toContain(logged);
  });

  test('takes one target', async ({ expect }) => {
    const scene = await lab.scene({ files: HEALTHY });
    scene.config.targets.push({ ...scene.config.targets[0], name: 'other', checks: ['false'] });
    expect((await doctor(scene, [scene.name, '--json'])).json()).toMatchObject({ ok: true, blocked: [] });
    expect((await doctor(scene, ['--json'])).json()).toMatchObject({ ok: false, blocked: ['other'] });
    expect(await doctor(scene, ['otter'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('No target is named'),
    });
  });

  test('notices a missing label', async ({ expect }) => {
    const repo = await gitea.createRepo({ files: HEALTHY });
    const scene = await lab.scene({ target: repo.config });
    expect((await doctor(scene, [], repo.env)).stdout).toMatch(/warn .*has no label `self-heal`/);
    await repo.maintainer.openIssue({ labels: ['self-heal'] });
    expect((await doctor(scene, [], repo.env)).stdout).toMatch(/ok .*has the label `self-heal`/);
  });

  test('gives no verdict when it is interrupted, and leaves nothing running', async ({ expect }) => {
    const { command, count } = sleeper();
    const scene = await lab.scene({ target: { checks: [command] } });
    const started = lab.start(['doctor', '--config', scene.configFile()]);
    await expect.poll(count, { timeout: 80_000 }).toBe(1);
    const { code, stdout } = await started.stop('SIGINT');
    expect([code, count()]).toEqual([130, 0]);
    expect(stdout).not.toMatch(/fault|Ready/);
  });
});

describe.concurrent('with a stand-in for a bubblewrap that AppArmor refuses', () => {
  const bwrap = `#!/bin/sh
    [ "$1" = --help ] && exec echo --overlay
    echo 'bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted' >&2; exit 1`;
  const folder = folderOf({ bwrap });
  const env = () => ({ PATH: `${folder}:${process.env.PATH}`, HEALGATE_HOME: folderOf() });
  const ALLOW = new RegExp(`^ +printf .*"${folder}/bwrap".* && sudo apparmor_parser -r \\S+$`, 'm');

  test('the demo goes on, and says so', async ({ expect }) => {
    const { code, stdout, stderr } = await cli(['demo'], { env: env() });
    expect(stderr).toContain('this demo goes on without it');
    expect(stderr).toMatch(ALLOW);
    expect([code, stdout]).toEqual([0, expect.stringContaining('delivered')]);
  });

  test.for([
    ['the embedded stack', cli],
    ['other servers', idle.cli],
  ])('a run on %s is refused, with the command', async ([_name, run], { expect }) => {
    const scene = await idle.scene();
    const { code, stdout, stderr } = await run(['run', scene.name, '--config', scene.configFile()], {
      env: env(),
    });
    expect(stdout + stderr).toMatch(ALLOW);
    expect([code > 0, scene.calls('coder')]).toEqual([true, []]);
  });
});
