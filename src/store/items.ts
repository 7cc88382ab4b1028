import { sql } from 'drizzle-orm';
import type { RedCheck } from '../rules/failures.ts';
import type { RedKind } from '../rules/item.ts';
import type { ItemFacts } from '../rules/selection.ts';
import type { Database } from './database.ts';

/** Enough for a day of inconclusive runs at a one-minute cadence. */
const HISTORY = 1500;

const FACTS = `
  select i.item,
    (select run_id from healgate.claims c where c.target = $1 and c.item = i.item and c.run_id <> $3) as claimed_by,
    coalesce((select usd from healgate.spend where scope = 'item:' || $1 || ':' || i.item), 0)::float8 as spent_usd,
    (select json_build_object('state', p.state, 'closedAt', extract(epoch from p.closed_at) * 1000, 'where', coalesce(p.url, 'branch ' || d.branch))
      from healgate.pulls p join healgate.deliveries d using (work_id)
      where p.work_id = (select work_id from healgate.pulls where target = $1 and item = i.item
          order by state = 'open' desc, opened_at desc limit 1)
        and (p.state = 'open' or not exists (select from healgate.runs r join healgate.endings e on e.run_id = r.id
          where r.target = $1 and r.item = i.item and r.started_at > p.closed_at and r.pull is distinct from coalesce(p.number, 0)
            and not r.dry_run and e.outcome <> 'nothing_to_do'))) as pull,
    (select coalesce(json_agg(h), '[]') from (
      select e.reason, e.at, r.config_id as "configId",
        case when e.reason = 'protected_path' then split_part(e.message, E'\\n', 1) end as message,
        exists (select from healgate.events v where v.run_id = r.id and v.kind = 'flagged') as flagged
      from healgate.runs r join healgate.endings e on e.run_id = r.id
      where r.target = $1 and r.item = i.item and not r.dry_run and e.outcome <> 'nothing_to_do'
      order by r.started_at desc limit ${HISTORY}) h) as history
  from unnest($2::text[]) as i(item)`;

interface Row {
  item: string;
  claimed_by: string | null;
  spent_usd: number;
  pull: ItemFacts['pull'] | null;
  history: (Omit<ItemFacts['history'][number], 'at'> & { at: string })[];
}

/** What the record says about some of a target's items, in one query. `self` is a run whose own claim is no obstacle. */
export async function readItemFacts(db: Database, target: string, items: string[], self = '') {
  const { rows } = await db.$client.query<Row>({ name: 'item facts', text: FACTS, values: [target, items, self] });
  const facts = new Map(rows.map((row) => [row.item, row]));
  return (item: string): ItemFacts => {
    const row = facts.get(item);
    return {
      claimedBy: row?.claimed_by ?? undefined,
      pull: row?.pull ?? undefined,
      spentUsd: row?.spent_usd ?? 0,
      history: row?.history.map((run) => ({ ...run, at: new Date(run.at) })) ?? [],
    };
  };
}

/** The red items of one kind that have had a run since a time, oldest first, each with what its last run found red. */
export async function readRedItems(db: Database, target: string, kind: RedKind, since: Date) {
  const { rows } = await db.execute<{ key: string; failure: RedCheck[] | null; base: string | null }>(sql`
    select r.item as key, (array_agg(b.failure order by r.started_at desc) filter (where b.failure is not null))[1] as failure,
      (array_agg(b.base order by r.started_at desc) filter (where b.failure is not null))[1] as base
    from healgate.runs r left join healgate.briefs b on b.run_id = r.id
    where r.target = ${target} and starts_with(r.item, ${`${kind}:`})
    group by r.item having max(coalesce((select at from healgate.endings where run_id = r.id), 'infinity')) >= ${since}
    order by min(r.started_at)`);
  return rows;
}
