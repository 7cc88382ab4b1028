import { existsSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { countClaims, withLock } from '../../lib/claims.ts';
import { end, isAlive, type ProcessId, textOf } from '../../lib/processes.ts';
import type { OnProgress } from './install.ts';
import { SOCKETS } from './sockets.ts';

export type ServerName = 'postgres' | 'temporal';

/** What is known of a server between commands. It outlives the process, so that the ports stay the same. */
export type ServerRecord = { process: ProcessId; ports: number[]; ready: boolean };

export type Server = {
  name: ServerName;
  home: string;
  progress: OnProgress;
  env: NodeJS.ProcessEnv;
  /** Whether Temporal may listen on the machine's loopback where bubblewrap cannot run. By default, if it did last. */
  mayBeOpen?: boolean;
};

/**
 * SIGINT is Postgres's fast shutdown, with a checkpoint. Temporal has synced all that it acknowledged, and would
 * only spend a second waiting for clients that have already gone.
 */
const STOP_SIGNAL = { postgres: 'SIGINT', temporal: 'SIGKILL' } as const;

export function fileOf({ home, name }: Server, ...parts: string[]): string {
  return join(home, name, ...parts);
}

/** A Temporal has ports only when it is on the machine's network, where it has no login. */
export const isOpen = ({ name }: Server, ports: number[]) => name === 'temporal' && ports.length > 0;

export function temporalAddress(server: Server, ports: number[]): string {
  return isOpen(server, ports) ? `127.0.0.1:${ports[0]}` : `unix:${fileOf(server, SOCKETS.grpc)}`;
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

/** How to run one kind of server. */
export type Recipe = {
  title: string;
  usualPorts: number[];
  /** Called before each try. `folder` is handed to the process as descriptor 3. `wrapper` is a bubblewrap command. */
  command(ports: number[]): {
    wrapper?: string[];
    argv: string[];
    env: NodeJS.ProcessEnv;
    uid?: number;
    folder?: string;
  };
  isReady(pid: number): boolean;
  afterStart?(ports: number[]): Promise<void>;
};
