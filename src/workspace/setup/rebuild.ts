import { bytesOf, changesBetween, MODES, parentOf, type RawPath } from '../../git/trees.ts';
import type { ExecResult } from '../../sandbox/runner.ts';
import { type Copy, type CopyOptions, openCopy } from '../copy/copy.ts';
import type { Layer } from '../layer.ts';
import type { Project } from '../project.ts';

/** Tells installers to make do with what setup has fetched, where they would wait for a network that is not there. */
const OFFLINE = {
  npm_config_offline: 'true',
  YARN_ENABLE_OFFLINE_MODE: '1',
  COREPACK_ENABLE_NETWORK: '0',
  PIP_NO_INDEX: '1',
  UV_OFFLINE: '1',
  CARGO_NET_OFFLINE: 'true',
  GOPROXY: 'off',
  MAVEN_ARGS: '--offline',
};
/** As after the first setup, tracked files end up as the tree has them. */
const RESTORE = 'git diff --name-only -z | git checkout-index --force -z --stdin';

interface BuiltCopy {
  copy: Copy;
  /** How setup failed, when it is the tree that makes it fail. */
  failed?: ExecResult;
  /** Changed files that setup read, when it cannot run again here. */
  stale: string[];
}

async function runAgain(copy: Copy, setup: string, signal?: AbortSignal): Promise<ExecResult> {
  const result = await copy.exec(setup, { env: OFFLINE, signal, services: 'unused' });
  if (result.exitCode === 0) await copy.exec(RESTORE, { signal, services: 'unused' });
  return result;
}

/**
 * A clean copy of a tree, shown as committed, as CI will see it. If the tree changes what setup read, setup runs again
 * on it, so that nothing built from the base is tested in its place. That run has neither the network nor `setupEnv`,
 * since it runs the patch's code.
 */
export async function openBuiltCopy(
  project: Project,
  { base, tree, signal }: Omit<CopyOptions, 'head'>,
): Promise<BuiltCopy> {
  const { setup } = project.target;
  const head = tree && (await project.commit({ base, tree, message: 'Candidate', date: new Date(0) }));
  const open = () => openCopy(project, { base, tree, head, signal });
  let copy = await open();
  if (!setup || !tree) return { copy, stale: [] };
  try {
    const { layer } = copy;
    const changes = await changesBetween(project.mirror, base, tree);
    const wasRead = (path: RawPath) => layer.read === 'unknown' || layer.read.has(path);
    const stale = changes
      .filter(({ path, oldMode }) => oldMode !== MODES.none && wasRead(path))
      .map(({ path }) => bytesOf(path).toString());
    // Setup always reads something at the top, which says nothing of a new file there.
    const listed = changes.some(({ path, oldMode }) => oldMode === MODES.none && isInReadFolder(path, layer, wasRead));
    if (stale.length === 0 && !listed) return { copy, stale: [] };
    if (layer.runsOffline === false) return { copy, stale };

    const result = await runAgain(copy, setup, signal);
    if (result.exitCode === 0) return { copy, stale: [] };
    await copy.close();
    copy = await openCopy(project, { base, signal });
    layer.runsOffline ??= (await runAgain(copy, setup, signal)).exitCode === 0;
    if (layer.runsOffline) {
      const output = `The setup (${setup}) works on the base, but fails with the patch:\n${result.output}`;
      return { copy, failed: { ...result, exitCode: 1, output }, stale: [] };
    }
    await copy.close();
    return { copy: await open(), stale };
  } catch (error) {
    await copy.close().catch(() => {});
    throw error;
  }
}

function isInReadFolder(path: RawPath, layer: Layer, wasRead: (path: RawPath) => boolean): boolean {
  let folder = parentOf(path);
  while (!layer.folders.has(folder)) folder = parentOf(folder);
  return folder !== '' && wasRead(folder);
}
