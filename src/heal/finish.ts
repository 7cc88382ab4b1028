import type { Closing, RunResult, Ticket } from '../../activities/contract.ts';
import { newBatch } from '../audit/batch.ts';
import { findText } from '../audit/blobs.ts';
import { findResult, recordEnding } from '../audit/endings.ts';
import { skips } from '../audit/schema/index.ts';
import { stableUuid } from '../rules/hash.ts';
import { outcomeOf } from '../rules/outcome.ts';
import { skipReason } from '../rules/selection.ts';
import type { Services } from '../service/services.ts';
import { noteStopper } from '../sweep/stopper.ts';
import { openRecord } from './claim.ts';

/** Records how a run ended, frees its item and removes its workspace. */
export async function finish(
  services: Services,
  ticket: Ticket,
  closing: Closing,
): Promise<{ result: RunResult; announce: boolean }> {
  const { db } = services;
  const { config } = await services.snapshots.read(ticket.configId);
  const { reason, detailHash } = closing;
  const message = (detailHash && (await findText(db, detailHash))) || closing.message;
  if (reason === 'operator') await noteStopper(services, { ...ticket, id: ticket.run });
  const batch = newBatch(db);
  // A run that ended before its claim has no record yet.
  const row = openRecord(batch, ticket, config);
  recordEnding(db, batch, row, { reason, message });
  const idle = outcomeOf(reason) === 'nothing_to_do';
  if (idle && ticket.item) {
    batch.insert(skips, {
      id: stableUuid(`skip ${row.id}`),
      target: row.target,
      item: row.item,
      reason: skipReason(reason),
      message,
    });
  }
  await Promise.all([batch.commit(), services.caches.drop(row.id)]);

  const result = await findResult(db, row.id);
  if (!result) throw new Error(`The ending of run ${row.id} was not stored`);
  services.onEnded(row, result);
  const hasAudience = row.issue !== null || config.notify !== undefined;
  return { result: { ...result, message: closing.message }, announce: hasAudience && !idle && !ticket.dryRun };
}
