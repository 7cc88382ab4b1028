import { existsSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../errors.ts';
import { claim, countClaims, withLock } from './claims.ts';
import type { Progress } from './install.ts';
import { end, isAlive, type ProcessId, textOf } from './processes.ts';

export type ServerName = 'postgres' | 'temporal';

/** What is known of a server between commands. It outlives the process, so that the ports stay the same. */
export type ServerRecord = { process: ProcessId; ports: number[]; ready: boolean };

export type Server = { name: ServerName; home: string; progress: Progress; env: NodeJS.ProcessEnv };
export type Hold = { ports: number[]; release(): Promise<void> };

/**
 * SIGINT is Postgres's fast shutdown, with a checkpoint. Temporal has synced all that it acknowledged, and would
 * only spend a second waiting for clients that have already gone.
 */
const STOP_SIGNAL = { postgres: 'SIGINT', temporal: 'SIGKILL' } as const;

export function fileOf({ home, name }: Server, ...parts: string[]): string {
  return join(home, name, ...parts);
}

export function readRecord(server: Server): ServerRecord | undefined {
  const text = textOf(fileOf(server, 'server.json'));
  return text ? JSON.parse(text) : undefined;
}

export function writeRecord(server: Server, record: ServerRecord): void {
  const file = fileOf(server, 'server.json');
  writeFileSync(`${file}.new`, JSON.stringify(record));
  renameSync(`${file}.new`, file);
}

/** Call with the server's lock held. */
export async function stop(server: Server): Promise<void> {
  const record = readRecord(server);
  if (!record || !isAlive(record.process)) return;
  // If this command is killed while it waits, the next must not join a server that is on its way down.
  writeRecord(server, { ...record, ready: false });
  await end(record.process, STOP_SIGNAL[server.name], 60_000);
}

/** Stops a server that no living command holds, whoever started it. */
export async function stopIfUnused(server: Server): Promise<void> {
  const unused = () => existsSync(fileOf(server)) && countClaims(fileOf(server, 'users')) === 0;
  if (!unused()) return;
  await withLock(fileOf(server, 'lock'), async () => {
    if (unused()) await stop(server);
  });
}

function running(server: Server): ServerRecord | undefined {
  const record = readRecord(server);
  return record?.ready && isAlive(record.process) ? record : undefined;
}

function ensureRunning(server: Server, fixedPorts?: number[]): Promise<ServerRecord> {
  return withLock(fileOf(server, 'lock'), async () => {
    // Loaded late: joining a running server should cost next to nothing.
    return running(server) ?? (await import('./launch.ts')).launch(server, fixedPorts);
  });
}

/** Starts a server again, on the ports that its clients know, whenever it dies. Returns how to stop doing so. */
function keepAlive(server: Server, ports: number[]): () => Promise<void> {
  let restart: Promise<unknown> | undefined;
  let notBefore = 0;
  const check = async () => {
    if (performance.now() < notBefore || running(server)) return;
    server.progress(`The embedded ${server.name} stopped; starting it again`);
    await ensureRunning(server, ports);
  };
  const timer = setInterval(() => {
    restart ??= check()
      .catch((error) => {
        notBefore = performance.now() + 5_000;
        server.progress(messageOf(error));
      })
      .finally(() => {
        restart = undefined;
      });
  }, 250).unref();
  return async () => {
    clearInterval(timer);
    await restart;
  };
}

/** Joins a server, starting it if need be. It runs at least until the hold is released or this process dies. */
export async function hold(server: Server, supervise: boolean): Promise<Hold> {
  const unclaim = claim(fileOf(server, 'users'));
  try {
    const { ports } = await ensureRunning(server);
    const stopWatching = supervise ? keepAlive(server, ports) : undefined;
    const release = async () => {
      await stopWatching?.();
      unclaim();
    };
    return { ports, release };
  } catch (error) {
    unclaim();
    throw error;
  }
}
