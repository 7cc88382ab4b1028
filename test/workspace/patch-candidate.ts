import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import { configSchema, type Target } from '../../src/config/schema.ts';
import { ensureProgram } from '../../src/stack/programs.ts';
import { openRepository } from '../../src/workspace/repository.ts';
import { openSite, type Site } from '../../src/workspace/site.ts';
import { type Files, makeRepo, type TestRepo } from '../support/repo.ts';

/** Opens a site for the test file, and returns a maker of real repositories with a base and a candidate tree. */
export function useCandidates() {
  const home = mkdtempSync(join(tmpdir(), 'healgate-site-'));
  const folders = [home];
  let site: Site;
  beforeAll(async () => {
    site = await openSite({ home, bwrap: await ensureProgram('bwrap') });
  });
  afterAll(async () => {
    await site.close();
    for (const folder of folders) rmSync(folder, { recursive: true, force: true });
  });

  return async (files: Files, change: Files | ((repo: TestRepo) => void), settings: Partial<Target> = {}) => {
    const repo = makeRepo(files);
    folders.push(repo.path);
    const base = repo.git('rev-parse', 'HEAD');
    if (typeof change === 'function') change(repo);
    const commit = repo.commit(typeof change === 'function' ? {} : change);
    const target = configSchema.shape.targets.element.parse({ name: 'app', repo: repo.path, ...settings });
    const repository = openRepository(site, { target, sandbox: 'bubblewrap' });
    await repository.git(['fetch', '--quiet', repo.path, `${commit}:refs/candidate`]);
    return { repository, base, tree: repo.git('rev-parse', 'HEAD^{tree}') };
  };
}
