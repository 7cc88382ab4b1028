import type { CiJob, Forge } from '../forge/forge.ts';
import { memoized } from '../lib/memoized.ts';
import { flakyOf } from '../rules/checks.ts';
import { chooseRed } from '../rules/failures.ts';
import { type Item, issueItem } from '../rules/item.ts';
import type { Ending } from '../rules/outcome.ts';
import type { Ticket } from '../rules/run.ts';
import { nameSome } from '../rules/tests.ts';
import type { Base } from '../run/base-checks.ts';
import type { TargetContext } from '../run/target.ts';
import { readItemFacts } from '../store/items.ts';
import { findLastWork } from '../store/runs.ts';
import { holdOf, readIssue, type Selection, type Skip } from './admit.ts';
import { askedOn } from './causes.ts';
import { chooseOthers } from './others.ts';
import { ciItems, type RedItem, redItems } from './red.ts';

export function idleReason([first]: Skip[], { branch, commit }: Pick<Base, 'branch' | 'commit'>): Ending {
  if (!first)
    return {
      reason: 'idle',
      message: `The checks passed on ${branch} at ${commit.slice(0, 10)}, and no item was waiting.`,
    };
  return { reason: first.reason, message: first.item ? `${first.item}: ${first.message}` : first.message };
}

function flakySkips({ results }: Base): Skip[] {
  return results
    .filter(({ status }) => status === 'flaky')
    .map((check) => ({
      item: null,
      reason: 'flaky',
      message:
        flakyOf(check).length > 0
          ? `In \`${check.command}\`, ${nameSome(flakyOf(check))} is flaky.`
          : `\`${check.command}\` was red once and green on a re-run.`,
    }));
}

/** The forge's word on the base, where no item stands for it. */
function ciSkips(jobs: CiJob[], items: RedItem[], { branch }: Base): Skip[] {
  const taken = new Set(items.flatMap(({ failure }) => failure.map(({ command }) => command)));
  const red = jobs.filter(({ name, state }) => state === 'red' && !taken.has(name));
  const message = `CI is red on ${branch} (${nameSome(red)}), though the checks are green here. To have it healed, name it in \`ci\`.`;
  return red.length > 0 ? [{ item: null, reason: 'ci_red', message }] : [];
}

/** A red base goes first, then other people's red pull requests, then the oldest issue. No model takes part. */
export async function chooseItem(context: TargetContext, base: Base, trigger: Ticket['trigger']): Promise<Selection> {
  const { forge } = context;
  const [local, issues] = await Promise.all([redItems(context, base), forge.listIssues()]);
  const jobs = local.length > 0 ? [] : await forge.ciOf(base.commit);
  const red = [...local, ...(await ciItems(context, jobs))];
  const insists = trigger === 'operator';
  const judged = red.map((each) => ({
    ...each,
    hold:
      holdOf(context, each.facts, insists) ??
      (each.neverGreen && !insists ? neverGreenHold(each.neverGreen) : undefined),
  }));
  const { chosen: first, issuesWait } = chooseRed(judged);
  const item = first?.item;
  const skips = [
    ...judged.flatMap(({ hold, item }) => (hold ? { ...hold, item: item.key } : [])),
    ...ciSkips(jobs, red, base),
    ...flakySkips(base),
  ];

  if (item || (local.length > 0 && issuesWait)) {
    const message = `A check is red on ${base.branch}.`;
    return {
      item,
      skips: [
        ...skips,
        ...issues.map(({ number }): Skip => ({ item: issueItem(number).key, reason: 'base_red', message })),
      ],
    };
  }
  const others = await chooseOthers(context, base);
  const chosen = await chooseIssue(context, issues, others.item);
  return { item: chosen.item, skips: [...skips, ...others.skips, ...chosen.skips] };
}

/** Past the chosen item the forge is asked nothing more, but what the record holds back stays in sight. */
async function chooseIssue(
  context: TargetContext,
  issues: Awaited<ReturnType<Forge['listIssues']>>,
  first: Item | undefined,
): Promise<Selection> {
  const skips: Skip[] = [];
  let chosen = first;
  if (issues.length === 0) return { item: chosen, skips };
  const factsOf = await readItemFacts(
    context.db,
    context.target.name,
    issues.map(({ number }) => issueItem(number).key),
  );
  const coverings = memoized(context.forge.coveringPullRequests);
  for (const { number, labels } of issues) {
    const item = issueItem(number);
    const facts = { ...factsOf(item.key), labels };
    let hold = holdOf(context, facts, false);
    if (hold && !chosen && !holdOf(context, facts, true) && (await askedOn(context, item, facts)).asked)
      hold = undefined;
    hold ??= chosen ? undefined : await issueHold(context, item.key, number, coverings);
    if (hold) skips.push({ ...hold, item: item.key });
    else chosen ??= item;
  }
  return { item: chosen, skips };
}

function neverGreenHold(command: string): Ending {
  return {
    reason: 'never_green',
    message: `\`${command}\` has never been seen green, so its environment may be at fault. \`healgate run\` heals it anyway.`,
  };
}

async function issueHold(
  context: TargetContext,
  item: string,
  issue: number,
  coverings: Forge['coveringPullRequests'],
): Promise<Ending | undefined> {
  const last = await findLastWork(context.db, { target: context.target.name, item, id: '' });
  const reading = await readIssue(context, issue, last?.halfDelivered ?? false, coverings);
  return 'reason' in reading ? reading : undefined;
}
