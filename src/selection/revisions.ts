import { mergeBase } from '../git/history.ts';
import { type Merge, mergeCommits } from '../git/merge.ts';
import { issueOf } from '../rules/item.ts';
import { LIMITS } from '../rules/limits.ts';
import { isAsked, nextRevision } from '../rules/revisions.ts';
import type { TargetContext } from '../run/target.ts';
import type { StoredCause } from '../store/causes.ts';
import { setConflictedHead } from '../store/pulls.ts';
import { findLastWork } from '../store/runs.ts';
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

/** The most that people's words take up of a revision's item, in bytes. */
const ROOM = LIMITS.item / 2;

/** Requests that find no room are left for the next revision. Unmet ones get what room remains, the newest first. */
function withinRoom(causes: LiveCause[], unmet: LiveCause[]): Pick<Revision, 'causes' | 'unmet'> {
  let left = ROOM;
  function fits({ text }: LiveCause): boolean {
    left -= Buffer.byteLength(text ?? '');
    return left >= 0 || text === undefined;
  }
  return {
    causes: causes.filter((cause, at) => fits(cause) || at === 0),
    unmet: unmet.toReversed().filter(fits).reverse(),
  };
}

/** The commit that a head is judged against, with the merge of the two where they conflict. */
async function baseFor(
  { project, signal }: TargetContext,
  head: string,
  tip: string,
): Promise<Pick<Revision, 'base' | 'merge'>> {
  await Promise.all([project.ensureCommit(head, signal), project.ensureCommit(tip, signal)]);
  const { cleanMerges } = project.machine;
  const known = cleanMerges.get(`${head} ${tip}`);
  if (known) return { base: known };
  const shared = await mergeBase(project, head, tip);
  const merge = shared === tip ? undefined : await mergeCommits(project, head, tip);
  if (!shared || merge?.conflicts.length) return { base: tip, merge };
  cleanMerges.set(`${head} ${tip}`, shared);
  return { base: shared };
}

/** A revision that was pushed but not recorded is finished first, with the causes that it had. */
async function unfinishedOf({ db, target }: TargetContext, item: string, past: StoredCause[]): Promise<StoredCause[]> {
  const unsettled = past.filter(({ settled }) => !settled);
  const last = unsettled.length > 0 ? await findLastWork(db, { target: target.name, item, id: '' }) : undefined;
  if (!last?.halfDelivered || last.reason === 'forge_refused') return [];
  return unsettled.filter(({ runId }) => runId === last.brief.runId);
}

/** What an open pull request calls for: a revision, a person, or nothing. `more` is what an operator asks of it. */
export async function revisionOf(
  context: TargetContext,
  { known, facts, jobs }: OpenPull,
  past: StoredCause[],
  more: LiveCause[] = [],
): Promise<Revision | { stuck: string } | undefined> {
  const { db, project, signal } = context;
  const { number, head } = facts;
  const { item } = known.pull;
  const issue = issueOf(item);
  const [tip = known.brief.base, unfinished, ...requests] = await Promise.all([
    project.tipOf(facts.base, signal),
    unfinishedOf(context, item, past),
    requestsOn(context, number, true, { withLabels: false }),
    issue === undefined ? [] : requestsOn(context, issue, false, { withLabels: false }),
  ]);
  const { base, merge } = await baseFor(context, head, tip);
  const conflicts = merge !== undefined;
  const conflictedHead = conflicts ? head : null;
  if (conflictedHead !== known.pull.conflictedHead) await setConflictedHead(db, known.pull.workId, conflictedHead);

  const red = await redJobs(context, jobs, [tip, base], known.brief.awaits ?? []);
  const causes: LiveCause[] = [
    ...requests.flat(),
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
  const next = unfinished.length > 0 ? { causes: unfinished, asked: more.length > 0 } : nextRevision(causes, past);
  if (!next || 'stuck' in next) return next;
  const since = past.slice(past.findLastIndex(({ reason }) => reason === 'approved') + 1);
  const failed = new Set(since.flatMap(({ id, settled }) => (settled ? id : [])));
  const unmet = next.causes.some(isAsked) ? causes.filter((cause) => cause.text && failed.has(cause.id)) : [];
  return { ...next, ...withinRoom(next.causes, unmet), base, parents: conflicts ? [head, tip] : [head], merge };
}
