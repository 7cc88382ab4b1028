import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { basename, join } from 'node:path';
import type { Commands } from './commands.ts';
import { isAlive, processId } from './processes.ts';

/** The folders under a home that several processes may share. */
export type Folders = ReturnType<typeof openFolders>;

const MINUTE = 60_000;
/** Covers the gaps between the steps of a run, when nothing is held. */
const RECENT_MS = 10 * MINUTE;
const SILENT_MS = 60 * MINUTE;

const ageOf = (path: string) => Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Date.now());

function touch(path: string): void {
  if (existsSync(path)) utimesSync(path, new Date(), new Date());
}

export function openFolders(home: string) {
  for (const name of ['cache', 'workspaces']) mkdirSync(join(home, name), { recursive: true, mode: 0o700 });
  /** Mirrors and layers. An entry appears by one rename, and may be evicted unless it is held. */
  const cache = realpathSync(join(home, 'cache'));
  const owners = realpathSync(join(home, 'workspaces'));
  const namespace = process.platform === 'linux' ? readlinkSync('/proc/self/ns/pid').replace(/\D/g, '') : '0';
  const self = processId(process.pid);
  /** This process's own folder, which `tidy` removes once the process is dead. */
  const own = mkdtempSync(join(owners, `${namespace}_${self.pid}_${self.started}_`));
  const heartbeat = setInterval(() => touch(own), MINUTE).unref();
  const holds = new Map<string, number>();
  const holdFile = (owner: string, entry: string) => join(owner, `holds-${basename(entry)}`);
  /** A new folder inside `own`. */
  const create = () => mkdtempSync(join(own, 'w'));

  /** Keeps a cache entry from eviction until the returned function is called. */
  function hold(entry: string): () => void {
    if (!holds.has(entry)) writeFileSync(holdFile(own, entry), '');
    holds.set(entry, (holds.get(entry) ?? 0) + 1);
    touch(entry);
    return () => {
      const left = (holds.get(entry) ?? 1) - 1;
      holds.set(entry, left);
      if (left > 0) return;
      holds.delete(entry);
      rmSync(holdFile(own, entry), { force: true });
    };
  }

  /** Moves a finished folder into the cache. False if another process was first. */
  function publish(from: string, entry: string): boolean {
    try {
      renameSync(from, entry);
      return true;
    } catch (error) {
      if (existsSync(entry)) return false;
      throw error;
    }
  }

  /** A pid from another container means nothing here, so its heartbeat decides. */
  function isDead(name: string): boolean {
    const [space, pid, started = ''] = name.split('_');
    return space === namespace ? !isAlive({ pid: Number(pid), started }) : ageOf(join(owners, name)) > SILENT_MS;
  }

  function inUse(entry: string): boolean {
    const held = readdirSync(owners).some((name) => existsSync(holdFile(join(owners, name), entry)));
    return held || ageOf(entry) < RECENT_MS;
  }

  /** An entry that never changes carries its size in a file. */
  async function sizeOf(commands: Commands, entry: string): Promise<number> {
    const file = join(entry, 'bytes');
    return existsSync(file) ? Number(readFileSync(file, 'utf8')) : diskBytes(commands, entry);
  }

  async function tidy(commands: Commands, cacheBytes: number): Promise<void> {
    for (const name of readdirSync(owners).filter(isDead)) await commands.remove(join(owners, name));
    const entries = readdirSync(cache).map((name) => ({ entry: join(cache, name), age: ageOf(join(cache, name)) }));
    let kept = 0;
    for (const { entry } of entries.sort((a, b) => a.age - b.age)) {
      const bytes = await sizeOf(commands, entry);
      if (kept + bytes <= cacheBytes || inUse(entry)) kept += bytes;
      else await evict(commands, entry);
    }
  }

  async function evict(commands: Commands, entry: string): Promise<void> {
    const bin = create();
    renameSync(entry, join(bin, 'evicted'));
    await commands.remove(bin);
  }

  return { cache, own, create, hold, publish, evict, tidy, close: () => clearInterval(heartbeat) };
}

export async function diskBytes(commands: Commands, folder: string): Promise<number> {
  const { stdout } = await commands.run(['du', '-sk', folder]);
  return (Number.parseInt(stdout.toString(), 10) || 0) * 1024;
}
