import { guardPaths } from '../checks/inspect.ts';
import { bytesOf, changesBetween, MODES } from '../git/trees.ts';
import { fence } from '../lib/fence.ts';
import { prompt } from '../lib/prompts.ts';
import type { Project } from '../workspace/project.ts';
import type { Workspace } from '../workspace/workspace.ts';

const MOST_PATHS = 20;
/** A look takes time in step with the patch, so a large one is looked at once a second. Few turns are that quick. */
const LARGE = { bytes: 32_000, everyMs: 1000 };

/** Gives the function that warns of each protected path that has changed since it last looked, whatever wrote it. */
export function watchProtected(
  project: Project,
  base: string,
  workspace: Workspace,
): () => Promise<string | undefined> {
  let last = { tree: '', paths: new Set<string>(), nextAt: 0 };
  return async () => {
    if (Date.now() < last.nextAt) return undefined;
    const snapshot = await workspace.snapshotIfSmall();
    if (!snapshot || snapshot.tree === last.tree) return undefined;
    const changes = snapshot.patch.length > 0 ? await changesBetween(project.mirror, base, snapshot.tree) : [];
    const modes = new Map(changes.map(({ path, oldMode }) => [`${bytesOf(path)}`, oldMode]));
    const { protectedPaths } = await guardPaths(
      project,
      base,
      [...modes.keys()],
      (path) => modes.get(path) === MODES.none,
    );
    const fresh = protectedPaths.filter((path) => !last.paths.has(path));
    const nextAt = snapshot.patch.length > LARGE.bytes ? Date.now() + LARGE.everyMs : 0;
    last = { tree: snapshot.tree, paths: new Set(protectedPaths), nextAt };
    if (fresh.length === 0) return undefined;
    return prompt('coder-protected', { paths: fence('paths', fresh.slice(0, MOST_PATHS).join('\n')) });
  };
}
