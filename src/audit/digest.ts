import { sha256 } from '../rules/hash.ts';
import type { Database } from './database.ts';

const OWN_CALLS = `select id from healgate.calls where work_id = $2 and at <= (select at from cutoff)
  union select call_id from healgate.votes where run_id = $1`;

/**
 * The parts of a run's record up to its approval. Columns are listed by name and hold no time, so a later migration
 * or another session setting cannot change a digest. Bulky text takes part through its hash.
 */
const PARTS = {
  run: `select id, target, item, issue, task_hash, config_id, coder, trigger from healgate.runs where id = $1`,
  config: `select c.id, c.body::text from healgate.configs c join healgate.runs r on r.config_id = c.id where r.id = $1`,
  item: `select work_id, title, text_hash, branch, base, baseline_id from healgate.briefs where run_id = $1`,
  journal: `select seq, kind, messages_hash, call_id from healgate.journal where work_id = $2`,
  patches: `select seq, tree, patch_hash from healgate.checkpoints where work_id = $2`,
  proof: `select id, tree, diff_hash, proof, changed_tests::text, unreadable::text from healgate.verifications
    where work_id = $2`,
  checks: `select set_id, position, phase, command, status, exit_code, output_hash from healgate.checks
    where set_id in (select id from healgate.verifications where work_id = $2
      union select baseline_id from healgate.briefs where run_id = $1)`,
  model_calls: `select c.id, role, model, system_hash, prompt_hash, served, pin, finish, failure, reply_hash, cost_usd
    from healgate.calls c left join healgate.settlements s on s.call_id = c.id where c.id in (${OWN_CALLS})`,
  answers: `select call_id, base, tree, reviewer, vote, sentence, findings::text, served from healgate.answers
    where call_id in (${OWN_CALLS})`,
  votes: `select round, seat, canonical, vendor, vote, reason, call_id from healgate.votes where run_id = $1`,
  decisions: `select round, tree, outcome, reason, passes, required from healgate.decisions where run_id = $1`,
};

const DIGESTS = `with cutoff as (select max(at) as at from healgate.decisions where run_id = $1) select ${Object.entries(
  PARTS,
)
  .map(
    ([name, rows]) => `(select encode(sha256(convert_to(coalesce(
      string_agg(p::text, E'\\n' order by p::text collate "C"), ''), 'UTF8')), 'hex') from (${rows}) p) as ${name}`,
  )
  .join(', ')}`;

export async function digestParts(db: Database, runId: string, workId: string): Promise<Record<string, string>> {
  const { rows } = await db.$client.query({ name: 'digests', text: DIGESTS, values: [runId, workId] });
  return rows[0];
}

/** What the delivered commit's trailer carries. */
export function recordDigest(parts: Record<string, string>): string {
  return sha256(JSON.stringify(Object.entries(parts).sort()));
}
