import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ensureBranch } from '../../src/git/push.ts';
import type { Repository, RepositoryOptions } from '../../src/git/repository.ts';
import { openProject } from '../../src/workspace/project.ts';
import { openWorkspace } from '../../src/workspace/workspace.ts';
import { folderOf, machineOf, project, repoOf, targetOf } from './support.ts';

const PATCH = Buffer.from('--- a/a\n+++ b/a\n@@ -1 +1 @@\n-1\n+2\n');
const date = '2026-01-01T00:00:00Z';

async function at(settings: object, env?: NodeJS.ProcessEnv, gitEnv?: RepositoryOptions['gitEnv']) {
  return openProject(await machineOf({ env }), { target: targetOf(settings), sandbox: 'bubblewrap', gitEnv });
}

async function fix(repository: Repository, message = 'Fix') {
  const { commit: base } = await repository.resolveBase();
  return repository.commit({ base, tree: await repository.ensureTree(base, PATCH), message, date });
}

test('the base is the default branch, a named branch or a commit', async () => {
  const repo = repoOf({ a: '1\n' }, { branch: 'rel/ünï' });
  const first = repo.git('rev-parse', 'HEAD');
  repo.git('branch', 'cafe');
  const second = repo.commit({ a: '2\n' });
  const baseOf = async (base?: string) => (await at({ repo: repo.path, base })).resolveBase();
  expect(await baseOf()).toEqual({ branch: 'rel/ünï', commit: second });
  expect(await baseOf('cafe')).toEqual({ branch: 'cafe', commit: first });
  for (const id of [first, first.slice(0, 8)]) expect(await baseOf(id)).toEqual({ branch: first, commit: first });
  await expect(baseOf('ünï')).rejects.toMatchObject({
    reason: 'bad_repository',
    message: expect.stringContaining('no branch ünï'),
  });

  const repository = await at({ repo: repo.path });
  expect(await repository.readFile(first, 'a')).toBe('1\n');
  expect(await repository.readFile(first, 'absent')).toBeUndefined();
  symlinkSync('a', join(repo.path, 'link'));
  symlinkSync('../a', join(repo.path, 'out'));
  const linked = repo.commit({});
  expect([await repository.readFile(linked, 'link'), await repository.readFile(linked, 'out')]).toEqual([
    '2\n',
    undefined,
  ]);
  await expect(repository.ensureCommit('1'.repeat(40))).rejects.toMatchObject({ reason: 'bad_repository' });
});

test('a folder with no repository, or no commits, is a bad repository', async () => {
  const empty = folderOf();
  repoOf({}).git('init', empty);
  for (const [repo, cause] of [
    [folderOf(), 'no git repository'],
    [empty, 'no commits'],
  ]) {
    await expect((await at({ repo })).resolveBase()).rejects.toMatchObject({
      reason: 'bad_repository',
      message: expect.stringContaining(cause),
    });
  }
});

