import type { Config } from '../config/schema.ts';
import { stableUuid } from '../lib/hash.ts';
import { NO_ITEM } from '../rules/item.ts';
import type { Ticket } from '../rules/run.ts';
import type { Batch } from '../store/batch.ts';
import { type RunRow, recordRun } from '../store/runs.ts';
import { events } from '../store/schema/index.ts';

export function openRecord(batch: Batch, ticket: Ticket, config: Config): RunRow {
  const { run: id, target, configId, trigger, dryRun, workflowId, temporalRunId, actor, origin } = ticket;
  const row: RunRow = {
    id,
    target,
    configId,
    trigger,
    dryRun,
    workflowId,
    temporalRunId,
    item: ticket.item?.key ?? NO_ITEM,
    issue: ticket.item?.issue ?? null,
    pull: ticket.item?.pull ?? null,
    taskHash: ticket.taskHash ?? null,
    hintHash: ticket.hintHash ?? null,
    coder: config.coder.model,
    startedAt: new Date(ticket.startedAt),
  };
  recordRun(batch, row);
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
