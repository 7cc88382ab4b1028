import type { Database } from './database.ts';

export interface StoredPatch {
  base: string;
  tree: string;
  /** Whether it passed the guards and got as far as the checks. */
  checked: boolean;
  /** Whether it ended its run by carrying a secret. */
  stopped: boolean;
  /** Null after retention. */
  body: string | null;
}

const PATCH = `
  select b.base, c.tree, v.tree is not null as checked, $3::integer is null and e.reason is not distinct from 'secret_in_diff' as stopped,
    (select body from healgate.blobs
      where hash = case when $2 = 'diff' then coalesce(v.diff_hash, c.patch_hash) else c.patch_hash end) as body
  from healgate.briefs b
  left join healgate.endings e using (run_id)
  cross join lateral (
    select * from healgate.checkpoints
    where work_id = b.work_id and at <= coalesce(e.at, 'infinity')
      and ($3::integer is null or tree = (select tree from healgate.decisions where run_id = $1 and round = $3))
    order by seq desc limit 1) c
  left join healgate.verifications v on v.work_id = b.work_id and v.tree = c.tree
  where b.run_id = $1 limit 1`;

/**
 * A run's last patch, or that of one round, in base64. As a `diff`, one that was checked is instead the text that
 * reviewers saw.
 */
export async function findStoredPatch(db: Database, runId: string, as: 'diff' | 'patch', round?: number) {
  return (await db.$client.query<StoredPatch>(PATCH, [runId, as, round])).rows[0];
}
