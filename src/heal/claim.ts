import type { Plan, Ticket } from '../../activities/contract.ts';
import { type Batch, newBatch } from '../audit/batch.ts';
import { ensureClaim } from '../audit/claims.ts';
import type { RunRow } from '../audit/runs.ts';
import { events, runs } from '../audit/schema/index.ts';
import type { Config } from '../config/schema.ts';
import { Stop } from '../errors.ts';
import { reviewersOf } from '../review/reviewers.ts';
import { stableUuid } from '../rules/hash.ts';
import type { Item } from '../rules/item.ts';
import type { Services } from '../service/services.ts';
import { closeOrphans } from '../sweep/orphans.ts';
import { preflight } from './preflight.ts';

/** Opens the run's record and takes its item, which one run at a time can hold. */
export async function claim(services: Services, ticket: Ticket & { item: Item }): Promise<Plan> {
  const { config } = await services.snapshots.read(ticket.configId);
  const batch = newBatch(services.db);
  const row = openRecord(batch, ticket, config);
  await batch.commit();
  preflight(config, services.env);

  const take = () => ensureClaim(services.db, { target: row.target, item: row.item, runId: row.id });
  let holder = await take();
  if (holder !== row.id) holder = await closeOrphans(services, row.target).then(take);
  if (holder !== row.id) throw new Stop('claimed', `Run ${holder} is working on it.`);
  await services.caches.of(row.id).once('row', async () => row);
  return {
    reviewers: reviewersOf(config).map(({ key, name }) => ({ key, name })),
    falsifier: config.council.falsifier !== undefined,
  };
}

export function openRecord(batch: Batch, ticket: Ticket, config: Config): RunRow {
  const { run: id, target, configId, trigger, dryRun, workflowId, temporalRunId, actor, origin } = ticket;
  const row: RunRow = {
    ...{ id, target, configId, trigger, dryRun, workflowId, temporalRunId },
    item: ticket.item?.key ?? 'none',
    issue: ticket.item?.issue ?? null,
    taskHash: ticket.taskHash ?? null,
    coder: config.coder.model,
    startedAt: new Date(ticket.startedAt),
  };
  batch.insert(runs, row);
  const message = `Started on ${target}${ticket.item ? `, item ${row.item}` : ''}${dryRun ? ', as a dry run' : ''}`;
  batch.insert(events, {
    id: stableUuid(`started ${id}`),
    runId: id,
    target,
    kind: 'started',
    message,
    actor,
    origin,
    at: row.startedAt,
  });
  return row;
}
