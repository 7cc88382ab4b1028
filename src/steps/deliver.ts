import { commitMessage } from '../forge/commit-message.ts';
import type { Summary } from '../forge/summary.ts';
import { BRANCH_PREFIX } from '../forge/wording.ts';
import { authorOf } from '../git/author.ts';
import { treeOf } from '../git/merge.ts';
import { type Round, readRound } from '../review/round.ts';
import { summaryOf } from '../review/summary.ts';
import { type Ending, Stop } from '../rules/outcome.ts';
import type { Candidate } from '../rules/run.ts';
import { ensureStoredTree } from '../run/checkpoints.ts';
import { openJournal } from '../run/journal.ts';
import { progressOf, type Run } from '../run/run.ts';
import type { Work } from '../run/state.ts';
import { subjectOf } from '../run/verified.ts';
import { movedTip, requireFitsBase } from '../selection/moved.ts';
import { publish } from '../selection/publish.ts';
import { readCauses } from '../store/causes.ts';
import { digestParts, recordDigest } from '../store/digest.ts';
import { findPause } from '../store/pauses.ts';
import { type Delivery, findDelivery, type KnownPull, readPulls, recordPullChange } from '../store/pulls.ts';
import { deliveries, pulls, revisions } from '../store/schema/index.ts';
import { SCOPE, spentUsd } from '../store/spend.ts';

/** What is to be delivered, with the pull request that it revises and the delivery that an earlier try began. */
interface Approved {
  reviewed: Round;
  revised?: KnownPull;
  begun?: Delivery;
}

/** Only the gate grants: this decides again from the stored votes, and builds the commit from the stored patch. */
export async function deliver(run: Run, candidate: Candidate): Promise<Ending> {
  const {
    project,
    record,
    row: { target, item },
  } = run;
  const approved = await requireApproved(run, candidate);
  const { reviewed, revised, begun } = approved;
  const { work, draftReasons } = reviewed;
  const isFirst = !revised && !begun;
  const [tip] = await Promise.all([isFirst ? movedTip(run, work) : undefined, begun ?? requireStillWanted(run, work)]);

  const { tree } = candidate;
  const { summary, parts } = await summarise(run, approved);
  const message = begun?.message ?? commitMessage(summary);
  const committedAt = begun?.committedAt ?? new Date();
  const branch = revised?.delivery.branch ?? `${BRANCH_PREFIX}${item.replace(':', '-')}-${work.workId.slice(0, 6)}`;
  const parents = work.start?.parents ?? [work.base];
  const from = revised && parents[0];
  for (const parent of parents) await project.ensureCommit(parent);
  const isUnchanged = from && parents.length === 1 && tree === (await treeOf(project, from));
  const commit = isUnchanged
    ? from
    : await project.commit({
        base: work.base,
        parents,
        tree,
        message,
        date: committedAt,
        author: authorOf(run.config.author, run.services.env),
        madeBefore: begun?.commit,
      });
  if (tip) await requireFitsBase(run, reviewed, commit, tip);
  const key = { workId: work.workId, runId: run.id };
  record.insert(deliveries, { ...key, tree, branch, commit, message, committedAt, parts, draftReasons });
  run.tell('push', isUnchanged ? `${branch} needs no new commit` : `Pushing ${commit.slice(0, 10)} to ${branch}`);
  await record.commit();

  const pull = await publish(run, work, summary, { branch, commit, from, mayExist: !isFirst });
  const draft = draftReasons.length > 0;
  const state = { head: commit, ci: 'none', draft } as const;
  if (revised) recordPullChange(record, revised.pull.workId, isUnchanged ? { draft } : state);
  else record.insert(pulls, { ...key, ...state, target, item, number: pull?.number, url: pull?.url, state: 'open' });
  record.insert(revisions, { ...key, pullId: work.pullId ?? work.workId });
  const asDraft = draft ? `\nIt is a draft. ${draftReasons.join(' ')}` : '';
  return { reason: 'approved', message: `The fix is in ${pull?.url ?? `branch ${branch}`}.${asDraft}`.slice(0, 600) };
}

async function requireApproved(run: Run, candidate: Candidate): Promise<Approved> {
  const {
    db,
    row: { target, pull: number },
  } = run;
  const progress = await progressOf(run);
  const [reviewed, { tree }] = await Promise.all([
    subjectOf(run, candidate.tree).then(readRound),
    ensureStoredTree(progress, candidate.seq),
  ]);
  if (reviewed.decision.outcome !== 'approved' || tree !== candidate.tree) {
    throw new Stop('not_approved', `The stored votes do not approve tree ${candidate.tree}.`);
  }
  const { workId, pullId } = reviewed.work;
  const [begun, [revised]] = await Promise.all([
    findDelivery(db, workId),
    pullId && number ? readPulls(db, { target, number }) : [],
  ]);
  if (begun && begun.tree !== tree) throw new Stop('branch_taken', `${begun.branch} was pushed with another tree.`);
  return { reviewed, revised, begun };
}

async function requireStillWanted({ db, forge, row, target }: Run, work: Work): Promise<void> {
  if (await findPause(db, row.target)) {
    throw new Stop('suspended', `Work on ${row.target} is paused. It goes on after \`healgate resume\`.`);
  }
  if (row.pull !== null) {
    if ((await forge.findPull(row.pull))?.state !== 'open')
      throw new Stop('withdrawn', `Pull request ${row.pull} was closed before delivery.`);
  } else if (row.issue !== null) {
    const issue = await forge.findIssue(row.issue);
    if (!issue?.open) throw new Stop('withdrawn', `Issue ${row.issue} was closed before delivery.`);
    if (work.labelled && !issue.labelled)
      throw new Stop('withdrawn', `Issue ${row.issue} lost the label ${target.label} before delivery.`);
  }
}

async function summarise(run: Run, { reviewed, revised, begun }: Approved) {
  const { db, row, target } = run;
  const [parts, journal, costUsd, causes] = await Promise.all([
    begun?.parts ?? digestParts(db, run.id, reviewed.work.workId),
    progressOf(run).then(openJournal),
    spentUsd(db, SCOPE.run(run.id)),
    revised ? readCauses(db, row.target, row.item) : [],
  ]);
  const summary: Summary = {
    ...summaryOf(row, reviewed, { journal, fix: target.fix, costUsd, digest: recordDigest(parts) }),
    titleForm: target.pullRequest.title,
    revision: revised && {
      number: revised.revisions + 1,
      causes: causes.filter(({ runId }) => runId === run.id).map((cause) => cause.summary),
    },
  };
  return { summary, parts };
}
