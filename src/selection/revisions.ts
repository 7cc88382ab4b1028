import { stuckText } from '../forge/status-text.ts';
import { mergeBase } from '../git/history.ts';
import { type Merge, mergeCommits } from '../git/merge.ts';
import { type Item, issueOf } from '../rules/item.ts';
import { Stop } from '../rules/outcome.ts';
import { isAsked, nextRevision } from '../rules/revisions.ts';
import { sinceLastSettled } from '../rules/selection.ts';
import { answerCauses } from '../run/answers.ts';
import { escalate } from '../run/notices.ts';
import type { TargetContext } from '../run/target.ts';
import { readCauses } from '../store/causes.ts';
import { readItemFacts } from '../store/items.ts';
import { setConflictedHead } from '../store/pulls.ts';
import { findLastWork } from '../store/runs.ts';
import { holdOf, type Selection, type Skip } from './admit.ts';
import { type LiveCause, redJobs, requestsOn } from './causes.ts';
import type { OpenPull } from './pull-requests.ts';

/** What a revision starts from, and all that it is to answer. */
export interface Revision {
  causes: LiveCause[];
  asked: boolean;
  /** What people asked for since the last delivery, and did not get. */
  unmet: LiveCause[];

  /** The commit of the base that the whole change is judged against. */
  base: string;
  /** The head, and then the base if that has to be merged in. */
  parents: string[];
  merge?: Merge;
}

/** What an open pull request calls for: a revision, a person, or nothing. `more` is what an operator asks of it. */
export async function revisionOf(
  context: TargetContext,
  { known, facts, jobs }: OpenPull,
  more: LiveCause[] = [],
): Promise<Revision | { stuck: string } | undefined> {
  const { db, project, target, signal } = context;
  const { number, head } = facts;
  const { item } = known.pull;
  const issue = issueOf(item);
  const [tip = known.brief.base, past, last, ...requests] = await Promise.all([
    project.tipOf(facts.base, signal),
    readCauses(db, target.name, item),
    findLastWork(db, { target: target.name, item, id: '' }),
    requestsOn(context, number, true),
    issue === undefined ? [] : requestsOn(context, issue, false),
  ]);
  await Promise.all([project.ensureCommit(head, signal), project.ensureCommit(tip, signal)]);
  const shared = await mergeBase(project, head, tip);
  const merge = shared === tip ? undefined : await mergeCommits(project, head, tip);
  const conflicts = merge !== undefined && (merge.conflicts.length > 0 || shared === undefined);
  const base = conflicts ? tip : (shared ?? tip);
  const conflictedHead = conflicts ? head : null;
  if (conflictedHead !== known.pull.conflictedHead) await setConflictedHead(db, known.pull.workId, conflictedHead);

  const red = await redJobs(context, jobs, [tip, base], known.brief.awaits ?? []);
  const causes: LiveCause[] = [
    ...requests.flat().filter(({ kind }) => kind !== 'label'),
    ...more,
    ...red.map((job) => ({
      id: `ci ${head} ${job.name}`,
      kind: 'ci' as const,
      number,
      head,
      job,
      summary: `the red check ${job.name}`,
    })),
    ...(conflicts
      ? [
          {
            id: `conflict ${head} ${tip}`,
            kind: 'conflict' as const,
            number,
            head,
            summary: `the conflict with ${facts.base}`,
          },
        ]
      : []),
  ];
  // A revision that was pushed but not recorded is finished first, with the causes that it had.
  const unfinished =
    last?.halfDelivered && last.reason !== 'forge_refused'
      ? past.filter(({ runId, settled }) => runId === last.brief.runId && !settled)
      : [];
  const next = unfinished.length > 0 ? { causes: unfinished, asked: more.length > 0 } : nextRevision(causes, past);
  if (!next || 'stuck' in next) return next;
  const since = past.slice(past.findLastIndex(({ reason }) => reason === 'approved') + 1);
  const failed = new Set(since.flatMap(({ id, settled }) => (settled ? id : [])));
  const unmet = next.causes.some(isAsked) ? causes.filter((cause) => cause.text && failed.has(cause.id)) : [];
  return { ...next, unmet, base, parents: conflicts ? [head, tip] : [head], merge: conflicts ? merge : undefined };
}

/** The first of these pull requests that is due for a revision. One that only a person can move on is told to one. */
export async function chooseRevision(context: TargetContext, open: OpenPull[]): Promise<Selection> {
  const { db, forge, target } = context;
  const skips: Skip[] = [];
  const factsOf = await readItemFacts(
    db,
    target.name,
    open.map(({ known }) => known.pull.item),
  );
  let chosen: Item | undefined;
  for (const pull of open) {
    const { item } = pull.known.pull;
    const { number, url, head } = pull.facts;
    const facts = { ...factsOf(item), pull: undefined };
    if (facts.claimedBy) continue;
    await answerCauses(context, item);
    // What is wrong with one pull request's commits must not keep the others waiting.
    const next = await revisionOf(context, pull).catch((error) => {
      if (!(error instanceof Stop) || error.reason === 'forge_refused') throw error;
      return { stuck: error.message.replace(/\.$/, '') };
    });
    if (!next) continue;
    if ('stuck' in next) {
      // A forge shows a pull request's old head for a moment after a push.
      if (head !== ((await context.project.tipOf(pull.facts.branch, context.signal)) ?? head)) continue;

      const message = `${url} needs a person: ${next.stuck}.`;
      skips.push({ item, reason: 'needs_human', message });
      await escalate(context, `${url} ${head}`, message);
      await forge.ensureReply(number, `stuck ${head}`, stuckText(next.stuck));
      continue;
    }
    // An attempt that failed has been answered, so only errors make the next one wait.
    const hold = holdOf(context, { ...facts, history: sinceLastSettled(facts.history) }, next.asked);
    if (hold) skips.push({ ...hold, item });
    else chosen ??= { key: item, issue: issueOf(item), pull: number };
  }
  return { item: chosen, skips };
}
