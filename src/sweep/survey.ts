import { randomUUID } from 'node:crypto';
import { eq } from 'drizzle-orm';
import type { SweepResult } from '../../activities/contract.ts';
import { skips, sweeps } from '../audit/schema/index.ts';
import { causeOf, Stop, UsageError } from '../errors.ts';
import { ensureBase, noteStates, requireSandbox } from '../heal/base.ts';
import { parseInput } from '../heal/input.ts';
import { openPlace, type Place } from '../heal/place.ts';
import { preflight } from '../heal/preflight.ts';
import type { Item } from '../rules/item.ts';
import type { Ending } from '../rules/outcome.ts';
import { skipReason } from '../rules/selection.ts';
import type { Services } from '../service/services.ts';
import { pullRequestCap, requireOpenTarget } from './admit.ts';
import { followClosed, followOpen, followReverts } from './follow.ts';
import { closeOrphans } from './orphans.ts';
import { idleReason, type Skip, select } from './select.ts';
import { turnHold } from './turns.ts';

type LastSweep = typeof sweeps.$inferSelect | undefined;

interface Sight {
  state: Pick<SweepResult, 'reason' | 'message'>;
  item?: Item;
  skips: (typeof sweeps.$inferSelect)['skips'];
  base?: string;
}

/** One look at a target. Whatever is wrong with it is recorded as its state, and the next sweep is the retry. */
export async function survey(services: Services, input: unknown, cancelled: AbortSignal): Promise<SweepResult> {
  // A sweep has nothing to lose, so a worker that is stopping leaves it to the next.
  const signal = AbortSignal.any([cancelled, services.draining]);
  const { target, issue, task } = parseInput(input);
  if (issue ?? task) throw new UsageError('A sweep selects its own item. Start `heal` to name an issue or a task.');
  const place = openPlace(services, await services.snapshots.ensure(services.config()), target, signal);
  const [last] = await place.db.select().from(sweeps).where(eq(sweeps.target, place.target.name));

  const sight = await look(place, last).catch((error): Sight => {
    signal.throwIfAborted();
    const state: Ending = {
      reason: error instanceof Stop ? error.reason : 'outage',
      message: services.redact(causeOf(error)),
    };
    // The items were not looked at, so what was known of them stands.
    return { state, skips: [{ ...state, item: null }, ...(last?.skips.filter(({ item }) => item !== null) ?? [])] };
  });
  await remember(place, sight, last);
  const { reason, message } = sight.state;
  if (reason !== last?.reason)
    services.log[sight.base ? 'info' : 'warn']({ target: place.target.name, reason }, message);
  return { target: place.target.name, item: sight.item, reason, message: message.split('\n', 1)[0] ?? '' };
}

async function look(place: Place, last: LastSweep): Promise<Sight> {
  const [head] = await Promise.all([
    place.repository.resolveBase(place.signal),
    closeOrphans(place.services, place.target.name),
  ]);
  const moved = head.commit !== last?.base;
  const merged = [await followClosed(place, head.commit), await followOpen(place, head.commit)];
  if (moved || merged.includes(true)) await followReverts(place, head.commit);
  await requireOpenTarget(place);
  preflight(place.config, place.services.env);
  await requireSandbox(place);

  const base = await ensureBase(place, head, new Date(0));
  // A branch can be reset to a commit that was checked before.
  if (moved) noteStates(place, base.results);
  await place.record.commit();

  const { item, skips } = await select(place, base, 'schedule');
  const seen = { skips: skips.map(recorded), base: head.commit };
  if (!item) return { ...seen, state: idleReason(skips, base) };
  const hold = (await pullRequestCap(place)) ?? (await turnHold(place, last?.waitingSince ?? new Date()));
  if (hold) return { ...seen, state: hold, skips: [recorded({ ...hold, item: item.key }), ...seen.skips] };
  return { ...seen, state: { reason: 'started', message: `Started a run on ${item.key}.` }, item };
}

const recorded = (skip: Skip) => ({ ...skip, reason: skipReason(skip.reason) });

/** A skip is recorded when it first holds, and not again on each sweep for as long as it does. */
async function remember({ db, record, target }: Place, sight: Sight, last: LastSweep): Promise<void> {
  const known = new Set(last?.skips.map(({ item, reason }) => `${item} ${reason}`));
  const fresh = sight.skips.filter(({ item, reason }) => !known.has(`${item} ${reason}`));
  record.insert(skips, ...fresh.map((skip) => ({ ...skip, id: randomUUID(), target: target.name })));
  const row = {
    ...sight.state,
    skips: sight.skips,
    base: sight.base ?? last?.base,
    waitingSince: sight.state.reason === 'day_budget' ? (last?.waitingSince ?? new Date()) : null,
    at: new Date(),
  };
  record.add(
    db
      .insert(sweeps)
      .values({ ...row, target: target.name })
      .onConflictDoUpdate({ target: sweeps.target, set: row }),
  );
  await record.commit();
}
