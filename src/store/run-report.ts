import type { RunResult } from '../rules/run.ts';
import type { CheckStatus, Finding, Pin } from '../rules/types.ts';
import type { Verification } from './checks.ts';
import type { Database } from './database.ts';
import type { Challenge, DecisionRow } from './decisions.ts';
import type { Brief, RunRow } from './runs.ts';
import type { CheckPhase, findings, PullState, Role, votes } from './schema/index.ts';

/** A run's row of `audit.runs`, with what else there is one of. */
interface Head
  extends Omit<RunResult, keyof Later>,
    Pick<RunRow, 'target' | 'item' | 'coder' | 'startedAt' | 'workflowId' | 'temporalRunId'>,
    OrNull<Later> {
  draftReasons: string[];
}

type OrNull<T> = { [Key in keyof T]: T[Key] | null };

/** What a run has only once it has got that far. `itemText` is also null after retention. */
type Later = Pick<RunResult, 'outcome' | 'reason' | 'message'> &
  Pick<Brief, 'title' | 'base' | 'workId' | 'warnings'> &
  Pick<Verification, 'proof' | 'proofHow' | 'evidence'> & {
    itemText: string;
    baseBranch: string;
    fate: PullState;
    endedAt: Date;
  };

/** Rows of the views. */
interface Lists {
  checks: {
    /** Names its tests, if it reported any. */
    report: string | null;
    phase: CheckPhase;
    command: string;
    status: CheckStatus;
    ms: number;
    output: string | null;
    basis: string;
    failing: string[];
  }[];
  decisions: Pick<DecisionRow, 'round' | 'tree' | 'outcome' | 'reason' | 'message'>[];
  votes: (Omit<typeof votes.$inferSelect, 'runId' | 'canonical' | 'callId'> & {
    pin: Pin | null;
    failedTries: number;
    reused: boolean;
  })[];
  /** Each seat's last answer in a round that the gate has not ruled on. */
  undecided: Pick<typeof votes.$inferSelect, 'round' | 'seat' | 'vote' | 'reason'>[];
  findings: (Pick<typeof findings.$inferSelect, 'round' | 'rank' | 'status' | 'statusReason'> &
    Pick<Finding, 'reviewer' | 'severity' | 'confidence' | 'path' | 'title' | 'body'> & {
      line: number | null;
      side: 'new' | 'old' | null;
      quote: string | null;
    })[];
  challenges: Pick<Challenge, 'tree' | 'finished' | 'sentence'>[];
  advisor: { model: string; trigger: string; verdict: string; failure: string | null; reply: string | null }[];
  costs: { role: Role; model: string; calls: number; costUsd: number; unknownPrice: boolean }[];
}

const HEAD = `
  select r.id as run, r.target, r.item, r.title, t.body as "itemText", r.outcome, r.reason, r.message, r.draft,
    r.draft_reasons as "draftReasons", r.branch, r.commit, r.pull_request as "pullRequest", p.state as fate,
    r.cost_usd as "costUsd", r.coder, r.base_branch as "baseBranch", r.base, r.work_id as "workId", r.proof,
    (select proof_how from healgate.verifications
      where work_id = r.work_id and at <= coalesce(r.ended_at, 'infinity') order by at desc limit 1) as "proofHow",
    (select evidence from healgate.verifications
      where work_id = r.work_id and at <= coalesce(r.ended_at, 'infinity') order by at desc limit 1) as evidence,
    r.warnings, r.started_at as "startedAt", r.ended_at as "endedAt", r.workflow_id as "workflowId",
    (select temporal_run_id from healgate.runs where id = r.id) as "temporalRunId"
  from audit.runs r
  left join healgate.briefs b on b.run_id = r.id
  left join healgate.blobs t on t.hash = b.text_hash
  left join healgate.pulls p on p.work_id = coalesce(b.pull_id, r.work_id) and r.outcome = 'delivered'
  where r.id = $1`;

const LISTS: Record<keyof Lists, string> = {
  checks: `select phase, command, status, ms, (select body from healgate.blobs where hash = output_hash) as output,
    coalesce(basis, 'judged by its exit code') as basis, coalesce(failing, '{}') as failing,
    case when cardinality(test_hashes) > 0 then set_id || '-' || position end as report
    from healgate.run_checks where run_id = $1
    and (tree is null or at = (select max(at) from healgate.run_checks where run_id = $1 and tree is not null))
    order by tree is not null, position`,
  decisions: 'select round, tree, outcome, reason, message from audit.decisions where run_id = $1 order by round',
  votes: `select round, seat, vendor, vote, reason, pin, failed_tries as "failedTries", reused
    from audit.votes where run_id = $1 order by round, seat`,
  undecided: `select distinct on (model) round, model as seat, vote, reason from audit.tries t where run_id = $1
    and role = 'seat' and not exists (select from healgate.decisions where run_id = $1 and round = t.round)
    order by model, at desc`,
  findings: `select round, rank, status, status_reason as "statusReason", reviewer, severity, confidence, path, line,
    side, quote, title, body from audit.findings where run_id = $1 order by round, rank, confidence desc, member`,
  challenges: `select h.tree, h.finished, h.sentence from healgate.briefs b join healgate.challenges h using (work_id)
    where b.run_id = $1 and h.at <= coalesce((select at from healgate.endings where run_id = $1), 'infinity') order by h.at`,
  advisor: 'select model, trigger, verdict, failure, reply from audit.advisor_reviews where run_id = $1 order by at',
  costs: `select role, model, count(*) as calls, round(sum(cost_usd::numeric), 8) as "costUsd",
    bool_or(unknown_price) as "unknownPrice" from audit.model_calls where run_id = $1 group by role, model order by min(at)`,
};

const ALL_LISTS = `select ${Object.entries(LISTS)
  .map(([name, rows]) => `(select coalesce(json_agg(listed), '[]') from (${rows}) listed) as ${name}`)
  .join(', ')}`;

export async function readRunFacts(db: Database, runId: string) {
  const [heads, all] = await Promise.all([
    db.$client.query<Head>(HEAD, [runId]),
    db.$client.query<Lists>(ALL_LISTS, [runId]),
  ]);
  const [head, lists] = [heads.rows[0], all.rows[0]];
  if (!head || !lists) throw new Error(`The audit database has no run ${runId}`);
  return { head, lists };
}
