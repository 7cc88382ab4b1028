// What is green in a clone must be green here.

import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import which from 'which';
import { sha256 } from '../../src/lib/hash.ts';
import { openBuiltCopy } from '../../src/workspace/setup/rebuild.ts';
import type { TestRepo } from '../support/repo.ts';
import { folderOf, MODES, project, repoOf } from './support.ts';

test('commands are not root, see the processors and the tags of their history, and may use colours', async () => {
  const { repo, open } = await project({ a: '' }, { setup: 'git describe > ~/version' });
  repo.git('tag', '-am', 'One', 'v1.0');
  const base = repo.commit({ a: '1' });
  repo.git('tag', 'light');
  repo.git('tag', 'later', repo.commit({ a: '2' }));
  const { output } = await (await open({ base })).exec(
    String.raw`git tag; git describe --tags; cat ~/version; [ $(id -u) != 0 -a -O a -a $TERM != dumb ] && whoami
    lscpu | grep -c '^CPU(s)'; printenv NO_COLOR; printf '\e[31mred\e[0m'`,
  );
  expect(output).toMatch(/^light\nv1.0\nlight\nv1.0-1-g\w+\nhealgate\n1\nred$/);
});

test.for([
  ['https://ann:hunter2@git.example/acme/web.git?token=hunter2', 'https://git.example/acme/web.git'],
  ['git@git.example:acme/"web" #1;\\.git', 'git@git.example:acme/"web" #1;\\.git'],
  ['../elsewhere', undefined],
  [undefined, undefined],
])('a checkout whose origin is %s gives setup and commands an origin without credentials', async ([url, shown]) => {
  const { repo, open } = await project({ a: '' }, { setup: 'git remote get-url origin > ~/origin' });
  if (url) repo.git('remote', 'add', 'origin', url);
  const { output } = await (await open()).exec('git remote get-url origin; cat ~/origin');
  expect(output.trim().split('\n')).toEqual([shown ?? repo.path, shown ?? repo.path]);
});

test("npm builds addons against the headers that the operator's does, and gets no other setting of theirs", async () => {
  const HOME = folderOf({ '.npmrc': '//npm.example/:_authToken=hunter2hunter2\r\nnodedir = /usr\r\n' });
  const { open } = await project({ a: '' }, { setup: 'env > ~/env' }, { env: { HOME, PATH: '/usr/bin:/bin' } });
  const { output } = await (await open()).exec("env | cat - ~/env | grep 'nodedir\\|hunter2'");
  expect(output).toBe('npm_config_nodedir=/usr\n'.repeat(2));
});

test('without a sandbox, a push to the origin goes nowhere', async () => {
  const { repo, open } = await project({ a: '' }, {}, { mode: 'none' });
  const { exitCode } = await (await open()).exec('git push origin HEAD:refs/heads/stray');
  expect([exitCode, repo.git('branch', '--list', 'stray')]).toEqual([128, '']);
});

describe.each(MODES)('attributes (%s)', (mode) => {
  test('convert files on the way out and back in, hide nothing and run no filter', async () => {
    const mark = join(folderOf(), 'ran');
    const HOME = folderOf({ '.gitconfig': `[filter "x"]\nsmudge = touch ${mark}\nclean = touch ${mark}\n` });
    const files = {
      '.gitattributes':
        '*.csv text eol=crlf -diff filter=x\n*.txt working-tree-encoding=ISO-8859-1\n*.w working-tree-encoding=UTF-16\n',
      'a.csv': '1\n',
      'same.csv': '1\n',
      'b.txt': Buffer.from('caf\xe9\n', 'latin1'),
    };
    const { repository, base, open } = await project(
      files,
      { setup: 'touch same.csv' },
      { mode, env: { HOME, PATH: '/usr/bin:/bin' } },
    );
    const workspace = await open();
    expect((await workspace.exec('git status --short; cat a.csv same.csv')).output).toBe('1\r\n1\r\n');
    await workspace.exec(
      String.raw`printf '2\r\n' | tee -a a.csv > new.csv; touch same.csv; printf 'th\351\n' >> b.txt; echo odd > c.w`,
    );
    const { tree, patch } = await workspace.snapshot();
    expect(String(patch).match(/^[-+](?![-+]).*\n/gm)).toEqual(['+2\n', '+thé\n', '+odd\n', '+2\n']);

    expect(await (await open({ tree })).snapshot()).toEqual({ tree, patch });
    const { copy } = await openBuiltCopy(repository, { base, tree });
    expect((await copy.exec('cat a.csv new.csv')).output).toBe('1\r\n2\r\n2\r\n');
    expect(existsSync(mark)).toBe(false);
  });
});

