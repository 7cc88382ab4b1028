import { randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import type { Client } from '@temporalio/client';
import { DefaultLogger, Runtime, Worker, type WorkerOptions } from '@temporalio/worker';
import type { Logger } from 'pino';
import { createActivities } from '../../activities/index.ts';
import { messageOf } from '../lib/errors.ts';
import { packagePath } from '../lib/paths.ts';
import { createServices, type ServiceOptions } from '../run/services.ts';
import type { Database } from '../store/database.ts';
import { showPresence } from '../store/presence.ts';
import { doorKey } from '../web/door-address.ts';
import { openMachine } from '../workspace/machine.ts';
import { detailsCodec } from './details-codec.ts';
import { keepHouse } from './housekeeping.ts';
import { requireOneNamespace } from './namespace.ts';
import { standInOnSoloQueues } from './solo-queues.ts';
import { ensureProgram } from './stack/programs.ts';
import { uiOf } from './stack/sockets.ts';
import type { FullStack } from './stack/stack.ts';
import { workerConnection } from './stack/worker-connection.ts';

/** How long a stopping worker waits for the calls in flight. */
const DRAIN_MS = 120_000;

/**
 * The SDK interrupts workflow code after 5 s by the clock. If the process was only frozen, that can abort Node ("async
 * hook stack has become corrupted"). The option is not in the SDK's public type, so a test watches that it holds.
 */
const OUTLAST_A_FREEZE = { isolateExecutionTimeout: '1h' };

interface WorkerSetup extends Pick<ServiceOptions, 'env' | 'config' | 'log'> {
  stack: FullStack;
  db: Database;
  temporal: Client;
  home: string;
  queue: string;
  /** A solo worker has its queue to itself, so it needs no second one for the runs that it hosts. */
  mode: 'service' | 'solo';
  progress(line: string): void;
  onEnded?: ServiceOptions['onEnded'];
}

/** Polls for work until `stop`, which drains it. `failed` rejects if polling ends by itself. */
export async function startWorker(setup: WorkerSetup) {
  const { stack, home, queue, log, progress } = setup;
  const { namespace } = await requireOneNamespace(setup);
  installRuntime(log);
  // Without it a run is refused, with the mend, unless its config asks for no sandbox.
  const bwrap = await ensureProgram('bwrap', { progress }).catch((error) => void progress(messageOf(error)));
  const machine = await openMachine({ home, bwrap, env: setup.env, progress });
  const draining = new AbortController();
  const host = setup.mode === 'solo' ? queue : `${queue}@${hostname()}-${randomBytes(3).toString('hex')}`;
  const secrets = [stack.databaseUrl, new URL(stack.databaseUrl).password, doorKey(home)];
  const services = createServices({
    onEnded: () => {},
    ...setup,
    machine,
    host,
    secrets,
    draining: draining.signal,
  });

  const connection = await workerConnection(stack.temporal.connectionOptions);
  const options: WorkerOptions = {
    connection,
    namespace: stack.temporal.namespace,
    taskQueue: queue,
    activities: createActivities(services),
    shutdownGraceTime: DRAIN_MS,
    maxHeartbeatThrottleInterval: '2s',
    // Steps mostly wait, and have limits of their own. One left in the queue would be taken for a lost worker's.
    maxConcurrentActivityTaskExecutions: 2000,
  };
  const workerOn = (taskQueue: string) =>
    Worker.create({
      ...options,
      taskQueue,
      workflowBundle: { codePath: packagePath('dist', 'workflows.js') },
      dataConverter: {
        payloadCodecs: [detailsCodec(services, uiOf(stack.temporal.connectionOptions.address) !== undefined)],
      },
      stickyQueueScheduleToStartTimeout: '2s',
      maxCachedWorkflows: 200,
      ...OUTLAST_A_FREEZE,
    });
  const workers = await Promise.all([
    workerOn(queue),
    ...(host === queue ? [] : [Worker.create({ ...options, taskQueue: host })]),
  ]);
  const leave = await showPresence(stack.databaseUrl, { queue, namespace });
  const stopHousekeeping = keepHouse(services, setup.mode);
  const polling = workers.map((worker) => worker.run());
  const solo = standInOnSoloQueues(services, async (name) => {
    const worker = await workerOn(name);
    const running = worker.run().catch((error) => log.error({ queue: name }, messageOf(error)));
    const stop = () => worker.getState() === 'RUNNING' && worker.shutdown();
    const leave = await showPresence(stack.databaseUrl, { queue: name, namespace }).catch((error) => {
      stop();
      throw error;
    });
    return async () => void (await Promise.all([stop(), leave(), running]));
  });

  let stopped: Promise<void> | undefined;
  async function stop(): Promise<void> {
    draining.abort(new Error('The worker is stopping'));
    log.info('Draining');
    for (const worker of workers) if (worker.getState() === 'RUNNING') worker.shutdown();
    // Presence goes first, so that no `run` joins a worker that takes no more work.
    await Promise.allSettled([leave(), ...polling, stopHousekeeping(), solo.stop()]);
    await Promise.all(services.states.runs().map(services.states.drop));
    await Promise.all([machine.close(), connection.close()]);
  }
  const failed = Promise.all(polling).then(() => new Promise<never>(() => {}));
  failed.catch(() => {});
  return { services, workers, failed, visitQueue: solo.visit, stop: () => (stopped ??= stop()) };
}

let installed = false;

/** Temporal allows one runtime in a process. Signals are left to the command, which drains in its own order. */
function installRuntime(log: Logger): void {
  if (installed) return;
  installed = true;
  Runtime.install({
    shutdownSignals: [],
    logger: new DefaultLogger('ERROR', ({ message, meta }) =>
      log.error({ err: meta?.error, workflow: meta?.workflowId }, message),
    ),
    telemetryOptions: { logging: { filter: { core: 'ERROR', other: 'ERROR' }, forward: {} } },
  });
}
