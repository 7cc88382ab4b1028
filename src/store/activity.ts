import type { Database } from './database.ts';

/** The newest facts about a run in progress. */
export interface Activity {
  run: string;
  title: string | null;
  costUsd: number;
  isSolo: boolean;
  /** Its last event or entry of the journal. */
  last: { kind: string; message: string; at: string } | null;
  /** Calls that have no answer yet. One whose worker died is left out once the model has been asked again. */
  calls: { model: string; role: string; at: string }[];
  /** Reviewers whose last try failed, and who will be asked again. */
  retries: { model: string; failure: string | null }[];
}

const ACTIVITY = `
  select r.id as run, b.title, coalesce((select usd from healgate.spend where scope = 'run:' || r.id), 0)::float8 as "costUsd",
    exists (select from healgate.events where run_id = r.id and kind = 'solo') as "isSolo",
    (select to_json(m) from (
      (select kind, message, at from healgate.events
        where run_id = r.id and kind not in ('warning', 'engine_output', 'relay', 'solo') order by at desc limit 1)
      union all
      (select kind, '', at from healgate.journal where work_id = b.work_id and run_id = r.id order by seq desc limit 1)
      order by at desc limit 1) m) as last,
    array(select json_build_object('model', model, 'role', role, 'at', at) from (
      select distinct on (role, model) id, role, model, at from healgate.calls where run_id = r.id order by role, model, at desc) c
      where not exists (select from healgate.settlements where call_id = c.id) order by model) as calls,
    array(select json_build_object('model', c.model, 'failure', a.failure) from (
      select distinct on (reviewer) * from healgate.answers where run_id = r.id order by reviewer, at desc) a
      join healgate.calls c on c.id = a.call_id
      where not a.final and not exists (select from healgate.decisions where run_id = r.id and round = a.round)
      order by c.model) as retries
  from unnest($1::text[]) r (id) left join healgate.briefs b on b.run_id = r.id`;

export async function readActivity(db: Database, runIds: string[]): Promise<Map<string, Activity>> {
  const rows = runIds.length > 0 ? (await db.$client.query<Activity>(ACTIVITY, [runIds])).rows : [];
  return new Map(rows.map((row) => [row.run, row]));
}
