import { readFile } from 'node:fs/promises';
import { isIPv4, type Socket } from 'node:net';
import { endianness } from 'node:os';
import { linkOf, namesIn, processesIn } from '../sandbox/usage.ts';

const ESTABLISHED = '01';
const peers = new WeakMap<Socket, Promise<string>>();

const hex = (value: number, digits: number) => value.toString(16).toUpperCase().padStart(digits, '0');

/** How an end of a connection is spelled at the end of its column in /proc/net/tcp and tcp6. */
function spelled(address = '', port = 0): string {
  const ip = address.replace(/^::ffff:/, '');
  const lastWord = Buffer.from(isIPv4(ip) ? ip.split('.').map(Number) : [0, 0, 0, 1]);
  return `${hex(lastWord[`readUInt32${endianness()}`](), 8)}:${hex(port, 4)}`;
}

/** A browser opens all its connections from one process, so that is looked at first. */
let lastHolder = '/proc/self';

/** A `setup` script has the operator's user id and network. Only its process namespace tells it apart. */
function namespaceOf(socket: string): string {
  const holds = (folder: string) => namesIn(`${folder}/fd`).some((fd) => linkOf(`${folder}/fd/${fd}`) === socket);
  const holder = holds(lastHolder) ? lastHolder : processesIn('/proc').find(holds);
  if (!holder) return 'a closed process';
  lastHolder = holder;
  return linkOf(`${holder}/ns/pid`);
}

async function lookUp(socket: Socket): Promise<string> {
  const [theirs, ours] = [
    spelled(socket.remoteAddress, socket.remotePort),
    spelled(socket.localAddress, socket.localPort),
  ];
  const isLocal = socket.remoteAddress === socket.localAddress || /^(::ffff:)?127\./.test(socket.remoteAddress ?? '');
  // A table that changes while it is read can leave a line out, so it is read again.
  for (const table of isLocal ? ['tcp', 'tcp6', 'tcp', 'tcp6'] : []) {
    for (const line of (await readFile(`/proc/net/${table}`, 'utf8').catch(() => '')).split('\n')) {
      const [, local, remote, state, , , , uid, , inode] = line.trim().split(/\s+/);
      // A socket that its owner has closed is listed as root's.
      if (state === ESTABLISHED && local?.endsWith(theirs) && remote?.endsWith(ours))
        return `user ${uid} in ${namespaceOf(`socket:[${inode}]`)}`;
    }
  }
  return `address ${socket.remoteAddress}`;
}

/** Who is at the other end: a user of this machine and their sandbox where the kernel tells, and otherwise an address. */
export function peerOf(socket: Socket): Promise<string> {
  const peer = peers.get(socket) ?? lookUp(socket);
  peers.set(socket, peer);
  return peer;
}
