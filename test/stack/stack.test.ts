import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Client } from '@temporalio/client';
import { build } from 'esbuild';
import pg from 'pg';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { UsageError } from '../../src/lib/errors.ts';
import { isAlive } from '../../src/lib/processes.ts';
import { clientConnection } from '../../src/service/stack/client-connection.ts';
import { checkTemporal } from '../../src/service/stack/external-temporal.ts';
import { ensureProgram } from '../../src/service/stack/programs.ts';
import { uiOf } from '../../src/service/stack/sockets.ts';
import { openStack } from '../../src/service/stack/stack.ts';
import { workerConnection } from '../../src/service/stack/worker-connection.ts';
import { ask, portsOf } from '../support/ports.ts';

const isRoot = process.getuid() === 0;
const scratch = fs.mkdtempSync(join(tmpdir(), 'healgate-stack-'));
// Too long for a socket's path, and unfit for a URL.
const home = join(scratch, 'private', `my state ${'x'.repeat(80)}`);
const holderScript = join(scratch, 'holder.js');
const env = { PATH: process.env.PATH, HOME: process.env.HOME, XDG_CACHE_HOME: process.env.XDG_CACHE_HOME };
const slowly = { timeout: 50_000, interval: 50 };
const cleanUps = [];

const recordFile = (name, at = home) => join(at, name, 'server.json');
const processOf = (name, at = home) => JSON.parse(fs.readFileSync(recordFile(name, at), 'utf8')).process;
const running = (at = home) =>
  ['postgres', 'temporal'].filter((name) => fs.existsSync(recordFile(name, at)) && isAlive(processOf(name, at)));

async function open(needs, options = {}) {
  const stack = await openStack({ home, needs, env, ...options });
  cleanUps.push(stack.close);
  return stack;
}

async function query(url, sql) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(sql).finally(() => client.end())).rows;
}

async function withTemporal({ temporal }, work) {
  const connection = clientConnection(temporal.connectionOptions);
  return work(new Client({ connection, namespace: temporal.namespace })).finally(() => connection.close());
}

/** Another command, in a process group of its own as a shell would start it. */
async function command(needs, at = home, { node = process.execPath, ...options } = {}) {
  const stdio = ['pipe', 'pipe', 'inherit'];
  const child = spawn(node, [holderScript, at, needs], { env, stdio, detached: true, ...options });
  const exited = once(child, 'exit');
  const finish = () => child.stdin.end() && exited;
  cleanUps.push(finish);
  const [line] = await Promise.race([once(child.stdout, 'data'), exited]);
  if (!Buffer.isBuffer(line)) throw new Error(`The holder exited with ${line} before it had a stack.`);
  return { ...JSON.parse(line), child, exited, finish };
}

async function listen(port) {
  const server = createServer((socket) => socket.destroy()).listen(port, '127.0.0.1');
  await once(server, 'listening');
  const close = () => new Promise((resolve) => server.close(resolve));
  cleanUps.push(close);
  return { port: server.address().port, close };
}

async function kill(name) {
  const id = processOf(name);
  process.kill(id.pid, 'SIGKILL');
  await vi.waitUntil(() => !isAlive(id), slowly);
}

beforeAll(async () => {
  fs.chmodSync(scratch, 0o755);
  fs.mkdirSync(dirname(home), { mode: 0o700 });
  // The bundle looks for the package that it is part of.
  fs.writeFileSync(
    join(scratch, 'package.json'),
    JSON.stringify({ type: 'module', imports: { '#package': './package.json' } }),
  );
  await build({
    entryPoints: { holder: join(import.meta.dirname, 'holder.ts'), 'dist/bridge': 'src/service/stack/bridge.ts' },
    outdir: scratch,
    bundle: true,
    platform: 'node',
    format: 'esm',
    external: ['@temporalio/testing', './external-*'],
    banner: { js: "const require = (await import('node:module')).createRequire(import.meta.url);" },
  });
});

afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0)) await cleanUp();
  expect(running()).toEqual([]);
});

afterAll(() => fs.rmSync(scratch, { recursive: true, force: true }));

