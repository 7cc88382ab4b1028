// What a running command uses, as any user may read it from /proc and the file system.

import { existsSync, readdirSync, readFileSync, readlinkSync, statfsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { run } from '../lib/processes.ts';

/** A command's processes, as folders of a /proc, and the folder in which it keeps shared memory. */
export interface Running {
  processes: string[];
  sharedMemory?: string;
}

/** A process may end at any moment. */
export function orElse<T>(fallback: T, look: () => T): T {
  try {
    return look();
  } catch {
    return fallback;
  }
}

export const textIn = (folder: string, name: string) => orElse('', () => readFileSync(join(folder, name), 'latin1'));
export const namesIn = (folder: string) => orElse([], () => readdirSync(folder));
export const linkOf = (path: string) => orElse('', () => readlinkSync(path));
const sum = (numbers: number[]) => numbers.reduce((total, each) => total + each, 0);
const total = (text: string, fields: RegExp) => sum([...text.matchAll(fields)].map(([, value]) => Number(value)));

export const processesIn = (proc: string): string[] =>
  namesIn(proc).flatMap((name) => (/^\d+$/.test(name) ? join(proc, name) : []));

export const processesOfSession = (session: number | undefined): string[] =>
  processesIn('/proc').filter((folder) => Number(textIn(folder, 'stat').split(') ').at(-1)?.split(' ')[3]) === session);

export const freeBytes = (folder: string) =>
  orElse(Infinity, () => {
    const { bavail, bsize } = statfsSync(folder);
    return bavail * bsize;
  });

function usedBytes(folder: string): number {
  const { blocks, bfree, bsize } = statfsSync(folder);
  return (blocks - bfree) * bsize;
}

/** Threads count as processes. Memory is exact only past `roughUpTo`: the quick count has shared pages many times. */
export function loadOf({ processes, sharedMemory }: Running, roughUpTo: number) {
  const statuses = processes.map((folder) => textIn(folder, 'status'));
  const rough = statuses.map((status) => 1024 * total(status, /^(?:RssAnon|RssShmem|VmSwap):\s+(\d+)/gm));
  const files = sharedMemory ? orElse(0, () => usedBytes(sharedMemory)) : 0;
  const exact = (folder: string, at: number) =>
    1024 * total(textIn(folder, 'smaps_rollup'), /^(?:Pss_Anon|Pss_Shmem|SwapPss):\s+(\d+)/gm) || (rough[at] ?? 0);
  return {
    processes: total(statuses.join(''), /^Threads:\s+(\d+)/gm),
    memory: files + sum(files + sum(rough) > roughUpTo ? processes.map(exact) : rough),
  };
}

/** What the folders take up, with the files that were deleted but are still open. */
export async function diskOf(folders: string[], { processes }: Running): Promise<number> {
  const open = processes.flatMap((folder) =>
    namesIn(join(folder, 'fd')).map((fd) => orElse(undefined, () => statSync(join(folder, 'fd', fd)))),
  );
  const deleted = new Map(
    open.flatMap((file) => (file?.isFile() && file.nlink === 0 ? [[file.ino, file.blocks * 512]] : [])),
  );
  // du fails when a file vanishes under it, and still gives its total.
  const { stdout = '' } = await run('du', ['-sk', ...folders.filter((folder) => existsSync(folder))]).catch(
    (error) => error,
  );
  return 1024 * total(stdout, /^(\d+)\t/gm) + sum([...deleted.values()]);
}
