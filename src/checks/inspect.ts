import { basename, dirname, join } from 'node:path/posix';
import { narrow, widen } from '../git/context.ts';
import { type FileDiff, type FileEntry, parseDiff } from '../git/diff.ts';
import type { Repository } from '../git/repository.ts';
import { readBlobs } from '../git/trees.ts';
import { redactor } from '../lib/redact.ts';
import { LIMITS } from '../rules/limits.ts';
import { maskedPaths } from './masks.ts';
import { isLifted, protectedMatcher } from './paths.ts';
import { checkScripts, runsPackageScripts } from './scripts.ts';
import { findSecrets, type SecretHit } from './secrets.ts';
import { isCode, testMatcher } from './test-files.ts';

export interface ChangedFile {
  /** Where the file ends up, or where it was if it is deleted. */
  path: string;
  status: 'added' | 'modified' | 'deleted' | 'renamed';
  before: FileEntry | null;
  after: FileEntry | null;
  readable: boolean;
  /** Its own diff, with all of its context. */
  text: string;
  added: number;
  removed: number;
}

export interface Inspection {
  /** Every changed line and the functions around them, with known secrets masked. For reading, not for applying. */
  diff: string;
  files: ChangedFile[];
  protectedPaths: string[];
  /** Programs that a check runs and that the patch changes, which are neither tests nor protected. */
  changedScripts: string[];
  /** Binaries, symlinks, submodules and text that is not UTF-8. */
  unreadable: string[];
  secrets: SecretHit[];
  /** Files that gain a mask in place of a secret that the base holds. */
  masked: string[];
  carriesConfig: boolean;
}

const CONFIG_NAMES = ['healgate.yaml', 'healgate.yml', '.healgate.yaml', '.healgate.yml'];

/**
 * `--text` overrides attributes and binary detection; the rest overrides whatever git is configured to do. It prints no
 * unchanged text, in a hunk's header either, so that only the change counts against the limit.
 */
const DIFF = `-c core.quotePath=false -c diff.default.xfuncname=a^ diff-tree -r --raw -z --patch --unified=0
  --find-renames --text --no-ext-diff --no-textconv --ignore-submodules=none`.split(/\s+/);
/** For all the unchanged lines of one diff. */
const CONTEXT_BYTES = 48_000;
/** A shorter line of a secret, such as a lone brace, turns up in ordinary code. */
const SECRET_LINE_CHARS = 16;

const pathOf = ({ before, after }: FileDiff) => after?.path ?? before?.path ?? '';
const entriesOf = ({ before, after }: FileDiff) => [before, after].filter((entry) => entry !== null);

function statusOf({ before, after }: FileDiff): ChangedFile['status'] {
  if (!before) return 'added';
  if (!after) return 'deleted';
  return before.path === after.path ? 'modified' : 'renamed';
}

function foldersAbove(paths: string[]): string[] {
  const folders = new Set(paths.map(dirname));
  for (const folder of folders) folders.add(dirname(folder));
  return [...folders];
}

/** Which of the paths that a change to `base` touches it may not. `isNew` is true of those that the base lacks. */
export async function guardPaths(
  { mirror, target }: Repository,
  base: string,
  paths: string[],
  isNew: (path: string) => boolean,
) {
  const folders = target.checks.some(runsPackageScripts) ? foldersAbove(paths) : [];
  const manifests = await readBlobs(
    mirror,
    folders.map((folder) => `${base}:${join(folder, 'package.json')}`),
  );
  const scripts = checkScripts(
    target.checks,
    new Map(folders.map((folder, at) => [folder, `${manifests[at] ?? '{}'}`])),
  );
  const [isProtected, isTest] = [protectedMatcher(target, scripts), testMatcher(target, [])];
  const isScript = (path: string) => scripts.has(path) && !isTest(path) && !isLifted(target, path);
  return {
    // A new file that a check runs takes the place of an installed program.
    protectedPaths: paths.filter((path) => isProtected(path) || (isScript(path) && isNew(path))),
    changedScripts: paths.filter(isScript),
  };
}

/** For code that is shown in pieces or behind signs, where a secret of several lines is no longer one string. */
export function lineMask(known: string[]): (text: string) => string {
  const lines = known.flatMap((value) => value.split('\n').map((line) => line.trim()));
  return redactor([...known, ...lines.filter((line) => line.length >= SECRET_LINE_CHARS)]);
}

function changedFile(file: FileDiff, content: Buffer | undefined, mask: (text: string) => string): ChangedFile {
  const { before, after } = file;
  const readable = file.readable && !content?.includes(0);
  const text = readable && content && after ? widen(file.text, content, isCode(after) ? 'code' : 'other') : file.text;
  return {
    path: pathOf(file),
    status: statusOf(file),
    before,
    after,
    readable,
    text: mask(text),
    added: file.added.length,
    removed: file.removed.length,
  };
}

/** Everything that the gate needs to know about a candidate tree. `known` are secret values to look for. Stops past `LIMITS.diff`. */
export async function inspectPatch(
  repository: Repository,
  { base, tree, known = [] }: { base: string; tree: string; known?: string[] },
): Promise<Inspection> {
  const diffs = parseDiff(await repository.git([...DIFF, base, tree], { maxBytes: LIMITS.diff }));
  const paths = [...new Set(diffs.flatMap(entriesOf).map(({ path }) => path))];
  const edited = diffs.flatMap(({ before, after, readable }) =>
    readable && before && after && before.id !== after.id ? after.id : [],
  );
  const configs = CONFIG_NAMES.map((name) => `${base}:${name}`);
  const names = [...configs, ...edited];
  const [contents, guarded, masked, secrets] = await Promise.all([
    readBlobs(repository.mirror, names),
    guardPaths(repository, base, paths, (path) => !diffs.some(({ before }) => before?.path === path)),
    maskedPaths(repository, base, diffs, known),
    findSecrets(
      diffs.map((file) => ({ path: pathOf(file), added: file.added.join('\n'), removed: file.removed.join('\n') })),
      known,
    ),
  ]);

  const [blobs, mask] = [new Map(names.map((name, at) => [name, contents[at]])), lineMask(known)];
  const files = diffs.map((file) => changedFile(file, blobs.get(file.after?.id ?? ''), mask));
  const changedBytes = diffs.reduce((sum, { text }) => sum + Buffer.byteLength(text), 0);
  return {
    diff: narrow(files.map(({ text }) => text).join(''), changedBytes + CONTEXT_BYTES),
    files,
    ...guarded,
    unreadable: files.filter(({ readable }) => !readable).map(({ path }) => path),
    secrets,
    masked,
    carriesConfig:
      configs.some((name) => blobs.get(name)) || paths.some((path) => CONFIG_NAMES.includes(basename(path))),
  };
}
