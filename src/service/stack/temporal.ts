import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { messageOf, UsageError } from '../../lib/errors.ts';
import { packagePath } from '../../lib/paths.ts';
import { run, textOf } from '../../lib/processes.ts';
import { SEARCH_ATTRIBUTES } from './attributes.ts';
import { confinement } from './confine.ts';
import { ensureProgram } from './programs.ts';
import { fileOf, type Recipe, type Server, temporalAddress } from './server.ts';
import { grpcTarget } from './sockets.ts';

const DYNAMIC_CONFIG = {
  // At the default rate each activity waits about 100 ms to be dispatched.
  'history.transferProcessorMaxPollRPS': 1000,
  // Task priorities are exact only with fairness on and a single partition.
  'matching.enableFairness': true,
  'matching.numTaskqueueReadPartitions': 1,
  'matching.numTaskqueueWritePartitions': 1,
  // A worker is handed its own next task in the reply, with no trip through the task queue.
  'system.enableActivityEagerExecution': true,
  'system.enableEagerWorkflowStart': true,
  // The CLI turns this cache off, which costs a query on each use of a search attribute.
  'system.forceSearchAttributesCacheRefreshOnRead': false,
  'frontend.enableServerVersionCheck': false,
};

/** Inside its own network no port is taken. */
const [GRPC_PORT, UI_PORT] = [7233, 8233];

/** Takes Node, the bridge and its folder, and then the server's command. Without its bridge the server is stopped. */
const WITH_BRIDGE = `("$1" "$2" "$3" ${GRPC_PORT} ${UI_PORT}; while kill 1; do sleep 1; done) & shift 3; exec "$@"`;

/** On the machine's network, nothing that a web page could speak to is served: a browser has no plain HTTP/2. */
const NO_WEB = ['--headless', '--dynamic-config-value', 'frontend.httpAllowedHosts=["none.invalid"]'];

/** `fixedPorts` are those of a server that died. Its clients know only that address, so it comes back the same way. */
export async function prepareTemporal(server: Server, fixedPorts?: number[]): Promise<Recipe> {
  const [temporal, wrapper] = await Promise.all([
    ensureProgram('temporal', { progress: server.progress, env: server.env }),
    fixedPorts?.length ? undefined : confinement(fixedPorts ? { ...server, mayBeOpen: false } : server),
  ]);
  // A home of its own keeps the user's Temporal profiles out of it.
  const env = { HOME: fileOf(server), PATH: server.env.PATH };
  const unfinished = fileOf(server, 'data', 'unfinished');
  const database = fileOf(server, 'data', 'temporal.db');
  return {
    title: 'Temporal',
    usualPorts: wrapper ? [] : [GRPC_PORT],
    command([port = GRPC_PORT]) {
      // Temporal creates its tables only when the file is absent, so a first start that was cut short starts over.
      if (existsSync(unfinished) || !existsSync(database)) {
        rmSync(fileOf(server, 'data'), { recursive: true, force: true });
        mkdirSync(fileOf(server, 'data'));
        writeFileSync(unfinished, '');
      }
      const argv = [
        ...[temporal, 'server', 'start-dev', '--ip', '127.0.0.1', '--port', `${port}`],
        ...['--db-filename', database, '--log-level', 'error'],
        ...['--sqlite-pragma', 'journal_mode=WAL', '--sqlite-pragma', 'synchronous=FULL'],
        ...SEARCH_ATTRIBUTES.flatMap((name) => ['--search-attribute', `${name}=Keyword`]),
        ...Object.entries(DYNAMIC_CONFIG).flatMap(([key, value]) => ['--dynamic-config-value', `${key}=${value}`]),
      ];
      if (!wrapper) return { argv: [...argv, ...NO_WEB], env };
      const bridge = [process.execPath, packagePath('dist', 'bridge.js'), fileOf(server)];
      return {
        wrapper,
        argv: ['/bin/sh', '-c', WITH_BRIDGE, 'sh', ...bridge, ...argv, '--ui-port', `${UI_PORT}`],
        env,
      };
    },
    // The last line of its banner. An open port would not show that it is this server that listens.
    isReady() {
      const log = textOf(fileOf(server, 'log'));
      return /Metrics: +http/.test(log) && (!wrapper || log.includes('The bridge listens'));
    },
    async afterStart(ports) {
      if (!existsSync(unfinished)) return;
      const update = ['operator', 'namespace', 'update', '--namespace', 'default', '--retention', '720h'];
      const address = grpcTarget(temporalAddress(server, ports));
      await run(temporal, [...update, '--address', address], { env, timeout: 60_000 }).catch((error) => {
        throw new UsageError(`Could not set up the embedded Temporal; try again. ${messageOf(error)}`);
      });
      rmSync(unfinished);
    },
  };
}
