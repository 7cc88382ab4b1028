import type { Database } from './database.ts';
import type { EntryKind } from './schema/index.ts';

export interface TranscriptEntry {
  seq: number;
  kind: EntryKind;
  note: string;
  /** False after retention. */
  stored: boolean;
  /** Its messages as JSON, if they were read. */
  body: string | null;
}

const TRANSCRIPT = `
  select seq, kind, note, bytes is not null as stored,
    case when seq between $2::integer and $2 + 1
      or bytes <= $3 and sum(bytes) filter (where bytes <= $3) over (order by seq) <= $4
    then (select body from healgate.blobs where hash = messages_hash) end as body
  from (
    select j.*, (select octet_length(body) from healgate.blobs where hash = j.messages_hash) as bytes
    from healgate.briefs b join healgate.journal j using (work_id)
    where b.run_id = $1 and j.at <= coalesce((select at from healgate.endings where run_id = $1), 'infinity')
    offset 0) entries
  order by seq`;

/** Which entries come with their messages: the first that are small enough, or one and the entry after it. */
type Bodies = { eachBytes: number; allBytes: number } | { seq: number };

/** The coder's conversation up to a run's end, with what earlier runs of the same work added. */
export async function readTranscript(db: Database, runId: string, bodies: Bodies): Promise<TranscriptEntry[]> {
  const values = 'seq' in bodies ? [bodies.seq, null, null] : [null, bodies.eachBytes, bodies.allBytes];
  return (await db.$client.query<TranscriptEntry>(TRANSCRIPT, [runId, ...values])).rows;
}
