import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { CommandOptions } from '../lib/commands.ts';
import { sha256 } from '../lib/hash.ts';
import type { GitTools } from './tools.ts';

/** This worker's bare copy of a repository. Its config and attributes are healgate's own. */
export type Mirror = ReturnType<typeof openMirror>;

/** Outranks every .gitattributes, so that no diff is hidden or converted. */
const RAW_ATTRIBUTES = '* -text -ident !eol !filter !working-tree-encoding !diff !merge !export-ignore !export-subst\n';

const CONFIG = `[core]
repositoryformatversion = 0
bare = true
hooksPath = /dev/null
attributesFile = /dev/null
excludesFile = /dev/null
autocrlf = false
fsmonitor = false
quotePath = false
checkStat = minimal
trustctime = false
logAllRefUpdates = false
fsync = committed
fsyncMethod = batch
[gc]
autoDetach = false
[maintenance]
autoDetach = false
[fetch]
recurseSubmodules = no
prune = false
writeCommitGraph = false
[push]
gpgSign = false
followTags = false
recurseSubmodules = no
negotiate = false
pushOption =
`;

export const NO_SETTINGS = { GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };

/** Lays out a git folder without running git, so that no template or default of the user's applies. */
export function writeGitFolder(folder: string, files: Record<string, string | Buffer>): void {
  for (const name of ['refs', 'objects']) mkdirSync(join(folder, name), { recursive: true });
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

export function openMirror({ folders, commands, once, answers }: GitTools, repo: string) {
  const path = join(folders.cache, `mirror-${sha256(repo).slice(0, 24)}`);

  async function holding<T>(job: () => Promise<T>): Promise<T> {
    const release = folders.hold(path);
    try {
      if (!existsSync(path)) {
        const folder = folders.create();
        writeGitFolder(folder, { HEAD: 'ref: refs/heads/none\n', config: CONFIG, 'info/attributes': RAW_ATTRIBUTES });
        if (!folders.publish(folder, path)) rmSync(folder, { recursive: true });
      }
      return await job();
    } finally {
      release();
    }
  }

  const argv = (args: string[]) => ['git', `--git-dir=${path}`, ...args];
  const git = (args: string[], options?: CommandOptions) =>
    holding(() => commands.output(argv(args), { ...options, env: { ...NO_SETTINGS, ...options?.env } }));
  return {
    path,
    /** The file that exists once a commit has been fetched and found to be supported. It lists its tags, as `packed-refs` does. */
    acceptance: (commit: string) => join(path, 'commits', commit),
    /** Git that reads nobody's settings. Throws unless it succeeds. */
    git,
    /** As `git`, for a question about objects by their ids, whose answer never changes. */
    async remembered(args: string[]): Promise<Buffer> {
      const key = [path, ...args].join(' ');
      const answer = answers.get(key) ?? (await once(key, () => git(args)));
      answers.set(key, answer);
      return answer;
    },
    /** Git with the user's settings, which reaching a remote needs. */
    connected: (args: string[], options?: CommandOptions) => holding(() => commands.run(argv(args), options)),
  };
}

/** Packs the mirrors that need it. A fetch would do so too, but a run would wait for it. */
export async function packMirrors({ folders, commands }: Pick<GitTools, 'folders' | 'commands'>): Promise<void> {
  for (const name of readdirSync(folders.cache).filter((entry) => entry.startsWith('mirror-'))) {
    await commands.run(['git', `--git-dir=${join(folders.cache, name)}`, 'gc', '--auto', '--quiet'], {
      env: NO_SETTINGS,
    });
  }
}
