CREATE SCHEMA audit;
COMMENT ON SCHEMA audit IS 'healgate''s audit trail. audit.columns describes every view.';

-- Comments on a view. The first line is about the view, and each other is "column: comment".
-- Columns that mean the same everywhere need no line.
CREATE PROCEDURE healgate.describe(view regclass, notes text) LANGUAGE plpgsql AS $$
DECLARE name text; note text;
BEGIN
  EXECUTE format('COMMENT ON VIEW %s IS %L', view, split_part(notes, E'\n', 1));
  FOR name, note IN
    SELECT attname, coalesce(substring(notes FROM '\n *' || attname || ': ([^\n]+)'), CASE attname
      WHEN 'run_id' THEN 'The run, as in runs.id.'
      WHEN 'work_id' THEN 'The first of the runs that went on from one another, as in runs.work_id.'
      WHEN 'call_id' THEN 'The call, as in model_calls.id.'
      WHEN 'target' THEN 'The target''s name.'
      WHEN 'item' THEN 'The item of work: issue:NUMBER, check:ID or task:ID.'
      WHEN 'round' THEN 'The round of review, from 1.'
      WHEN 'tree' THEN 'The git tree of the patched repository.'
      WHEN 'model' THEN 'The model that was asked for, as configured.'
      WHEN 'served' THEN 'The model that the raw response named.'
      WHEN 'pin' THEN 'Whether the model asked for was the one that served: confirmed, mismatch or unreported.'
      WHEN 'role' THEN 'coder, seat, agent, advisor or falsifier.'
      WHEN 'input_tokens' THEN 'Tokens sent, cached ones included.'
      WHEN 'cache_read_tokens' THEN 'Input tokens read from the provider''s prompt cache.'
      WHEN 'cache_write_tokens' THEN 'Input tokens written to the provider''s prompt cache.'
      WHEN 'output_tokens' THEN 'Tokens received, reasoning included.'
      WHEN 'latency_ms' THEN 'How long the call took, in milliseconds.'
      WHEN 'at' THEN 'When it was recorded.' END)
    FROM pg_attribute WHERE attrelid = view AND attnum > 0
  LOOP
    EXECUTE format('COMMENT ON COLUMN %s.%I IS %L', view, name, note);
  END LOOP;
END $$;

-- JSON can spell a NUL or half a surrogate pair, and one of either would fail every query that met it.
CREATE FUNCTION healgate.parsed(body text) RETURNS jsonb LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN regexp_replace(replace(body, '\\', '\u005c'), '\\u(0000|d[89a-f]..)', '\\ufffd', 'g')::jsonb;

CREATE FUNCTION healgate.list(body json) RETURNS text[] LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN ARRAY(SELECT jsonb_array_elements_text(healgate.parsed(body::text)));

