import { commitMessage } from '../forge/commit-message.ts';
import { inlineComments } from '../forge/inline-comments.ts';
import { pullRequestText } from '../forge/pull-request-text.ts';
import type { Summary } from '../forge/summary.ts';
import { BRANCH_PREFIX } from '../forge/wording.ts';
import { authorOf } from '../git/author.ts';
import { contains } from '../git/history.ts';
import { treeOf } from '../git/merge.ts';
import { readRound } from '../review/round.ts';
import { summaryOf } from '../review/summary.ts';
import { type Ending, Stop } from '../rules/outcome.ts';
import type { Candidate } from '../rules/run.ts';
import { ensureStoredTree } from '../run/checkpoints.ts';
import { openJournal } from '../run/journal.ts';
import { progressOf, type Run } from '../run/run.ts';
import type { Work } from '../run/state.ts';
import { subjectOf } from '../run/verified.ts';
import { movedStop, movedTip, requireFitsBase } from '../selection/moved.ts';
import { readCauses } from '../store/causes.ts';
import { digestParts, recordDigest } from '../store/digest.ts';
import { findPause } from '../store/pauses.ts';
import { findDelivery, readPulls, recordPullChange } from '../store/pulls.ts';
import { deliveries, pulls, revisions } from '../store/schema/index.ts';
import { SCOPE, spentUsd } from '../store/spend.ts';

/** Only the gate grants: this decides again from the stored votes, and builds the commit from the stored patch. */
export async function deliver(run: Run, candidate: Candidate): Promise<Ending> {
  const { db, project, forge, record } = run;
  const progress = await progressOf(run);
  const [reviewed, { tree }] = await Promise.all([
    subjectOf(run, candidate.tree).then(readRound),
    ensureStoredTree(progress, candidate.seq),
  ]);
  if (reviewed.decision.outcome !== 'approved' || tree !== candidate.tree) {
    throw new Stop('not_approved', `The stored votes do not approve tree ${candidate.tree}.`);
  }
  const { work } = reviewed;
  const { target, item, pull: number } = run.row;
  const [begun, [revised]] = await Promise.all([
    findDelivery(db, work.workId),
    work.pullId && number ? readPulls(db, { target, number }) : [],
  ]);
  if (begun && begun.tree !== tree) throw new Stop('branch_taken', `${begun.branch} was pushed with another tree.`);

  const isFirst = !revised && !begun;
  const [tip] = await Promise.all([isFirst ? movedTip(run, work) : undefined, begun ?? requireStillWanted(run, work)]);

  const parts = begun?.parts ?? (await digestParts(db, run.id, work.workId));
  const [journal, costUsd, causes] = await Promise.all([
    openJournal(progress),
    spentUsd(db, SCOPE.run(run.id)),
    revised ? readCauses(db, target, item) : [],
  ]);
  const summary: Summary = {
    ...summaryOf(run.row, reviewed, { journal, fix: run.target.fix, costUsd, digest: recordDigest(parts) }),
    titleForm: run.target.pullRequest.title,
    revision: revised && {
      number: revised.revisions + 1,
      causes: causes.filter(({ runId }) => runId === run.id).map((cause) => cause.summary),
    },
  };
  const { draftReasons } = summary;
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

  // A person may have closed the pull request and deleted its branch since an earlier try.
  let pull = (begun ?? revised) && (await forge.findPullRequest(branch));
  const draft = draftReasons.length > 0;
  if (!pull || (revised && pull.state === 'open')) {
    await project.ensureBranch(commit, branch, from).catch(async (error) => {
      // GitHub refuses a new branch whose workflow files are older than the base's.
      const stale =
        !revised && error instanceof Stop && error.reason === 'forge_refused' && (await movedTip(run, work));
      throw stale ? movedStop(work.branch, `the push was refused (${error.message.split('\n', 1)[0]})`) : error;
    });
    if (pull) await forge.updatePullRequest(pull.number, { body: pullRequestText(summary).body, draft });
    else pull = await openPullRequest(run, summary, branch, work.branch);
  } else if (revised && !(await contains(project, (await forge.findPull(pull.number))?.head ?? work.base, commit))) {
    throw new Stop('withdrawn', `${pull.url} was closed before the revision was pushed.`);
  } else if (pull.state === 'open') await openPullRequest(run, summary, branch, work.branch);
  if (pull?.state === 'open') await forge.ensureReview(pull.number, { commit, comments: inlineComments(summary) });

  const state = { head: commit, ci: 'none', draft } as const;
  if (revised) recordPullChange(record, revised.pull.workId, isUnchanged ? { draft } : state);
  else record.insert(pulls, { ...key, ...state, target, item, number: pull?.number, url: pull?.url, state: 'open' });
  record.insert(revisions, { ...key, pullId: work.pullId ?? work.workId });
  const asDraft = draft ? `\nIt is a draft. ${draftReasons.join(' ')}` : '';
  return { reason: 'approved', message: `The fix is in ${pull?.url ?? `branch ${branch}`}.${asDraft}`.slice(0, 600) };
}

async function openPullRequest(run: Run, summary: Summary, branch: string, base: string) {
  if (run.forge.kind === 'local') return undefined;
  // Writing proves that the lease is still current, should this worker have been frozen during the push.
  run.tell('pull_request', `Opening a pull request from ${branch} into ${base}`);
  await run.record.commit();
  const { labels, reviewers } = run.target.pullRequest;
  const draft = summary.draftReasons.length > 0;
  return run.forge.ensurePullRequest({ branch, base, ...pullRequestText(summary), draft, labels, reviewers });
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