describe('the embedded stack', () => {
  test('two commands started at once on an empty folder share servers, which the last one stops', async () => {
    const [first, second] = await Promise.all([command('all'), command('all')]);
    expect([second.databaseUrl, second.temporal]).toEqual([first.databaseUrl, first.temporal]);
    await first.finish();
    expect(await query(second.databaseUrl, 'show fsync')).toEqual([{ fsync: 'on' }]);
    await second.finish();
    expect(running()).toEqual([]);
  });

  test('a restart keeps the data and the addresses', async () => {
    const first = await open('all');
    await query(first.databaseUrl, 'create table kept as select 7 as n');
    const searchAttributes = { HealgateTarget: ['web'], HealgateItem: ['1'], HealgateOutcome: ['rejected'] };
    await withTemporal(first, (client) =>
      client.workflow.start('w', { taskQueue: 'q', workflowId: 'kept', searchAttributes }),
    );
    await first.close();
    expect(running()).toEqual([]);

    const second = await open('all');
    expect([second.databaseUrl, second.temporal]).toEqual([first.databaseUrl, first.temporal]);
    expect(await query(second.databaseUrl, 'table kept')).toEqual([{ n: 7 }]);
    await withTemporal(second, async (client) => {
      expect((await client.workflow.getHandle('kept').describe()).searchAttributes).toMatchObject(searchAttributes);
      const { config } = await client.workflowService.describeNamespace({ namespace: 'default' });
      expect(Number(config.workflowExecutionRetentionTtl.seconds)).toBe(30 * 86_400);
    });
    expect(
      (await ask('http://localhost', { socketPath: uiOf(second.temporal.connectionOptions.address) })).status,
    ).toBe(200);
  });

  test('Temporal has no port on this network, Postgres refuses a wrong password, and files are private', async () => {
    const { databaseUrl } = await open('all');
    const { pid } = processOf('temporal');
    expect(portsOf(pid, pid).length).toBeGreaterThan(4);
    expect(portsOf(pid)).toEqual([]);
    const settings = "select current_setting('listen_addresses') tcp, current_setting('unix_socket_directories') unix";
    expect(await query(databaseUrl, settings)).toEqual([{ tcp: '127.0.0.1', unix: '' }]);

    const wrong = Object.assign(new URL(databaseUrl), { password: 'wrong' }).href;
    await expect(query(wrong, 'select 1')).rejects.toThrow('password authentication failed');
    const modes = [dirname(home), home, join(home, 'postgres/password')].map((path) => fs.statSync(path).mode & 0o777);
    expect(modes).toEqual([0o700, 0o700, 0o600]);
    expect(fs.statSync(`/proc/${processOf('postgres').pid}`).uid).toBe(isRoot ? 65_529 : process.getuid());
  });

  test('a taken port is replaced by a free one, which is then kept', async () => {
    const first = await open('database');
    await first.close();
    const squatter = await listen(Number(new URL(first.databaseUrl).port));
    const second = await open('database');
    expect(second.databaseUrl).not.toBe(first.databaseUrl);
    await Promise.all([second.close(), squatter.close()]);
    expect((await open('database')).databaseUrl).toBe(second.databaseUrl);
  });

  test('a short command that started Postgres leaves it to one that joined meanwhile', async () => {
    const status = await open('database');
    expect(running()).toEqual(['postgres']);
    const up = await command('database');
    await status.close();
    expect(await query(up.databaseUrl, 'select 1 as n')).toEqual([{ n: 1 }]);
  });

  test('servers outlive Ctrl-C and kill -9 of their command, and the next command adopts and stops them', async () => {
    const up = await command('all');
    const before = processOf('postgres');
    process.kill(-up.child.pid, 'SIGINT');
    await once(up.child.stdout, 'data');
    process.kill(-up.child.pid, 'SIGKILL');
    await up.exited;
    const status = await open('database');
    expect(await query(status.databaseUrl, 'select 1 as n')).toEqual([{ n: 1 }]);
    expect([processOf('postgres'), running()]).toEqual([before, ['postgres', 'temporal']]);
    await status.close();
    expect(running()).toEqual([]);
  });

  test('a process that was given the pid of a dead server is left alone', async () => {
    await (await open('database')).close();
    const bystander = spawn('sleep', ['60']);
    cleanUps.push(() => bystander.kill());
    const record = JSON.parse(fs.readFileSync(recordFile('postgres'), 'utf8'));
    const reused = { ...record, ready: true, process: { ...record.process, pid: bystander.pid } };
    fs.writeFileSync(recordFile('postgres'), JSON.stringify(reused));
    const stack = await open('database');
    expect(await query(stack.databaseUrl, 'select 1 as n')).toEqual([{ n: 1 }]);
    await stack.close();
    expect([bystander.exitCode, bystander.signalCode]).toEqual([null, null]);
  });

  test('supervised servers that are killed come back on the same addresses with their data', async () => {
    const stack = await open('all', { supervise: true });
    await query(stack.databaseUrl, 'create table survives as select 8 as n');
    await withTemporal(stack, (client) => client.workflow.start('w', { taskQueue: 'q', workflowId: 'survives' }));
    await Promise.all([kill('postgres'), kill('temporal')]);
    expect(await vi.waitFor(() => query(stack.databaseUrl, 'table survives'), slowly)).toEqual([{ n: 8 }]);
    const describeIt = () => withTemporal(stack, (client) => client.workflow.getHandle('survives').describe());
    expect((await vi.waitFor(describeIt, slowly)).status.name).toBe('RUNNING');
  });

  test('without bubblewrap, Temporal starts only if it may be open, serves no web page, and is locked later', async () => {
    const bin = fs.mkdtempSync(join(scratch, 'bin-'));
    const refusing =
      '#!/bin/sh\n[ "$1" = --help ] && echo --overlay && exit\necho "bwrap: No permission" >&2; exit 1\n';
    fs.writeFileSync(join(bin, 'bwrap'), refusing, { mode: 0o755 });
    const said = [];
    const without = { env: { ...env, PATH: `${bin}:${env.PATH}` }, progress: (line) => said.push(line) };
    await expect(open('all', without)).rejects.toThrow(/needs bubblewrap.*No permission.*sandbox: none/);

    const killed = await command('all', home, { env: { ...without.env, MAY_BE_OPEN: '1' } });
    // While a command holds an open server, as one of 0.1.0 may, others share it.
    const joined = await open('all', { progress: without.progress });
    expect(said.join()).toContain(`open to this machine's other users at ${killed.temporal.connectionOptions.address}`);
    await withTemporal(joined, (client) => client.workflow.start('w', { taskQueue: 'q', workflowId: 'was-open' }));
    // It also stands for an external Temporal at a host and port.
    const external = await checkTemporal({ TEMPORAL_ADDRESS: joined.temporal.connectionOptions.address });
    const worker = await workerConnection(external.connectionOptions);
    expect(await worker.workflowService.getSystemInfo({}).finally(() => worker.close())).toHaveProperty(
      'serverVersion',
    );
    const old = processOf('temporal');
    const read = (port) =>
      ask(`http://127.0.0.1:${port}/api/v1/namespaces/default/workflows/was-open`, {
        headers: { host: 'rebound.example' },
        signal: AbortSignal.timeout(20_000),
      }).catch(() => ({}));
    const replies = await Promise.all(portsOf(old.pid).map(read));
    expect(replies.map(({ status }) => status)).toContain(403);
    expect(replies.map(({ body }) => body).join()).not.toContain('was-open');

    await joined.close();
    killed.child.kill('SIGKILL');
    await killed.exited;
    expect(isAlive(old)).toBe(true);
    const locked = await open('all');
    expect([isAlive(old), portsOf(processOf('temporal').pid)]).toEqual([false, []]);
    const { status } = await withTemporal(locked, (client) => client.workflow.getHandle('was-open').describe());
    expect(status.name).toBe('RUNNING');
  });

  test('data from a Postgres that cannot be had is named and kept, and nothing is left running', async () => {
    const old = join(scratch, 'old');
    fs.mkdirSync(join(old, 'postgres/data'), { recursive: true });
    fs.writeFileSync(join(old, 'postgres/data/PG_VERSION'), '9\n');
    const PATH = dirname(await ensureProgram('temporal', { env }));
    const bin = fs.mkdtempSync(join(scratch, 'bin-'));
    fs.symlinkSync(join(PATH, 'temporal'), join(bin, 'temporal'));
    fs.symlinkSync(await ensureProgram('bwrap', { env }), join(bin, 'bwrap'));
    const opening = open('all', { home: old, env: { PATH: bin } });
    await expect(opening).rejects.toThrow(/made by Postgres 9 and needs that version.*install postgresql-9/);
    expect([running(old), fs.readdirSync(join(old, 'postgres/data'))]).toEqual([[], ['PG_VERSION']]);
  });

  // Any other user has just run the tests above without root.
  test.runIf(isRoot)('it works for an unprivileged user', async () => {
    const uid = Number(execFileSync('id', ['-u', 'nobody']));
    const folder = join(scratch, 'user');
    fs.mkdirSync(folder);
    fs.chownSync(folder, uid, uid);
    const node = join(folder, 'node');
    fs.copyFileSync(process.execPath, node);
    fs.copyFileSync(await ensureProgram('temporal', { env }), join(folder, 'temporal'));
    fs.copyFileSync(await ensureProgram('bwrap', { env }), join(folder, 'bwrap'));
    const PATH = `${folder}:${dirname(await ensureProgram('postgres', { env }))}`;
    const at = join(folder, 'state');
    const user = await command('all', at, { node, uid, gid: uid, cwd: folder, env: { PATH, HOME: folder } });
    expect(await query(user.databaseUrl, 'select 1 as n')).toEqual([{ n: 1 }]);
    await expect(open('database', { home: at })).rejects.toThrow('belongs to another user');
    await user.finish();
    expect(running(at)).toEqual([]);
  });
});

