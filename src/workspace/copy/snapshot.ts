import { createHash } from 'node:crypto';
import { readlinkSync, type Stats } from 'node:fs';
import { checkedIn, isConvertible } from '../../git/attributes.ts';
import { patchBetween } from '../../git/patch.ts';
import { tooLarge, treeKey } from '../../git/repository.ts';
import { type Edit, type Entry, MODES, nameOf, parentOf, type RawPath, writeTree } from '../../git/trees.ts';
import { LIMITS } from '../../rules/limits.ts';
import { type Folder, inFolder, readPlain } from '../../sandbox/files.ts';
import type { Project } from '../project.ts';
import type { Copy } from './copy.ts';
import { openIgnores } from './ignore.ts';
import { type Scan, scan, unlessVanished } from './scan.ts';

interface Snapshot {
  tree: string;
  /** From base to `tree`, as `git diff --binary` writes it. Empty if they are the same. */
  patch: Buffer;
}

/** Binary files are compressed in a patch, so only growth well past the limit is refused unread. */
const MOST_GROWTH = 4 * LIMITS.diff;
/** File times advance in ticks, so a file written this recently may be written again with no sign. */
const TICK_MS = 50;

function modeOf(stats: Stats): string {
  if (stats.isSymbolicLink()) return MODES.link;
  return stats.mode & 0o100 ? MODES.executable : MODES.file;
}

const signatureOf = ({ ino, mode, size, mtimeMs, ctimeMs }: Stats) => `${ino} ${mode} ${size} ${mtimeMs} ${ctimeMs}`;
const blobId = (content: Buffer) => createHash('sha1').update(`blob ${content.length}\0`).update(content).digest('hex');

/** Returns what takes snapshots of a copy that no command has yet run in. One that finds nothing new runs no git. */
export async function openSnapshots(project: Project, copy: Copy, base: string): Promise<() => Promise<Snapshot>> {
  const { layer, applied } = copy;
  const ignores = openIgnores(project, copy.scratch);
  /** Files whose blob is in the mirror, and what they looked like then. */
  const seen = new Map<RawPath, Entry & { signature: string }>();
  let last = base === layer.commit ? { state: '[]', tree: layer.tree, patch: Buffer.alloc(0) as Buffer } : undefined;

  function refuseGrowth({ present, gone }: Scan): void {
    const sizeOf = (path: RawPath): number =>
      layer.files.get(path)?.size ??
      [...(layer.folders.get(path) ?? [])].reduce((sum, name) => sum + sizeOf(`${path}/${name}`), 0);
    let growth = -applied.bytes - gone.reduce((sum, path) => sum + sizeOf(path), 0);
    for (const [path, { size }] of present) growth += size - (layer.files.get(path)?.size ?? 0);
    if (growth > MOST_GROWTH) throw tooLarge(LIMITS.diff);
  }

  function read(root: Folder, path: RawPath, stats: Stats): Buffer | undefined {
    const contentAt = (file: Buffer) =>
      stats.isSymbolicLink() ? readlinkSync(file, 'buffer') : readPlain(file, stats.size + MOST_GROWTH);
    return unlessVanished(() => inFolder(root, parentOf(path), (folder) => contentAt(folder.at(nameOf(path)))));
  }

  /** What git would store for each file, under the base's attributes. `content` is given where the mirror may lack it. */
  async function entriesOf(root: Folder, { present }: Scan) {
    const entries = new Map<RawPath, { entry: Entry; stats: Stats; content?: Buffer }>();
    const convertible = new Map<RawPath, Buffer>();
    for (const [path, stats] of present) {
      const known = seen.get(path)?.signature === signatureOf(stats) ? seen.get(path) : undefined;
      const content = known ? undefined : read(root, path, stats);
      const entry = known ?? (content && { mode: modeOf(stats), id: blobId(content) });
      if (!entry) continue;
      entries.set(path, { entry, stats, content });
      const isNew = entry.id !== layer.files.get(path)?.id;
      if (content && isNew && layer.hasAttributes && isConvertible(path, entry.mode)) convertible.set(path, content);
    }
    if (convertible.size === 0) return entries;
    const ids = await checkedIn(project.machine, project.mirror, base, convertible);
    for (const [path, { entry, stats }] of entries) {
      const id = ids.get(path);
      if (id) entries.set(path, { entry: { mode: entry.mode, id }, stats });
    }
    return entries;
  }

  async function take(root: Folder): Promise<Snapshot> {
    const settled = Date.now() - TICK_MS;
    const found = await scan(copy, root, ignores);
    refuseGrowth(found);
    const edits = new Map<RawPath, Edit>(found.gone.map((path) => [path, null]));
    const state = found.gone.map((path) => `gone ${path}`);
    const learnt: typeof seen = new Map();
    for (const [path, { entry, content, stats }] of await entriesOf(root, found)) {
      if (stats.ctimeMs < settled) learnt.set(path, { ...entry, signature: signatureOf(stats) });
      const original = layer.files.get(path);
      if (original?.id === entry.id && original.mode === entry.mode) continue;
      edits.set(path, content ? { mode: entry.mode, content } : entry);
      state.push(`${entry.mode} ${entry.id} ${path}`);
    }
    const now = JSON.stringify(state.sort());
    if (last?.state !== now) {
      const tree = edits.size > 0 ? await writeTree(project.mirror, layer.commit, edits) : layer.tree;
      last = { state: now, tree, patch: await patchBetween(project, base, tree) };
      project.machine.trees.set(treeKey(project.mirror, base, last.patch), tree);
    }
    for (const [path, entry] of learnt) seen.set(path, entry);
    return { tree: last.tree, patch: last.patch };
  }

  // A plain copy has no upper folder to tell what was written, so each untouched file is noted now.
  if (!copy.upper) {
    const { present } = await copy.files((root) => scan(copy, root, ignores));
    for (const [path, stats] of present) {
      const entry = layer.files.get(path);
      if (entry && stats.mtimeMs === layer.stamp * 1000) seen.set(path, { ...entry, signature: signatureOf(stats) });
    }
  }
  return () => copy.files(take);
}
