import { ciState } from '../forge/ci.ts';
import { unlessRefused } from '../forge/client.ts';
import type { CiJob, PullRequestFacts } from '../forge/forge.ts';
import { closedText } from '../forge/status-text.ts';
import { contains, reverted } from '../git/history.ts';
import { hasChangesOf } from '../git/merge.ts';
import { stableUuid } from '../lib/hash.ts';
import { issueItem, issueOf } from '../rules/item.ts';
import type { TargetContext } from '../run/target.ts';
import { hasEvent } from '../store/events.ts';
import { type KnownPull, type PullChange, type PullRow, readPulls, recordPullChange } from '../store/pulls.ts';

/** How long after its merge a pull request is watched for a revert. */
const REVERT_WINDOW_MS = 90 * 86_400_000;
/** How long after it was closed a pull request is watched for a person who reopens it. */
const REOPEN_WINDOW_MS = 14 * 86_400_000;

/** Up to this many pull requests are each read in full. For more, the forge's list is the cheaper way to their state. */
const FEW = 20;
/** Covers the CI that a push sets off, and a forge whose clock is behind ours. */
const LATELY_MS = 10 * 60_000;

const readOpen = ({ db, target }: TargetContext, item?: string) =>
  readPulls(db, { target: target.name, state: 'open', item });

async function listFor({ forge }: TargetContext, pulls: KnownPull[]) {
  const listed = pulls.length > FEW ? await forge.listOpenPulls() : [];
  return new Map<number | null, (typeof listed)[number]>(listed.map((facts) => [facts.number, facts]));
}

/** Brings the record of open pull requests, all or one item's, up to date. `head` is the tip of the target's base. */
export async function followOpen(context: TargetContext, head: string, item?: string) {
  const pulls = await readOpen(context, item);
  return follow(context, head, pulls, await listFor(context, pulls));
}

/** As `followOpen`, for a caller that needs to know only which are still open. */
export async function followEnded(context: TargetContext, head: string): Promise<void> {
  const pulls = await readOpen(context);
  const listed = await listFor(context, pulls);
  await follow(
    context,
    head,
    pulls.filter(({ pull }) => !listed.has(pull.number)),
  );
}

/**
 * As `followOpen`, for a caller that comes often. Of many pull requests it takes those that changed lately, or whose
 * issue did, and a share of the rest that goes round with `turn`: neither CI nor a conflict shows as a change.
 */
export async function followInTurn(context: TargetContext, head: string, turn: number) {
  const pulls = await readOpen(context);
  const listed = await listFor(context, pulls);
  const issues = listed.size > 0 ? await context.forge.listIssues() : [];
  const since = Date.now() - LATELY_MS;
  const changedIssues = new Set(
    issues.flatMap(({ number, updatedAt }) => (Date.parse(updatedAt) > since ? issueItem(number).key : [])),
  );
  const turns = Math.ceil(pulls.length / FEW);
  const due = pulls.filter(({ pull }, at) => {
    const facts = listed.get(pull.number);
    return !facts || facts.updatedAt > since || changedIssues.has(pull.item) || at % turns === turn % turns;
  });
  return follow(context, head, due, listed);
}

/** As `followOpen`, for pull requests that were closed lately. */
export async function followClosed(context: TargetContext, head: string) {
  const closedAfter = new Date(Date.now() - REOPEN_WINDOW_MS);
  const closed = await readPulls(context.db, { target: context.target.name, state: 'closed', closedAfter });
  const onForge = closed.filter(({ pull }) => pull.number !== null);
  return follow(context, head, onForge);
}

/** Says whether any has been merged, and gives those that are open on the forge. */
async function follow(
  context: TargetContext,
  head: string,
  pulls: KnownPull[],
  listed?: Map<number | null, PullRequestFacts>,
): Promise<{ merged: boolean; open: OpenPull[] }> {
  const seen = await Promise.all(
    pulls.map(async (known) => {
      const { pull, delivery } = known;
      const found =
        pull.number === null
          ? undefined
          : await onForge(context, known, listed?.get(pull.number) ?? (await context.forge.findPull(pull.number)));
      const fate = found?.fate ?? (await branchFate(context, head, delivery.branch, delivery.commit));
      const changed = (['state', 'head', 'ci', 'draft'] as const).some((key) => (fate[key] ?? pull[key]) !== pull[key]);
      if (fate.state === 'closed' && pull.state === 'open') await tellClosed(context, pull);
      if (changed) change(context, pull, fate);
      return { state: fate.state, open: found?.open };
    }),
  );
  await context.record.commit();
  return { merged: seen.some(({ state }) => state === 'merged'), open: seen.flatMap(({ open }) => open ?? []) };
}

