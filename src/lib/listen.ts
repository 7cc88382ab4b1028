import { once } from 'node:events';
import type { AddressInfo, Server } from 'node:net';
import { messageOf, UsageError } from './errors.ts';

export function hostAndPort(host: string, port: number): string {
  return `${host.includes(':') ? `[${host}]` : host}:${port}`;
}

/** Listens where `flag` says. With none given it takes the first of the usual ports that is free on loopback, or any. */
export async function listenOn(server: Server, flag: string, given: string | undefined, usualPorts: number[]) {
  const [, named, port] = /^(?:\[?(.*?)\]?:)?(\d+)$/.exec(given ?? '') ?? [];
  const host = named || '127.0.0.1';
  let failure: unknown;
  for (const each of given === undefined ? [...usualPorts, 0] : [Number(port)]) {
    try {
      await once(server.listen(each, host), 'listening');
      return { host, ...(server.address() as AddressInfo) };
    } catch (error) {
      failure = error;
    }
  }
  throw new UsageError(`Cannot listen on ${given ?? host}: ${messageOf(failure)}. Give ${flag} a free HOST:PORT.`);
}
