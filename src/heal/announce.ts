import type { RunResult } from '../../activities/contract.ts';
import { findResult } from '../audit/endings.ts';
import { readItemFacts } from '../audit/items.ts';
import { findBrief, type RunRow, readRun } from '../audit/runs.ts';
import { stableUuid } from '../rules/hash.ts';
import { effectOf, type Outcome } from '../rules/outcome.ts';
import { NEEDS_HUMAN, nextTry, type Standing, standingOf } from '../rules/selection.ts';
import { notifyOfBudget, notifyOnce } from '../service/notices.ts';
import type { Services } from '../service/services.ts';
import { openPlace, type Place } from './place.ts';

const NEWS: Partial<Record<Outcome, string>> = {
  gave_up: 'healgate tried, and did not find a fix.',
  checks_failed: 'healgate wrote a fix, but it did not pass the checks.',
  rejected: 'healgate wrote a fix, but the reviewers rejected it.',
  inconclusive: 'healgate wrote a fix, but too few reviewers answered. It keeps the fix and will ask them again.',
  refused: 'healgate stopped at one of its safeguards.',
  over_budget: 'healgate ran out of budget.',
  cancelled: 'healgate was stopped before it delivered a fix.',
  error: 'healgate could not finish, for a fault on its own side. This does not count as an attempt.',
};

/** Tells people how a run ended: on its issue, and through the webhook. */
export async function announce(services: Services, runId: string, signal: AbortSignal): Promise<void> {
  const { db } = services;
  const [row, result, brief] = await Promise.all([readRun(db, runId), findResult(db, runId), findBrief(db, runId)]);
  if (!result) return;
  const place = openPlace(services, await services.snapshots.read(row.configId), row.target, signal);
  const { history } = (await readItemFacts(db, row.target, [row.item]))(row.item);
  const standing = standingOf(history, row.configId);
  if (place.config.notify) await notify(place, row, result, standing);

  // A run that neither read its issue nor used an attempt has not found the issue trustworthy.
  if (row.issue === null || (!brief && effectOf(result.reason) !== 'spent')) return;
  await place.forge.ensureStatusComment(row.issue, statusText(result, standing));
  if (!standing.escalated) return;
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

async function notify(place: Place, row: RunRow, result: RunResult, { escalated }: Standing): Promise<void> {
  const about = `${row.target} ${row.item} (run ${row.id})`;
  if (result.outcome === 'delivered') {
    const text = `healgate delivered ${result.draft ? 'a draft' : 'a fix'} for ${about}: ${result.pullRequest ?? result.branch}`;
    await notifyOnce(place, `delivered ${row.id}`, text);
  }
  if (escalated) {
    // The notice must go out even if the forge is down.
    const issue = row.issue === null ? undefined : await place.forge.findIssue(row.issue).catch(() => undefined);
    const text = `healgate needs a person for ${about}: ${escalated}. ${issue?.url ?? ''}`;
    await notifyOnce(place, `escalated ${row.id}`, text.trimEnd());
  }
  if (result.reason === 'day_budget') await notifyOfBudget(place);
  else if (result.outcome === 'over_budget')
    await notifyOnce(place, `budget ${row.id}`, `healgate ran out of budget on ${about}: ${result.message}`);
}

/** It is public, so it holds no word of a model's or a log's. */
function statusText(
  { run, outcome, reason, draft, pullRequest }: RunResult,
  { escalated, notBefore }: Standing,
): string {
  const lines = [
    pullRequest ? `healgate has a fix for you to review${draft ? ', as a draft' : ''}: ${pullRequest}` : NEWS[outcome],
    notBefore && nextTry(notBefore),
    escalated &&
      `**This needs a person:** ${escalated}. Remove the label \`${NEEDS_HUMAN}\` to ask for one more attempt.`,
    `Outcome: ${outcome} (\`${reason}\`). \`healgate show ${run}\` tells the whole story.`,
  ];
  return lines.filter(Boolean).join('\n\n');
}
