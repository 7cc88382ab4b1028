import { join } from 'node:path';
import { objectId, type Repository } from '../repository.ts';
import { openRunner, type Runner, requireSandbox } from '../sandbox/runner.ts';
import { buildLayer, ensureLayer, type Layer } from '../setup/layer.ts';
import { type Delta, deltaFor } from './delta.ts';
import { applyChanges } from './files.ts';

/** A private, writable copy of one tree, with setup's results in it. */
export interface Copy extends Runner {
  layer: Layer;
  /** How the tree differs from the layer's. */
  applied: Delta;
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
    const lower = bubblewrap?.overlay ? layer.folder : undefined;
    runner = openRunner(repository, bubblewrap, { folder, lower, head });
    // Asking for the files starts an overlay's sandbox, while git works out what to put into it.
    const [applied] = await Promise.all([deltaFor(repository, layer, wanted, head), runner.files(() => {})]);
    stop.throwIfAborted();
    runner.showIndex(applied.index);
    await runner.files((root) => applyChanges(root, applied.changes, applied.blobs));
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
