import type { Exit, RunOptions } from '../lib/shell.ts';
import type { Folder } from './files.ts';
import type { Limits } from './limits.ts';
import type { Toolchains } from './toolchains.ts';
import type { Running } from './usage.ts';

/** Where setup, the coder and the checks all see the repository. */
export const WORKSPACE = '/workspace';

export const SANDBOX_HOME = '/sandbox/home';

export interface Mount {
  from: string;
  /** Outside the workspace and the home. */
  to: string;
  writable?: boolean;
}

/** Where commands run: bubblewrap, or nothing at all where the operator has turned the sandbox off. */
export interface Sandbox {
  toolchains: Toolchains;
  /** How a copy gets at setup's results. Without a constant path they would point at other code, so setup runs again. */
  layers: 'overlay' | 'copy' | 'rebuild';
  /** Where a command finds what is mounted. */
  pathOf(mount: Mount): string;
  /** Bash that has the kernel bound what grows too fast to be watched. It runs before each command. */
  guards(limits: Limits): string;
  open(plan: ContainerPlan): Container;
}

export interface ContainerPlan {
  /** Holds the `workspace`, `home`, `job`, `out` and `tmp` that commands see. */
  folder: string;
  /** A layer that shows through wherever `folder` has nothing of its own. */
  lower?: string;
  env: Record<string, string>;
  /** Further paths that commands may read. */
  readable: string[];
  /** The user's own checkout, which stays hidden. */
  checkout?: string;
  /** A folder of git objects that commands may read. */
  objects: string;
  /** A folder of healgate's own files, which commands may read. It serves many containers. */
  shared: string;
  /** Setup alone has the network. */
  isSetup: boolean;
}

/** One folder, as a sandbox shows it to commands. */
export interface Container {
  seen: { workspace: string; job: string; out: string; objects: string; shared: string };
  /** Outside the sandbox. Commands may change it, so the worker writes it before the first, and never runs git on it. */
  gitFolder: string;
  /** Runs a bash script. Whatever it started ends with it, unless `ending` is other bash for a sandbox to end it with. */
  run(script: string, options: RunOptions & { mounts: Mount[]; ending?: string }): Promise<Exit>;
  /** The command that is running now. */
  running(): Running;
  /** Runs `job` on the workspace's files as commands see them. */
  files<T>(job: (root: Folder) => T | Promise<T>): Promise<T>;
  close(): Promise<void>;
}

/** A program of this machine's that is to run in a sandbox. */
export interface Program {
  version: string;
  command: string[];
  /** What a sandbox must show in order to run it. */
  paths: string[];
}
