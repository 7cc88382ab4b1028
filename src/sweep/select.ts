import type { Ticket } from '../../activities/contract.ts';
import { readItemFacts } from '../audit/items.ts';
import { findLastWork } from '../audit/runs.ts';
import { Stop } from '../errors.ts';
import { type Base, ensureBase, redChecks, redSinceFor } from '../heal/base.ts';
import { openPlace, type Place } from '../heal/place.ts';
import { preflight } from '../heal/preflight.ts';
import { checkItem, type Item, issueItem } from '../rules/item.ts';
import type { Ending } from '../rules/outcome.ts';
import type { Services } from '../service/services.ts';
import { holdOf, readIssue, requireOpenTarget } from './admit.ts';
import { followOpen } from './follow.ts';
import { closeOrphans } from './orphans.ts';

export type Skip = Ending & { item: string | null };

interface Selection {
  item?: Item;
  skips: Skip[];
}

/** Picks the item for a run that was started without one. */
export async function selectFor(services: Services, ticket: Ticket, signal: AbortSignal): Promise<Item> {
  const place = openPlace(services, await services.snapshots.read(ticket.configId), ticket.target, signal);
  preflight(place.config, services.env);
  await requireOpenTarget(place);
  const [head] = await Promise.all([place.repository.resolveBase(signal), closeOrphans(services, ticket.target)]);
  await followOpen(place, head.commit);
  const base = await ensureBase(place, head, redSinceFor(ticket.trigger, new Date(ticket.startedAt)));
  const { item, skips } = await select(place, base, ticket.trigger);
  if (item) return item;
  const { reason, message } = idleReason(skips, base);
  throw new Stop(reason, message);
}

export function idleReason([first]: Skip[], base: Base): Ending {
  if (!first) return { reason: 'idle', message: `The checks are green on ${base.branch} and no item is waiting.` };
  return { reason: first.reason, message: first.item ? `${first.item}: ${first.message}` : first.message };
}

/** A red base goes first, then the oldest issue. No model takes part. */
export async function select(place: Place, base: Base, trigger: Ticket['trigger']): Promise<Selection> {
  const [red, issues] = await Promise.all([redChecks(place, base), place.forge.listIssues()]);
  const skips = base.results
    .filter(({ status }) => status === 'flaky')
    .map(
      ({ command }): Skip => ({
        item: null,
        reason: 'flaky',
        message: `\`${command}\` was red once and green on a re-run.`,
      }),
    );

  if (red[0]) {
    const item = checkItem(red[0].command, red[0].redSince);
    const neverGreen = trigger === 'schedule' && red.find(({ seenGreen }) => !seenGreen);
    const facts = (await readItemFacts(place.db, place.target.name, [item.key]))(item.key);
    const hold =
      holdOf(place, facts, trigger === 'operator') ?? (neverGreen ? neverGreenHold(neverGreen.command) : undefined);
    const waiting = issues.map(
      ({ number }): Skip => ({
        item: issueItem(number).key,
        reason: 'base_red',
        message: `A check is red on ${base.branch}.`,
      }),
    );
    return hold
      ? { skips: [{ ...hold, item: item.key }, ...skips, ...waiting] }
      : { item, skips: [...skips, ...waiting] };
  }

  if (issues.length === 0) return { skips };
  const factsOf = await readItemFacts(
    place.db,
    place.target.name,
    issues.map(({ number }) => issueItem(number).key),
  );
  // Past the chosen issue the forge is asked nothing more, but what the record holds back stays in sight.
  let chosen: Item | undefined;
  for (const { number, labels } of issues) {
    const item = issueItem(number);
    const hold =
      holdOf(place, { ...factsOf(item.key), labels }, false) ??
      (chosen ? undefined : await issueHold(place, item.key, number));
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

async function issueHold(place: Place, item: string, issue: number): Promise<Ending | undefined> {
  const last = await findLastWork(place.db, { target: place.target.name, item, id: '' });
  const reading = await readIssue(place, issue, last?.halfDelivered ?? false);
  return 'reason' in reading ? reading : undefined;
}
