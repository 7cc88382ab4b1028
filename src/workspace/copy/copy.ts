import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { objectId, type Repository } from '../repository.ts';
import { openRunner, type Runner, requireSandbox } from '../sandbox/runner.ts';
import { buildLayer, ensureLayer, type Layer } from '../setup/layer.ts';
import { type Change, changesBetween, MODES, readBlobs } from '../trees.ts';
import { applyChanges } from './files.ts';

/** A private, writable copy of one tree, with setup's results in it. */
export interface Copy extends Runner {
  layer: Layer;
  /** How the tree differs from the layer's, and the size of what that took. */
  applied: { changes: Change[]; bytes: number };
  /** For an overlay: the folder that holds everything that may differ from the layer. */
  upper: string | undefined;
  /** For the owner's own files; removed with the copy. */
  scratch: string;
}

export interface CopyOptions {
  base: string;
  /** Base's own by default. */
  tree?: string;
  /** The commit that git shows as checked out; base by default. */
  head?: string;
  signal?: AbortSignal;
}

/** The layer's index, moved to `head`. Unchanged files keep their entries, so `git status` need not read them. */
async function indexFor({ mirror }: Repository, layer: Layer, head: string, folder: string): Promise<Buffer> {
  const index = readFileSync(join(layer.folder, 'index'));
  if (head === layer.commit) return index;
  const file = join(folder, 'head.index');
  writeFileSync(file, index);
  await mirror.git(['read-tree', '--reset', '-i', head], { env: { GIT_INDEX_FILE: file } });
  return readFileSync(file);
}

export async function openCopy(
  repository: Repository,
  { base, tree, head = base, signal }: CopyOptions,
): Promise<Copy> {
  const { site, mirror } = repository;
  const bubblewrap = await requireSandbox(repository);
  await repository.ensureCommit(base, signal);
  const folder = site.store.folder();
  const releases = [site.store.hold(mirror.path)];
  const closing = new AbortController();
  let runner: Runner | undefined;
  let closed: Promise<void> | undefined;

  const closer = {
    close() {
      closing.abort(new Error('The workspace is closed.'));
      closed ??= (async () => {
        try {
          await runner?.close();
          await site.host.remove(folder);
        } finally {
          for (const release of releases) release();
          site.open.delete(closer);
        }
      })();
      return closed;
    },
  };
  site.open.add(closer);

  try {
    const stop = AbortSignal.any([closing.signal, ...(signal ? [signal] : [])]);
    // Without a sandbox there is no constant path, so what setup made elsewhere would point at other code.
    const layer = bubblewrap
      ? await ensureLayer(repository, bubblewrap, base, stop)
      : await site.setups(() => buildLayer(repository, undefined, { folder, commit: base, signal: stop }), stop);
    stop.throwIfAborted();
    if (bubblewrap) releases.push(site.store.hold(layer.folder));
    if (bubblewrap && !bubblewrap.overlay) {
      const parts = ['workspace', 'home'].map((name) => join(layer.folder, name));
      await site.host.output(['cp', '-a', ...parts, folder], { signal: stop });
    }
    const wanted = tree === layer.tree ? layer.commit : objectId(tree ?? base);
    const [index, changes] = await Promise.all([
      indexFor(repository, layer, head, folder),
      changesBetween(mirror, layer.commit, wanted),
    ]);
    const ids = changes.filter(({ mode }) => mode !== MODES.none).map(({ id }) => id);
    const blobs = await readBlobs(mirror, ids);
    stop.throwIfAborted();
    const lower = bubblewrap?.overlay ? layer.folder : undefined;
    runner = openRunner(repository, bubblewrap, { folder, lower, git: { head, index } });
    await runner.files((root) => applyChanges(root, changes, new Map(ids.map((id, at) => [id, blobs[at]]))));
    const applied = { changes, bytes: blobs.reduce((sum, blob) => sum + (blob?.length ?? 0), 0) };
    return {
      ...runner,
      ...closer,
      layer,
      applied,
      upper: lower && join(folder, 'workspace'),
      scratch: join(folder, 'scratch'),
    };
  } catch (error) {
    await closer.close().catch(() => {});
    throw error;
  }
}
