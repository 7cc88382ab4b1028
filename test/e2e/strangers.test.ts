// A real `up` with servers of its own. Strangers try only the ports on which those processes listen.
import { chmodSync, copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { packagePath } from '../../src/lib/paths.ts';
import { run } from '../../src/lib/processes.ts';
import { startScriptedModels } from '../../src/models/scripted/server.ts';
import { cleanEnv, cli, startCli } from '../support/cli.ts';
import { ask, portsOf } from '../support/ports.ts';
import { removeState } from '../support/remove.ts';
import { makeRepo } from '../support/repo.ts';
import { BUGGY, CHECK, CODER, cast, PANEL } from '../support/scripts.ts';

const scratch = mkdtempSync(join(tmpdir(), 'healgate-strangers-'));
chmodSync(scratch, 0o755);
const [home, configFile] = [join(scratch, 'home'), join(scratch, 'healgate.yaml')];
const [web, nosy] = [makeRepo(BUGGY), makeRepo(BUGGY)];
const models = await startScriptedModels(cast({}));
const targets = [
  { name: 'web', repo: web.path },
  { name: 'nosy', repo: nosy.path, setup: 'node stranger.cjs; exit 1' },
].map((target) => ({ checks: [CHECK], every: 'never', ...target }));
writeFileSync(configFile, JSON.stringify({ coder: CODER, panel: PANEL, providers: models.providers, targets }));

const env = { HEALGATE_HOME: home };
const healgate = (...args) => cli(['--config', configFile, ...args], { env });
const up = startCli(['up', '--config', configFile, '--listen', '127.0.0.1:0'], { env });
afterAll(async () => {
  await Promise.all([up.stop(), models.close()]);
  removeState(scratch);
  for (const { path } of [web, nosy]) rmSync(path, { recursive: true });
});
await up.printed(/^ready.*\n/m);

const url = new URL(/http\S+/.exec(up.output.stdout)[0]);
const key = url.searchParams.get('key');
const pidOf = (name) => JSON.parse(readFileSync(join(home, name, 'server.json'), 'utf8')).process.pid;
const START = '/api/v1/namespaces/default/workflows';
function heal(task) {
  const payload = { metadata: { encoding: btoa('json/plain') }, data: btoa(JSON.stringify({ target: 'web', task })) };
  return JSON.stringify({
    workflowType: { name: 'heal' },
    taskQueue: { name: 'healgate' },
    input: { payloads: [payload] },
  });
}

/** A program that tries each way in, and prints how each went. */
const stranger = (headers = {}) => `
  const post = (to) => new Promise((done) => require('http')
    .request({ ...to, method: 'POST', path: '${START}/stranger', headers: ${JSON.stringify(headers)} })
    .on('response', (reply) => done(reply.resume().statusCode)).on('error', (error) => done(error.code))
    .end(${JSON.stringify(heal('A stranger asks'))}));
  const read = (file) => require('fs/promises').readFile('${home}/' + file).then(() => 'read', (error) => error.code);
  Promise.all([
    ...${JSON.stringify([url.port, ...portsOf(up.child.pid).filter((port) => `${port}` !== url.port)])}
      .map((port) => post({ host: '127.0.0.1', port })),
    ...['grpc', 'proxy', 'ui'].map((name) => post({ socketPath: '${home}/temporal/' + name + '.sock' })),
    ...['door/key', 'postgres/password'].map(read),
  ]).then((results) => console.log('got', ...results));`;

test('only the door, the health port and Postgres listen on the machine', () => {
  const counts = [up.child.pid, pidOf('postgres'), pidOf('temporal')].map((pid) => portsOf(pid).length);
  expect(counts).toEqual([2, 1, 0]);
});

test("a page's request with a foreign Host starts nothing", async () => {
  const headers = { host: `rebound.example:${url.port}`, authorization: 'Bearer any' };
  const reply = await ask(`${url.origin}${START}/stranger`, { method: 'POST', headers, body: heal('A page asks') });
  expect(reply.status).toBe(403);
});

test("a repository's setup script reaches the ports, and gets nowhere, even with the cookie that its port was sent", async () => {
  const [cookie] = (await ask(url)).headers['set-cookie'][0].split(';');
  nosy.commit({ 'stranger.cjs': stranger({ authorization: 'Bearer any', cookie }) });
  const { stdout } = await healgate('run', 'nosy');
  expect(stdout).toContain(`got 401 404${' ENOENT'.repeat(5)}`);
});

test.runIf(process.getuid() === 0)(
  'another user gets nowhere, even with the cookie that their port was sent',
  async () => {
    const [cookie] = (await ask(url)).headers['set-cookie'][0].split(';');
    expect((await ask(`${url.origin}${START}`, { headers: { cookie } })).status).toBe(200);
    const node = join(scratch, 'node');
    copyFileSync(process.execPath, node);
    const { stdout } = await run(node, ['-e', stranger({ cookie })], { uid: 65_534, gid: 65_534, cwd: '/', env: {} });
    expect(stdout).toBe(`got 401 404${' EACCES'.repeat(5)}\n`);
  },
);

test('the operator starts heals by HTTP and with `healgate temporal`, and the key is in no record', async () => {
  const headers = { authorization: `Bearer ${key}`, 'content-type': 'application/json' };
  const started = await ask(`${url.origin}${START}/by-http`, { method: 'POST', headers, body: heal('Make it add') });
  expect(started.status, started.body).toBe(200);
  const result = await healgate('temporal', 'workflow', 'result', '--workflow-id', 'by-http', '-o', 'json');
  expect(result.json().result).toMatchObject({ outcome: 'delivered' });
  expect((await healgate('temporal', 'workflow', 'describe', '-w', 'stranger')).code).toBe(1);

  const pasted = (await healgate('run', 'web', '--task', `Mend the sum, as in ${url}`, '--json')).json();
  const story = await healgate(
    'sql',
    `select r::text from audit.runs r where id::text like '${pasted.run}%'`,
    '--json',
  );
  expect(story.stdout).toContain('key=[redacted]');
  const commandLines = [up.child.pid, pidOf('temporal')].map((pid) => readFileSync(`/proc/${pid}/cmdline`, 'utf8'));
  expect([story.stdout, web.git('log', '--all'), up.output.stderr, ...commandLines].join()).not.toContain(key);
});

test('`status` and `show` give a link that works, in a terminal alone', async () => {
  const [{ run: id }] = (await healgate('status', '--json')).json().runs;
  for (const args of [['status'], ['show', id]]) {
    expect((await healgate(...args)).stdout).not.toContain(key);
    const command = [process.execPath, packagePath('dist', 'healgate.js'), ...args]
      .map((word) => `'${word}'`)
      .join(' ');
    const { stdout } = await run('script', ['-qec', command, '/dev/null'], { env: { ...cleanEnv, ...env } });
    const { headers } = await ask(/In a browser: (\S+)/.exec(stdout)[1]);
    const page = await ask(`${url.origin}${headers.location}`, { headers: { cookie: headers['set-cookie'][0] } });
    expect(page).toMatchObject({ status: 200, body: expect.stringContaining(id) });
  }
});

test('a key and a cookie from before a restart open nothing', async () => {
  const [cookie] = (await ask(url)).headers['set-cookie'][0].split(';');
  await up.stop();
  const again = startCli(['up', '--config', configFile, '--listen', '127.0.0.1:0'], { env });
  onTestFinished(async () => void (await again.stop()));
  await again.printed(/^ready.*\n/m);
  const fresh = new URL(/http\S+/.exec(again.output.stdout)[0]);
  const tries = [[fresh], [`${fresh.origin}/?key=${key}`], [fresh.origin, { headers: { cookie } }]];
  expect(await Promise.all(tries.map(async (each) => (await ask(...each)).status))).toEqual([303, 401, 401]);
});
