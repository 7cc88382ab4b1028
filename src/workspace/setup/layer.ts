import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isAttributes } from '../../git/attributes.ts';
import { checkOut } from '../../git/checkout.ts';
import { largeFilesOf } from '../../git/lfs.ts';
import { treeOf } from '../../git/merge.ts';
import type { Mirror } from '../../git/mirror.ts';
import { type Change, changesBetween, listTree, MODES, type RawPath } from '../../git/trees.ts';
import { sha256 } from '../../lib/hash.ts';
import { isWithin } from '../../sandbox/mounts.ts';
import type { Sandbox } from '../../sandbox/sandbox.ts';
import type { Layer } from '../layer.ts';
import type { Project } from '../project.ts';
import { flushInBackground, mayBeTorn, noteBoot } from './flush.ts';
import { furnishHome } from './home.ts';
import { affectsSetup, canTrace, foldersOf, stampFiles, traceSetup } from './inputs.ts';
import { runSetup } from './run.ts';

interface Manifest extends Pick<Layer, 'commit' | 'tree' | 'stamp' | 'readHistory' | 'fixed'> {
  files: [path: RawPath, mode: string, id: string, size: number][];
  left: RawPath[];
  read: RawPath[] | 'unknown';
}

const FORMAT = 4;
/** Past this many changed files, a new layer is cheaper than bringing each workspace up to date. */
const FARTHEST_DRIFT = 500;

function layerOf(folder: string, { files, left, read, ...rest }: Manifest): Layer {
  return {
    ...rest,
    folder,
    files: new Map(files.map(([path, mode, id, size]) => [path, { mode, id, size }])),
    folders: foldersOf(files.map(([path]) => path)),
    // A folder that holds only submodules is not setup's.
    left: new Set([...left.filter((path) => !rest.fixed.some((each) => isWithin(each, path))), ...rest.fixed]),
    hasAttributes: files.some(([path]) => isAttributes(path)),
    read: read === 'unknown' ? read : new Set(read),
  };
}

/** Checks `commit` out into `folder` and runs the target's setup there. Tracked files end up as the commit has them. */
export async function buildLayer(
  project: Project,
  sandbox: Sandbox,
  { folder, commit, signal }: { folder: string; commit: string; signal: AbortSignal },
): Promise<Layer> {
  const { machine, target } = project;
  const [root, index] = [join(folder, 'workspace'), join(folder, 'index')];
  mkdirSync(root);
  furnishHome(join(folder, 'home'), sandbox.toolchains.downloads, machine.env);
  const [{ files, fixed, git }, tree] = await Promise.all([
    checkOut(machine, project, { commit, root, scratch: folder, signal }),
    treeOf(project, commit),
  ]);
  mkdirSync(join(root, '.git'));
  const stamp = Math.floor(Date.now() / 1000) - 2;
  const sizes = await stampFiles(root, files, stamp);

  let trace: Pick<Manifest, 'read' | 'left' | 'readHistory'> = { read: [], left: [], readHistory: false };
  if (target.setup) {
    const plan = { folder, command: target.setup, signal, head: commit, base: commit, index: readFileSync(index) };
    trace = await runSetup(project, sandbox, plan, async ({ readHistory }) => {
      const { used, left } = await traceSetup(root, files, stamp);
      return { left, readHistory, read: canTrace(folder) ? used : ('unknown' as const) };
    });
  }
  await git(['update-index', '-q', '--refresh'], { signal });
  if (target.setup) await git(['checkout-index', '--all', '--force', '-u'], { signal });

  const listed = [...files].map(([path, { mode, id }], at): Manifest['files'][0] => [path, mode, id, sizes[at] ?? 0]);
  const manifest: Manifest = { commit, tree, stamp, fixed, files: listed, ...trace };
  writeFileSync(join(folder, 'manifest.json'), JSON.stringify(manifest));
  return layerOf(folder, manifest);
}

/** Everything outside the repository that shapes a layer. */
function keyOf({ mirror, target }: Project, { toolchains }: Sandbox): string {
  const runtimes = (target.setup ? toolchains.runtimes : []).map(
    (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs,
  );
  const { setup, env, setupEnv, mounts, tools } = target;
  const { PATH, ...settings } = toolchains.env;
  const shape = [FORMAT, mirror.path, setup, env, setupEnv, mounts, tools, settings, runtimes.filter(Boolean)];
  return `layer-${sha256(JSON.stringify(shape)).slice(0, 24)}`;
}

/** Whether the changes reach what only a checkout makes: attributes, submodules and the files of Git LFS. */
async function needsCheckout(mirror: Mirror, layer: Layer, base: string, changes: Change[]): Promise<boolean> {
  if (changes.some(({ path, mode }) => isAttributes(path) || mode === MODES.submodule || layer.fixed.includes(path)))
    return true;
  return (
    layer.hasAttributes &&
    (await largeFilesOf(mirror, base, await listTree(mirror, base))).some(({ path }) => !layer.fixed.includes(path))
  );
}

async function serves({ mirror, target }: Project, layer: Layer, base: string): Promise<boolean> {
  const { read, left, folders } = layer;
  if (layer.commit === base) return true;
  if (read === 'unknown' || layer.readHistory || !existsSync(mirror.acceptance(layer.commit))) return false;
  const changes = await changesBetween(mirror, layer.commit, base);
  if (changes.length > FARTHEST_DRIFT || (await needsCheckout(mirror, layer, base, changes))) return false;
  return !target.setup || !changes.some((change) => affectsSetup(change, read, left, folders));
}

/** A cached layer that serves `base`, built if there is none. The caller holds it at once. */
export async function ensureLayer(
  project: Project,
  sandbox: Sandbox,
  base: string,
  callers?: AbortSignal,
): Promise<Layer> {
  const { folders, commands, layers, setups, once } = project.machine;
  const key = keyOf(project, sandbox);
  const exact = join(folders.cache, `${key}-${base}`);
  const isUsable = ({ folder, commit }: Layer) => existsSync(folder) && existsSync(project.mirror.acceptance(commit));
  const known = layers.get(exact);
  if (known && isUsable(known)) return known;

  const load = (folder: string) => {
    const cached = layers.get(folder);
    if (cached?.folder === folder) return cached;
    return layerOf(folder, JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8')));
  };

  async function find(): Promise<Layer | undefined> {
    const names = readdirSync(folders.cache).filter((name) => name.startsWith(key));
    for (const torn of names.map((name) => join(folders.cache, name)).filter(mayBeTorn))
      await folders.evict(commands, torn);
    if (existsSync(exact)) return load(exact);
    const entries = names.map((name) => join(folders.cache, name)).filter((folder) => existsSync(folder));
    for (const folder of entries.sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs).slice(0, 3)) {
      const layer = load(folder);
      if (await serves(project, layer, base)) return layer;
    }
    return undefined;
  }

  async function build(signal: AbortSignal): Promise<Layer> {
    const folder = folders.create();
    try {
      const layer = await buildLayer(project, sandbox, { folder, commit: base, signal });
      noteBoot(folder);
      if (!folders.publish(folder, exact)) return load(exact);
      flushInBackground(project.machine, exact);
      return { ...layer, folder: exact };
    } finally {
      if (existsSync(folder)) await commands.remove(folder);
    }
  }

  const ensure = async (signal: AbortSignal) => (await find()) ?? (await setups(() => build(signal), signal));
  const layer = await once(exact, ensure, callers);
  layers.set(exact, layer);
  return layer;
}
