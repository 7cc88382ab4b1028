import { spawnSync } from 'node:child_process';
import { readdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openProject } from '../../src/workspace/project.ts';
import { canTrace } from '../../src/workspace/setup/inputs.ts';
import { openWorkspace, type Workspace } from '../../src/workspace/workspace.ts';
import { folderOf, machineOf, project, sleeper } from './support.ts';

const STAMP = 'cat /proc/sys/kernel/random/uuid > ~/stamp';
const stampOf = async (workspace: Workspace) => (await workspace.exec('cat ~/stamp')).output;

test('setup runs once for workspaces opened together or by another process, which cannot change its result', async () => {
  const home = folderOf();
  const { repository, base, open } = await project({ a: '' }, { setup: STAMP }, { home });
  const [one, two] = await Promise.all([open(), open()]);
  const stamp = await stampOf(one);
  await one.exec('echo changed > ~/stamp');
  expect(await stampOf(two)).toBe(stamp);
  expect(await stampOf(await openWorkspace(openProject(await machineOf({ home }), repository), { base }))).toBe(stamp);
  const target = { ...repository.target, env: { OTHER: '1' } };
  expect(
    await stampOf(await openWorkspace(openProject(repository.machine, { sandbox: 'bubblewrap', target }), { base })),
  ).not.toBe(stamp);
});

test.for(['bubblewrap', 'none'])(
  "a program that setup installs in its home comes before the machine's: %s",
  async (sandbox) => {
    const setup =
      "mkdir -p ~/.local/bin && printf '#!/bin/sh\\necho own' > ~/.local/bin/make && chmod +x ~/.local/bin/make";
    const { repository, base } = await project({ a: '' }, { setup });
    const workspace = await openWorkspace(openProject(repository.machine, { sandbox, target: repository.target }), {
      base,
    });
    expect((await workspace.exec('make')).output).toBe('own\n');
  },
);

test.for([
  ['was all on disk', 'reused', []],
  ['may not have been', 'run again', ['bytes']],
] as const)('after a crash of the machine, a setup whose result %s is %s', async ([, expected, lost]) => {
  const home = folderOf();
  const { repository, base, open } = await project({ a: '' }, { setup: STAMP }, { home });
  const workspace = await open();
  const stamp = await stampOf(workspace);
  await repository.machine.close();
  const layer = join(
    home,
    'cache',
    readdirSync(join(home, 'cache')).find((name) => name.startsWith('layer-')),
  );
  writeFileSync(join(layer, 'boot'), 'earlier');
  for (const name of lost) rmSync(join(layer, name));
  const after = await openWorkspace(openProject(await machineOf({ home }), repository), { base });
  expect((await stampOf(after)) === stamp).toBe(expected === 'reused');
});

test.for([
  ['a source file is edited', 'reused', { 'src/a.js': 'new' }],
  ['source files are added and removed', 'reused', { 'src/new/c.js': '', 'src/b.js': null }],
  ['a file that it read is edited', 'run again', { 'deps.list': '2' }],
  ['a source file that it read is edited', 'run again', { 'lib/version.js': '2' }],
  ['a folder that it listed gains a file', 'run again', { 'patches/two': '' }],
  ['a manifest appears', 'run again', { 'src/package.json': '{}' }],
] as const)('when %s, setup is %s', async ([, expected, change]) => {
  const files = { 'deps.list': '1', 'lib/version.js': '1', 'patches/one': '', 'src/a.js': '', 'src/b.js': '' };
  const { repo, open } = await project(files, { setup: `cat deps.list lib/version.js; ls patches; ${STAMP}` });
  const before = await stampOf(await open());
  const workspace = await open({ base: repo.commit(change) });
  expect((await stampOf(workspace)) === before).toBe(expected === 'reused' && canTrace(folderOf()));
  expect((await workspace.exec('git status --short')).output).toBe('');
  expect(await workspace.snapshot()).toEqual({ tree: repo.git('rev-parse', 'HEAD^{tree}'), patch: Buffer.alloc(0) });
});

test('a setup that reads history runs for each commit, and what it does to git is dropped', async () => {
  const { repo, open } = await project(
    { a: '1' },
    { setup: 'git config core.hooksPath x && git show HEAD:a > ~/stamp' },
  );
  await open();
  const workspace = await open({ base: repo.commit({ a: '2' }) });
  expect((await workspace.exec('cat ~/stamp; git config core.hooksPath')).output).toBe('2');
});

test('a setup that has git list the files runs again when they change', async () => {
  const { repo, open } = await project({ 'src/a': '' }, { setup: 'git ls-files > ~/stamp' });
  await open();
  expect(await stampOf(await open({ base: repo.commit({ 'src/b': '' }) }))).toBe('src/a\nsrc/b\n');
});

test('setup runs again when the user chooses another version behind the same shim', async () => {
  const PYENV_ROOT = folderOf({ version: '3.11' });
  const env = { PATH: '/usr/bin:/bin', PYENV_ROOT };
  utimesSync(`${PYENV_ROOT}/version`, 1, 1);
  const { open } = await project({ a: '' }, { setup: 'cp $PYENV_ROOT/version ~/stamp' }, { env });
  await open();
  writeFileSync(`${PYENV_ROOT}/version`, '3.12');
  expect(await stampOf(await open())).toBe('3.12');
});

