import semver from 'semver';
import which from 'which';
import { run } from '../../lib/processes.ts';
import type { Tree } from '../checkout.ts';
import type { Job } from './workflows.ts';

/** What inference knows: the committed files, the jobs of their CI, and the programs of this machine. */
export interface Project {
  tree: Tree;
  jobs: Job[];
  isInstalled(program: string): boolean;
  /** What a program prints, or nothing if it is missing or fails. It runs outside the repository. */
  outputOf(program: string, ...args: string[]): Promise<string>;
}

/** Keys of a target. `setup` runs once, with network. `checks` have none, and find in the home folder what setup left. */
export interface Inferred {
  tools?: string[];
  setup?: string;
  services?: string[];
  checks: string[];
  fix?: string[];
  report?: string[];
  env?: Record<string, string>;
}

/** What one language adds to a target, with the CI job that runs its tests. */
export type Part = Inferred & { job?: Job };

export function programsOn(path = ''): Pick<Project, 'isInstalled' | 'outputOf'> {
  const find = (program: string) => which.sync(program, { nothrow: true, path });
  const env = { ...process.env, PATH: path, COREPACK_ENABLE_NETWORK: '0', RUSTUP_AUTO_INSTALL: '0' };
  return {
    isInstalled: (program) => find(program) !== null,
    async outputOf(program, ...args) {
      const file = find(program);
      const said = file ? await run(file, args, { cwd: '/', env, timeout: 30_000 }).catch(() => undefined) : undefined;
      return said ? said.stdout + said.stderr : '';
    },
  };
}

export async function installedVersion(project: Project, program: string, flag = '--version') {
  return semver.coerce(await project.outputOf(program, flag))?.version;
}

/** `[spec]` if the machine lacks the program. */
export const unlessInstalled = (project: Project, program: string, spec = program) =>
  project.isInstalled(program) ? [] : [spec];
