import { and, eq, gt, inArray, lt, ne, sql } from 'drizzle-orm';
import { claims, spend, sweeps } from '../audit/schema/index.ts';
import { SCOPE, spentUsd } from '../audit/spend.ts';
import type { Place } from '../heal/place.ts';
import type { Ending } from '../rules/outcome.ts';
import { hasTurn } from '../rules/selection.ts';
import { notifyOfBudget } from '../service/notices.ts';

/** A target keeps its place in the queue for this long after a sweep, so that a paused Schedule holds no money back. */
const PLACE_KEPT_MS = 86_400_000;

/**
 * Why the day's budget cannot pay for a scheduled run now, if it cannot. Runs in progress count at the whole of
 * `runUsd`: a few that finish are worth more than many that stop halfway.
 */
export async function turnHold(place: Place, waitingSince: Date): Promise<Ending | undefined> {
  const { db, config, target } = place;
  const { budget } = config;
  const swept = config.targets.filter(({ every }) => every !== 'never').map(({ name }) => name);
  const waitedLonger = and(
    ne(sweeps.target, target.name),
    inArray(sweeps.target, swept),
    lt(sweeps.waitingSince, waitingSince),
    gt(sweeps.at, new Date(Date.now() - PLACE_KEPT_MS)),
  );
  const [spent, ahead, running] = await Promise.all([
    spentUsd(db, SCOPE.today),
    db.$count(sweeps, waitedLonger),
    db
      .select({ usd: spend.usd })
      .from(claims)
      .leftJoin(spend, eq(spend.scope, sql`${SCOPE.run('')} || ${claims.runId}`)),
  ]);
  const byEnded = running.reduce((left, { usd }) => Math.max(0, left - (usd ?? 0)), spent);
  if (hasTurn(budget, byEnded, running.length + ahead)) return undefined;

  const hold = (message: string): Ending => ({ reason: 'day_budget', message });
  if (hasTurn(budget, byEnded, 0)) {
    const others = `${running.length} in progress, ${ahead} of targets that have waited longer`;
    return hold(`What is left of budget.dayUsd is set aside for other runs: ${others}.`);
  }
  await notifyOfBudget(place);
  return hold(
    `$${spent.toFixed(2)} of budget.dayUsd is spent, which leaves less than budget.runUsd until midnight UTC.`,
  );
}
