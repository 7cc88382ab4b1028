import { chmodSync, constants, copyFileSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Stop } from '../rules/outcome.ts';
import { checkoutGit, pathList } from './attributes.ts';
import { largeFilesOf } from './lfs.ts';
import type { Repository } from './repository.ts';
import { submodulesOf } from './submodules.ts';
import type { GitTools } from './tools.ts';
import { bytesOf, listTree, MODES, type RawPath, raw } from './trees.ts';

interface CheckoutPlan {
  commit: string;
  root: string;
  /** A folder for git's own files. The index is left in it as `index`. */
  scratch: string;
  signal: AbortSignal;
}

/**
 * Fills `root` as a recursive clone would. `fixed` are the submodules and the files of Git LFS, whose content is not
 * in the tree, and `files` are the rest.
 */
export async function checkOut(
  tools: GitTools,
  repository: Repository,
  { commit, root, scratch, signal }: CheckoutPlan,
) {
  const { mirror, target } = repository;
  const at = (path: RawPath) => bytesOf(`${raw(root)}/${path}`);
  const git = checkoutGit(tools, mirror, { root, index: join(scratch, 'index'), scratch: join(scratch, 'checkout') });
  const [files] = await Promise.all([
    listTree(mirror, commit),
    git(['-c', 'checkout.workers=0', 'read-tree', '--reset', '-u', commit], { signal }),
  ]);

  const large = await largeFilesOf(mirror, commit, files);
  const absent = () => large.find(({ content }) => !existsSync(content));
  const said = absent() && (await repository.remote.fetchLargeFiles(commit, signal));
  const lacking = absent();
  if (lacking) {
    const message = `${target.name} uses Git LFS (${bytesOf(lacking.path)}), and its content could not be fetched. Install git-lfs where healgate runs, and check its access. Git said: ${said}`;
    throw new Stop('unsupported_repository', message);
  }
  for (const { path, content } of large) {
    copyFileSync(content, at(path), constants.COPYFILE_FICLONE);
    chmodSync(at(path), files.get(path)?.mode === MODES.executable ? 0o755 : 0o644);
  }
  const fixed = large.map(({ path }) => path);
  if (fixed.length > 0) await git(['update-index', '--skip-worktree', '-z', '--stdin'], { input: pathList(fixed) });

  for (const submodule of await submodulesOf(mirror, target.repo, commit, files)) {
    const inner = repository.submoduleAt(submodule.repo);
    const plan = {
      commit: submodule.commit,
      root: String(at(submodule.path)),
      scratch: tools.folders.create(),
      signal,
    };
    const release = tools.folders.hold(inner.mirror.path);
    try {
      await inner.ensureCommit(submodule.commit, signal);
      await checkOut(tools, inner, plan);
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
      throw new Stop(error.reason, `The submodule ${bytesOf(submodule.path)} cannot be checked out. ${error.message}`);
    } finally {
      release();
      rmSync(plan.scratch, { recursive: true });
    }
  }
  for (const [path, { mode }] of files) if (mode === MODES.submodule) fixed.push(path);
  for (const path of fixed) files.delete(path);
  return { files, fixed, git };
}
