import { randomUUID } from 'node:crypto';
import { and, eq, inArray, lt, ne } from 'drizzle-orm';
import type { SweepResult } from '../../activities/contract.ts';
import { skips, sweeps } from '../audit/schema/index.ts';
import { SCOPE, spentUsd } from '../audit/spend.ts';
import { causeOf, Stop, UsageError } from '../errors.ts';
import { ensureBase } from '../heal/base.ts';
import { parseInput } from '../heal/input.ts';
import { openPlace, type Place } from '../heal/place.ts';
import { preflight } from '../heal/preflight.ts';
import type { Item } from '../rules/item.ts';
import type { Ending } from '../rules/outcome.ts';
import { hasTurn, skipReason } from '../rules/selection.ts';
import { notifyOfBudget } from '../service/notices.ts';
import type { Services } from '../service/services.ts';
import { pullRequestCap, requireOpenTarget } from './admit.ts';
import { followOpen, followReverts } from './follow.ts';
import { closeOrphans } from './orphans.ts';
import { idleReason, type Skip, select } from './select.ts';

type LastSweep = typeof sweeps.$inferSelect | undefined;

interface Sight {
  state: Pick<SweepResult, 'reason' | 'message'>;
  item?: Item;
  skips: Skip[];
  base?: string;
}

/** One look at a target. Whatever is wrong with it is recorded as its state, and the next sweep is the retry. */
export async function survey(services: Services, input: unknown, signal: AbortSignal): Promise<SweepResult> {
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
    return { state, skips: [{ ...state, item: null }] };
  });
  await remember(place, sight, last);
  if (sight.state.reason === 'day_budget') await notifyOfBudget(place);
  const { reason, message } = sight.state;
  return { target: place.target.name, item: sight.item, reason, message: message.split('\n', 1)[0] ?? '' };
}

async function look(place: Place, last: LastSweep): Promise<Sight> {
  const [head] = await Promise.all([
    place.repository.resolveBase(place.signal),
    closeOrphans(place.services, place.target.name),
  ]);
  const merged = await followOpen(place, head.commit);
  if (merged || head.commit !== last?.base) await followReverts(place, head.commit);
  await requireOpenTarget(place);
  preflight(place.config, place.services.env);

  const base = await ensureBase(place, head, new Date(0));
  const { item, skips } = await select(place, base, 'schedule');
  if (!item) return { state: idleReason(skips, base), skips, base: head.commit };
  const hold = (await pullRequestCap(place)) ?? (await budgetHold(place, last));
  if (hold) return { state: hold, skips: [{ ...hold, item: item.key }, ...skips], base: head.commit };
  return { state: { reason: 'started', message: `Started a run on ${item.key}.` }, item, skips, base: head.commit };
}

async function budgetHold({ db, config, target }: Place, last: LastSweep): Promise<Ending | undefined> {
  const swept = config.targets.filter(({ every }) => every !== 'never').map(({ name }) => name);
  const longer = and(
    ne(sweeps.target, target.name),
    inArray(sweeps.target, swept),
    lt(sweeps.waitingSince, last?.waitingSince ?? new Date()),
  );
  const [spent, ahead] = await Promise.all([spentUsd(db, SCOPE.today), db.$count(sweeps, longer)]);
  if (hasTurn(config.budget, spent, ahead)) return undefined;
  const queue = ahead > 0 ? `, and ${ahead} targets have waited longer` : '';
  return {
    reason: 'day_budget',
    message: `$${spent.toFixed(2)} of budget.dayUsd is spent, too much to start a run of budget.runUsd${queue}.`,
  };
}

/** A skip is recorded when it first holds, and not again on each sweep for as long as it does. */
async function remember({ db, record, target }: Place, sight: Sight, last: LastSweep): Promise<void> {
  const seen = sight.skips.map((skip) => ({ ...skip, reason: skipReason(skip.reason) }));
  const known = new Set(last?.skips.map(({ item, reason }) => `${item} ${reason}`));
  const fresh = seen.filter(({ item, reason }) => !known.has(`${item} ${reason}`));
  record.insert(skips, ...fresh.map((skip) => ({ ...skip, id: randomUUID(), target: target.name })));
  const row = {
    ...sight.state,
    skips: seen,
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
