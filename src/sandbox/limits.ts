import { totalmem } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Config } from '../config/schema.ts';
import { bytesIn, sizeOf } from '../config/size.ts';
import { diskOf, freeBytes, loadOf, type Running } from './usage.ts';

export type Limits = ReturnType<typeof limitsOf>;

interface Breach {
  limit: keyof Limits;
  /** For whoever ran the command. */
  message: string;
}

const LOOK_MS = 100;
/** Others may free space as fast as a command takes it, so its folders are also measured this often. */
const MEASURE_MS = 5000;
/** The end of the disk is kept for the database: a command that has written `growth` may not leave less than `free`. */
const RESERVE = { free: bytesIn('1GB'), growth: bytesIn('64MB') };
/** What a command may write in a workspace that is already past its limit, as it tidies up. */
const SLACK = bytesIn('1MB');

export function limitsOf({ memory, disk = '20GB', processes = 4096 }: Config['limits'] = {}) {
  const available = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return { memory: memory ? bytesIn(memory) : available / 2, disk: bytesIn(disk), processes };
}

const over = (limit: keyof Limits, what: string): Breach => ({ limit, message: `${what} (limits.${limit})` });

/** Holds the commands of one folder to the limits. It needs no cgroup and no quota, and so no root. */
export function openWatch(limits: Limits, folder: string, running: () => Running) {
  let free = freeBytes(folder);
  /** The last measure of the folder, and how much of the disk anyone has taken since. */
  let disk = { used: 0, taken: 0, due: performance.now() + MEASURE_MS };

  function loadBreach(): Breach | undefined {
    const { memory, processes } = loadOf(running(), limits.memory);
    if (processes > limits.processes)
      return over('processes', `it ran more than ${limits.processes} processes and threads`);
    return memory > limits.memory ? over('memory', `it used more than ${sizeOf(limits.memory)} of memory`) : undefined;
  }

  async function measure(others: string[]): Promise<void> {
    const began = performance.now();
    const used = await diskOf([folder, ...others], running());
    disk = { used, taken: 0, due: performance.now() + Math.max(MEASURE_MS, 20 * (performance.now() - began)) };
  }

  /** Measuring is slow, so it waits until the disk has lost enough space for a breach to be possible. */
  async function diskBreach(others: string[], before: number, isRunning: boolean): Promise<Breach | undefined> {
    const now = freeBytes(folder);
    disk.taken += Math.max(0, free - now) || 0;
    free = now;
    const allowed = Math.max(limits.disk, before + SLACK);
    const isShort = free < RESERVE.free;
    const isPossible = disk.used + disk.taken > allowed || (isShort && disk.taken > RESERVE.growth);
    if (!isPossible && !(isRunning && performance.now() > disk.due)) return undefined;
    await measure(others);
    if (disk.used > allowed) return over('disk', `its files took more than ${sizeOf(limits.disk)} of disk`);
    if (!isShort || disk.used - before < RESERVE.growth) return undefined;
    return { limit: 'disk', message: `it left less than ${sizeOf(RESERVE.free)} free on the disk` };
  }

  return {
    /** Runs a command that ends when `halt` is aborted. `others` are further folders that it can write to. */
    async during<T>(others: string[], command: (halt: AbortSignal) => Promise<T>) {
      const [halt, done] = [new AbortController(), new AbortController()];
      const before = disk.used;
      let breach: Breach | undefined;
      async function poll(look: () => Promise<Breach | undefined>): Promise<void> {
        while (!breach && (await sleep(LOOK_MS, true, { signal: done.signal }).catch(() => false))) {
          const found = await look();
          breach ??= found;
        }
        if (breach) halt.abort();
      }
      const polls = [poll(async () => loadBreach()), poll(() => diskBreach(others, before, true))];
      const result = await command(halt.signal).finally(() => {
        done.abort();
        return Promise.all(polls);
      });
      return { result, breach: breach ?? (await diskBreach(others, before, false)) };
    },
    /** Takes what the folder holds now as the start for the next command. */
    measure,
  };
}