test('a refusal over HTTP stops the run, an outage does not, and neither shows the credentials', async () => {
  const headers: unknown[] = [];
  const server = createServer((request, response) => {
    headers.push(request.headers.authorization, request.headers['x-user']);
    response.writeHead(Number(request.url?.split('/')[1])).end();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const env = { PATH: process.env.PATH, HOME: folderOf({ '.gitconfig': '[http]\nextraHeader = X-User: own\n' }) };
  const gitEnv = async () => ({
    GIT_CONFIG_COUNT: '1',
    GIT_CONFIG_KEY_0: 'http.extraHeader',
    GIT_CONFIG_VALUE_0: 'Authorization: token CANARY',
  });
  for (const status of [401, 403, 404, 503]) {
    const error = await (await at({ repo: `http://${host}/${status}` }, env, gitEnv))
      .resolveBase()
      .catch((each) => each);
    expect(error.reason).toBe(status === 503 ? undefined : 'bad_repository');
    expect(error.message).not.toContain('CANARY');
  }
  expect(headers.slice(0, 2)).toEqual(['token CANARY', 'own']);
});

test("delivery leaves the user's checkout alone, and neither hooks nor settings take part", async () => {
  const repo = repoOf({ a: '1\n' });
  const marks = folderOf();
  const hook = `#!/bin/sh\ntouch ${marks}/ran; exit 1\n`;
  const names = ['pre-receive', 'update', 'post-receive', 'pre-push', 'reference-transaction', 'post-checkout'];
  const hooks = folderOf(Object.fromEntries(names.map((name) => [name, hook])));
  const expected = await fix(await at({ repo: repo.path }));
  repo.git('config', 'core.hooksPath', hooks);
  writeFileSync(join(repo.path, 'a'), 'uncommitted');
  const index = readFileSync(join(repo.path, '.git/index'));
  const settings = `[core]\nautocrlf = true\nhooksPath = ${hooks}\n[diff]\nnoprefix = true\n[commit]\ngpgSign = true\n[push]\ngpgSign = true\npushOption = x\n`;
  const HOME = folderOf({ '.gitconfig': settings, '.config/git/attributes': '* -diff', '.config/git/ignore': '*' });
  const stray = {
    GIT_DIR: marks,
    GIT_INDEX_FILE: `${marks}/index`,
    GIT_OBJECT_DIRECTORY: marks,
    GIT_AUTHOR_NAME: 'x',
    GIT_DIFF_OPTS: '-u0',
  };
  const repository = await at({ repo: repo.path }, { PATH: process.env.PATH, HOME, ...stray });

  const workspace = await openWorkspace(repository, { base: repo.git('rev-parse', 'HEAD') });
  await workspace.exec('echo 2 >> a');
  expect(String((await workspace.snapshot()).patch)).toContain('+++ b/a\n@@ -1 +1,2 @@\n 1\n+2\n');
  expect(await fix(repository)).toBe(expected);
  await ensureBranch(repository, expected, 'healgate/fix');
  expect(repo.git('log', '-1', '--format=%H %an %s', 'healgate/fix')).toBe(`${expected} healgate Fix`);
  expect(readFileSync(join(repo.path, 'a'), 'utf8')).toBe('uncommitted');
  expect(readFileSync(join(repo.path, '.git/index'))).toEqual(index);
  expect(readdirSync(marks)).toEqual([]);
});

test('a branch is only ever created', async () => {
  const { repo, repository, base } = await project({ a: '1\n' });
  const commit = await fix(repository);
  expect(await repository.findBranch('healgate/fix')).toBeUndefined();
  for (const _ of [1, 2]) await ensureBranch(repository, commit, 'healgate/fix');
  const persons = repo.git('commit-tree', '-p', commit, '-m', 'More', `${commit}^{tree}`);
  repo.git('branch', '--force', 'healgate/fix', persons);
  await ensureBranch(repository, commit, 'healgate/fix');
  expect(await repository.findBranch('healgate/fix')).toBe(persons);

  repo.git('branch', 'healgate/behind');
  const other = await fix(repository, 'Other');
  for (const branch of ['healgate/fix', 'healgate/behind', 'healgate/fix/below', 'main']) {
    await expect(ensureBranch(repository, other, branch)).rejects.toMatchObject({ reason: 'branch_taken' });
  }
  expect(repo.git('rev-parse', 'healgate/fix', 'healgate/behind', 'main')).toBe([persons, base, base].join('\n'));
});

test("the user's ssh command carries fetch and push, and a server's refusal is passed on", async () => {
  const repo = repoOf({ a: '1\n' });
  const tools = folderOf({
    ssh: '#!/bin/sh\nfor last; do :; done; exec sh -c "$last"',
    update: '#!/bin/sh\necho ask first; exit 1',
  });
  const env = { PATH: process.env.PATH, GIT_SSH_COMMAND: join(tools, 'ssh') };
  const repository = await at({ repo: `git@forge.invalid:${repo.path}` }, env);
  const commit = await fix(repository);
  await ensureBranch(repository, commit, 'healgate/fix');
  expect(repo.git('rev-parse', 'healgate/fix')).toBe(commit);
  repo.git('config', 'core.hooksPath', tools);
  await expect(ensureBranch(repository, commit, 'healgate/next')).rejects.toMatchObject({
    reason: 'forge_refused',
    message: expect.stringContaining('ask first'),
  });
});

test.for(['shallow clone', 'linked worktree', 'detached checkout', 'bare repository'])(
  'a %s gets its branch',
  async (kind) => {
    const repo = repoOf({ a: '0\n' });
    repo.commit({ a: '1\n' });
    const path = join(folderOf(), "it's here");
    if (kind.includes(' clone')) repo.git('clone', '--depth=1', `file://${repo.path}`, path);
    else if (kind.includes('bare')) repo.git('clone', '--bare', repo.path, path);
    else repo.git('worktree', 'add', kind.includes('detached') ? '--detach' : '-bside', path);
    const repository = await at({ repo: path });
    const commit = await fix(repository);
    await ensureBranch(repository, commit, 'healgate/fix');
    expect(repo.git('-C', path, 'show', 'healgate/fix:a')).toBe('2');
    const workspace = await openWorkspace(repository, { base: repo.git('rev-parse', 'HEAD') });
    expect((await workspace.exec('git log')).exitCode).toBe(0);
  },
);

test.runIf(process.getuid?.() === 0)("another user's repository stays theirs", async () => {
  const repo = repoOf({ a: '1\n' });
  execFileSync('chown', ['-R', '65534:65534', repo.path]);
  const repository = await at({ repo: repo.path });
  await ensureBranch(repository, await fix(repository), 'healgate/fix');
  expect(await repository.findBranch('healgate/fix')).toBeDefined();
  expect(execFileSync('find', [repo.path, '-user', '0'], { encoding: 'utf8' })).toBe('');
});
