import { stat } from 'node:fs/promises';
import { messageOf, UsageError } from '../lib/errors.ts';
import { run } from '../lib/processes.ts';
import { firstLine } from '../lib/text.ts';

/** A person's own checkout. It is only ever read. */
export type Checkout = { top: string; bare: boolean; commit: string; branch: string | undefined };

/** The files of HEAD. A run starts from a clone, so nothing uncommitted may shape what is inferred. */
export interface Tree {
  files: string[];
  has(path: string): boolean;
  isExecutable(path: string): boolean;
  /** Empty for a file that is not there. */
  read(path: string): Promise<string>;
  /** Undefined for a file that is not there, or cannot be parsed and so declares nothing. */
  parse(path: string, parser: (text: string) => unknown): Promise<unknown>;
  /** The lines that match an extended regular expression, in the files that git's pathspecs name. */
  grep(pattern: string, pathspecs: string[]): Promise<string[]>;
  /** When HEAD was committed. */
  date(): Promise<Date>;
}

async function git(folder: string, ...args: string[]): Promise<string> {
  // Set when healgate is run from a git hook, and they would point git at that repository instead.
  const env = { ...process.env, LC_ALL: 'C', GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };
  const options = ['--no-optional-locks', '-c', 'core.fsmonitor=false', '-C', folder];
  const { stdout } = await run('git', [...options, ...args], { env, maxBuffer: 2 ** 28 });
  return stdout.replace(/\n$/, '');
}

/** What git answers, or undefined if it has no answer. */
export function ask(folder: string, ...args: string[]): Promise<string | undefined> {
  return git(folder, ...args).catch(() => undefined);
}

export async function openCheckout(folder: string): Promise<Checkout> {
  const found = await stat(folder).catch(() => undefined);
  if (!found?.isDirectory()) throw new UsageError(`There is no folder ${folder}. Give the path of a git checkout.`);
  const [bare, commit, ref, top] = await Promise.all([
    git(folder, 'rev-parse', '--is-bare-repository').catch((error) => {
      if (error.code === 'ENOENT') throw new UsageError('git is not installed. Install it, and put it on PATH.');
      if (!/not a git repository/.test(error.stderr))
        throw new UsageError(`git cannot read ${folder}: ${error.stderr}`);
      throw new UsageError(
        `${folder} is not a git repository. Run \`git init\` there and commit, or give another path.`,
      );
    }),
    ask(folder, 'rev-parse', '--verify', 'HEAD^{commit}'),
    ask(folder, 'symbolic-ref', 'HEAD'),
    ask(folder, 'rev-parse', '--show-toplevel'),
  ]);
  if (!commit) throw new UsageError(`${folder} has no commits. healgate works from HEAD, so commit first.`);
  return {
    top: top ?? (await git(folder, 'rev-parse', '--absolute-git-dir')),
    bare: bare === 'true' || !top,
    commit,
    branch: ref?.replace(/^refs\/heads\//, ''),
  };
}

export async function hasUncommitted({ top, bare }: Checkout): Promise<boolean> {
  return !bare && (await git(top, 'status', '--porcelain', '--untracked-files=normal')) !== '';
}

/** `warn` is told of each file that cannot be parsed. */
export async function treeOf(folder: string, warn: (line: string) => void): Promise<Tree> {
  const records = (await git(folder, 'ls-tree', '-r', '-z', '--full-tree', 'HEAD')).split('\0');
  const modes = new Map(records.map((record) => [record.slice(record.indexOf('\t') + 1), record.slice(0, 6)]));
  const isFile = (path: string) => /^1[02]0/.test(modes.get(path) ?? '');
  const read = async (path: string) =>
    isFile(path) ? (await git(folder, 'cat-file', 'blob', `HEAD:${path}`)).replace(/^\uFEFF/, '') : '';
  return {
    files: [...modes.keys()].filter(isFile),
    has: isFile,
    isExecutable: (path) => modes.get(path) === '100755',
    read,
    async parse(path, parser) {
      if (!isFile(path)) return undefined;
      const text = await read(path);
      try {
        return parser(text);
      } catch (error) {
        warn(`Nothing was inferred from ${path}, which cannot be parsed: ${firstLine(messageOf(error))}`);
        return undefined;
      }
    },
    async grep(pattern, pathspecs) {
      const options = ['-hIE', '--no-color', '--no-line-number', '--no-column'];
      return (await ask(folder, 'grep', ...options, '-e', pattern, 'HEAD', '--', ...pathspecs))?.split('\n') ?? [];
    },
    date: async () => new Date(await git(folder, 'log', '-1', '--no-show-signature', '--format=%cI', 'HEAD', '--')),
  };
}