test('the checks see every file under the attributes of the patch, and a later base under its own', async () => {
  const { repo, repository, base, open } = await project({ a: '1\n' });
  const workspace = await open();
  await workspace.exec('echo "a eol=crlf" > .gitattributes');
  const { copy } = await openBuiltCopy(repository, { base, tree: (await workspace.snapshot()).tree });
  expect((await copy.exec('cat a')).output).toBe('1\r\n');
  expect(String(await (await open({ base: repo.commit({ '.gitattributes': 'a eol=crlf' }) })).read('a'))).toBe('1\r\n');
});

function pin(repo: TestRepo, path: string, inner: TestRepo, url = `../${basename(inner.path)}`): string {
  writeFileSync(join(repo.path, '.gitmodules'), `[submodule "s"]\npath = ${path}\nurl = ${url}\n`);
  repo.git('add', '.gitmodules');
  repo.git('update-index', '--add', '--cacheinfo', `160000,${inner.git('rev-parse', 'HEAD')},${path}`);
  repo.git('commit', '-m', 'Pin');
  return repo.git('rev-parse', 'HEAD');
}

test.for(MODES)('submodules are checked out at any depth, and stay out of the patch (%s)', async (mode) => {
  const [lib, deep] = [repoOf({ code: 'lib ' }), repoOf({ code: 'deep' })];
  pin(lib, 'deep', deep);
  const { repo, open } = await project({ a: '' }, { setup: 'git submodule update --init --recursive' }, { mode });
  const workspace = await open({ base: pin(repo, 'vendor/lib', lib) });
  expect((await workspace.exec('git status --short; cat vendor/lib/{,deep/}code')).output).toBe('lib deep');
  await expect(workspace.write('vendor/lib/code', Buffer.from(''))).rejects.toThrow('belongs to a submodule');
  await workspace.exec('echo 1 | tee vendor/lib/{code,new} vendor/own');
  expect(String((await workspace.snapshot()).patch).match(/^\+\+\+ .*/gm)).toEqual(['+++ b/vendor/own']);

  lib.commit({ code: 'newer' });
  expect(String(await (await open({ base: pin(repo, 'vendor/lib', lib) })).read('vendor/lib/code'))).toBe('newer');
});

test.for(['../absent', 'ext::true'])('a submodule at %s is refused by name', async (url) => {
  const { repo, open } = await project({ a: '' });
  await expect(open({ base: pin(repo, 'lib', repoOf({}), url) })).rejects.toThrow('The submodule lib');
});

test.runIf(which.sync('git-lfs', { nothrow: true }))(
  'files of Git LFS have their content, and stay out of the patch',
  async () => {
    const { repo, open } = await project({ '.gitattributes': '*.bin filter=lfs -text\n', a: '' }, { setup: 'true' });
    await open();
    const id = sha256('large');
    const store = join(repo.path, '.git/lfs/objects', id.slice(0, 2), id.slice(2, 4));
    mkdirSync(store, { recursive: true });
    writeFileSync(join(store, id), 'large');
    const base = repo.commit({
      'data/x.bin': `version https://git-lfs.github.com/spec/v1\noid sha256:${id}\nsize 5\n`,
    });
    const workspace = await open({ base });
    expect((await workspace.exec('git status --short; git stash -q; cat data/x.bin; echo 1 > data/x.bin')).output).toBe(
      'large',
    );
    expect((await workspace.snapshot()).patch).toHaveLength(0);
  },
);
