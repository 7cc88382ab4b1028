import { execFile, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';

export const run = promisify(execFile);

/** A pid with its start time, so that a later process given the same pid is not taken for this one. */
export type ProcessId = { pid: number; started: string };

/** The text of a file, or '' when there is none. */
export function textOf(file: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch (error) {
    if (['ENOENT', 'ESRCH'].includes((error as NodeJS.ErrnoException).code ?? '')) return '';
    throw error;
  }
}

/** Differs each time that a Linux machine starts. */
export const bootId = (): string => textOf('/proc/sys/kernel/random/boot_id').slice(0, 8);

function startOf(pid: number): string | undefined {
  if (process.platform !== 'linux') {
    const env = { LC_ALL: 'C', TZ: 'UTC' };
    const { stdout } = spawnSync('/bin/ps', ['-o', 'lstart=', '-p', String(pid)], { encoding: 'utf8', env });
    return stdout.replace(/\W/g, '') || undefined;
  }
  // proc(5): the fields after the command name start at the third, the state.
  const stat = textOf(`/proc/${pid}/stat`);
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  const [state, threads, ticks] = [fields[0], fields[17], fields[19]];
  if (!ticks || (state === 'Z' && Number(threads) <= 1)) return undefined;
  return `${ticks}-${bootId()}`;
}

export function processId(pid: number): ProcessId {
  return { pid, started: startOf(pid) ?? 'gone' };
}

export function isAlive({ pid, started }: ProcessId): boolean {
  return startOf(pid) === started;
}

/** Polls until `done` holds. False if `ms` pass first. */
export async function until(done: () => boolean, ms: number): Promise<boolean> {
  const deadline = performance.now() + ms;
  while (!done()) {
    if (performance.now() > deadline) return false;
    await sleep(10);
  }
  return true;
}

/** Asks a process to end, kills it if it has not after `graceMs`, and waits until it is gone. */
export async function end(id: ProcessId, signal: NodeJS.Signals, graceMs: number): Promise<void> {
  for (const each of [signal, 'SIGKILL']) {
    try {
      if (isAlive(id)) process.kill(id.pid, each);
    } catch (error) {
      if (isAlive(id)) throw error;
    }
    if (await until(() => !isAlive(id), graceMs)) return;
  }
}
