import { failingText, statusText } from '../forge/status-text.ts';
import { stableUuid } from '../lib/hash.ts';
import { pullItem } from '../rules/item.ts';
import { effectOf } from '../rules/outcome.ts';
import type { RunResult } from '../rules/run.ts';
import { keepsBeingRefused, NEEDS_HUMAN, type Standing, sinceLastSettled, standingOf } from '../rules/selection.ts';
import { answerCauses, whyNot } from '../run/answers.ts';
import { escalate, notifyOfBudget, notifyOnce } from '../run/notices.ts';
import type { Services } from '../run/services.ts';
import { openTarget, type TargetContext } from '../run/target.ts';
import { findResult } from '../store/endings.ts';
import { readItemFacts } from '../store/items.ts';
import { findBrief, type RunRow, readRun } from '../store/runs.ts';

/** Tells people how a run ended: on its issue, and through the webhook. */
export async function announce(services: Services, runId: string, signal: AbortSignal): Promise<void> {
  const { db } = services;
  const [row, result, brief] = await Promise.all([readRun(db, runId), findResult(db, runId), findBrief(db, runId)]);
  if (!result) return;
  const context = openTarget(services, await services.snapshots.read(row.configId), row.target, signal);
  const { history } = (await readItemFacts(db, row.target, [row.item]))(row.item);
  const isRevision = row.pull !== null && row.item !== pullItem(row.pull).key;
  const standing = standingOf(isRevision ? sinceLastSettled(history) : history, row.configId);
  await notify(context, row, result, standing);
  await answerCauses(context, row.item);
  if (isRevision && row.pull !== null) {
    // Its requests stay open, since the tries go on.
    if (standing.failing && !keepsBeingRefused(history))
      await context.forge.ensureReply(row.pull, `failing ${runId}`, failingText(result, standing.failing));
    return;
  }

  // A run that neither read its issue nor used an attempt has not found the issue trustworthy.
  if (row.issue === null || (!brief && effectOf(result.reason) !== 'spent' && !standing.failing)) return;
  await context.forge.ensureStatusComment(
    row.issue,
    services.redact(statusText(result, standing, await whyNot(db, runId))),
  );
  if (result.outcome === 'delivered' && history.some(({ flagged }) => flagged))
    await context.forge.removeLabel(row.issue, NEEDS_HUMAN);
  if (!standing.escalated) return;
  await context.forge.ensureLabel(row.issue, NEEDS_HUMAN);
  context.record.event({
    id: stableUuid(`flagged ${runId}`),
    runId,
    target: row.target,
    kind: 'flagged',
    message: `Labelled ${NEEDS_HUMAN}`,
  });
  await context.record.commit();
}

async function notify(context: TargetContext, row: RunRow, result: RunResult, standing: Standing): Promise<void> {
  const about = `${row.target} ${row.item} (run ${row.id})`;
  if (result.outcome === 'delivered') {
    const text = `healgate delivered ${result.draft ? 'a draft' : 'a fix'} for ${about}: ${result.pullRequest ?? result.branch}`;
    await notifyOnce(context, `delivered ${row.id}`, text);
  }
  const escalated = standing.escalated ?? standing.failing;
  if (escalated) {
    // The notice must go out even if the forge is down.
    const issue = row.issue === null ? undefined : await context.forge.findIssue(row.issue).catch(() => undefined);
    const text = `healgate needs a person for ${about}: ${escalated}. ${issue?.url ?? ''}`;
    await escalate(context, row.id, text.trimEnd());
  }
  if (result.reason === 'day_budget') await notifyOfBudget(context);
  else if (result.outcome === 'over_budget')
    await notifyOnce(context, `budget ${row.id}`, `healgate ran out of budget on ${about}: ${result.message}`);
}
