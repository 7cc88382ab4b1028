import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import type { Socket } from 'node:net';
import { LONGEST_TIMER_MS } from './jobs.ts';
import type { Sink } from './output.ts';

export interface RunOptions {
  sink: Sink;
  timeoutMs?: number;
  signal?: AbortSignal;
  /** Ends the script as a time-out would, with its output so far. */
  halt?: AbortSignal;
}

/** `exitCode` is null when the shell was ended before the script was. */
export interface Exit {
  exitCode: number | null;
  timedOut: boolean;
}

/**
 * A long-lived bash that runs scripts one at a time. Forking it is far cheaper than forking the worker,
 * and scripts reach it through a pipe, so nothing in them is on a command line.
 */
export interface Shell {
  /** A time-out, an abort (which throws) or a sink that throws ends the shell and all that it started. */
  run(script: string, options: RunOptions): Promise<Exit>;
  isOpen(): boolean;
  /** The session that the shell and what it starts belong to. */
  session: number | undefined;
  /** The shell's pid on the host, once a wrapper has reported it as `child-pid` on descriptor 4. */
  wrappedPid: Promise<number | undefined>;
  close(): Promise<void>;
}

interface ShellOptions {
  env: NodeJS.ProcessEnv;
  /** A program, with its arguments, that the shell is started under. */
  wrapper?: string[];
  /** Also end processes that left the process group. They are found by a mark in their environment. */
  strays?: boolean;
}

// The watchdog waits for descriptor 3 to close, which it does even when the worker is killed.
// `cat` turns Node's socket into a pipe: /dev/stdout cannot be opened on a socket.
const LAUNCH = `
{
  trap '' TERM INT HUP
  read -r -u 3
  [ -z "$0" ] || for file in $(grep -lsF "HEALGATE_SHELL=$0" /proc/[0-9]*/environ); do kill -9 "\${file//[!0-9]}"; done
  kill -9 0
} >/dev/null 2>&1 4>&- &
exec 3<&-
[ -z "$0" ] || export HEALGATE_SHELL=$0
exec "$@" > >(trap '' TERM INT HUP; exec cat 4>&-) 2>&1`;

/** One word to bash, whatever it holds. */
export function quote(word: string): string {
  if (word.includes('\0')) throw new Error('A command cannot hold a NUL character.');
  return `'${word.replaceAll("'", `'\\''`)}'`;
}

export function exported(env: Record<string, string>): string {
  return Object.entries(env)
    .map(([name, value]) => `export ${quote(`${name}=${value}`)};`)
    .join('');
}

export function startShell({ env, wrapper = [], strays = false }: ShellOptions): Shell {
  const argv = ['--norc', '-c', LAUNCH, strays ? randomUUID() : '', ...wrapper, 'bash', '--norc', '-s'];
  const child = spawn('bash', argv, {
    env,
    cwd: '/',
    detached: true,
    stdio: ['pipe', 'pipe', 'ignore', 'pipe', wrapper.length > 0 ? 'pipe' : 'ignore'],
  });
  const [stdin, stdout, , leash, info] = child.stdio as unknown as [Socket, Socket, null, Socket, Socket | null];
  /** An idle shell does not keep the worker from exiting. */
  const keepAlive = (how: 'ref' | 'unref') => {
    for (const handle of [child, ...[stdin, stdout, leash].filter((stream) => !stream.destroyed)]) handle[how]();
  };
  let open = true;
  let failure: unknown;
  let receive: (chunk: Buffer) => void = () => {};
  let ended = () => {};
  let innerPid: number | undefined;

  for (const stream of [stdin, stdout, leash, info]) stream?.on('error', () => {});
  stdout.on('data', (chunk: Buffer) => receive(chunk)).on('end', () => leash.end());
  leash.resume().on('close', () => setTimeout(() => stdout.destroy(), 100).unref());
  child.on('error', (error) => {
    failure = error;
  });
  child.on('exit', () => {
    open = false;
    setTimeout(() => leash.end(), 100).unref();
  });
  const closed = new Promise<void>((resolve) => {
    child.on('close', () => {
      open = false;
      ended();
      resolve();
    });
  });
  const wrappedPid = (async () => {
    const report = (await info?.toArray().catch(() => []))?.join('');
    innerPid = Number(report?.match(/"child-pid": *(\d+)/)?.[1]) || undefined;
    return innerPid;
  })();
  // A job that a signal ends is reported on stderr with its whole text, which may hold a secret.
  stdin.write('exec 2>/dev/null; trap : TERM INT HUP\n');

  function close(): Promise<void> {
    keepAlive('ref');
    if (!open) return closed;
    open = false;
    try {
      // Ending a sandbox from its first process makes the wrapper wait until its mounts are gone.
      if (innerPid) process.kill(innerPid, 'SIGKILL');
      else leash.end();
    } catch {
      leash.end();
    }
    return closed;
  }

  async function run(script: string, { sink, timeoutMs, signal, halt }: RunOptions): Promise<Exit> {
    signal?.throwIfAborted();
    if (!open || halt?.aborted) return { exitCode: null, timedOut: false };
    const mark = randomUUID();
    const markAndCode = mark.length + 3;
    let held: Buffer = Buffer.alloc(0);
    let timedOut = false;
    const stop = (error?: unknown) => {
      failure ??= error;
      void close();
    };
    const keep = (bytes: Buffer) => {
      try {
        if (!failure) sink.add(bytes);
      } catch (error) {
        stop(error);
      }
    };
    const abort = () => stop(signal?.reason);
    const expire = () => {
      timedOut = true;
      stop();
    };
    const timer = timeoutMs === undefined ? undefined : setTimeout(expire, Math.min(timeoutMs, LONGEST_TIMER_MS));
    signal?.addEventListener('abort', abort);
    halt?.addEventListener('abort', close);
    keepAlive('ref');

    const exitCode = await new Promise<number | null>((resolve) => {
      ended = () => {
        keep(held);
        resolve(null);
      };
      receive = (chunk) => {
        const bytes = Buffer.concat([held, chunk]);
        const at = bytes.indexOf(mark);
        const done = at >= 0 && bytes.length >= at + markAndCode;
        const end = done ? at : Math.max(0, bytes.length - markAndCode);
        held = done ? Buffer.alloc(0) : bytes.subarray(end);
        keep(bytes.subarray(0, end));
        if (done && open) resolve(Number(bytes.toString('latin1', at + mark.length, at + markAndCode)));
      };
      stdin.write(`{ ${script}\n} </dev/null; printf '${mark}%03d' $? >/dev/stdout\n`);
    });

    receive = ended = () => {};
    clearTimeout(timer);
    signal?.removeEventListener('abort', abort);
    halt?.removeEventListener('abort', close);
    if (open) keepAlive('unref');
    if (failure) throw failure;
    return { exitCode, timedOut };
  }

  return { run, close, wrappedPid, session: child.pid, isOpen: () => open };
}