-- A journal entry's messages as people read them.
CREATE FUNCTION healgate.spoken(messages text) RETURNS text LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE
RETURN (
  SELECT coalesce(string_agg(CASE part ->> 'type'
    WHEN 'text' THEN part ->> 'text'
    WHEN 'reasoning' THEN '[reasoning] ' || nullif(part ->> 'text', '')
    WHEN 'tool-call' THEN format('[call %s] %s', part ->> 'toolName', part -> 'input')
    WHEN 'tool-result' THEN format(E'[result of %s]\n%s', part ->> 'toolName', part #>> '{output,value}')
  END, E'\n' ORDER BY position), '')
  FROM jsonb_path_query(healgate.parsed(messages), '$[*].content[*]') WITH ORDINALITY AS parts (part, position));

-- Text and other costly columns are subqueries, which Postgres runs only for the columns that a query asks for.

CREATE VIEW audit.runs AS
SELECT r.id, r.target, r.item, b.title, e.outcome, e.reason, e.message,
  coalesce(e.cost_usd, (SELECT usd FROM healgate.spend WHERE scope = 'run:' || r.id), 0)::float8 AS cost_usd,
  coalesce((SELECT json_array_length(draft_reasons) > 0 FROM healgate.decisions
    WHERE run_id = r.id AND outcome = 'approved' ORDER BY round DESC LIMIT 1), false) AS draft,
  coalesce((SELECT healgate.list(draft_reasons) FROM healgate.decisions
    WHERE run_id = r.id AND outcome = 'approved' ORDER BY round DESC LIMIT 1), '{}') AS draft_reasons,
  d.branch, d.commit, p.url AS pull_request, r.coder,
  (SELECT proof FROM healgate.verifications
    WHERE work_id = b.work_id AND at <= coalesce(e.at, 'infinity') ORDER BY at DESC LIMIT 1) AS proof,
  healgate.list(b.warnings) || ARRAY(SELECT DISTINCT unnest(healgate.list(warnings)) FROM healgate.verifications
    WHERE work_id = b.work_id AND at <= coalesce(e.at, 'infinity')) AS warnings,
  (SELECT count(*) FROM healgate.decisions WHERE run_id = r.id)::integer AS rounds,
  r.issue, b.branch AS base_branch, b.base, r.trigger, r.dry_run, b.work_id, r.config_id, r.workflow_id,
  r.started_at, e.at AS ended_at, extract(epoch FROM e.at - r.started_at)::float8 AS seconds
FROM healgate.runs r
LEFT JOIN healgate.endings e ON e.run_id = r.id
LEFT JOIN healgate.briefs b ON b.run_id = r.id
LEFT JOIN healgate.pulls p ON p.work_id = b.work_id AND e.outcome = 'delivered'
LEFT JOIN healgate.deliveries d ON d.work_id = p.work_id;
CALL healgate.describe('audit.runs', $$One row for each run, ended or not.
  id: The run's id, which show and verify take.
  title: The item in one line. Null if the run ended before it read the item.
  outcome: How it ended, such as delivered, rejected or inconclusive. Null while it runs.
  reason: The one reason for the outcome, from a closed set.
  message: The ending in a sentence.
  cost_usd: Dollars charged to this run so far.
  draft: Whether the approval asks a person to look harder.
  draft_reasons: Why it does.
  branch: The delivered branch.
  commit: The delivered commit.
  pull_request: The pull request's URL. Null for a local repository.
  coder: The pinned coder model.
  proof: red_to_green or unproven, for the last patch checked. Null if its checks were red, or none was checked.
  warnings: What a person should know about the panel or the repository.
  rounds: How many rounds of review the gate ruled on.
  issue: The issue's number, if the item is an issue.
  base_branch: The branch that the work started from.
  base: The commit that the work started from.
  trigger: operator or schedule.
  dry_run: Whether it was to stop at the approval.
  work_id: The id of the first run of this work. It differs from id when the run took up stored work.
  config_id: The config that it ran under, as in configs.id.
  workflow_id: Its workflow in Temporal.
  started_at: When it started.
  ended_at: When it ended.
  seconds: How long it took.$$);

CREATE VIEW audit.decisions AS
SELECT d.run_id, r.target, r.item, d.round, d.outcome, d.reason, d.message, d.passes, d.required, d.tree,
  (SELECT t.body FROM healgate.briefs b JOIN healgate.verifications v USING (work_id)
    JOIN healgate.blobs t ON t.hash = v.diff_hash WHERE b.run_id = d.run_id AND v.tree = d.tree) AS diff,
  d.at
FROM healgate.decisions d LEFT JOIN healgate.runs r ON r.id = d.run_id;
CALL healgate.describe('audit.decisions', $$The gate's ruling on each round.
  outcome: approved, rejected, inconclusive, refused or checks_failed.
  reason: The one reason for it.
  message: The ruling in a sentence.
  passes: Seats that passed the patch.
  required: Passes needed: a majority of all seats, whatever the number that answered.
  diff: The patch that was reviewed. Null once retention has dropped it.$$);

CREATE VIEW audit.votes AS
SELECT v.run_id, r.target, r.item, v.round, v.seat, v.vendor, v.vote, v.reason, a.served, a.pin,
  (SELECT count(*) FROM healgate.answers t
    WHERE t.run_id = v.run_id AND t.round = v.round AND t.reviewer = v.canonical AND t.vote = 'missing')::integer AS failed_tries,
  coalesce(a.run_id <> v.run_id OR a.round <> v.round, false) AS reused,
  v.canonical, d.tree, v.call_id, d.at
FROM healgate.votes v
LEFT JOIN healgate.runs r ON r.id = v.run_id
LEFT JOIN healgate.answers a ON a.call_id = v.call_id
LEFT JOIN healgate.decisions d ON d.run_id = v.run_id AND d.round = v.round;
CALL healgate.describe('audit.votes', $$One row for each seat in each round, as the gate counted it.
  seat: The seat's model, as configured.
  vendor: Who made its weights. Null if that is unknown.
  vote: pass, fail or missing.
  reason: The seat's own sentence, or why it is missing.
  failed_tries: Its tries in this run and round that gave no valid answer.
  reused: Whether the answer was stored by an earlier run or round, and not asked for again.
  canonical: The seat's model under any spelling.
  call_id: The call that was counted, as in model_calls.id. Null if the seat could not be asked.$$);

CREATE VIEW audit.tries AS
SELECT a.run_id, a.target, a.item, a.round, c.role, c.model,
  (SELECT count(*) FROM healgate.answers t
    WHERE t.run_id = a.run_id AND t.tree = a.tree AND t.reviewer = a.reviewer AND t.at <= a.at)::integer AS try,
  a.vote, a.failure, a.sentence AS reason, json_array_length(a.findings) AS findings, a.served, a.pin, a.tree, a.call_id, a.at
FROM healgate.answers a LEFT JOIN healgate.calls c ON c.id = a.call_id;
CALL healgate.describe('audit.tries', $$One row for each time that a seat or a council agent was asked.
  role: seat, or agent, which has no vote.
  try: Its number among this reviewer's tries at this tree in this run, from 1.
  vote: What the answer was read as: pass, fail or missing.
  failure: Why it is missing: unreadable, mismatch, or the class of the call's failure.
  reason: The reviewer's own sentence, or what went wrong.
  findings: How many findings it raised.$$);

CREATE VIEW audit.model_calls AS
SELECT c.id, c.run_id, c.target, c.item, c.role, c.model, c.canonical, s.served, s.pin,
  s.call_id IS NOT NULL AS settled, s.finish, s.failure,
  s.input_tokens, s.cache_read_tokens, s.cache_write_tokens, s.output_tokens, s.reasoning_tokens,
  coalesce(s.cost_usd, c.reserved_usd)::float8 AS cost_usd, coalesce(s.cost_source, 'reservation') AS cost_source,
  coalesce(s.cost_source = 'unknown_price', false) AS unknown_price, c.reserved_usd::float8, s.ms AS latency_ms,
  (SELECT body FROM healgate.blobs WHERE hash = c.system_hash) AS system_prompt,
  CASE WHEN c.prompt_hash IS NOT NULL THEN (SELECT body FROM healgate.blobs WHERE hash = c.prompt_hash)
    ELSE (SELECT healgate.spoken(body) FROM healgate.journal j JOIN healgate.blobs ON hash = j.messages_hash
      WHERE j.work_id = c.work_id AND j.seq = c.seq) END AS prompt,
  (SELECT CASE WHEN c.prompt_hash IS NULL AND s.failure IS NULL THEN healgate.spoken(body) ELSE body END
    FROM healgate.blobs WHERE hash = s.reply_hash) AS reply,
  c.prompt_hash, s.reply_hash, c.work_id, c.seq, c.at
FROM healgate.calls c LEFT JOIN healgate.settlements s ON s.call_id = c.id;
CALL healgate.describe('audit.model_calls', $$One row for each attempt to call a model, written before the request is sent.
  id: The call's id.
  run_id: The run, as in runs.id. An id that starts with eval- is an evaluation's, and has no run.
  canonical: The model under any spelling.
  settled: False while the call is under way, and for good if its worker died.
  finish: Why the reply ended, such as stop or length.
  failure: The class of the failure, if there was no reply.
  reasoning_tokens: Output tokens spent on reasoning.
  cost_usd: Dollars charged. A call that is not settled is charged its reservation.
  cost_source: Where the price came from: gateway, catalog, config, unknown_price or reservation.
  unknown_price: Whether the model has no known price and was charged at a high rate instead.
  reserved_usd: The worst case, set aside before the call.
  system_prompt: Its instructions. Null once retention has dropped them.
  prompt: What it was sent. For a coder's turn, the newest entry of the transcript. Null once retention has dropped it.
  reply: What it said, or the failure's message. Null once retention has dropped it.
  prompt_hash: SHA-256 of the prompt. Null for a coder's turn.
  reply_hash: SHA-256 of the stored reply.
  seq: For the coder and the advisor, the last entry of the transcript that it saw, as in transcripts.seq.
  at: When it was sent.$$);

CREATE VIEW audit.transcripts AS
SELECT b.run_id, r.target, r.item, j.seq, j.kind, j.note,
  (SELECT healgate.spoken(body) FROM healgate.blobs WHERE hash = j.messages_hash) AS text,
  j.messages_hash AS hash, j.call_id, j.work_id, j.at
FROM healgate.briefs b
JOIN healgate.journal j ON j.work_id = b.work_id AND j.run_id = b.run_id
LEFT JOIN healgate.runs r ON r.id = b.run_id;
CALL healgate.describe('audit.transcripts', $$The coder's conversation, one row for each entry.
  run_id: The run that wrote the entry. Select by work_id for a conversation that spans runs.
  seq: Its place in the work, from 1.
  kind: opening, reply, results, redo (replaces the reply before it), done, or why work was sent back: checks, protected, proof, panel, cut_off.
  note: The entry in one line.
  text: Its text, tool calls and tool results. Null once retention has dropped it.
  hash: SHA-256 of the stored messages.
  call_id: The call that gave it, if one did, as in model_calls.id.$$);

CREATE VIEW audit.checks AS
SELECT s.run_id, s.target, s.item, c.phase, c.command, c.status, c.exit_code, c.ms,
  (SELECT body FROM healgate.blobs WHERE hash = c.output_hash) AS output, c.output_hash, s.base, s.tree, c.position, s.at
FROM (
  SELECT l.id, b.run_id, l.target, r.item, l.base, NULL AS tree, l.at
  FROM healgate.baselines l LEFT JOIN healgate.briefs b ON b.baseline_id = l.id LEFT JOIN healgate.runs r ON r.id = b.run_id
  UNION ALL
  SELECT v.id, r.id, r.target, r.item, b.base, v.tree, v.at
  FROM healgate.runs r JOIN healgate.briefs b ON b.run_id = r.id JOIN healgate.verifications v USING (work_id)
  WHERE v.at <= coalesce((SELECT at FROM healgate.endings WHERE run_id = r.id), 'infinity')
) s JOIN healgate.checks c ON c.set_id = s.id;
CALL healgate.describe('audit.checks', $$The check results that each run relied on, those that it reused included.
  run_id: The run, as in runs.id. Null for a baseline that no run worked from.
  phase: baseline, candidate (with the patch), base_tests (the patch under the base's tests) or without_fix (its tests alone).
  command: The operator's command.
  status: green, red, flaky (red, then green) or broken (could not start).
  exit_code: Null if it was killed.
  ms: How long it took, in milliseconds.
  output: The head and tail of its output. Null once retention has dropped it.
  output_hash: SHA-256 of that output.
  base: The base commit.
  tree: The git tree of the patched repository. Null for a baseline.
  position: Its place among the results for one tree, from 0.$$);

CREATE VIEW audit.findings AS
SELECT f.run_id, r.target, r.item, f.round, f.rank, f.member, f.status, f.status_reason, j.reviewer, j.severity, j.confidence,
  f.group_severity, f.group_confidence, j.path, (j.anchor ->> 'start')::integer AS line, j.anchor ->> 'side' AS side,
  j.rule, j.title, j.body, j.quote, j.fingerprint
FROM healgate.findings f
LEFT JOIN healgate.runs r ON r.id = f.run_id
CROSS JOIN jsonb_to_record(healgate.parsed(f.finding::text)) AS j (reviewer text, severity text, confidence float8,
  path text, anchor jsonb, rule text, title text, body text, quote text, fingerprint text);
CALL healgate.describe('audit.findings', $$Every finding of every reviewer. Findings that corroborate each other share a rank.
  rank: Its group's place in the round's list, from 1.
  member: Its place in the group, from 0.
  status: shown, struck (by the falsifier) or cut (by council.maxComments).
  status_reason: Why it was struck.
  reviewer: The seat or agent that raised it.
  severity: The reviewer's own: low, medium, high or critical.
  confidence: The reviewer's own, from 0 to 1.
  group_severity: The highest in the group.
  group_confidence: The group's combined confidence.
  path: The file.
  line: The first line of the quoted code. Null if the quote is not in the diff.
  side: new, or old for a line that the patch removes.
  rule: The kind of fault, in the reviewer's words.
  title: The finding in one line.
  body: The reviewer's explanation.
  quote: The code that it quoted.
  fingerprint: Its identity, from the path, the rule and the quote.$$);

CREATE VIEW audit.advisor_reviews AS
SELECT c.run_id, c.target, c.item, c.model, c.trigger, coalesce(a.verdict, 'pending') AS verdict, a.failure, s.ms AS latency_ms,
  (SELECT body FROM healgate.blobs WHERE hash = s.reply_hash) AS reply,
  s.input_tokens, s.output_tokens, coalesce(s.cost_usd, c.reserved_usd)::float8 AS cost_usd,
  h.call_id AS discarded_call_id, h.input_tokens AS discarded_input_tokens, h.output_tokens AS discarded_output_tokens,
  h.cost_usd::float8 AS discarded_cost_usd, c.id AS call_id, c.at
FROM healgate.calls c
LEFT JOIN healgate.advice a ON a.call_id = c.id
LEFT JOIN healgate.settlements s ON s.call_id = c.id
LEFT JOIN healgate.settlements h ON h.call_id = a.held_call_id AND a.verdict = 'redo'
WHERE c.role = 'advisor';
CALL healgate.describe('audit.advisor_reviews', $$One row for each consult of the advisor.
  trigger: What set it off: no_tool_call, pattern or stall.
  verdict: approve, redo, unavailable (never an approval), or pending if no answer was recorded.
  failure: Why it was unavailable: unreadable, mismatch, or the class of the call's failure.
  reply: What it said, or the failure's message. Null once retention has dropped it.
  cost_usd: Dollars charged for the consult.
  discarded_call_id: The coder's call whose turn a redo threw away.
  discarded_input_tokens: That turn's input tokens.
  discarded_output_tokens: That turn's output tokens.
  discarded_cost_usd: What that turn cost.$$);

CREATE VIEW audit.skips AS SELECT target, item, reason, message, at FROM healgate.skips;
CALL healgate.describe('audit.skips', $$Why work was not started.
  item: The item that was passed over. Null when the whole target was.
  reason: From a closed set, such as untrusted, covered or backing_off.
  message: The reason in a sentence.$$);

CREATE VIEW audit.pull_requests AS
SELECT p.run_id, p.target, p.item, p.number, p.url, p.state, p.ci, json_array_length(d.draft_reasons) > 0 AS draft,
  d.branch, d.commit, p.head, p.merge_commit, r.coder,
  (SELECT coalesce(sum(s.usd), 0) FROM healgate.briefs b JOIN healgate.spend s ON s.scope = 'run:' || b.run_id
    WHERE b.work_id = p.work_id)::float8 AS cost_usd,
  p.work_id, p.opened_at, p.closed_at
FROM healgate.pulls p
LEFT JOIN healgate.deliveries d ON d.work_id = p.work_id
LEFT JOIN healgate.runs r ON r.id = p.run_id;
CALL healgate.describe('audit.pull_requests', $$Each delivery and its fate as last seen. On a local repository it is a branch.
  number: The pull request's number. Null for a local repository.
  url: Its address. Null for a local repository.
  state: open, merged, closed or reverted.
  ci: The repository's own CI on head: none, pending, green or red.
  draft: Whether it was delivered as a draft.
  branch: The delivered branch.
  commit: The commit that healgate pushed.
  head: The tip of the branch, which differs from commit once a person has pushed to it.
  merge_commit: The commit that merged it.
  coder: The model that wrote the patch.
  cost_usd: Dollars charged to the runs of this work. Earlier, failed attempts are not in it.
  opened_at: When it was delivered.
  closed_at: When it was merged or closed.$$);

CREATE VIEW audit.events AS
SELECT e.run_id, e.target, r.item, e.kind, e.message, e.actor, e.origin, e.at
FROM healgate.events e LEFT JOIN healgate.runs r ON r.id = e.run_id;
CALL healgate.describe('audit.events', $$Who did what, from where.
  run_id: The run, as in runs.id. Null for an event outside any run.
  target: The target's name. Null for an event of the whole service.
  kind: Such as started, checks, review, gate, push, ended, fate, paused or cancel.
  message: What happened.
  actor: The person's login, or healgate.
  origin: The command line's host, the Temporal UI, a sweep or a worker.$$);

CREATE VIEW audit.configs AS SELECT id, healgate.parsed(body::text) AS config, at FROM healgate.configs;
CALL healgate.describe('audit.configs', $$Each config that was used, with its defaults filled in.
  id: The start of its digest.
  config: The config. It names the variables that hold keys, never their values.
  at: When it was first used.$$);

CREATE VIEW audit.columns AS
SELECT c.relname::text AS view, a.attname::text AS name, format_type(a.atttypid, a.atttypmod) AS type,
  col_description(c.oid, a.attnum) AS comment
FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid
WHERE c.relnamespace = 'audit'::regnamespace AND a.attnum > 0 ORDER BY c.relname, a.attnum;
CALL healgate.describe('audit.columns', $$Every column of every view here.
  view: The view.
  name: The column.
  type: Its SQL type.
  comment: What it means.$$);
