import { isSwept } from '../config/cadence.ts';
import type { Ending } from '../rules/outcome.ts';
import { hasTurn } from '../rules/selection.ts';
import { notifyOfBudget } from '../run/notices.ts';
import type { TargetContext } from '../run/target.ts';
import { SCOPE, spentByActiveRuns, spentUsd } from '../store/spend.ts';
import { countWaiting } from '../store/sweeps.ts';

/** A target keeps its place in the queue for this long after a sweep, so that one that is no longer swept holds no money back. */
const PLACE_KEPT_MS = 86_400_000;

/**
 * Why the day's budget cannot pay for a scheduled run now, if it cannot. Runs in progress count at the whole of
 * `runUsd`: a few that finish are worth more than many that stop halfway.
 */
export async function turnHold(context: TargetContext, waitingSince: Date): Promise<Ending | undefined> {
  const { db, config, target } = context;
  const { budget } = config;
  const rivals = config.targets.filter((rival) => isSwept(rival) && rival.name !== target.name).map(({ name }) => name);
  const [spent, ahead, running] = await Promise.all([
    spentUsd(db, SCOPE.today),
    countWaiting(db, rivals, { before: waitingSince, sweptAfter: new Date(Date.now() - PLACE_KEPT_MS) }),
    spentByActiveRuns(db),
  ]);
  const byEnded = running.reduce((left, usd) => Math.max(0, left - usd), spent);
  if (hasTurn(budget, byEnded, running.length + ahead)) return undefined;

  const hold = (message: string): Ending => ({ reason: 'day_budget', message });
  if (hasTurn(budget, byEnded, 0)) {
    const others = `${running.length} in progress, ${ahead} of targets that have waited longer`;
    return hold(`What is left of budget.dayUsd is set aside for other runs: ${others}.`);
  }
  await notifyOfBudget(context);
  return hold(
    `$${spent.toFixed(2)} of budget.dayUsd is spent, which leaves less than budget.runUsd until midnight UTC.`,
  );
}
