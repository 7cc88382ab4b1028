import { rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { LRUCache } from 'lru-cache';
import type { Delta } from './copy/delta.ts';
import { packMirrors } from './git/mirror.ts';
import { type Bubblewrap, probeBubblewrap } from './sandbox.ts';
import type { Layer } from './setup/layer.ts';
import { type Host, openHost } from './site/host.ts';
import { type Bounded, boundedJobs, type Once, sharedJobs } from './site/jobs.ts';
import { openStore, type Store } from './site/store.ts';

export interface SiteOptions {
  home: string;
  bwrap: string | undefined;
  /** What mirrors and setup results may take up together. */
  cacheBytes?: number;
  /** Where toolchains, git's connection settings and `setupEnv` values come from. */
  env?: NodeJS.ProcessEnv;
}

/** What one worker process shares among its repositories and workspaces. */
export interface Site {
  /** Why commands cannot be sandboxed here, with the mend; undefined if they can. */
  sandboxFault(): Promise<string | undefined>;
  /** Removes dead processes' workspaces, and the least recently used caches past the bound. */
  tidy(): Promise<void>;
  /** Ends every command and workspace. */
  close(): Promise<void>;

  env: NodeJS.ProcessEnv;
  store: Store;
  host: Host;
  once: Once;
  setups: Bounded;
  checkRuns: Bounded;
  bubblewrap(): Promise<Bubblewrap | { fault: string }>;
  /** Layers by the key and base that they are known to serve. */
  layers: LRUCache<string, Layer>;
  /** Trees by the base and patch that are known to give them. */
  trees: LRUCache<string, string>;
  deltas: LRUCache<string, Delta>;
  /** What `close` must close. */
  open: Set<{ close(): Promise<void> }>;
}

export async function openSite(options: SiteOptions): Promise<Site> {
  const { home, bwrap, cacheBytes = 20 * 1024 ** 3, env = process.env } = options;
  const store = openStore(home);
  const host = openHost(store.own, env);
  const once = sharedJobs();
  const open: Site['open'] = new Set();
  const concurrency = 4 * availableParallelism();
  let probe: ReturnType<Site['bubblewrap']> | undefined;
  let closing: Promise<void> | undefined;

  function bubblewrap() {
    probe ??= probeBubblewrap({ program: bwrap, home, store, env }).then((found) => {
      // The operator may mend the machine while the worker runs.
      if ('fault' in found) probe = undefined;
      return found;
    });
    return probe;
  }

  async function close() {
    await Promise.allSettled([probe, ...[...open].map((each) => each.close())]);
    await host.remove(store.own).catch(() => rmSync(store.own, { recursive: true, force: true }));
    await host.close();
    store.close();
  }

  return {
    env,
    store,
    host,
    once,
    open,
    bubblewrap,
    setups: boundedJobs(concurrency),
    checkRuns: boundedJobs(concurrency),
    layers: new LRUCache({ maxSize: 200_000, sizeCalculation: (layer) => Math.min(100 + layer.files.size, 100_000) }),
    deltas: new LRUCache({
      maxSize: 32 * 1024 ** 2,
      sizeCalculation: ({ index, bytes }) => 4096 + index.length + bytes,
    }),
    trees: new LRUCache({ max: 1000 }),
    sandboxFault: async () => {
      const found = await bubblewrap();
      return 'fault' in found ? found.fault : undefined;
    },
    tidy: () => once('tidy', () => store.tidy(host, cacheBytes).then(() => packMirrors({ store, host }))),
    close: () => {
      closing ??= close();
      return closing;
    },
  };
}
