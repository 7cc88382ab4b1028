import { findResult } from '../audit/endings.ts';
import { readItemFacts } from '../audit/items.ts';
import { findBrief, readRun } from '../audit/runs.ts';
import { stableUuid } from '../rules/hash.ts';
import { NEEDS_HUMAN, standingOf } from '../rules/selection.ts';
import { notifyOfBudget, notifyOnce } from '../service/notices.ts';
import type { Services } from '../service/services.ts';
import { openPlace } from './place.ts';

/** Tells people how a run ended: on its issue, and through the webhook. */
export async function announce(services: Services, runId: string, signal: AbortSignal): Promise<void> {
  const { db } = services;
  const [row, result, brief] = await Promise.all([readRun(db, runId), findResult(db, runId), findBrief(db, runId)]);
  if (!result) return;
  const place = openPlace(services, await services.snapshots.read(row.configId), row.target, signal);
  const { history } = (await readItemFacts(db, row.target, [row.item]))(row.item);
  const { escalated, notBefore } = standingOf(history, row.configId);

  const about = `${row.target} ${row.item} (run ${runId})`;
  if (result.outcome === 'delivered')
    await notifyOnce(
      place,
      `delivered ${runId}`,
      `healgate delivered ${about}: ${result.pullRequest ?? result.branch}`,
    );
  if (escalated) await notifyOnce(place, `escalated ${runId}`, `healgate needs a person for ${about}: ${escalated}.`);
  if (result.reason === 'day_budget') await notifyOfBudget(place);
  else if (result.outcome === 'over_budget')
    await notifyOnce(place, `budget ${runId}`, `healgate ran out of budget on ${about}: ${result.message}`);

  // Without a brief the issue was never found trustworthy. The comment holds no word of a model's or a log's.
  if (row.issue === null || !brief) return;
  const lines = [
    `**healgate**: ${result.outcome} (\`${result.reason}\`) in run \`${runId}\`.`,
    result.pullRequest && `The fix is in ${result.pullRequest}.`,
    notBefore && `The next try is due after ${notBefore.toISOString()}.`,
    escalated && `This needs a person: ${escalated}. Remove the label \`${NEEDS_HUMAN}\` to ask for one more attempt.`,
  ];
  await place.forge.ensureStatusComment(row.issue, lines.filter(Boolean).join('\n\n'));
  if (!escalated) return;
  await place.forge.ensureLabel(row.issue, NEEDS_HUMAN);
  place.record.event({
    id: stableUuid(`flagged ${runId}`),
    runId,
    target: row.target,
    kind: 'flagged',
    message: `Labelled ${NEEDS_HUMAN}`,
  });
  await place.record.commit();
}
