import { openSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

/** The sockets that the bridge serves, side by side in one private folder. */
export const SOCKETS = { grpc: 'grpc.sock', proxy: 'proxy.sock', ui: 'ui.sock' } as const;

const LONGEST_PATH = 100;
const openFolders = new Map<string, number>();

/** The path in a `unix:PATH` address; undefined for a host and port. */
export const socketOf = (address: string) => /^unix:(?:\/\/)?(\/.*)$/s.exec(address)?.[1];

export const beside = (socket: string, name: keyof typeof SOCKETS) => join(dirname(socket), SOCKETS[name]);

/** A name for a socket that the kernel's length limit and a URL both allow. It holds while this process lives. */
export function dialable(socket: string): string {
  if (socket.length <= LONGEST_PATH && /^[\w./-]+$/.test(socket)) return socket;
  const folder = dirname(socket);
  if (!openFolders.has(folder)) openFolders.set(folder, openSync(folder, 'r'));
  return `/proc/${process.pid}/fd/${openFolders.get(folder)}/${basename(socket)}`;
}

/** An address as gRPC libraries take it. */
export function grpcTarget(address: string): string {
  const socket = socketOf(address);
  return socket ? `unix://${dialable(socket)}` : address;
}

/** The socket of the Temporal UI, where the address is a bridge's. */
export function uiOf(address: string): string | undefined {
  const socket = socketOf(address);
  return socket && dialable(beside(socket, 'ui'));
}
