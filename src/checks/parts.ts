import type { FileEntry } from '../git/diff.ts';
import type { Repository } from '../git/repository.ts';
import { type Edit, raw, readBlobs, writeTree } from '../git/trees.ts';
import type { ChangedPart } from '../rules/trial.ts';
import { onlyGrows } from './grown.ts';
import type { ChangedFile } from './inspect.ts';
import { splitRust } from './rust.ts';
import { isCode, testMatcher } from './test-files.ts';

/** A patch, taken apart into its tests, its program code and its data. */
export interface SortedPatch {
  parts: ChangedPart[];
  /** The base with only these kinds of change. Undefined when that is the base itself. */
  treeWith(kinds: ChangedPart['kind'][]): Promise<string | undefined>;
}

type Side = { entry: FileEntry; kind: ChangedPart['kind'] } | null;
type Piece = ChangedPart & { edits(kinds: ChangedPart['kind'][]): [string, Edit][] };

/** `reported` are the files in which runners have found tests. */
export async function sortPatch(
  { mirror, target }: Pick<Repository, 'mirror' | 'target'>,
  { base, files, reported }: { base: string; files: ChangedFile[]; reported: string[] },
): Promise<SortedPatch> {
  const isTest = testMatcher(target, reported);
  const sideOf = (entry: FileEntry | null): Side => {
    if (!entry) return null;
    if (isTest(entry.path)) return { entry, kind: reported.includes(entry.path) ? 'tests' : 'support' };
    return { entry, kind: isCode(entry) ? 'code' : 'data' };
  };
  const needsText = ({ path }: FileEntry) => isTest(path) || path.endsWith('.rs');
  const ids = files.flatMap(({ before, after }) =>
    before && needsText(before) ? [before.id, after?.id ?? []].flat() : [],
  );
  const blobs = await readBlobs(mirror, ids);
  const textOf = (entry: FileEntry | null) => (entry && blobs[ids.indexOf(entry.id)]?.toString()) ?? '';

  async function piecesOf(file: ChangedFile): Promise<Piece[]> {
    const [before, after] = [sideOf(file.before), sideOf(file.after)];
    const whole = ({ entry, kind }: NonNullable<Side>, change: ChangedPart['change']): Piece => ({
      path: entry.path,
      kind,
      change,
      edits: () => [[entry.path, change === 'deleted' ? null : entry]],
    });
    const [old, now] = [textOf(file.before), textOf(file.after)];
    const inline = before?.kind === 'code' && before.entry.path.endsWith('.rs');
    if (!before || !after || file.status === 'renamed') {
      const lostTests = inline && (await splitRust(old)).tests !== '';
      return [
        ...(before ? [whole(before, 'deleted')] : []),
        ...(after ? [whole(after, 'added')] : []),
        ...(lostTests ? [{ path: before.entry.path, kind: 'tests', change: 'deleted', edits: () => [] } as Piece] : []),
      ];
    }
    const grew = (from: string, to: string) =>
      file.readable && before.entry.mode === after.entry.mode && onlyGrows(from, to) ? 'grown' : 'altered';
    const [was, is] = inline ? await Promise.all([splitRust(old), splitRust(now)]) : [];
    if (!was || !is || was.tests === is.tests) return [whole(after, isTest(file.path) ? grew(old, now) : 'altered')];

    const edits: Piece['edits'] = (kinds) => {
      const text = `${(kinds.includes('code') ? is : was).code}\n${(kinds.includes('tests') ? is : was).tests}`;
      return [[file.path, { mode: after.entry.mode, content: Buffer.from(text) }]];
    };
    const tests: Piece = { path: file.path, kind: 'tests', change: grew(was.tests, is.tests), edits };
    return was.code.trim() === is.code.trim() ? [tests] : [tests, { ...tests, kind: 'code', change: 'altered' }];
  }

  const pieces = (await Promise.all(files.map(piecesOf))).flat();
  return {
    parts: pieces.map(({ path, kind, change }) => ({ path, kind, change })),
    async treeWith(kinds) {
      const chosen = pieces
        .filter(({ kind }) => kinds.includes(kind))
        .sort((a, b) => Number(b.change === 'deleted') - Number(a.change === 'deleted'));
      const edits = new Map(chosen.flatMap((piece) => piece.edits(kinds)).map(([path, edit]) => [raw(path), edit]));
      return edits.size > 0 ? writeTree(mirror, base, edits) : undefined;
    },
  };
}
