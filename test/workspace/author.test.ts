import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { authorOf } from '../../src/git/author.ts';
import { ensureBranch } from '../../src/git/push.ts';
import { openRepository } from '../../src/git/repository.ts';
import { folderOf, machineOf, project } from './support.ts';

function keyOf(type: string) {
  const file = join(folderOf(), 'key');
  execFileSync('ssh-keygen', ['-q', '-t', type, '-N', '', '-f', file]);
  return { KEY: readFileSync(file, 'utf8'), open: readFileSync(`${file}.pub`, 'utf8') };
}

async function scene() {
  const { repo, repository, base } = await project({ a: '' });
  const wish = { base, tree: repo.git('rev-parse', 'HEAD^{tree}'), message: 'Fix\n\nBody', date: new Date(0) };
  return { repo, repository, wish, worker: async () => openRepository(await machineOf(), repository) };
}

test("the author is the config's, else the environment's, else healgate", () => {
  const env = { GIT_AUTHOR_NAME: 'Ann <x>\n', GIT_AUTHOR_EMAIL: 'ann@acme.invalid' };
  expect(authorOf({ name: 'Bot' }, env)).toMatchObject({ name: 'Bot', email: 'ann@acme.invalid' });
  expect(authorOf(undefined, env).name).toBe('Ann x');
  expect(authorOf(undefined, {}).email).toBe('healgate@noreply.invalid');
  expect(() => authorOf({ signingKeyEnv: 'KEY' }, {})).toThrow('KEY');
});

test('a signed commit is the same on any worker, and git accepts its signature', async () => {
  const [{ repo, repository, wish, worker }, key] = [await scene(), keyOf('ed25519')];
  const author = authorOf({ email: 'bot@acme.invalid', signingKeyEnv: 'KEY' }, key);
  const commit = await repository.commit({ ...wish, author });
  expect(await (await worker()).commit({ ...wish, author })).toBe(commit);
  await ensureBranch(repository, commit, 'healgate/fix');
  const signers = join(folderOf({ signers: `bot@acme.invalid ${key.open}` }), 'signers');
  expect(repo.git('-c', `gpg.ssh.allowedSignersFile=${signers}`, 'log', '-1', '--format=%G?', commit)).toBe('G');
  for (const signingKey of [keyOf('ecdsa').KEY, 'no key'])
    await expect(repository.commit({ ...wish, author: { ...author, signingKey } })).rejects.toThrow('Ed25519 or RSA');
});

test('a later try under another author gives the recorded commit, or none', async () => {
  const { repository, wish, worker } = await scene();
  const [ann, author] = [authorOf({ name: 'Ann' }, {}), authorOf({ name: 'Bob' }, {})];
  const [plain, anns] = [await repository.commit(wish), await repository.commit({ ...wish, author: ann })];
  const other = await worker();
  expect(await other.commit({ ...wish, author, madeBefore: plain })).toBe(plain);
  await expect(other.commit({ ...wish, author, madeBefore: anns })).rejects.toThrow('another author');
  await ensureBranch(repository, anns, 'healgate/fix');
  expect(await other.commit({ ...wish, author, madeBefore: anns })).toBe(anns);
});
