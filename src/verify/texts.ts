import type { Database } from '../audit/database.ts';
import { altered, orIntact, type PartResult, unverifiable } from './result.ts';

const TEXTS = `
  with own_calls as (
    select c.system_hash, c.prompt_hash, s.reply_hash from healgate.calls c left join healgate.settlements s on s.call_id = c.id
    where c.id = any (array(select id from healgate.calls where work_id = $2 union select call_id from healgate.votes where run_id = $1))
  ), named as (
    select 'the item' as kind, text_hash as hash from healgate.briefs where run_id = $1
    union select 'the transcript', messages_hash from healgate.journal where work_id = $2
    union select 'a patch', patch_hash from healgate.checkpoints where work_id = $2
    union select 'a reviewed diff', diff_hash from healgate.verifications where work_id = $2
    union select 'check output', output_hash from audit.checks where run_id = $1
    union select 'a prompt', unnest(array[system_hash, prompt_hash]) from own_calls
    union select 'a model''s reply', reply_hash from own_calls
  )
  select string_agg(kind, ' and ' order by kind) as kind, hash,
    (select encode(sha256(convert_to(body, 'UTF8')), 'hex') = b.hash from healgate.blobs b where b.hash = named.hash) as whole
  from named where hash is not null group by hash order by kind`;

/** The digest holds bulky text only by its hash, so each text is hashed again. */
export async function verifyTexts(db: Database, runId: string, workId: string): Promise<PartResult[]> {
  const { rows } = await db.$client.query<{ kind: string; hash: string; whole: boolean | null }>(TEXTS, [
    runId,
    workId,
  ]);
  const faults = rows
    .filter(({ whole }) => whole === false)
    .map(({ kind, hash }) => altered('texts', `The text of ${kind} does not match its hash ${hash.slice(0, 12)}.`));
  const gone = rows.filter(({ whole }) => whole === null).length;
  if (gone > 0)
    faults.push(unverifiable('texts', `${gone} of ${rows.length} texts are no longer stored, as after retention.`));
  return orIntact(faults, 'texts', `All ${rows.length} stored texts match their hashes.`);
}
