import { loadConfig } from '../../config/load.ts';
import { panelWarnings } from '../../rules/panel.ts';
import { TASK_QUEUE } from '../../rules/run.ts';
import { preflight } from '../../run/preflight.ts';
import { followConfig } from '../../service/follow-config.ts';
import { liveConfig } from '../../service/live-config.ts';
import { openLog } from '../../service/log.ts';
import { createMetrics } from '../../service/metrics.ts';
import { serveMonitor } from '../../service/monitor.ts';
import { uiOf } from '../../service/stack/sockets.ts';
import { startWorker } from '../../service/worker.ts';
import { openDoor } from '../../web/door.ts';
import { dropOldKey } from '../../web/door-address.ts';
import { pages } from '../../web/pages/index.ts';
import { withFullSession } from '../full-session.ts';
import { configFile, type Options } from '../options.ts';
import { print } from '../output.ts';
import { stopSignal } from '../signals.ts';

export default async function up(options: Options & { listen?: string; web?: string }): Promise<void> {
  const file = configFile(options);
  const initial = loadConfig(file);
  preflight(initial, process.env);
  const stopped = stopSignal();
  const { log, maskWith } = openLog(process.env, 'info');
  const progress = (line: string) => log.info(line);
  for (const warning of panelWarnings(initial)) log.warn(warning);

  await withFullSession({ supervise: true, mayBeOpen: initial.sandbox === 'none', progress }, async (session) => {
    dropOldKey(session.home);
    const metrics = createMetrics(session.db);
    const worker = await startWorker({
      ...session,
      log,
      queue: TASK_QUEUE,
      mode: 'service',
      config: liveConfig(file),
      progress,
      onEnded(run, result) {
        metrics.onEnded(run, result);
        const { outcome, reason, costUsd, pullRequest } = result;
        log.info(
          { run: run.id, target: run.target, item: run.item, outcome, reason, costUsd, pullRequest },
          'Run ended',
        );
      },
    });
    maskWith(worker.services.redact);
    let monitor: Awaited<ReturnType<typeof serveMonitor>> | undefined;
    let door: Awaited<ReturnType<typeof openDoor>> | undefined;
    try {
      monitor = await serveMonitor(worker.services, metrics.registry, options.listen);
      const { connectionOptions, namespace } = session.stack.temporal;
      const ui = uiOf(connectionOptions.address);
      const served = pages({ ...worker.services, namespace: ui && namespace });
      door = await openDoor({ home: session.home, listen: options.web, ui, pages: served, onQueue: worker.visitQueue });
      const stopFollowing = followConfig(worker.services);
      print(`ready: ${initial.targets.length} target(s), open ${door.url} | health ${monitor.url}/healthz`);
      await Promise.race([stopped, worker.failed]).finally(stopFollowing);
    } finally {
      await worker.stop();
      monitor?.close();
      door?.close();
    }
  });
}
