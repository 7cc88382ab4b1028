import { Stop } from '../rules/outcome.ts';
import type { Repository } from './repository.ts';
import { readBlobs } from './trees.ts';

export interface Merge {
  /** A file that conflicts is in it with git's markers. */
  tree: string;
  conflicts: string[];
}

/** Merges two commits of the mirror, as a forge would. */
export async function mergeCommits({ mirror }: Repository, ours: string, theirs: string): Promise<Merge> {
  const args = ['merge-tree', '--write-tree', '-z', '--name-only', '--no-messages', '--allow-unrelated-histories'];
  const output = await mirror.git([...args, ours, theirs], { accept: [1, 129] });
  const [tree, ...conflicts] = output.toString().split('\0').filter(Boolean);
  if (!tree || !/^[0-9a-f]{40}$/.test(tree))
    throw new Stop('bad_config', 'Git could not merge two commits. That takes git 2.38 or later.');
  return { tree, conflicts };
}

export async function treeOf({ mirror }: Repository, commit: string): Promise<string> {
  return (await mirror.remembered(['rev-parse', `${commit}^{tree}`])).toString().trim();
}

/** Whether `head` has all that `commit` changed, as after a squash or a rebase. */
export async function hasChangesOf(repository: Repository, head: string, commit: string): Promise<boolean> {
  await repository.ensureCommit(head);
  const merged = await mergeCommits(repository, head, commit).catch(() => undefined);
  return merged?.conflicts.length === 0 && merged.tree === (await treeOf(repository, head));
}

/** Those of the files that still hold a marker which `mergeCommits` wrote. */
export async function unresolved({ mirror }: Repository, tree: string, conflicts: string[]): Promise<string[]> {
  const texts = await readBlobs(
    mirror,
    conflicts.map((path) => `${tree}:${path}`),
  );
  return conflicts.filter((_, at) => /^(?:<{7}|>{7}) [0-9a-f]{40}/m.test(texts[at]?.toString() ?? ''));
}
