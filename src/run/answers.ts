import { unlessRefused } from '../forge/client.ts';
import { answerText } from '../forge/status-text.ts';
import { turnOf } from '../models/turn.ts';
import type { Outcome, Reason } from '../rules/outcome.ts';
import type { PastCause } from '../rules/revisions.ts';
import { keepsBeingRefused, sinceLastSettled, standingOf } from '../rules/selection.ts';
import { readCauses, recordAnswer, type StoredCause } from '../store/causes.ts';
import type { Database } from '../store/database.ts';
import { readObjections } from '../store/decisions.ts';
import { findResult } from '../store/endings.ts';
import { readItemFacts } from '../store/items.ts';
import { readJournal } from '../store/journal.ts';
import { findBrief } from '../store/runs.ts';
import type { TargetContext } from './target.ts';

/** Endings whose message is about the patch. Any other may name an account or a host, which is not for a public page. */
const ABOUT_THE_PATCH: Outcome[] = ['gave_up', 'checks_failed', 'rejected'];
const SAFE_REFUSALS: Reason[] = [
  'protected_path',
  'secret_in_diff',
  'copied_mask',
  'diff_too_large',
  'item_too_large',
  'unproven',
];

/** One run's answers differ only in whom they name. Past this many, one comment names them all. */
const MOST_ANSWERS = 5;

/** Why a run delivered nothing: the failing tests, the protected path or the coder's reason, and the seats' objections. */
export async function whyNot(db: Database, runId: string): Promise<string[]> {
  const result = await findResult(db, runId);
  if (!result || !(ABOUT_THE_PATCH.includes(result.outcome) || SAFE_REFUSALS.includes(result.reason))) return [];
  return [result.message, ...(await readObjections(db, runId))];
}

/** What a cause's answer is on. Undefined where it needs none, or the answer to another cause of its run says it all. */
function topicOf(cause: PastCause, all: PastCause[]): string | undefined {
  const others = all.filter(
    ({ runId, number, kind }) => runId === cause.runId && number === cause.number && kind !== 'label',
  );
  if (cause.kind === 'label' || (cause.kind === 'operator' && others.length > 1)) return undefined;
  const jobs = others.filter(({ kind }) => kind === 'ci');
  if (jobs.includes(cause)) return jobs[0] === cause ? jobs.map(({ summary }) => summary).join(' and ') : undefined;
  const requests = others.filter(({ kind }) => kind === 'review' || kind === 'command');
  if (requests.length <= MOST_ANSWERS || !requests.includes(cause)) return cause.summary;
  const whose = [...new Set(requests.map(({ summary }) => summary))].join(', ');
  return requests[0] === cause ? `${requests.length} requests (${whose})` : undefined;
}

export const awaitsAnswer = ({ answered, reason }: StoredCause): boolean => !answered && reason !== null;

/** Answers, once each, the causes of an item whose runs have come to an end that no later run goes on from. */
export async function answerCauses(context: TargetContext, item: string): Promise<void> {
  const { db, forge, record, target, configId, services } = context;
  const latest = new Map((await readCauses(db, target.name, item)).map((cause) => [cause.id, cause]));
  const open = [...latest.values()].filter(awaitsAnswer);
  if (open.length === 0) return;
  const { history } = (await readItemFacts(db, target.name, [item]))(item);
  const givenUp = standingOf(sinceLastSettled(history), configId).escalated !== undefined || keepsBeingRefused(history);
  for (const cause of open.filter(({ settled }) => settled || givenUp)) {
    const summary = topicOf(cause, [...latest.values()]);
    const [result, brief] = summary ? await Promise.all([findResult(db, cause.runId), findBrief(db, cause.runId)]) : [];
    if (result && summary) {
      const told = {
        reasons: await whyNot(db, cause.runId),
        account: brief && result.outcome === 'delivered' ? await lastWordsOf(db, brief.workId) : '',
        pushed: result.commit !== brief?.start?.parents[0],
      };
      const text = services.redact(answerText({ ...cause, summary }, result, told));
      await unlessRefused(forge.ensureReply(cause.number, cause.id, text), 403, 404, 410);
    }
    recordAnswer(record, target.name, cause);
    if (summary) await record.commit();
  }
  await record.commit();
}

async function lastWordsOf(db: Database, workId: string): Promise<string> {
  const last = (await readJournal(db, workId, 0)).findLast(({ kind }) => kind === 'reply');
  return last ? turnOf(JSON.parse(last.body)).text : '';
}
