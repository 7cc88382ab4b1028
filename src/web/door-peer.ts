import { readFile } from 'node:fs/promises';
import { isIPv4, type Socket } from 'node:net';
import { endianness } from 'node:os';

const ESTABLISHED = '01';
const peers = new WeakMap<Socket, Promise<string>>();

const hex = (value: number, digits: number) => value.toString(16).toUpperCase().padStart(digits, '0');

/** How an end of a connection is spelled at the end of its column in /proc/net/tcp and tcp6. */
function spelled(address = '', port = 0): string {
  const ip = address.replace(/^::ffff:/, '');
  const lastWord = Buffer.from(isIPv4(ip) ? ip.split('.').map(Number) : [0, 0, 0, 1]);
  return `${hex(lastWord[`readUInt32${endianness()}`](), 8)}:${hex(port, 4)}`;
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
      const [, local, remote, state, , , , uid] = line.trim().split(/\s+/);
      // A socket that its owner has closed is listed as root's.
      if (state === ESTABLISHED && local?.endsWith(theirs) && remote?.endsWith(ours)) return `user ${uid}`;
    }
  }
  return `address ${socket.remoteAddress}`;
}

/** Who is at the other end: a user of this machine where the kernel tells, and otherwise an address. */
export function peerOf(socket: Socket): Promise<string> {
  const peer = peers.get(socket) ?? lookUp(socket);
  peers.set(socket, peer);
  return peer;
}
