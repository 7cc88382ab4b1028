import { and, desc, eq, gte, ne, or, sql } from 'drizzle-orm';
import type { Outcome } from '../rules/outcome.ts';
import { activeRuns, countActiveRuns } from './claims.ts';
import type { Database } from './database.ts';
import { liveQueues } from './presence.ts';
import { findScheduleFault } from './schedule-faults.ts';
import { briefs, endings, pauses, pulls, runs } from './schema/index.ts';
import { SCOPE, spentUsd, unconfirmedToday } from './spend.ts';
import type { SweepRow } from './sweeps.ts';

export type Overview = Awaited<ReturnType<typeof readOverview>>;

/** How things stand now, read side by side. */
export async function readOverview(db: Database, target?: string) {
  const [queues, paused, swept, active, spentTodayUsd, unconfirmedTodayUsd, ailing, scheduleFault] = await Promise.all([
    liveQueues(db),
    db.select().from(pauses),
    readSweeps(db, target),
    activeRuns(db, target),
    spentUsd(db, SCOPE.today),
    unconfirmedToday(db),
    readAilingPulls(db, target),
    findScheduleFault(db),
  ]);
  const activeInAll = target ? await countActiveRuns(db) : active.length;
  return { queues, paused, swept, active, activeInAll, spentTodayUsd, unconfirmedTodayUsd, ailing, scheduleFault };
}

type Swept = Pick<SweepRow, 'target' | 'reason' | 'message' | 'skips' | 'at'> & {
  run: string | null;
  outcome: Outcome | null;
};

const SWEEPS = `
  select target, reason, message, skips, at, r.id as run, (select outcome from healgate.endings where run_id = r.id)
  from healgate.sweeps s left join (
    select distinct on (target) target, id from healgate.runs where started_at > now() - interval '2 days'
    order by target, started_at desc) r using (target)
  where $1::text is null or target = $1`;

/** Each target's last sweep, and its last run if that is recent. */
async function readSweeps(db: Database, only?: string): Promise<Swept[]> {
  return (await db.$client.query<Swept>(SWEEPS, [only])).rows;
}

/** Open pull requests that were red or in conflict when they were last seen. */
function readAilingPulls(db: Database, only?: string) {
  const { target, item, url, runId: run } = pulls;
  const red = sql<boolean>`${pulls.ci} = 'red'`;
  const conflicted = sql<boolean>`${pulls.conflictedHead} is not distinct from ${pulls.head}`;
  return db
    .select({ target, item, url, run, red, conflicted })
    .from(pulls)
    .where(and(sql`${pulls.state} = 'open'`, or(red, conflicted), only ? eq(target, only) : undefined))
    .orderBy(pulls.openedAt);
}

interface RunFilter {
  target?: string;
  since?: Date;
  /** `worked` is each run that has ended, but for those with nothing to do. */
  outcome?: Outcome | 'worked';
}

/** The newest first. */
export function readLatestRuns(db: Database, { target, since, outcome }: RunFilter, most: number) {
  const ending = outcome === 'worked' ? ne(endings.outcome, 'nothing_to_do') : outcome && eq(endings.outcome, outcome);
  return db
    .select({
      run: runs.id,
      started: runs.startedAt,
      target: runs.target,
      item: runs.item,
      outcome: endings.outcome,
      reason: endings.reason,
      costUsd: endings.costUsd,
      title: sql<string | null>`(select title from ${briefs} where run_id = ${runs.id})`,
    })
    .from(runs)
    .leftJoin(endings, eq(endings.runId, runs.id))
    .where(and(target ? eq(runs.target, target) : undefined, since && gte(runs.startedAt, since), ending))
    .orderBy(desc(runs.startedAt))
    .limit(most);
}

/** Runs of one target or of one UTC day that ended alike. `outcome` is null for those that have not ended. */
export interface Tally {
  target: string | null;
  day: string | null;
  outcome: Outcome | null;
  runs: number;
  costUsd: number;
}

const TALLIES = `
  select target, to_char(day, 'YYYY-MM-DD') as day, outcome, count(*)::integer as runs, sum(usd)::float8 as "costUsd"
  from (
    select r.target, (r.started_at at time zone 'UTC')::date as day, e.outcome,
      coalesce(e.cost_usd, (select usd from healgate.spend where scope = 'run:' || r.id), 0) as usd
    from healgate.runs r left join lateral (select outcome, cost_usd from healgate.endings where run_id = r.id limit 1) e on true
    where r.started_at >= $1 and ($2::text is null or r.target = $2)) started
  group by grouping sets ((target, outcome), (started.day, outcome))`;

export async function readTallies(db: Database, since: Date, target?: string): Promise<Tally[]> {
  return (await db.$client.query<Tally>(TALLIES, [since, target])).rows;
}

/** The ledger has each day's total, which spares adding up every target's. */
const DAILY_SPEND = `
  select day, case when $2::text is null then (select usd from healgate.spend where scope = 'day:' || day)
    else (select sum(cost_usd + unconfirmed_usd) from healgate.usage u where u.day = at::date and target = $2) end::float8 as usd
  from generate_series($1::timestamptz at time zone 'UTC', now() at time zone 'UTC', '1 day') at, to_char(at, 'YYYY-MM-DD') as day`;

/** All that counts against each UTC day's budget. `since` is the start of a day. */
export async function readDailySpend(db: Database, since: Date, target?: string): Promise<Map<string, number>> {
  const { rows } = await db.$client.query<{ day: string; usd: number | null }>(DAILY_SPEND, [since, target]);
  return new Map(rows.map(({ day, usd }) => [day, usd ?? 0]));
}

/** The name under which the record has a target, in whatever case it was typed. */
export async function findRecordedTarget(db: Database, name: string): Promise<string | undefined> {
  const [row] = await db
    .select({ target: runs.target })
    .from(runs)
    .where(sql`lower(${runs.target}) = lower(${name})`)
    .limit(1);
  return row?.target;
}
