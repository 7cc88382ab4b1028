import { createServer } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { hostAndPort, listenOn } from '../lib/listen.ts';
import { hasUsualPorts } from '../lib/paths.ts';
import { doorKey, lastDoor, recordDoor } from './door-address.ts';
import { type DoorEnv, guard } from './door-guard.ts';
import { forwardTo } from './door-ui.ts';

const USUAL_PORT = 8233;

interface DoorOptions {
  home: string;
  /** HOST:PORT. By default on loopback, at the usual port or the one that this state folder last had. */
  listen?: string;
  pages?: Hono;
  /** The socket of the Temporal UI, which gets all that the pages do not answer. */
  ui?: string;
  /** Awaited before the Temporal UI learns which workers a task queue has, as it does on each page of a workflow. */
  onQueue?(name: string): Promise<void>;
}

/** The one way in for a browser. `url` carries the key. */
export async function openDoor({ home, listen, pages, ui, onQueue }: DoorOptions) {
  const key = doorKey(home);
  // The Temporal UI has Markdown rendered by putting all of it into a URL.
  const server = createServer({ maxHeaderSize: 512 * 1024 });
  const usualPorts = [hasUsualPorts(home) && USUAL_PORT, lastDoor(home)?.port].flatMap((each) => each || []);
  const { host, address, port } = await listenOn(server, '--web', listen, usualPorts);

  const app = new Hono<DoorEnv>().use(guard(key, host));
  if (pages) app.route('/', pages);
  app.get('/api/v1/namespaces/:namespace/task-queues/:name', async (c, next) => {
    await onQueue?.(c.req.param('name'));
    return next();
  });
  if (ui) app.all('*', forwardTo(ui));
  app.notFound((c) => c.text('There is no such page, and no Temporal UI behind this address.\n', 404));
  // The adapter would otherwise replace the Request and Response that model and forge clients use.
  server.on('request', getRequestListener(app.fetch, { overrideGlobalObjects: false }));

  const origin = `http://${hostAndPort(['0.0.0.0', '::'].includes(address) ? '127.0.0.1' : host, port)}`;
  recordDoor(home, origin, port);
  return { origin, url: `${origin}/?key=${key}`, close: () => void server.close().closeAllConnections() };
}
