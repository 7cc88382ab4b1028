import { Stop } from '../rules/outcome.ts';
import type { Mirror } from './mirror.ts';
import { bytesOf, changesBetween, EMPTY_TREE, isForbidden } from './trees.ts';

/** Refuses a commit that git would not check out. `since` is one that has passed, so that only what differs is read. */
export async function refuseUnsupported(
  mirror: Mirror,
  commit: string,
  name: string,
  since = EMPTY_TREE,
): Promise<void> {
  const path = (await changesBetween(mirror, since, commit)).map((change) => change.path).find(isForbidden);
  if (path === undefined) return;
  throw new Stop('unsupported_repository', `${name} has a path that git will not check out (${bytesOf(path)}).`);
}
