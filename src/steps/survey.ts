import { randomUUID } from 'node:crypto';
import { causeOf, UsageError } from '../lib/errors.ts';
import { firstLine } from '../lib/text.ts';
import type { Item } from '../rules/item.ts';
import { type Ending, Stop } from '../rules/outcome.ts';
import type { SweepResult } from '../rules/run.ts';
import { needsPerson, skipReason } from '../rules/selection.ts';
import { ensureBase } from '../run/base-checks.ts';
import { parseInput } from '../run/input.ts';
import { escalate } from '../run/notices.ts';
import { closeOrphans } from '../run/orphans.ts';
import { preflight } from '../run/preflight.ts';
import type { Services } from '../run/services.ts';
import { openTarget, type TargetContext } from '../run/target.ts';
import { pullRequestCap, requireOpenTarget, type Selection, type Skip } from '../selection/admit.ts';
import { chooseItem, idleReason } from '../selection/items.ts';
import { chooseRevision } from '../selection/next-revision.ts';
import { followClosed, followOpen, followReverts } from '../selection/pull-requests.ts';
import { turnHold } from '../selection/turns.ts';
import { recordCheckStates } from '../store/check-states.ts';
import { skips } from '../store/schema/index.ts';
import { findSweep, recordSweep, type SweepRow } from '../store/sweeps.ts';

type LastSweep = SweepRow | undefined;

interface Sight {
  state: Pick<SweepResult, 'reason' | 'message'>;
  item?: Item;
  skips: Skip[];
  /** What was known of the items, where they were not looked at. */
  kept?: SweepRow['skips'];
  base?: string;
}

/** One look at a target. Whatever is wrong with it is recorded as its state, and the next sweep is the retry. */
export async function survey(services: Services, input: unknown, cancelled: AbortSignal): Promise<SweepResult> {
  // A sweep has nothing to lose, so a worker that is stopping leaves it to the next.
  const signal = AbortSignal.any([cancelled, services.draining]);
  const { target, issue, pull, task, hint } = parseInput(input);
  if (issue ?? pull ?? task ?? hint)
    throw new UsageError('A sweep selects its own item. Start `heal` to name an issue or a task.');
  const context = openTarget(services, await services.snapshots.ensure(services.config()), target, signal);
  const last = await findSweep(context.db, context.target.name);

  const sight = await look(context, last).catch((error): Sight => {
    signal.throwIfAborted();
    const state: Ending = {
      reason: error instanceof Stop ? error.reason : 'outage',
      message: services.redact(causeOf(error)),
    };
    // The items were not looked at, so what was known of them stands.
    return { state, skips: [{ ...state, item: null }], kept: stillKnown(last) };
  });
  await remember(context, sight, last);
  const { reason, message } = sight.state;
  if (reason !== last?.reason)
    services.log[sight.base ? 'info' : 'warn']({ target: context.target.name, reason }, message);
  return { target: context.target.name, item: sight.item, reason, message: firstLine(message) };
}

async function look(context: TargetContext, last: LastSweep): Promise<Sight> {
  const [head] = await Promise.all([
    context.project.resolveBase(context.signal),
    closeOrphans(context.services, context.target.name),
  ]);
  const moved = head.commit !== last?.base;
  const reopened = await followClosed(context, head.commit);
  const { merged, open } = await followOpen(context, head.commit);
  if (moved || merged || reopened.merged) await followReverts(context, head.commit);
  await requireOpenTarget(context);
  preflight(context.config, context.services.env);
  await context.project.sandbox();

  const revised = await chooseRevision(context, open);
  if (revised.item) {
    const sight = start(revised, last?.base ?? undefined, await turnHold(context, last?.waitingSince ?? new Date()));
    const looked = new Set<string | null>(open.map(({ known }) => known.pull.item));
    return { ...sight, kept: stillKnown(last).filter(({ item }) => !looked.has(item)) };
  }

  const isHeld = last?.skips.some(
    ({ item, reason }) => item?.startsWith('check:') && ['never_green', 'needs_human'].includes(reason),
  );
  const base = await ensureBase(context, head, new Date(0), { isHeld });
  // A branch can be reset to a commit that was checked before.
  if (moved) recordCheckStates(context.record, context.target.name, base.results);
  await context.record.commit();

  const chosen = await chooseItem(context, base, 'schedule');
  const selection = { item: chosen.item, skips: [...revised.skips, ...chosen.skips] };
  if (!selection.item) return { skips: selection.skips, base: head.commit, state: idleReason(selection.skips, base) };
  const hold = (await pullRequestCap(context)) ?? (await turnHold(context, last?.waitingSince ?? new Date()));
  return start(selection, head.commit, hold);
}

function start({ item, skips }: Selection, base: string | undefined, hold: Ending | undefined): Sight {
  if (hold) return { base, state: hold, skips: [{ ...hold, item: item?.key ?? null }, ...skips] };
  return { base, item, skips, state: { reason: 'started', message: `Started a run on ${item?.key}.` } };
}

/** What an earlier sweep found of the items and of CI, which stands until they are looked at again. */
const stillKnown = (last: LastSweep) =>
  last?.skips.filter(({ item, reason }) => item !== null || reason === 'ci_red') ?? [];

const recorded = (skip: Skip) => ({ ...skip, reason: skipReason(skip.reason) });

/** An outage may pass by itself, so it is told only once it has lasted this long. */
const OUTAGE_TOLD_MS = 3_600_000;

/** A skip is recorded when it first holds, and not again on each sweep for as long as it does. So is a call for a person. */
async function remember(context: TargetContext, sight: Sight, last: LastSweep): Promise<void> {
  const { record, target } = context;
  const now = new Date();
  const since = (sight.state.reason === last?.reason && last.since) || now;
  const known = new Set(last?.skips.map(({ item, reason }) => `${item} ${reason}`));
  const fresh = sight.skips.filter(({ item, reason }) => !known.has(`${item} ${skipReason(reason)}`));
  const due =
    sight.state.reason === 'outage' ? (now.getTime() - since.getTime() >= OUTAGE_TOLD_MS ? sight.skips : []) : fresh;
  // A run, or the look at a pull request, has told of `needs_human` already.
  for (const { item, reason, message } of due.filter(
    (skip) => needsPerson(skip.reason) && skip.reason !== 'needs_human',
  )) {
    const spell = reason === 'outage' ? since.getTime() : last?.at.getTime();
    await escalate(
      context,
      `${target.name} ${item} ${reason} ${spell}`,
      `healgate needs a person for ${target.name}${item ? ` ${item}` : ''} (${reason}): ${message}`,
    );
  }
  record.insert(skips, ...fresh.map((skip) => ({ ...recorded(skip), id: randomUUID(), target: target.name })));
  recordSweep(record, {
    ...sight.state,
    target: target.name,
    since,
    at: now,
    skips: [...sight.skips.map(recorded), ...(sight.kept ?? [])],
    base: sight.base ?? last?.base,
    waitingSince: sight.state.reason === 'day_budget' ? (last?.waitingSince ?? now) : null,
  });
  await record.commit();
}
