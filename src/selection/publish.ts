import { inlineComments } from '../forge/inline-comments.ts';
import { pullRequestText } from '../forge/pull-request-text.ts';
import type { Summary } from '../forge/summary.ts';
import { contains } from '../git/history.ts';
import { ensureBranch } from '../git/push.ts';
import { firstLine } from '../lib/text.ts';
import { Stop } from '../rules/outcome.ts';
import type { Run } from '../run/run.ts';
import type { Work } from '../run/state.ts';
import { movedStop, movedTip } from './moved.ts';

interface Push {
  branch: string;
  commit: string;
  /** For a revision: the head that the commit is added to. */
  from?: string;
  /** Whether the branch may have a pull request already. */
  mayExist: boolean;
}

/** Pushes an approved commit and brings its pull request up to date. A target without a forge has none. */
export async function publish(run: Run, work: Work, summary: Summary, push: Push) {
  const { project, forge } = run;
  const { branch, commit, from, mayExist } = push;
  // A person may have closed the pull request and deleted its branch since an earlier try.
  let pull = mayExist ? await forge.findPullRequest(branch) : undefined;
  if (!pull) {
    await pushBranch(run, work, push);
    pull = await openPullRequest(run, summary, branch, work.branch);
  } else if (from && pull.state === 'open') {
    await pushBranch(run, work, push);
    const draft = summary.draftReasons.length > 0;
    await forge.updatePullRequest(pull.number, { body: pullRequestText(summary).body, draft });
  } else if (from && !(await contains(project, (await forge.findPull(pull.number))?.head ?? work.base, commit))) {
    throw new Stop('withdrawn', `${pull.url} was closed before the revision was pushed.`);
  } else if (pull.state === 'open') await openPullRequest(run, summary, branch, work.branch);
  if (pull?.state === 'open') await forge.ensureReview(pull.number, { commit, comments: inlineComments(summary) });
  return pull;
}

function pushBranch(run: Run, work: Work, { branch, commit, from }: Push): Promise<void> {
  return ensureBranch(run.project, commit, branch, from).catch(async (error) => {
    // GitHub refuses a new branch whose workflow files are older than the base's.
    const stale = !from && error instanceof Stop && error.reason === 'forge_refused' && (await movedTip(run, work));
    throw stale ? movedStop(work.branch, `the push was refused (${firstLine(error.message)})`) : error;
  });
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
