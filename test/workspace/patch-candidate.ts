import type { Target } from '../../src/config/schema.ts';
import { openRepository } from '../../src/workspace/repository.ts';
import type { Files, TestRepo } from '../support/repo.ts';
import { repoOf, siteOf, targetOf } from './support.ts';

/** Returns a maker of real repositories, all on one site, with a base and a candidate tree. */
export function useCandidates() {
  const site = siteOf();
  return async (files: Files, change: Files | ((repo: TestRepo) => void), settings: Partial<Target> = {}) => {
    const repo = repoOf(files);
    const base = repo.git('rev-parse', 'HEAD');
    if (typeof change === 'function') change(repo);
    const commit = repo.commit(typeof change === 'function' ? {} : change);
    const target = targetOf({ repo: repo.path, ...settings });
    const repository = openRepository(await site, { target, sandbox: 'bubblewrap' });
    await repository.git(['fetch', '--quiet', repo.path, `${commit}:refs/candidate`]);
    return { repository, base, tree: repo.git('rev-parse', 'HEAD^{tree}') };
  };
}
