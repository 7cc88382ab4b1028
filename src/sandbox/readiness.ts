// What a service is doing, as /proc shows it. Nothing here knows any one server.

import { basename, join } from 'node:path';
import { linkOf, namesIn, textIn } from './usage.ts';

/** How long a helper beside the server must have lain still before it is taken to be there for good. */
const STILL_MS = 1500;
/** How long a server may stay busy once it listens, before it is taken to be always so. */
const BUSY_MS = 5000;

/**
 * Bash that marks a shell and all that it starts: 0 for a command, and from 1 for the services. The mark is the limit
 * on file locks, which Linux ignores. It outlasts daemonising, and no process can raise its own.
 */
export const marking = (mark: number) => `ulimit -x ${mark};`;
/** Matches a process's `limits` file, in bash as well. */
export const markPattern = (mark: number) => `Max file locks +${mark} `;

export interface Listener {
  descriptor: string;
  socket: string;
}

interface ServiceProcess {
  pid: string;
  parent: string;
  session: string;
  isBusy: boolean;
  listens: boolean;
  listening: Listener[];
}

const fieldsOf = (folder: string) => textIn(folder, 'stat').split(') ').at(-1)?.split(' ') ?? [];

/** Listening TCP and Unix sockets, as a descriptor's link names them. */
function listeners(folder: string): Set<string> {
  const rows = (name: string) =>
    textIn(folder, `net/${name}`)
      .split('\n')
      .map((line) => line.trim().split(/ +/));
  const tcp = [...rows('tcp'), ...rows('tcp6')].filter((row) => row[3] === '0A').map((row) => row[9]);
  const unix = rows('unix').flatMap((row) => (row[3] === '00010000' && row[7] ? row[6] : []));
  return new Set([...tcp, ...unix].map((inode) => `socket:[${inode}]`));
}

/** Of a sandbox's processes, those that bear the mark. */
export function marked(processes: string[], mark: number): string[] {
  const pattern = new RegExp(markPattern(mark));
  return processes.filter((folder) => pattern.test(textIn(folder, 'limits')) && fieldsOf(folder)[0] !== 'Z');
}

/** Whether a descriptor still leads to its socket. It costs far less than a look at the kernel's tables. */
export const isHeld = ({ descriptor, socket }: Listener) => linkOf(descriptor) === socket;

export function describe(folders: string[]): ServiceProcess[] {
  let sockets = new Set<string>();
  return folders.map((folder) => {
    const [, parent = '', , session = ''] = fieldsOf(folder);
    // A thread that has gone since it was listed was running a moment ago.
    const isBusy = namesIn(join(folder, 'task')).some((id) => fieldsOf(join(folder, 'task', id))[0] !== 'S');
    const held = namesIn(join(folder, 'fd'))
      .map((fd) => ({ descriptor: join(folder, 'fd', fd), socket: linkOf(join(folder, 'fd', fd)) }))
      .filter(({ socket }) => socket.startsWith('socket:'));
    if (held.length > 0 && sockets.size === 0) sockets = listeners(folder);
    const listening = held.filter(({ socket }) => sockets.has(socket));
    return { pid: basename(folder), parent, session, isBusy, listening, listens: listening.length > 0 };
  });
}

/** Those that are not the server, its children, or a shell that waits for it in the foreground. */
function helpersAmong(processes: ServiceProcess[]): ServiceProcess[] {
  const byPid = new Map(processes.map((each) => [each.pid, each]));
  const lineOf = (each?: ServiceProcess): ServiceProcess[] => (each ? [each, ...lineOf(byPid.get(each.parent))] : []);
  const launchers = processes
    .filter(({ listens }) => listens)
    .flatMap((server) => lineOf(server).filter(({ session }) => session === server.session));
  return processes.filter((each) => !launchers.includes(each) && !lineOf(each).some(({ listens }) => listens));
}

/**
 * Is shown a starting service again and again, and says when it is ready: it listens or its command has finished, and
 * it has come to rest. Servers listen before they have loaded their data, and scripts go on to create a database.
 */
export function readiness(): (processes: ServiceProcess[], isFinished: boolean) => boolean {
  let last = { pids: '', isAtRest: false };
  let upAt = Infinity;
  let busyAt = 0;
  return (processes, isFinished) => {
    if (!isFinished && !processes.some(({ listens }) => listens)) return false;
    const now = performance.now();
    const pids = processes.map(({ pid }) => pid).join();
    const helpers = isFinished ? [] : helpersAmong(processes);
    const isAtRest = !processes.some(({ isBusy }) => isBusy);
    const hasRested = isAtRest && last.isAtRest && pids === last.pids;
    if (helpers.length > 0 && (pids !== last.pids || helpers.some(({ isBusy }) => isBusy))) busyAt = now;
    upAt = Math.min(upAt, now);
    last = { pids, isAtRest };
    return (helpers.length === 0 || now - busyAt > STILL_MS) && (hasRested || now - upAt > BUSY_MS);
  };
}
