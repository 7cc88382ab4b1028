import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

export function git(folder, ...args) {
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
  return execFileSync('git', ['-C', folder, ...identity, ...args], { encoding: 'utf8' }).trim();
}

export function scratch() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'healgate-config-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A repository on branch `trunk` with these files committed. Objects are written as JSON. */
export function repository(files, name = 'app') {
  const folder = join(scratch(), name);
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), typeof content === 'string' ? content : JSON.stringify(content));
  }
  git(folder, 'init', '--quiet', '--initial-branch=trunk');
  git(folder, 'add', '.');
  git(folder, 'commit', '--quiet', '--message=first');
  return folder;
}

export const TWO_KEYS = { ANTHROPIC_API_KEY: 'a', OPENAI_API_KEY: 'b' };
export const NPM_APP = {
  'package.json': { scripts: { test: 'vitest' }, devDependencies: { vitest: '4' } },
  'package-lock.json': '{}',
};
