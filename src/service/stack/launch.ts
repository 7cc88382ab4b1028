import { spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, renameSync } from 'node:fs';
import { createServer } from 'node:net';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { UsageError } from '../../lib/errors.ts';
import { hasUsualPorts } from '../../lib/paths.ts';
import { isAlive, type ProcessId, processId, textOf, until } from '../../lib/processes.ts';
import { preparePostgres } from './postgres.ts';
import { fileOf, type Recipe, readRecord, type Server, type ServerRecord, stop, writeRecord } from './server.ts';
import { prepareTemporal } from './temporal.ts';

const START_MS = 120_000;

/** Failures that pass: a port taken since it was chosen, or a killed Postgres's sessions that have yet to exit. */
const PASSING = /address already in use|can't set .*port|shared memory block .* is still in use/i;

function isFree(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const probe = createServer().once('error', () => resolve(false));
    probe.listen(port, '127.0.0.1', () => probe.close(() => resolve(true)));
  });
}

/** Keeps each wanted port that is free. Others come from below the range that outgoing connections draw on. */
async function choosePorts(wanted: (number | undefined)[]): Promise<number[]> {
  const ports: number[] = [];
  for (let port of wanted) {
    while (!port || ports.includes(port) || !(await isFree(port))) port = randomInt(10_000, 32_768);
    ports.push(port);
  }
  return ports;
}

/** Spawns the server in a session of its own, out of reach of the terminal's Ctrl-C. */
async function spawnRecorded(server: Server, recipe: Recipe, ports: number[]): Promise<ProcessId> {
  const { wrapper, argv, env, uid, folder } = recipe.command(ports);
  const logFile = fileOf(server, 'log');
  if (existsSync(logFile)) renameSync(logFile, `${logFile}.old`);
  const log = openSync(logFile, 'a', 0o600);
  const extra = folder ? [openSync(folder, 'r')] : [];
  // The shell waits for a line, so a server never runs without a record by which to find it.
  const gated = ['/bin/sh', '-c', 'read -r _ && exec "$@"', 'sh', ...argv];
  const [program = '', ...args] = wrapper ? [...wrapper, '--info-fd', '3', '--', ...gated] : gated;
  const child = spawn(program, args, {
    detached: true,
    stdio: ['pipe', log, log, ...(wrapper ? ['pipe' as const] : extra)],
    cwd: '/',
    env,
    uid,
    gid: uid,
  });
  for (const descriptor of [log, ...extra]) closeSync(descriptor);
  await once(child, 'spawn');
  child.unref();
  // The server is the wrapper's child. A wrapper that failed names none.
  const info = wrapper && (await text(child.stdio[3] as Readable));
  const id = processId(Number(info ? JSON.parse(info)['child-pid'] : child.pid));
  try {
    writeRecord(server, { process: id, ports, ready: false });
    child.stdin?.write('\n');
  } finally {
    child.stdin?.on('error', () => {}).end();
  }
  return id;
}

/** Starts a server and waits until it answers. Call with its lock held. */
export async function startServer(server: Server, fixedPorts?: number[]): Promise<ServerRecord> {
  await stop(server);
  const recipe = await (server.name === 'postgres' ? preparePostgres(server) : prepareTemporal(server, fixedPorts));
  const isDefault = hasUsualPorts(server.home, server.env);
  const last = readRecord(server)?.ports ?? [];
  const wanted = recipe.usualPorts.map((port, index) => last[index] ?? (isDefault ? port : undefined));

  for (let tries = 1; ; tries++) {
    const ports = fixedPorts ?? (await choosePorts(wanted));
    const id = await spawnRecorded(server, recipe, ports);
    await until(() => !isAlive(id) || recipe.isReady(id.pid), START_MS);
    if (isAlive(id) && recipe.isReady(id.pid)) {
      await recipe.afterStart?.(ports);
      const record = { process: id, ports, ready: true };
      writeRecord(server, record);
      return record;
    }
    await stop(server);
    const log = textOf(fileOf(server, 'log')).trim();
    if (tries === 10 || !PASSING.test(log)) {
      const tail = log.split('\n').slice(-5).join('\n').slice(-1000);
      throw new UsageError(`The embedded ${recipe.title} did not start. ${fileOf(server, 'log')} ends:\n${tail}`);
    }
    await sleep(100 * tries);
  }
}
