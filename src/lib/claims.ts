import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isAlive, processId } from './processes.ts';

/** Leaves a file named after this process in `folder`. It counts until it is released or the process dies. */
export function addClaim(folder: string): () => void {
  const { pid, started } = processId(process.pid);
  const file = join(folder, `${pid}_${started}_${Math.random().toString(36).slice(2)}`);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(file, '');
  return () => rmSync(file, { force: true });
}

/** Counts the claims of living processes, and clears away the rest. */
export function countClaims(folder: string): number {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return readdirSync(folder).filter((name) => {
    const [pid, started = ''] = name.split('_');
    if (isAlive({ pid: Number(pid), started })) return true;
    rmSync(join(folder, name), { force: true });
    return false;
  }).length;
}

/**
 * Runs `work` while holding the only claim in `folder`. Unlike a lock that goes stale by age, this one is free the
 * moment its holder is killed, and is never taken from a holder that is merely slow.
 */
export async function withLock<T>(folder: string, work: () => Promise<T>): Promise<T> {
  for (let wait = 2; ; wait = Math.min(wait * 2, 100)) {
    const release = addClaim(folder);
    try {
      if (countClaims(folder) === 1) return await work();
    } finally {
      release();
    }
    await sleep(wait * Math.random());
  }
}
