import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '../../rules/hash.ts';
import type { Repository } from '../repository.ts';
import type { Bubblewrap } from '../sandbox.ts';
import { diskBytes } from '../site/store.ts';
import { findToolchains } from '../toolchains.ts';
import { changesBetween, type Entry, listTree, type RawPath } from '../trees.ts';
import { affectsSetup, canTrace, foldersOf, stampFiles, traceSetup } from './inputs.ts';
import { furnishHome, runSetup } from './run.ts';

/** A checkout of one commit and a synthetic home, after setup. It never changes, and serves nearby commits too. */
export interface Layer {
  folder: string;
  commit: string;
  tree: string;
  /** The modification time, in seconds, of the files as they were checked out. */
  stamp: number;
  files: Map<RawPath, Entry & { size: number }>;
  folders: Map<RawPath, Set<RawPath>>;
  left: Set<RawPath>;
  /** What setup used; `nothing` if there is no setup, and `unknown` if it may have used anything. */
  used: Set<RawPath> | 'nothing' | 'unknown';
}

interface Manifest extends Pick<Layer, 'commit' | 'tree' | 'stamp'> {
  files: [path: RawPath, mode: string, id: string, size: number][];
  left: RawPath[];
  used: RawPath[] | 'nothing' | 'unknown';
}

const FORMAT = 1;
/** Past this many changed files, a new layer is cheaper than bringing each workspace up to date. */
const FARTHEST_DRIFT = 500;

function layerOf(folder: string, { files, left, used, ...rest }: Manifest): Layer {
  return {
    ...rest,
    folder,
    files: new Map(files.map(([path, mode, id, size]) => [path, { mode, id, size }])),
    folders: foldersOf(files.map(([path]) => path)),
    left: new Set(left),
    used: typeof used === 'string' ? used : new Set(used),
  };
}

/** Checks `commit` out into `folder` and runs the target's setup there. Tracked files end up as the commit has them. */
export async function buildLayer(
  repository: Repository,
  bubblewrap: Bubblewrap | undefined,
  { folder, commit, signal }: { folder: string; commit: string; signal: AbortSignal },
): Promise<Layer> {
  const { site, mirror, target } = repository;
  const [root, index] = [join(folder, 'workspace'), join(folder, 'index')];
  const git = (args: string[], input?: Buffer) =>
    mirror.git([`--work-tree=${root}`, ...args], { env: { GIT_INDEX_FILE: index }, input, signal });
  mkdirSync(root);
  furnishHome(join(folder, 'home'), (bubblewrap?.toolchains ?? findToolchains(site.env)).downloads, site.env);
  const [files, tree] = await Promise.all([
    listTree(mirror, commit),
    mirror.git(['rev-parse', `${commit}^{tree}`]).then((id) => id.toString().trim()),
    git(['-c', 'checkout.workers=0', 'read-tree', '--reset', '-u', commit]),
  ]);
  mkdirSync(join(root, '.git'));
  const stamp = Math.floor(Date.now() / 1000) - 2;
  const sizes = await stampFiles(root, files, stamp);

  let trace: Pick<Manifest, 'used' | 'left'> = { used: 'nothing', left: [] };
  if (target.setup) {
    const plan = { folder, command: target.setup, signal, head: commit, index: readFileSync(index) };
    trace = await runSetup(repository, bubblewrap, plan, async ({ readHistory }) => {
      const seen = await traceSetup(root, files, stamp);
      return readHistory || !canTrace(folder) ? { ...seen, used: 'unknown' as const } : seen;
    });
  }
  await git(['update-index', '-q', '--refresh']);
  if (target.setup) await git(['checkout-index', '--all', '--force', '-u']);

  const listed = [...files].map(([path, { mode, id }], at): Manifest['files'][0] => [path, mode, id, sizes[at] ?? 0]);
  const manifest: Manifest = { commit, tree, stamp, files: listed, ...trace };
  writeFileSync(join(folder, 'manifest.json'), JSON.stringify(manifest));
  return layerOf(folder, manifest);
}

/** Everything outside the repository that shapes a layer. */
function keyOf({ mirror, target }: Repository, { toolchains }: Bubblewrap): string {
  const runtimes = (target.setup ? toolchains.runtimes : []).map(
    (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs,
  );
  const { setup, env, setupEnv, mounts } = target;
  const { PATH, ...settings } = toolchains.env;
  const shape = [FORMAT, mirror.path, setup, env, setupEnv, mounts, settings, runtimes.filter(Boolean)];
  return `layer-${sha256(JSON.stringify(shape)).slice(0, 24)}`;
}

async function serves({ mirror }: Repository, layer: Layer, base: string): Promise<boolean> {
  const { used, left, folders } = layer;
  if (layer.commit === base) return true;
  if (used === 'unknown' || !existsSync(mirror.acceptance(layer.commit))) return false;
  const changes = await changesBetween(mirror, layer.commit, base);
  if (changes.length > FARTHEST_DRIFT) return false;
  return used === 'nothing' || !changes.some((change) => affectsSetup(change, used, left, folders));
}

/** A cached layer that serves `base`, built if there is none. The caller holds it at once. */
export async function ensureLayer(
  repository: Repository,
  bubblewrap: Bubblewrap,
  base: string,
  callers?: AbortSignal,
): Promise<Layer> {
  const { store, host, layers, setups, once } = repository.site;
  const key = keyOf(repository, bubblewrap);
  const exact = join(store.cache, `${key}-${base}`);
  const isUsable = ({ folder, commit }: Layer) =>
    existsSync(folder) && existsSync(repository.mirror.acceptance(commit));
  const known = layers.get(exact);
  if (known && isUsable(known)) return known;

  const load = (folder: string) => {
    const cached = layers.get(folder);
    if (cached?.folder === folder) return cached;
    return layerOf(folder, JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8')));
  };

  async function find(): Promise<Layer | undefined> {
    if (existsSync(exact)) return load(exact);
    const names = readdirSync(store.cache).filter((name) => name.startsWith(key));
    const folders = names.map((name) => join(store.cache, name));
    for (const folder of folders.sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs).slice(0, 3)) {
      const layer = load(folder);
      if (await serves(repository, layer, base)) return layer;
    }
    return undefined;
  }

  async function build(signal: AbortSignal): Promise<Layer> {
    const folder = store.folder();
    try {
      const layer = await buildLayer(repository, bubblewrap, { folder, commit: base, signal });
      writeFileSync(join(folder, 'bytes'), String(await diskBytes(host, folder)));
      // A layer outlives a crash of the machine, so its files must be on disk before its name is.
      await host.run(['sync', '-f', folder]);
      return store.publish(folder, exact) ? { ...layer, folder: exact } : load(exact);
    } finally {
      if (existsSync(folder)) await host.remove(folder);
    }
  }

  const ensure = async (signal: AbortSignal) => (await find()) ?? (await setups(() => build(signal), signal));
  const layer = await once(exact, ensure, callers);
  layers.set(exact, layer);
  return layer;
}
