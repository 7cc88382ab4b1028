import type { Item } from '../rules/item.ts';
import { type Ending, Stop } from '../rules/outcome.ts';
import { holdOn, type ItemFacts } from '../rules/selection.ts';
import type { TargetContext } from '../run/target.ts';
import { findPause } from '../store/pauses.ts';
import { countOpenPulls } from '../store/pulls.ts';

export async function requireOpenTarget({ db, target }: TargetContext): Promise<void> {
  const pause = await findPause(db, target.name);
  if (pause) throw new Stop('paused', `${pause.actor} paused the work. \`healgate resume\` lets it go on.`);
  if (target.checks.length === 0)
    throw new Stop('watch_only', `${target.name} has no checks, so no fix could be proved. Add \`checks\`.`);
}

export function holdOf({ config, configId }: TargetContext, facts: ItemFacts, insists: boolean): Ending | undefined {
  return holdOn(facts, { insists, now: new Date(), configId, itemUsd: config.budget.itemUsd });
}

/** An issue's trusted text, or why it is not to be worked on. Our own half-recorded pull request does not cover it. */
export async function readIssue(
  { forge }: TargetContext,
  issue: number,
  halfDelivered: boolean,
  coverings = forge.coveringPullRequests,
): Promise<{ text: string } | Ending> {
  const covering = halfDelivered ? undefined : (await coverings()).get(issue);
  if (covering) return { reason: 'covered', message: `${covering.url} is open for it.` };
  const reading = await forge.readIssue(issue);
  if (reading.trust === 'trusted') return reading;
  return { reason: reading.trust === 'unknown' ? 'trust_unknown' : 'untrusted', message: reading.why };
}

/** `self` is the run that asks, if one does. */
export async function pullRequestCap({ db, target, config }: TargetContext, self = ''): Promise<Ending | undefined> {
  const open = await countOpenPulls(db, target.name, self);
  if (open < config.budget.openPullRequests) return undefined;
  return {
    reason: 'too_many_open',
    message: `${open} pull requests are open or on their way (budget.openPullRequests).`,
  };
}

export type Skip = Ending & { item: string | null };

export interface Selection {
  item?: Item;
  skips: Skip[];
}
