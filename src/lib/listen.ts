import { once } from 'node:events';
import type { AddressInfo, Server } from 'node:net';
import { messageOf, UsageError } from './errors.ts';

export function hostAndPort(host: string, port: number): string {
  return `${host.includes(':') ? `[${host}]` : host}:${port}`;
}

/** Listens where `flag` says. With none given it takes the usual port on loopback, or else a free one. */
export async function listenOn(server: Server, flag: string, given: string | undefined, usualPort: number) {
  const at = async (host: string, port: number) => once(server.listen(port, host), 'listening');
  const [, named, port] = /^(?:\[?(.*?)\]?:)?(\d+)$/.exec(given ?? '') ?? [];
  const host = named || '127.0.0.1';
  try {
    await (given === undefined ? at(host, usualPort).catch(() => at(host, 0)) : at(host, Number(port)));
  } catch (error) {
    throw new UsageError(`Cannot listen on ${given}: ${messageOf(error)}. Give ${flag} a free HOST:PORT.`);
  }
  return { host, ...(server.address() as AddressInfo) };
}
