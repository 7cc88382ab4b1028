// Someone else's pull request that carries the target's label.

import type { CiJob, PullRequestFacts } from '../forge/forge.ts';
import { failureIn, outside, type RedCheck } from '../rules/failures.ts';
import { pullItem } from '../rules/item.ts';
import { type Ending, Stop } from '../rules/outcome.ts';
import type { ItemFacts } from '../rules/selection.ts';
import { type Base, ensureBase } from '../run/base-checks.ts';
import type { TargetContext } from '../run/target.ts';
import { readItemFacts } from '../store/items.ts';
import { readPullNumbers } from '../store/pulls.ts';
import { holdOf, type Selection, type Skip } from './admit.ts';
import { askedOn, redJobs, requestsOn } from './causes.ts';

interface RedPull {
  base: Base;
  /** What the checks find red on its head, and not on the target's own base. */
  failure: RedCheck[];
  /** Where they find nothing: what the forge does. */
  jobs: CiJob[];
}

/** What is red about it, or why it is not to be healed. Its code runs only once it is `trusted`. */
export async function redOf(
  context: TargetContext,
  pull: PullRequestFacts,
  trusted: boolean,
  tip: Base,
): Promise<RedPull | Ending> {
  const { number, fork, branch, head, url } = pull;
  if (fork)
    return { reason: 'fork', message: `${url} comes from the fork ${fork}, where healgate can open no pull request.` };
  if (!trusted)
    return { reason: 'untrusted', message: `Nobody with triage rights put the label on pull request ${number}.` };
  const base = await ensureBase(context, { branch, commit: head }, new Date(0), { isTip: false });
  const failure = failureIn(base.results, outside(tip.results, []));
  const jobs = failure.length > 0 ? [] : await redJobs(context, await context.forge.ciOf(head), [tip.commit]);
  return failure.length + jobs.length > 0
    ? { base, failure, jobs }
    : { reason: 'gone', message: `Nothing is red on ${url}.` };
}

/** A fix that was merged says nothing of what is red on the branch now. */
export const withoutMerged = (facts: ItemFacts): ItemFacts =>
  facts.pull?.state === 'merged' ? { ...facts, pull: undefined } : facts;

export async function chooseOthers(context: TargetContext, tip: Base): Promise<Selection> {
  const { db, forge, target } = context;
  const skips: Skip[] = [];
  const labelled = (await forge.listOpenPulls()).filter((pull) => pull.labelled);
  if (labelled.length === 0) return { skips };
  const [ours, factsOf] = await Promise.all([
    readPullNumbers(db, target.name),
    readItemFacts(
      db,
      target.name,
      labelled.map(({ number }) => pullItem(number).key),
    ),
  ]);
  for (const pull of labelled.filter(({ number }) => !ours.has(number))) {
    const item = pullItem(pull.number);
    const facts = withoutMerged(factsOf(item.key));
    const requests = pull.fork ? [] : await requestsOn(context, pull.number, true);
    const found =
      holdOf(context, facts, (await askedOn(context, item, facts, requests)).asked) ??
      (await redOf(
        context,
        pull,
        requests.some(({ kind }) => kind === 'label'),
        tip,
      ).catch((error) => {
        if (!(error instanceof Stop) || error.reason === 'forge_refused') throw error;
        return { reason: error.reason, message: error.message };
      }));
    if (!('reason' in found)) return { item, skips };
    if (found.reason !== 'gone') skips.push({ ...found, item: item.key });
  }
  return { skips };
}
