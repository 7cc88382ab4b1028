import { createServer } from 'node:http';
import type { Registry } from 'prom-client';
import { causeOf } from '../lib/errors.ts';
import { hostAndPort, listenOn } from '../lib/listen.ts';
import type { Services } from '../run/services.ts';
import { probeWrite } from '../store/database.ts';

const DEFAULT_PORT = 9464;
const PROBE_MS = 3000;

async function healthOf({ db, temporal, config, draining, redact }: Services) {
  const probes = {
    postgres: () => probeWrite(db, PROBE_MS),
    temporal: () => temporal.withDeadline(Date.now() + PROBE_MS, () => temporal.workflowService.getSystemInfo({})),
    config: async () => config(),
    worker: async () => draining.throwIfAborted(),
  };
  const states = Object.entries(probes).map(async ([name, probe]) => [
    name,
    await probe().then(
      () => 'ok',
      (error) => redact(causeOf(error)),
    ),
  ]);
  return Object.fromEntries(await Promise.all(states));
}

/** Serves `/healthz` and `/metrics`, on loopback unless told otherwise. */
export async function serveMonitor(services: Services, registry: Registry, listen?: string) {
  const server = createServer(async (request, response) => {
    if (request.url === '/metrics') {
      response.writeHead(200, { 'content-type': registry.contentType }).end(await registry.metrics());
    } else if (request.url === '/healthz') {
      const health = await healthOf(services);
      const status = Object.values(health).every((state) => state === 'ok') ? 200 : 503;
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(health));
    } else {
      response.writeHead(404).end();
    }
  });
  const { address, port } = await listenOn(server, '--listen', listen, [DEFAULT_PORT]);
  return { url: `http://${hostAndPort(address, port)}`, close: () => void server.close().closeAllConnections() };
}
