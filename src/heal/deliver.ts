import { and, eq } from 'drizzle-orm';
import type { Candidate } from '../../activities/contract.ts';
import { digestParts, recordDigest } from '../audit/digest.ts';
import { findPause } from '../audit/pauses.ts';
import { deliveries, events, pulls } from '../audit/schema/index.ts';
import { ensureStoredTree } from '../coder/desk.ts';
import { Stop } from '../errors.ts';
import { commitMessage } from '../forge/commit-message.ts';
import type { PullRequest, Review } from '../forge/forge.ts';
import { inlineComments } from '../forge/inline-comments.ts';
import { pullRequestText } from '../forge/pull-request-text.ts';
import type { Story } from '../forge/story.ts';
import { hear } from '../review/hearing.ts';
import type { Ending } from '../rules/outcome.ts';
import type { Run, Work } from './run.ts';
import { storyOf } from './story.ts';

/** Only the gate grants: this decides again from the stored votes, and builds the commit from the stored patch. */
export async function deliver(run: Run, candidate: Candidate): Promise<Ending> {
  const { db, repository, forge, record } = run;
  const [hearing, { tree }] = await Promise.all([hear(run, candidate.tree), ensureStoredTree(run, candidate.seq)]);
  if (hearing.decision.outcome !== 'approved' || tree !== candidate.tree) {
    throw new Stop('not_approved', `The stored votes do not approve tree ${candidate.tree}.`);
  }
  const { work } = hearing;
  const [begun] = await db.select().from(deliveries).where(eq(deliveries.workId, work.workId));
  if (begun && begun.tree !== tree) throw new Stop('branch_taken', `${begun.branch} was pushed with another tree.`);
  if (!begun) await requireStillWanted(run, work);

  const parts = begun?.parts ?? (await digestParts(db, run.id, work.workId));
  const story = await storyOf(run, hearing, recordDigest(parts));
  const message = begun?.message ?? commitMessage(story);
  const committedAt = begun?.committedAt ?? new Date();
  const branch = `healgate/${run.row.item.replace(':', '-')}-${work.workId.slice(0, 6)}`;
  const commit = await repository.commit({ base: work.base, tree, message, date: committedAt });
  const key = { workId: work.workId, runId: run.id };
  record.insert(deliveries, {
    ...key,
    tree,
    branch,
    commit,
    message,
    committedAt,
    parts,
    draftReasons: story.draftReasons,
  });
  run.tell('push', `Pushing ${commit.slice(0, 10)} to ${branch}`);
  await record.commit();

  // A person may have closed the pull request and deleted its branch since an earlier try.
  let pull = begun && (await forge.findPullRequest(branch));
  if (!pull) {
    await repository.ensureBranch(commit, branch);
    pull = await openPullRequest(run, story, branch, work.branch);
  }
  const { target, item } = run.row;
  record.insert(pulls, {
    ...key,
    target,
    item,
    number: pull?.number,
    url: pull?.url,
    state: 'open',
    head: commit,
    ci: 'none',
  });
  if (pull?.state === 'open') await postFindings(run, pull, { commit, comments: inlineComments(story) });

  const draft = story.draftReasons.length > 0 ? `\nIt is a draft. ${story.draftReasons.join(' ')}` : '';
  return { reason: 'approved', message: `The fix is in ${pull?.url ?? `branch ${branch}`}.${draft}`.slice(0, 600) };
}

async function openPullRequest(run: Run, story: Story, branch: string, base: string) {
  if (run.forge.kind === 'local') return undefined;
  // Writing proves that the lease is still current, should this worker have been frozen during the push.
  run.tell('pull_request', `Opening a pull request from ${branch} into ${base}`);
  await run.record.commit();
  return run.forge.ensurePullRequest({ branch, base, ...pullRequestText(story), draft: story.draftReasons.length > 0 });
}

/**
 * A review cannot be taken back, and a try that fell silent may be a frozen worker that will yet post it. So it is
 * tried again only after a try that is known to have failed. The pull request's own text lists the findings too.
 */
async function postFindings(run: Run, pull: PullRequest, review: Review): Promise<void> {
  if (review.comments.length === 0) return;
  const [trying, failed] = [`Posting the findings to ${pull.url}`, `Could not post the findings to ${pull.url}`];
  const told = (message: string) =>
    run.db.$count(events, and(eq(events.target, run.row.target), eq(events.message, message)));
  if ((await told(trying)) > (await told(failed))) return;
  run.tell('findings', trying);
  await run.record.commit();
  await run.forge.ensureReview(pull.number, review).catch(async (error) => {
    run.tell('findings', failed);
    await run.record.commit();
    throw error;
  });
}

async function requireStillWanted({ db, forge, row, target }: Run, work: Work): Promise<void> {
  if (await findPause(db, row.target)) {
    throw new Stop('suspended', `Work on ${row.target} is paused. It goes on after \`healgate resume\`.`);
  }
  if (row.issue === null) return;
  const issue = await forge.findIssue(row.issue);
  if (!issue?.open) throw new Stop('withdrawn', `Issue ${row.issue} was closed before delivery.`);
  if (work.labelled && !issue.labelled)
    throw new Stop('withdrawn', `Issue ${row.issue} lost the label ${target.label} before delivery.`);
}
