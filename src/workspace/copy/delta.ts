import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Repository } from '../repository.ts';
import type { Layer } from '../setup/layer.ts';
import { type Change, changesBetween, MODES, readBlobs } from '../trees.ts';

/** What turns a layer into a checkout of another tree. */
export interface Delta {
  changes: Change[];
  blobs: Map<string, Buffer | undefined>;
  /** The size of the blobs. */
  bytes: number;
  /** Git's index for the commit that is shown as checked out. */
  index: Buffer;
}

/** A run opens several copies of one tree, so the answer is shared and remembered. */
export async function deltaFor(repository: Repository, layer: Layer, tree: string, head: string): Promise<Delta> {
  const { site, mirror } = repository;
  const key = `${layer.folder} ${layer.stamp} ${tree} ${head}`;
  const known = site.deltas.get(key);
  if (known) return known;
  const compute = async (): Promise<Delta> => {
    const [index, changes] = await Promise.all([
      indexFor(repository, layer, head),
      changesBetween(mirror, layer.commit, tree),
    ]);
    const ids = changes.filter(({ mode }) => mode !== MODES.none).map(({ id }) => id);
    const blobs = await readBlobs(mirror, ids);
    const bytes = blobs.reduce((sum, blob) => sum + (blob?.length ?? 0), 0);
    return { changes, index, bytes, blobs: new Map(ids.map((id, at) => [id, blobs[at]])) };
  };
  const delta = await site.once(key, compute);
  site.deltas.set(key, delta);
  return delta;
}

/** The layer's index, moved to `head`. Unchanged files keep their entries, so `git status` need not read them. */
async function indexFor({ site, mirror }: Repository, layer: Layer, head: string): Promise<Buffer> {
  const index = readFileSync(join(layer.folder, 'index'));
  if (head === layer.commit) return index;
  const folder = site.store.folder();
  const file = join(folder, 'index');
  try {
    writeFileSync(file, index);
    await mirror.git(['read-tree', '--reset', '-i', head], { env: { GIT_INDEX_FILE: file } });
    return readFileSync(file);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
