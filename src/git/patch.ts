import { LIMITS } from '../rules/limits.ts';
import { Stop } from '../rules/outcome.ts';
import type { Repository } from './repository.ts';

const PATCH = '-c diff.default.xfuncname=a^ diff-tree -p --binary --full-index --find-renames'.split(' ');

/** A patch for `git apply --unidiff-zero`. It has no context where that would take it past `LIMITS.diff`. */
export function patchBetween({ git }: Pick<Repository, 'git'>, base: string, tree: string): Promise<Buffer> {
  const withContext = (lines: number) => git([...PATCH, `--unified=${lines}`, base, tree], { maxBytes: LIMITS.diff });
  return withContext(3).catch((error) => (error instanceof Stop ? withContext(0) : Promise.reject(error)));
}

/** A patch that `git apply` takes as it is, at any size. */
export const wholePatch = ({ git }: Pick<Repository, 'git'>, base: string, tree: string): Promise<Buffer> =>
  git([...PATCH, base, tree]);
