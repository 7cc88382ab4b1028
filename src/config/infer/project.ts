import semver from 'semver';
import { onPath, outputOf } from '../../lib/programs.ts';
import type { Tree } from '../checkout.ts';
import type { Command } from './commands.ts';
import type { Job } from './workflows.ts';

/** What inference knows: the committed files, the jobs of their CI, and the programs of this machine. */
export interface Project {
  tree: Tree;
  jobs: Job[];
  isInstalled(program: string): boolean;
  /** What a program prints, or nothing if it is missing or fails.  */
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

/** What one language adds to a target. */
export interface Part extends Inferred {
  /** The CI job that runs its tests. */
  job?: Job;
  /** Whether its checks do what a command of CI's does, under another name. */
  covers?(command: Command): boolean;
}

export function programsOn(path = ''): Pick<Project, 'isInstalled' | 'outputOf'> {
  const env = { ...process.env, PATH: path, COREPACK_ENABLE_NETWORK: '0', RUSTUP_AUTO_INSTALL: '0' };
  return {
    isInstalled: (program) => onPath(program, env) !== undefined,
    outputOf: async (program, ...args) => (await outputOf(onPath(program, env), args, env)) ?? '',
  };
}

export async function installedVersion(project: Project, program: string, flag = '--version') {
  return semver.coerce(await project.outputOf(program, flag))?.version;
}

/** `[spec]` if the machine lacks the program. */
export const unlessInstalled = (project: Project, program: string, spec = program) =>
  project.isInstalled(program) ? [] : [spec];
