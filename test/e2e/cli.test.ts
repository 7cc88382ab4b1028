// The built command as a user runs it. Unless a test says otherwise it has a state folder and a stack of its own.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, test } from 'vitest';
import { textOf } from '../../src/lib/processes.ts';
import { cli } from '../support/cli.ts';
import { openLab } from '../support/harness.ts';
import { BUGGY, CHECK, CODER, DONE, FIX, HEALTHY, PANEL, verdictOf } from '../support/scripts.ts';

const lab = await openLab({ worker: false });
const MODELS = ['--coder', CODER, ...PANEL.flatMap((seat) => ['--reviewer', seat])];

function folder(files = {}) {
  const path = mkdtempSync(join(tmpdir(), 'healgate-cli-'));
  lab.cleanup(() => rmSync(path, { recursive: true, force: true }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(path, name), text);
  return path;
}

/** Postgres is handed its folder as a descriptor, so it is found by the pid file that it keeps while it runs. */
const leftRunning = (home) => [
  ...readdirSync('/proc')
    .filter(Number)
    .map((pid) => textOf(`/proc/${pid}/cmdline`))
    .filter((line) => line.includes(home)),
  ...[textOf(join(home, 'postgres/data/postmaster.pid'))].filter(Boolean),
];

describe.concurrent('on the embedded stack', () => {
  test('demo heals with one seat down, says that its models are scripted, and stops what it started', async ({
    expect,
  }) => {
    const home = folder();
    const { code, stdout, stderr } = await cli(['demo'], {
      env: { HEALGATE_HOME: home, HEALGATE_DATABASE_URL: 'postgres://127.0.0.1:1/none' },
    });
    expect(stderr).toContain('are scripted');
    expect(stdout).toMatch(
      /\+ {2}const share = Math\.floor[\s\S]*audit\.votes[\s\S]*pass[\s\S]*missing[\s\S]*delivered as a draft/,
    );
    expect(stdout + stderr).not.toContain('\x1b');
    expect([code, leftRunning(join(home, 'demo'))]).toEqual([0, []]);
  });

  test('run PATH heals a checkout, and sql, show and status read the record after a restart', async ({ expect }) => {
    const scene = await lab.scene({
      parts: {
        coder: [FIX, `${DONE} \x1b]0;title\x07\x1b[2J`],
        gpt: verdictOf('PASS', 'The operator is corrected. \x1b[31mred'),
      },
    });
    const env = { HEALGATE_HOME: folder(), DATABASE_URL: 'postgres://127.0.0.1:1/stray' };
    const config = join(folder({ 'c.yaml': JSON.stringify({ providers: scene.config.providers }) }), 'c.yaml');
    writeFileSync(join(scene.repo.path, 'src/sum.js'), 'unfinished');

    const ran = await cli(['run', '.', '--check', CHECK, ...MODELS, '--config', config, '--json'], {
      env,
      cwd: scene.repo.path,
    });
    const { run } = ran.json();
    expect(ran.json()).toMatchObject({
      outcome: 'delivered',
      reason: 'approved',
      draft: false,
      branch: scene.branches()[0],
      pullRequest: null,
    });
    expect(ran.stderr).toContain('uncommitted');

    expect((await cli(['sql', 'select id, outcome from audit.runs', '--json'], { env })).json()).toEqual([
      { id: run, outcome: 'delivered' },
    ]);
    const shown = await cli(['show', run.slice(0, 6)], { env });
    expect(shown.stdout).toContain('+exports.sum = (a, b) => a + b;');
    expect(ran.stderr + shown.stdout).not.toContain('\x1b');
    expect((await cli(['status', '--json'], { env })).json()).toMatchObject({ state: 'stopped', runs: [{ run }] });
    expect([ran.code, leftRunning(env.HEALGATE_HOME)]).toEqual([0, []]);
  });
});

describe.concurrent('bad input gets one message with its cause, exit code 2 and no spend', () => {
  const emptyRepository = () => {
    const path = folder();
    execFileSync('git', ['init', '--quiet', path]);
    return path;
  };
  const yaml = (text) => ['run', 'web', '--config', join(folder({ 'c.yaml': text }), 'c.yaml')];
  const configured = (scene) => ['run', scene.name, '--config', scene.configFile()];

  test.for([
    ['no such repository', () => ['run', '/no/such/folder', '--check', CHECK, ...MODELS], {}, /\/no\/such\/folder/],
    ['no commits', () => ['run', emptyRepository(), '--check', CHECK, ...MODELS], {}, /no commits/],
    ['bad YAML', () => yaml('coder: [a\npanel: b\n'), {}, /c\.yaml:\d/],
    ['an unknown key', () => yaml('coder: a\npanle: [b]\n'), {}, /c\.yaml:2: panle.*panel/],
    ['an unknown target', (scene) => ['run', 'wbe', '--config', scene.configFile()], {}, /No target is named "wbe"/],
    ['an issue and a task', (scene) => [...configured(scene), '--issue', '1', '--task', 'x'], {}, /--task/],
    ['an issue without a forge', (scene) => [...configured(scene), '--issue', '1'], {}, /has no forge/],
    ['a missing API key', configured, { HEALGATE_SCRIPTED_KEY: '' }, /HEALGATE_SCRIPTED_KEY/],
    [
      'a check that cannot start',
      (scene) => ['run', scene.repo.path, '--check', 'jets', '--config', scene.configFile()],
      {},
      /`jets` cannot start/,
    ],
    [
      'an unreachable Postgres',
      configured,
      { HEALGATE_DATABASE_URL: 'postgres://me:hunter2hunter2@127.0.0.1:1/db' },
      /HEALGATE_DATABASE_URL/,
    ],
    ['an unreachable Temporal', configured, { TEMPORAL_ADDRESS: '127.0.0.1:1' }, /Temporal at 127\.0\.0\.1:1/],
  ])('%s', async ([, args, env, message], { expect }) => {
    const scene = await lab.scene();
    const { code, stdout, stderr } = await lab.cli(args(scene), { env });
    expect(stdout + stderr).toMatch(message);
    expect(stdout + stderr).not.toMatch(/\n\s+at |hunter2/);
    expect([code, scene.models.calls]).toEqual([2, []]);
  });
});

describe.concurrent('setting up', () => {
  test('init writes a config that doctor passes', async ({ expect }) => {
    const { repo, models } = await lab.scene({
      files: { ...HEALTHY, 'package.json': JSON.stringify({ scripts: { test: CHECK } }) },
    });
    const env = {
      XDG_CONFIG_HOME: folder(),
      OPENROUTER_API_KEY: 'a-scripted-key',
      OPENROUTER_BASE_URL: `${models.url}/api/v1`,
    };
    mkdirSync(join(repo.path, 'deep'));
    expect((await lab.cli(['init'], { env, cwd: join(repo.path, 'deep') })).code).toBe(0);
    const { code, stdout } = await lab.cli(['doctor'], { env });
    expect(stdout).toMatch(/ok +sandbox[\s\S]*`npm test` is green[\s\S]*\n(No faults|Ready, with .*)\.\n$/);
    expect(code).toBe(0);
  });

  test('doctor names every fault and warning at once', async ({ expect }) => {
    const panel = [...PANEL.slice(0, 2), 'openai/gpt-5.2', 'openai/gpt-99', 'openrouter/anthropic/claude-opus-5'];
    const scene = await lab.scene({ files: BUGGY, config: { panel }, target: { checks: [CHECK, 'jets'] } });
    const ran = await lab.cli(['doctor', '--json', '--config', scene.configFile()], {
      env: { HEALGATE_SCRIPTED_KEY: '' },
    });
    const said = ran
      .json()
      .checks.map(({ state, subject, detail }) => `${state} ${subject}: ${detail}`)
      .join('\n');
    for (const line of [
      /fault panel: .*claude-opus-5/,
      /warning panel: .*openai/,
      /fault openai\/gpt-5.5: .*HEALGATE_SCRIPTED_KEY/,
      /fault .* is red/,
      /fault .*`jets` cannot start/,
    ]) {
      expect(said).toMatch(line);
    }
    expect(ran.code).toBe(1);
  });

  test("models resolves names, with the operator's table", async ({ expect }) => {
    const config = join(folder({ 'c.yaml': 'models:\n  lab/house: { is: gpt-5.5 }\n' }), 'c.yaml');
    expect((await cli(['models', 'lab/house', 'openrouter/auto', '--json', '--config', config])).json()).toEqual([
      { id: 'lab/house', canonical: 'gpt-5.5', vendor: 'openai' },
      { id: 'openrouter/auto', canonical: expect.any(String), vendor: null },
    ]);
  });
});
