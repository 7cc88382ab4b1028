import { eq } from 'drizzle-orm';
import type { Database } from './database.ts';
import { blobs } from './schema/index.ts';

export const PRUNED = '[dropped by retention]';

export async function findText(db: Database, hash: string): Promise<string | undefined> {
  const [row] = await db.select({ body: blobs.body }).from(blobs).where(eq(blobs.hash, hash));
  return row?.body;
}

/** For work in progress, whose text retention leaves alone. */
export async function readText(db: Database, hash: string): Promise<string> {
  const body = await findText(db, hash);
  if (body === undefined) throw new Error(`The audit database has no text with hash ${hash}`);
  return body;
}

const TEXTS = `
  with works as (
    select array(select $2::text union select own_work_id from healgate.challenges where work_id = $2) as ids
  ), own_calls as (
    select c.system_hash, c.prompt_hash, s.reply_hash from healgate.calls c left join healgate.settlements s on s.call_id = c.id
    where c.id = any (array(select id from works, healgate.calls where work_id = any (ids) union select call_id from healgate.votes where run_id = $1))
  ), named as (
    select 'the item' as kind, text_hash as hash from healgate.briefs where run_id = $1
    union select 'the transcript', messages_hash from works, healgate.journal where work_id = any (ids)
    union select 'a patch', patch_hash from healgate.checkpoints where work_id = $2
    union select 'a reviewed diff', diff_hash from healgate.verifications where work_id = $2
    union select 'related code', related_hash from healgate.verifications where work_id = $2
    union select 'check output', output_hash from audit.checks where run_id = $1
    union select 'test results', unnest(test_hashes) from healgate.checks where set_id = any (array(
      select id from healgate.verifications where work_id = $2 union select baseline_id from healgate.briefs where run_id = $1))
    union select 'a prompt', unnest(array[system_hash, prompt_hash]) from own_calls
    union select 'a model''s reply', reply_hash from own_calls
  )
  select string_agg(kind, ' and ' order by kind) as kind, hash,
    (select encode(sha256(convert_to(body, 'UTF8')), 'hex') = b.hash from healgate.blobs b where b.hash = named.hash) as whole
  from named where hash is not null group by hash order by kind`;

/** Hashes each text of a run again. `whole` is null for one that is no longer stored. */
export async function rehashTexts(db: Database, runId: string, workId: string) {
  return (await db.$client.query<{ kind: string; hash: string; whole: boolean | null }>(TEXTS, [runId, workId])).rows;
}
