import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** Content by path; `null` deletes. */
export type Files = Record<string, string | Buffer | null>;

export interface TestRepo {
  path: string;
  /** Writes the files, commits everything in the folder and returns the commit's id. */
  commit(files: Files, message?: string): string;
  /** Standard output, trimmed. */
  git(...args: string[]): string;
}

const env = {
  PATH: process.env.PATH,
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_CONFIG_COUNT: '1',
  GIT_CONFIG_KEY_0: 'maintenance.auto',
  GIT_CONFIG_VALUE_0: 'false',
  GIT_AUTHOR_NAME: 'test',
  GIT_AUTHOR_EMAIL: 'test@example.invalid',
  GIT_COMMITTER_NAME: 'test',
  GIT_COMMITTER_EMAIL: 'test@example.invalid',
};

/** A real repository with one commit, in a temporary folder. */
export function makeRepo(files: Files, { branch = 'main' }: { branch?: string } = {}): TestRepo {
  const path = realpathSync(mkdtempSync(join(tmpdir(), 'healgate-repo-')));
  const git = (...args: string[]) =>
    execFileSync('git', args, { cwd: path, env, encoding: 'utf8', stdio: 'pipe', maxBuffer: 1 << 28 }).trim();

  function commit(changes: Files, message = 'Change'): string {
    for (const [name, content] of Object.entries(changes)) {
      const file = join(path, name);
      if (content === null) {
        rmSync(file, { recursive: true });
      } else {
        mkdirSync(dirname(file), { recursive: true });
        writeFileSync(file, content);
      }
    }
    git('add', '--all');
    git('commit', '--quiet', '--allow-empty', '--message', message);
    return git('rev-parse', 'HEAD');
  }

  git('init', '--quiet', '--template=', `--initial-branch=${branch}`);
  commit(files, 'Start');
  return { path, commit, git };
}
