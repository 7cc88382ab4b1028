import type { Config } from '../config/schema.ts';
import type { Meter } from '../models/metered.ts';
import { worstCaseUsd } from '../models/price.ts';
import { routeFor } from '../models/route.ts';
import { REVIEW_OUTPUT_TOKENS } from '../review/request.ts';
import { seatPanel } from '../rules/panel.ts';
import type { Run, Work } from './run.ts';

/** The size of review that the panel's share is set aside for. */
const TYPICAL_REVIEW_TOKENS = 16_000;

export function meterOf(run: Run, { workId }: Work): Meter {
  const { config, record, signal, services, row } = run;
  const account = { runId: run.id, workId, target: row.target, item: row.item };
  return {
    account,
    config,
    record,
    signal,
    admit: services.admit,
    env: services.env,
    urgent: row.trigger === 'operator',
  };
}

/** What one round of the panel may cost. Nothing but a seat can spend it. */
export function panelShareUsd(config: Config): number {
  const costs = seatPanel(config).seats.map(({ name }) =>
    worstCaseUsd(routeFor(name, config), TYPICAL_REVIEW_TOKENS, REVIEW_OUTPUT_TOKENS, config.models),
  );
  return costs.reduce((sum, cost) => sum + cost, 0);
}