export async function followReverts(context: TargetContext, head: string): Promise<void> {
  const since = new Date(Date.now() - REVERT_WINDOW_MS);
  const merged = await readPulls(context.db, { target: context.target.name, state: 'merged', closedAfter: since });
  if (merged.length === 0) return;
  const undone = await reverted(context.project, head, since);
  for (const { pull, delivery } of merged) {
    const names = [delivery.commit, pull.head, pull.mergeCommit, pull.number];
    if (names.some((name) => undone.has(String(name)))) change(context, pull, { state: 'reverted' });
  }
  await context.record.commit();
}

/** A pull request that a person deleted counts as closed. */
async function onForge(
  context: TargetContext,
  known: KnownPull,
  facts: PullRequestFacts | undefined,
): Promise<{ fate: PullChange; open?: OpenPull }> {
  if (!facts) return { fate: { state: 'closed', closedAt: new Date() } };
  const { state, head, mergeCommit, closedAt } = facts;
  if (state === 'closed' && known.pull.state === 'closed') return { fate: { state } };
  const jobs = await context.forge.ciOf(head);
  const ci = ciState(jobs);
  const open = state === 'open' ? { known, facts, jobs } : undefined;
  const draft = facts.draft && !(open && (await readyIfShown(context, open)));
  return { fate: { state, head, ci, draft, mergeCommit, closedAt: closedAt ? new Date(closedAt) : null }, open };
}

/** A draft that only waited for CI is made ready when that is green on our commit, but once: a person may turn it back. */
async function readyIfShown({ db, forge, record }: TargetContext, { known, facts, jobs }: OpenPull): Promise<boolean> {
  const { pull, delivery, brief } = known;
  const isGreen = (name: string) => jobs.some((job) => job.name === name && job.state === 'green');
  const shown = brief.awaits?.every(isGreen) && delivery.draftReasons.length === 1 && facts.head === delivery.commit;
  const id = stableUuid(`ready ${delivery.workId}`);
  if (!shown || (await hasEvent(db, id))) return false;
  await forge.updatePullRequest(facts.number, { draft: false });
  record.event({
    id,
    runId: delivery.runId,
    target: pull.target,
    kind: 'fate',
    message: `${facts.url} is ready: CI has shown the fix`,
  });
  return true;
}

async function tellClosed({ forge }: TargetContext, { item, url }: PullRow): Promise<void> {
  const issue = issueOf(item);
  if (issue !== undefined && url) await unlessRefused(forge.ensureStatusComment(issue, closedText(url)), 403, 404, 410);
}

/** Without a forge, a branch is merged once the base has its changes, and closed once it is deleted without that. */
async function branchFate(
  { project }: TargetContext,
  head: string,
  branch: string,
  commit: string,
): Promise<PullChange> {
  if (await contains(project, head, commit)) return { state: 'merged', closedAt: new Date() };
  const tip = await project.findBranch(branch);
  if (await hasChangesOf(project, head, commit)) return { state: 'merged', closedAt: new Date() };
  return tip ? { state: 'open', head: tip } : { state: 'closed', closedAt: new Date() };
}

function change({ record }: TargetContext, pull: PullRow, fate: PullChange): void {
  recordPullChange(record, pull.workId, fate);
  const message = `${pull.url ?? 'The branch'} is ${fate.state}${fate.ci && fate.ci !== 'none' ? `, CI ${fate.ci}` : ''}`;
  record.event({ runId: pull.runId, target: pull.target, kind: 'fate', message });
}

/** An open pull request of ours, as it stands on the forge and against its base. */
export interface OpenPull {
  known: KnownPull;
  facts: PullRequestFacts;
  jobs: CiJob[];
}
