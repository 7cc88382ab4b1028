import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdirSync, readdirSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { packagePath } from '../../src/lib/paths.ts';
import { openProject } from '../../src/workspace/project.ts';
import { openWorkspace } from '../../src/workspace/workspace.ts';
import { bwrap, folderOf, machineOf, project, repoOf, sleeper, targetOf } from './support.ts';

/** A server of the test's own, and a command that prints its answer. */
async function serve(socketPath?: string) {
  const server = createServer((_, response) => response.end('reached'));
  await once(socketPath ? server.listen(socketPath) : server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return (server.address() as AddressInfo).port;
}
const get = (where: object) =>
  `node -e 'http.get(${JSON.stringify(where)}, (r) => r.pipe(process.stdout)).on("error", () => console.log("refused"))'`;

test('only setup has the network', async () => {
  const call = get({ host: '127.0.0.1', port: await serve() });
  const workspace = await (await project({ a: '' }, { setup: `${call} > fetched` })).open();
  expect((await workspace.exec(`cat fetched; echo; ${call}`)).output).toBe('reached\nrefused\n');
});

test('npm tries the network again only in setup', async () => {
  const show = 'npm config get fetch-retries';
  const workspace = await (await project({ a: '' }, { setup: `${show} > seen` })).open();
  expect((await workspace.exec(`cat seen; ${show}`)).output).toMatch(/^[1-9]\d*\n0\n/);
});

test("toolchains under the user's home run, read-only and without their credentials", async () => {
  const home = folderOf({
    '.cargo/bin/cargo': '#!/bin/sh\necho cargo $(cat $RUSTUP_HOME/version)',
    '.rustup/version': '1',
    '.cargo/credentials.toml': 'CANARY',
    '.npmrc': 'registry=http://mirror.invalid/\n//mirror.invalid/:_authToken=CANARY\n',
    '.nvm/v20/bin/npm': '#!/bin/sh\ncat "$(dirname $0)/../lib/npm"',
    '.nvm/v20/lib/npm': 'npm\n',
    '.nvm/v20/etc/npmrc': 'CANARY',
    '.local/share/pipx/ruff/bin/ruff': '#!/bin/sh\necho ruff',
    '.local/share/keyrings/login': 'CANARY',
    '.cache/node/corepack/v1/pnpm/9/pnpm': 'pnpm\n',
    'notes.txt': 'CANARY',
  });
  mkdirSync(join(home, '.local/bin'));
  symlinkSync(join(home, '.local/share/pipx/ruff/bin/ruff'), join(home, '.local/bin/ruff'));
  const PATH = ['.cargo/bin', '.nvm/v20/bin', '.local/bin', ''].map((each) => join(home, each)).join(':');
  const env = { HOME: home, PATH: `${PATH}:/usr/bin:/bin`, OPENAI_API_KEY: 'CANARY' };
  const workspace = await (await project({ a: '' }, {}, { env })).open();
  const tools = await workspace.exec('cargo; npm; ruff; cat ~/.cache/node/corepack/v1/pnpm/9/pnpm ~/.npmrc');
  expect(tools.output).toBe('cargo 1\nnpm\nruff\npnpm\nregistry=http://mirror.invalid/\n');
  const { output } = await workspace.exec(
    `env; grep -r '' ${home} ~; touch ${home}/.cargo/bin/new; grep CapEff /proc/self/status`,
  );
  expect(output).not.toContain('CANARY');
  expect(output).toMatch(/Read-only file system\nCapEff:\s0+\n$/);
  expect((await workspace.exec('test -e /etc/shadow')).exitCode).toBe(1);
});

test('a mount shows neither the state folder nor a socket inside it, unless the socket is what is mounted', async () => {
  const shared = folderOf({ data: 'shown\n', 'state/password': 'CANARY' });
  const socket = join(shared, 'relay.sock');
  await serve(socket);
  const workspace = await (await project({ a: '' }, { mounts: [shared] }, { home: join(shared, 'state') })).open();
  const { output } = await workspace.exec(`cat ${shared}/data; ls ${shared}/state; ${get({ socketPath: socket })}`);
  expect(output).toBe('shown\nrefused\n');
  const mounts = [{ from: socket, to: '/run/relay.sock' }];
  expect((await workspace.exec(get({ socketPath: '/run/relay.sock' }), { mounts })).output).toBe('reached');
  expect((await workspace.exec('test -e /run/relay.sock')).exitCode).toBe(1);
});

test("the user's checkout stays out of sight on PATH and inside a toolchain, unless it is mounted", async () => {
  const files = { 'bin/tool': '', 'lib/code': 'CANARY', '.env': 'CANARY' };
  const toolchain = folderOf({ version: 'shown\n' });
  const [checkout, base] = [join(toolchain, 'plugins/checkout'), repoOf(files)];
  base.git('clone', '--quiet', '.', checkout);
  const look = async (env: object, mounts: string[] = []) => {
    const machine = await machineOf({ env: { PATH: '/usr/bin:/bin', ...env } });
    const repository = openProject(machine, { target: targetOf({ repo: checkout, mounts }), sandbox: 'bubblewrap' });
    const workspace = await openWorkspace(repository, { base: base.git('rev-parse', 'HEAD') });
    return (await workspace.exec(`grep -rhs '' ${toolchain}`)).output;
  };
  expect(await look({ PATH: `${checkout}:${checkout}/bin:/usr/bin:/bin` })).toBe('');
  expect(await look({ PYENV_ROOT: toolchain })).toBe('shown\n');
  expect(await look({}, [join(checkout, 'lib')])).toBe('CANARY\n');
});

test('nothing private shows because of what is on PATH', async () => {
  const home = folderOf({
    'scripts/tool': '#!/bin/sh\necho tool',
    'scripts/.env.local': 'CANARY',
    'scripts/.git/config': 'CANARY',
    'app/bin/start': '',
    'app/ssl/server.key': 'CANARY',
    '.local/shims/tool': '',
    '.local/share/browser/cookies': 'CANARY',
    '.config/token': 'CANARY',
    'state/password': 'CANARY',
    'notes.txt': 'CANARY',
  });
  const links = folderOf();
  for (const [name, to] of Object.entries({ home, state: join(home, 'state') })) symlinkSync(to, join(links, name));
  const folders = ['scripts', 'app/bin', '.local/shims', '.config', 'state'].map((each) => join(home, each));
  const PATH = [...folders, `${links}/home`, `${links}/state`, '/usr/bin', '/bin'].join(':');
  const workspace = await (await project({ a: '' }, {}, { env: { HOME: home, PATH }, home: `${home}/state` })).open();
  expect((await workspace.exec(`tool; grep -rs CANARY ${home} ${links}`)).output).toBe('tool\n');
});

test("another user's closed home on PATH, as after sudo, does not stop the sandbox", async () => {
  const other = folderOf({ 'bin/tool': '' });
  if (process.getuid?.() === 0) chownSync(other, 65534, 65534);
  expect(await (await machineOf({ env: { PATH: `${other}/bin:/usr/bin:/bin` } })).sandboxFault()).toBeUndefined();
});

test('a home inside a mount shows only its toolchains', async () => {
  const shared = folderOf({ 'me/notes.txt': 'CANARY', 'me/bin/tool': '#!/bin/sh\necho tool' });
  const env = { HOME: `${shared}/me`, PATH: `${shared}/me/bin:/usr/bin:/bin` };
  const workspace = await (await project({ a: '' }, { mounts: [shared] }, { env })).open();
  expect((await workspace.exec(`tool; grep -r CANARY ${shared}`)).output).toBe('tool\n');
});

test('a command that writes its output by replacing /dev/stdout still ends', async () => {
  const workspace = await (await project({ a: '' }, { timeout: '20s' })).open();
  const result = await workspace.exec('touch /dev/shm/out && mv /dev/shm/out /dev/stdout');
  expect(result).toMatchObject({ exitCode: 1, timedOut: false, output: expect.stringContaining('Read-only') });
});

test('git works on an index and refs that are thrown away, and shows no other branch', async () => {
  const { repo, repository, open } = await project({ a: '1\n', b: '1\n' });
  await open();
  const base = repo.commit({ b: '2\n' }, 'Second');
  repo.git('branch', 'healgate/other');
  await repository.findBranch('healgate/other');
  const workspace = await open({ base });
  const { output } = await workspace.exec(
    'echo 2 > a; git status --short; git log --all --format=%s; git for-each-ref; git remote',
  );
  expect(output).toBe(' M a\nSecond\nStart\norigin\n');
  const script = `git stash -q; cat a; git stash pop -q; cat a; git restore a; echo 3 > b; git checkout -q b; cat a b
    echo 4 > a; git switch -qc mine; git commit -qam Mine; git log -1 --format=%s`;
  expect((await workspace.exec(script)).output).toBe('1\n2\n1\n2\nMine\n');
  expect(String((await workspace.snapshot()).patch)).toContain('-1\n+4\n');
  expect((await (await open({ base })).exec('git log --all --format=%s')).output).toBe('Second\nStart\n');
});

test('a sandbox that cannot run is refused with the mend, until it is mended', async () => {
  expect(await (await machineOf()).sandboxFault()).toBeUndefined();
  expect(await (await machineOf({ bwrap: undefined })).sandboxFault()).toContain('apt install bubblewrap');
  const broken = join(
    folderOf({ bwrap: '#!/bin/sh\necho "bwrap: setting up uid map: Permission denied" >&2; exit 1' }),
    'bwrap',
  );
  const { machine, open } = await project({ a: '' }, {}, { bwrap: broken });
  await expect(open()).rejects.toMatchObject({
    reason: 'no_sandbox',
    message: expect.stringMatching(/uid map: Permission denied.*(AppArmor|security-opt|sysctl).*sandbox: none/s),
  });
  writeFileSync(broken, `#!/bin/sh\nexec '${bwrap}' "$@"`);
  expect(await machine.sandboxFault()).toBeUndefined();
});

test('nothing outlives a worker that is killed, and tidying then removes its workspaces', async () => {
  const [home, repo, { command, count }] = [folderOf(), repoOf({ a: '' }), sleeper()];
  const source = (name: string) => `await import(${JSON.stringify(packagePath('src/workspace', name))})`;
  const script = `
    const machine = await (${source('machine.ts')}).openMachine(${JSON.stringify({ home, bwrap })});
    for (const sandbox of ['bubblewrap', 'none']) {
      const repository = (${source('project.ts')}).openProject(machine, { sandbox, target: ${JSON.stringify(targetOf({ repo: repo.path }))} });
      const workspace = await (${source('workspace.ts')}).openWorkspace(repository, { base: '${repo.git('rev-parse', 'HEAD')}' });
      workspace.exec('setsid ${command} & ${command}');
    }`;
  const worker = spawn(process.execPath, ['--import=tsx', '--input-type=module', '-e', script], { stdio: 'inherit' });
  onTestFinished(() => void worker.kill('SIGKILL'));
  await expect.poll(count, { timeout: 50_000 }).toBe(4);
  const machine = await machineOf({ home });
  const owners = () => readdirSync(dirname(machine.folders.own));
  await machine.tidy();
  expect(owners()).toHaveLength(2);

  worker.kill('SIGKILL');
  await once(worker, 'exit');
  await expect.poll(count, { timeout: 20_000 }).toBe(0);
  await machine.tidy();
  expect(owners()).toHaveLength(1);
});

test('tidying evicts caches past the bound, but none that any process is using', async () => {
  const home = folderOf();
  const { machine, open } = await project({ a: 'here' }, {}, { home });
  const other = await machineOf({ home, cacheBytes: 0 });
  const entries = () => readdirSync(machine.folders.cache).map((name) => join(machine.folders.cache, name));
  const tidyLater = () => {
    for (const entry of entries()) utimesSync(entry, 1, 1);
    return other.tidy();
  };
  const workspace = await open();
  await tidyLater();
  expect(entries()).toHaveLength(2);
  await workspace.close();
  await tidyLater();
  expect(entries()).toHaveLength(0);
  expect(String(await (await open()).read('a'))).toBe('here');
  await machine.close();
  expect(existsSync(machine.folders.own)).toBe(false);
});