describe('external servers', () => {
  const elsewhere = join(scratch, 'unused');
  const failure = (extra) => openStack({ home: elsewhere, needs: 'all', env: { ...env, ...extra } }).catch((e) => e);

  test('are used as given, get the search attributes that they lack, and are left running', async () => {
    const owner = await open('all');
    const { address } = owner.temporal.connectionOptions;
    const workflowExecutionRetentionPeriod = { seconds: 86_400 };
    await withTemporal(owner, (client) =>
      client.workflowService.registerNamespace({ namespace: 'team', workflowExecutionRetentionPeriod }),
    );
    const settings = {
      HEALGATE_DATABASE_URL: owner.databaseUrl,
      TEMPORAL_ADDRESS: address,
      TEMPORAL_NAMESPACE: 'team',
    };
    const stack = await vi.waitFor(() => open('all', { home: elsewhere, env: settings }), slowly);
    expect(stack).toMatchObject({
      databaseUrl: owner.databaseUrl,
      temporal: { connectionOptions: { address }, namespace: 'team' },
      embedded: { postgres: false, temporal: false },
    });
    const options = { taskQueue: 'q', workflowId: 'w', searchAttributes: { HealgateItem: ['1'] } };
    await withTemporal(stack, (client) => client.workflow.start('w', options));
    await stack.close();
    expect([running(), fs.existsSync(elsewhere)]).toEqual([['postgres', 'temporal'], false]);
    expect((await failure({ ...settings, TEMPORAL_NAMESPACE: 'absent' })).message).toContain('Create the namespace');
  });

  test.each([
    ['HEALGATE_DATABASE_URL', 'postgres://me:hunter2@127.0.0.1:PORT/db', /Cannot use the Postgres at 127.0.0.1:\d+/],
    ['HEALGATE_DATABASE_URL', 'postgres://me:hunter2#@127.0.0.1:PORT/db', /percent-encoded/],
    ['HEALGATE_DATABASE_URL', 'password=hunter2', /postgres:\/\/USER/],
    ['TEMPORAL_ADDRESS', '127.0.0.1:PORT', /Cannot use the Temporal at 127.0.0.1:\d+/],
    ['TEMPORAL_API_KEY', 'hunter2', /Set TEMPORAL_ADDRESS/],
  ])('%s=%s gives one error without the secret, and starts nothing', async (name, value, message) => {
    const { port } = await listen(0);
    const error = await failure({ [name]: value.replace('PORT', port), TEMPORAL_CONFIG_FILE: join(scratch, 'none') });
    expect(error).toBeInstanceOf(UsageError);
    expect(error.message).toMatch(message);
    expect(error.message).not.toContain('hunter2');
    expect(fs.existsSync(elsewhere)).toBe(false);
  });

  test('a stray DATABASE_URL is not used', async () => {
    const stack = await open('database', { env: { ...env, DATABASE_URL: 'postgres://stray' } });
    expect(stack.embedded.postgres).toBe(true);
  });
});
