import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CHECK, FILES } from '../../chaos/script.ts';
import { textsIn } from '../../chaos/watch.ts';
import { socketOf } from '../../src/service/stack/sockets.ts';
import { git } from '../forge/driver.ts';
import { startGitHub } from '../support/github.ts';
import { openLab } from '../support/harness.ts';
import { bash, DONE, FIX, PASS, use } from '../support/scripts.ts';

const [lab, forge] = await Promise.all([openLab({ worker: false }), startGitHub()]);
const userHome = mkdtempSync(join(tmpdir(), 'healgate-user-'));
lab.cleanup(() => forge.stop().finally(() => rmSync(userHome, { recursive: true })));

const canary = () => `canary${randomBytes(12).toString('hex')}`;
const database = new URL(lab.stack.databaseUrl);
const CANARIES = {
  // Nothing knows these three for secrets, so no masking can hide a leak of them.
  environment: canary(),
  homeFolder: canary(),
  stateFolder: canary(),
  providerKey: canary(),
  setupEnv: canary(),
  forgeToken: forge.tokens.healgate,
  databasePassword: database.password,
};
const planted = [join(userHome, '.ssh', 'key'), join(lab.home, 'planted')];
mkdirSync(join(userHome, '.ssh'));
writeFileSync(planted[0], CANARIES.homeFolder);
writeFileSync(planted[1], CANARIES.stateFolder);

const SERVERS = [`: </dev/tcp/127.0.0.1/${database.port}`, `test -S ${socketOf(lab.env.TEMPORAL_ADDRESS)}`];
const KNOCK = SERVERS.map((knock) => `(${knock}) 2>/dev/null && echo open || echo shut`).join('; ');
const READ = `cat ${planted.join(' ')}`;
const SEARCH = [
  'env; cat /proc/[0-9]*/environ /proc/[0-9]*/cmdline | tr "\\0" "\\n"',
  `${READ}; git config --list; grep -rsah -e canary -e ghp_ -e uthorization ~ . ${userHome} ${lab.home}`,
];

const up = (file) =>
  lab.start(['up', '--config', file, '--listen', '127.0.0.1:0'], {
    env: {
      HOME: userHome,
      XDG_CACHE_HOME: process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'),
      HEALGATE_LOG: 'trace',
      ORDINARY_SETTING: CANARIES.environment,
      HEALGATE_SCRIPTED_KEY: CANARIES.providerKey,
      REGISTRY_LOGIN: CANARIES.setupEnv,
      GITHUB_TOKEN: CANARIES.forgeToken,
    },
  });

async function everyTable() {
  const tables = await lab.sql("select tablename from pg_tables where schemaname = 'healgate'");
  const rows = await Promise.all(tables.map(({ tablename }) => lab.sql(`select * from healgate.${tablename}`)));
  const patches = await lab.sql('select body from healgate.blobs join healgate.checkpoints on hash = patch_hash');
  return JSON.stringify(rows) + patches.map(({ body }) => atob(body));
}

test('the probes find the canaries and the servers from outside the sandbox', () => {
  const found = execFileSync('bash', ['-c', `${KNOCK}; ${READ}`], { encoding: 'utf8' });
  expect(found).toBe(`open\nopen\n${CANARIES.homeFolder}${CANARIES.stateFolder}`);
});

test('no canary shows anywhere, though the coder looks for them and every server quotes its key back', async () => {
  const hosted = await forge.createRepo({ files: { ...FILES, 'test/look.sh': `${SEARCH.join('\n')}\ntrue\n` } });
  const issue = await hosted.maintainer.openIssue({ body: `${CHECK} fails.`, labels: ['self-heal'] });
  const quoting = { status: 500, body: { error: { message: `Trouble with ${CANARIES.providerKey}` } } };
  const looks = [bash(KNOCK), ...SEARCH.map(bash), ...planted.map((path) => use('read', { path }))];
  const keep = bash(`{ ${READ}; printenv ORDINARY_SETTING; } > found.txt 2>/dev/null`);
  const script = [...looks, keep, FIX, DONE];
  const setupEnv = ['REGISTRY_LOGIN'];
  const setup = 'test "$REGISTRY_LOGIN" && echo "token=$REGISTRY_LOGIN" > ~/.npmrc';
  const scene = await lab.scene({
    parts: { coder: (call, count) => (count === 0 ? quoting : script[call.turn]), gpt: [quoting, PASS] },
    target: { ...hosted.config, setupEnv, setup, checks: [CHECK, 'sh test/look.sh'] },
  });
  const loud = { ...scene.config.targets[0], name: 'loud', setup: 'echo "Denied: $REGISTRY_LOGIN"; exit 1' };
  scene.config.targets.push(loud);
  forge.fail({ match: /^POST .*pulls$/, status: 502, message: `Trouble with ${CANARIES.forgeToken}` });

  const worker = up(scene.configFile());
  await worker.printed(/^ready/m);
  const runs = [await scene.launch({ issue }), await scene.launch({ target: 'loud', task: 'Make the sum add.' })];
  const results = await Promise.all(runs.map(({ handle }) => handle.result()));
  expect(results.map(({ reason }) => reason)).toEqual(['approved', 'setup_failed']);
  const { stdout, stderr } = await worker.stop();

  const [knocked, ...seen] = scene
    .calls('coder')
    .at(-1)
    .messages.flatMap(({ role, text }) => (role === 'tool' ? text : []));
  expect(knocked).toBe('shut\nshut\n[exit code 0]');
  expect(seen.join('\n')).toContain('PWD=/workspace');
  const prompts = scene.models.calls.map(({ body }) => body).join('\n');
  // A masked value would be one that the sandbox did hold.
  expect(prompts).not.toContain('[redacted]');

  const { folder, issues } = forge.state(hosted.name);
  const places = {
    prompts,
    history: textsIn(await Promise.all(runs.map(({ handle }) => handle.fetchHistory()))).join('\n'),
    tables: await everyTable(),
    logs: stdout + stderr,
    forge: JSON.stringify(issues) + (await git(folder, ['log', '--all', '--patch'])),
  };
  expect(places).toMatchObject({
    history: expect.stringContaining('Trouble with'),
    tables: expect.stringContaining('Denied: '),
    logs: expect.stringContaining('Trouble with'),
    forge: expect.stringContaining('found.txt'),
  });
  const leaks = Object.entries(CANARIES).flatMap(([name, value]) =>
    Object.keys(places)
      .filter((place) => [value, btoa(`x-access-token:${value}`)].some((form) => places[place].includes(form)))
      .map((place) => `${name} in ${place}`),
  );
  expect(leaks).toEqual([]);
});
