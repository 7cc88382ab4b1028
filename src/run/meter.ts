import type { Meter } from '../models/metered.ts';
import type { Run } from './run.ts';
import type { Work } from './state.ts';

export function meterOf(run: Run, { workId }: Pick<Work, 'workId'>): Meter {
  const { config, record, signal, services, row } = run;
  const account = { runId: run.id, workId, target: row.target, item: row.item };
  return {
    account,
    config,
    record,
    signal,
    admit: (...call) => (run.state.stop ? Promise.reject(run.state.stop) : services.admit(...call)),
    lessons: services.lessons,
    env: services.env,
    urgent: row.trigger === 'operator',
  };
}
