import pg from 'pg';
import { healWorkflowId, type RunResult, type SweepResult } from '../../src/rules/run.ts';
import { openStack } from '../../src/service/stack/stack.ts';
import type { Row } from '../report.ts';
import { startService } from '../service.ts';
import { cpuMs, settle } from '../usage.ts';

/** Since the last time that this was asked. */
async function longestStallMs(): Promise<number> {
  const metrics = await (await fetch('http://127.0.0.1:9464/metrics')).text();
  return Number(/^nodejs_eventloop_lag_max_seconds (\S+)/m.exec(metrics)?.[1]) * 1000;
}

/** A service, with its database and the means to tell what one act costs it. */
export async function startMeasured(...settings: Parameters<typeof startService>) {
  const service = await startService(...settings);
  const { pids, env } = service;
  const stack = await openStack({ home: env.HEALGATE_HOME, needs: 'database', env });
  const db = new pg.Client(stack.databaseUrl);
  await db.connect();
  return {
    ...service,
    sql: async (text: string, ...values: unknown[]) => (await db.query(text, values)).rows,
    /** To the end of the run that it starts, if it starts one. */
    async sweep(target: string): Promise<SweepResult & { healed?: RunResult }> {
      const found: SweepResult = await service.execute('sweep', { target });
      const heal = found.item && service.workflow.getHandle(healWorkflowId(target, found.item.key));
      return { ...found, healed: await heal?.result() };
    },
    /** The CPU is counted until the service is quiet again. */
    async costOf(name: string, act: () => Promise<unknown>): Promise<Row[]> {
      await settle(pids);
      await longestStallMs();
      const [before, started] = [cpuMs(pids), performance.now()];
      await act();
      const seconds = (performance.now() - started) / 1000;
      await settle(pids);
      return [
        { name, unit: 's', healgate: seconds },
        { name: "- the worker's CPU", unit: 's', healgate: (cpuMs(pids).worker - before.worker) / 1000 },
        { name: '- its longest stall', unit: 'ms', healgate: await longestStallMs() },
      ];
    },
    async stop() {
      await db.end();
      await stack.close();
      await service.stop();
    },
  };
}
