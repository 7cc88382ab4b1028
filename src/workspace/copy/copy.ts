import { join } from 'node:path';
import { objectId } from '../../git/repository.ts';
import { applyChanges } from '../../sandbox/files.ts';
import type { Runner } from '../../sandbox/runner.ts';
import type { Delta, Layer } from '../layer.ts';
import { openProjectRunner, type Project, showIndex } from '../project.ts';
import { buildLayer, ensureLayer } from '../setup/layer.ts';
import { deltaFor } from './delta.ts';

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

export async function openCopy(project: Project, { base, tree, head = base, signal }: CopyOptions): Promise<Copy> {
  const { machine, mirror } = project;
  const sandbox = await project.sandbox(signal);
  await project.ensureCommit(base, signal);
  const folder = machine.folders.create();
  const releases = [machine.folders.hold(mirror.path)];
  const closing = new AbortController();
  let runner: Runner | undefined;
  let closed: Promise<void> | undefined;

  const closer = {
    close() {
      closing.abort(new Error('The workspace is closed.'));
      closed ??= (async () => {
        try {
          await runner?.close();
          await machine.commands.remove(folder);
        } finally {
          for (const release of releases) release();
          machine.open.delete(closer);
        }
      })();
      return closed;
    },
  };
  machine.open.add(closer);

  try {
    const stop = AbortSignal.any([closing.signal, ...(signal ? [signal] : [])]);
    const origin = await project.remote.origin();
    const layer =
      sandbox.layers === 'rebuild'
        ? await machine.setups(() => buildLayer(project, sandbox, { folder, commit: base, signal: stop }), stop)
        : await ensureLayer(project, sandbox, base, stop);
    stop.throwIfAborted();
    if (layer.folder !== folder) releases.push(machine.folders.hold(layer.folder));
    if (sandbox.layers === 'copy') {
      const parts = ['workspace', 'home'].map((name) => join(layer.folder, name));
      await machine.commands.output(['cp', '-a', ...parts, folder], { signal: stop });
    }
    const wanted = tree === layer.tree ? layer.commit : objectId(tree ?? base);
    const lower = sandbox.layers === 'overlay' ? layer.folder : undefined;
    runner = openProjectRunner(project, sandbox, { folder, lower, head, base, origin });
    // Asking for the files starts an overlay's sandbox, while git works out what to put into it.
    const [applied] = await Promise.all([deltaFor(project, layer, wanted, head), runner.files(() => {})]);
    stop.throwIfAborted();
    showIndex(runner, applied.index);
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