test("the user's folders of packages reach setup alone", async () => {
  const [one, two] = [folderOf({ wheel: 'one ' }), folderOf({ wheel: 'two ' })];
  const env = { PATH: '/usr/bin:/bin', PIP_FIND_LINKS: `${one} file://${two}`, PIP_NO_INDEX: '1' };
  const show = `cat ${one}/wheel ${two}/wheel 2>/dev/null; printenv PIP_NO_INDEX; true`;
  const workspace = await (await project({ a: '' }, { setup: `(${show}) > seen` }, { env })).open();
  expect((await workspace.exec(`cat seen; ${show}`)).output).toBe('one two 1\n');
});

test.for(['overlay', 'none'] as const)(
  'setup sees the base alone, at the path that commands see (%s)',
  async (mode) => {
    const { open } = await project({ a: 'base' }, { setup: 'cp a copied; ln -s "$PWD/a" linked' }, { mode });
    const first = await open();
    await first.write('a', Buffer.from(' edited'));
    const second = await open({ tree: (await first.snapshot()).tree });
    await first.close();
    expect((await second.exec('cat copied linked')).output).toBe('base edited');
  },
);

test('proxy and certificate settings reach setup alone, empty ones too', async () => {
  const SSL_CERT_FILE = `${folderOf({ 'ca.pem': 'pem ' })}/ca.pem`;
  const env = { PATH: process.env.PATH, SSL_CERT_FILE, https_proxy: 'http://proxy.invalid', no_proxy: '' };
  const show = 'cat "$SSL_CERT_FILE" 2>/dev/null; printenv https_proxy no_proxy; true';
  const workspace = await (await project({ a: '' }, { setup: `(${show}) > seen` }, { env })).open();
  expect((await workspace.exec(`cat seen; ${show}`)).output).toBe('pem http://proxy.invalid\n\n');
});

test('values for setup survive neither in its result nor in its output', async () => {
  const [home, env] = [folderOf(), { ...process.env, NPM_TOKEN: 'token-of-the-test' }];
  const setup = 'echo "auth=$NPM_TOKEN" | tee ~/.npmrc log a; printf %s "$NPM_TOKEN" | base64 > encoded; chmod 400 log';
  const workspace = await (await project({ a: '' }, { setup, setupEnv: ['NPM_TOKEN'] }, { home, env })).open();
  const { output } = await workspace.exec('cat log a encoded; echo "[$NPM_TOKEN]"');
  expect(output).toMatch(/^auth=\*+\n\*+\n\[\]\n$/);
  expect(spawnSync('grep', ['-rls', env.NPM_TOKEN, home], { encoding: 'utf8' }).stdout).toBe('');

  const failing = await project(
    { a: '' },
    { setup: 'seq 99999; echo "bad $NPM_TOKEN"; exit 7', setupEnv: ['NPM_TOKEN'] },
    { env },
  );
  await expect(failing.open()).rejects.toMatchObject({
    reason: 'setup_failed',
    message: expect.stringMatching(/exit code 7:.*99999\nbad \*\*\*$/s),
  });
});

test.for([{ setup: 'true', setupEnv: ['HEALGATE_UNSET'] }, { mounts: ['/healgate/absent'] }])(
  'what the config names but the machine lacks is a config fault: %j',
  async (settings) => {
    await expect((await project({ a: '' }, settings)).open()).rejects.toMatchObject({ reason: 'bad_config' });
  },
);

test('a shared setup is ended only when all who wait for it have given up', async () => {
  const { command, count } = sleeper();
  const { open } = await project({ a: '' }, { setup: command });
  const waiters = [new AbortController(), new AbortController()].map((controller) => ({
    controller,
    refused: expect(open({ signal: controller.signal })).rejects.toThrow('aborted'),
  }));
  for (const { controller, refused } of waiters) {
    await expect.poll(count, { timeout: 20_000 }).toBe(1);
    controller.abort();
    await refused;
  }
  expect(count()).toBe(0);
});

test('of the home of a setup that was given a secret, only caches are kept', async () => {
  const env = {
    PATH: '/usr/bin:/bin',
    HOME: folderOf({ '.npmrc': 'registry=http://mirror.invalid/\n' }),
    KEY: 'a-key-of-the-test',
  };
  const setup = `mkdir -p ~/.npm/_{cacache,logs} ~/.cargo/registry ~/.cache/login; ln -s /tmp ~/.m2
    echo kept | tee ~/.npm/_cacache/a ~/.cargo/registry/b
    echo $KEY | rev | tee ~/.npmrc ~/.npm/_logs/1 ~/.cargo/credentials.toml ~/.cache/login/key
    for user in a ab abc; do echo $user:$KEY | base64; done > auth`;
  const workspace = await (await project({ a: '' }, { setup, setupEnv: ['KEY'] }, { env })).open();
  const { output } = await workspace.exec('cat $(find ~ ! -type d | sort); grep -c "[*]\\{20\\}" auth');
  expect(output).toBe('kept\nkept\nregistry=http://mirror.invalid/\n3\n');
});
