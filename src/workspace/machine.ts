import { rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { LRUCache } from 'lru-cache';
import type { Config } from '../config/schema.ts';
import { packMirrors } from '../git/mirror.ts';
import { openCommands } from '../lib/commands.ts';
import { shareCores } from '../lib/cores.ts';
import { messageOf } from '../lib/errors.ts';
import { openFolders } from '../lib/folders.ts';
import { boundedJobs, sharedJobs } from '../lib/jobs.ts';
import { Stop } from '../rules/outcome.ts';
import { bubblewrapSandbox } from '../sandbox/bubblewrap.ts';
import { noSandbox } from '../sandbox/none.ts';
import { probeBubblewrap } from '../sandbox/probe.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import type { Delta, Layer } from './layer.ts';

export interface MachineOptions {
  home: string;
  bwrap: string | undefined;
  /** What mirrors and setup results may take up together. */
  cacheBytes?: number;
  /** Where toolchains, git's connection settings and `setupEnv` values come from. */
  env?: NodeJS.ProcessEnv;
  /** Is told of installs, which take long. */
  progress?(line: string): void;
}

/** What one worker process shares among its repositories and workspaces. */
export type Machine = Awaited<ReturnType<typeof openMachine>>;

export async function openMachine(options: MachineOptions) {
  const { home, bwrap, cacheBytes = 20 * 1024 ** 3, env = process.env, progress = () => {} } = options;
  const folders = openFolders(home);
  const commands = openCommands(folders.own, env);
  const once = sharedJobs();
  /** What `close` must close. */
  const open = new Set<{ close(): Promise<void> }>();
  const concurrency = 4 * availableParallelism();
  let probe: Promise<Sandbox> | undefined;
  let closing: Promise<void> | undefined;

  function bubblewrap(): Promise<Sandbox> {
    probe ??= probeBubblewrap({ program: bwrap, home, folders, env }).then((found) => {
      if (!('fault' in found)) return bubblewrapSandbox(found);
      // The operator may mend the machine while the worker runs.
      probe = undefined;
      throw new Stop('no_sandbox', found.fault);
    });
    return probe;
  }

  async function close() {
    await Promise.allSettled([probe, ...[...open].map((each) => each.close())]);
    await commands.remove(folders.own).catch(() => rmSync(folders.own, { recursive: true, force: true }));
    await commands.close();
    folders.close();
  }

  return {
    env,
    progress,
    folders,
    commands,
    once,
    open,
    /** A folder that every sandbox shows. */
    shared: folders.create(),
    /** Throws `Stop('no_sandbox')`, with the mend, where bubblewrap does not work. */
    sandbox: async (kind: Config['sandbox']) => (kind === 'none' ? noSandbox(env) : bubblewrap()),
    /** The message of that stop; undefined if there is none. */
    sandboxFault: () => bubblewrap().then(() => undefined, messageOf),
    setups: boundedJobs(concurrency),
    checkRuns: boundedJobs(concurrency),
    cores: shareCores(),
    /** Layers by the key and base that they are known to serve. */
    layers: new LRUCache<string, Layer>({
      maxSize: 200_000,
      sizeCalculation: (layer) => Math.min(100 + layer.files.size, 100_000),
    }),
    deltas: new LRUCache<string, Delta>({
      maxSize: 32 * 1024 ** 2,
      sizeCalculation: ({ index, bytes }) => 4096 + index.length + bytes,
    }),
    answers: new LRUCache<string, Buffer>({ maxSize: 16 * 1024 ** 2, sizeCalculation: ({ length }) => 1024 + length }),
    trees: new LRUCache<string, string>({ max: 1000 }),
    cleanMerges: new LRUCache<string, string>({ max: 10_000 }),
    accepted: new Map<string, string>(),
    origins: new Map<string, string>(),
    /** Removes dead processes' workspaces, and the least recently used caches past the bound. */
    tidy: () => once('tidy', () => folders.tidy(commands, cacheBytes).then(() => packMirrors({ folders, commands }))),
    /** Ends every command and workspace. */
    close: () => {
      closing ??= close();
      return closing;
    },
  };
}
