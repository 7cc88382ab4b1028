// A program of its own: `bridge.js FOLDER GRPC_PORT UI_PORT`. It runs in Temporal's network namespace, and is the only
// way in. Unix sockets cross that boundary, and only who may enter FOLDER can use them.
import { once } from 'node:events';
import { mkdirSync, rmSync } from 'node:fs';
import { createServer as createProxy } from 'node:http';
import { connect, createServer } from 'node:net';
import type { Duplex } from 'node:stream';
import { SOCKETS } from './sockets.ts';

const [folder = '', grpcPort, uiPort] = process.argv.slice(2);

const pipeTo = (port?: string) => (outer: Duplex) => {
  const inner = connect({ host: '127.0.0.1', port: Number(port), noDelay: true });
  outer.on('error', () => {}).on('close', () => inner.destroy());
  inner.on('error', () => outer.destroy());
  outer.pipe(inner).pipe(outer);
};

const servers = {
  [SOCKETS.grpc]: createServer(pipeTo(grpcPort)),
  [SOCKETS.ui]: createServer(pipeTo(uiPort)),
  // Workers take a socket only as an HTTP proxy. Whatever host they ask for, they get Temporal.
  [SOCKETS.proxy]: createProxy().on('connect', (_, outer) => {
    outer.write('HTTP/1.1 200 OK\r\n\r\n');
    pipeTo(grpcPort)(outer);
  }),
};

process.umask(0o077);
mkdirSync(folder, { recursive: true });
// A socket's path has a short limit, and the folder's may be longer.
process.chdir(folder);
for (const [name, server] of Object.entries(servers)) {
  rmSync(name, { force: true });
  await once(server.listen(name), 'listening');
}
console.log('The bridge listens');
