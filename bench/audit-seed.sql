-- A synthetic year on 200 targets: `bench.runs` runs of 30 model calls each, two runs to an item.
-- Ids are random and rows lie in order of time, as real ones do. Texts are short and shared.
SET session_replication_role = replica;
SET synchronous_commit = off;
SET maintenance_work_mem = '256MB';
SET search_path = healgate;
SELECT setseed(0.5);

-- Loading is much quicker with the indexes built afterwards, from their own definitions.
CREATE TEMP TABLE rebuild AS
SELECT CASE WHEN conname IS NULL THEN format('DROP INDEX %s', indexrelid::regclass)
    ELSE format('ALTER TABLE %s DROP CONSTRAINT %I', indrelid::regclass, conname) END AS drop,
  CASE WHEN conname IS NULL THEN pg_get_indexdef(indexrelid)
    ELSE format('ALTER TABLE %s ADD CONSTRAINT %I %s', indrelid::regclass, conname, pg_get_constraintdef(c.oid)) END AS make
FROM pg_index LEFT JOIN pg_constraint c ON conindid = indexrelid
WHERE indrelid::regclass::text IN ('calls', 'settlements', 'journal', 'events', 'answers', 'checks');
DO $$ DECLARE step text; BEGIN FOR step IN SELECT drop FROM rebuild LOOP EXECUTE step; END LOOP; END $$;

CREATE TEMP TABLE r AS
SELECT n, left(md5('run' || n), 14) AS id, 'target-' || n % 200 AS target, 'issue:' || n / 400 AS item,
  (ARRAY['anthropic/claude-opus-5', 'anthropic/claude-sonnet-5'])[1 + n % 2] AS coder,
  now() - interval '365 days' * (1 - n::float8 / total) AS at, md5('tree' || n) AS tree, md5('base' || n) AS base,
  n / 200 % 2 = 1 AND random() < 0.8 AS delivered, n >= total - 400 AS recent, random() AS luck
FROM (SELECT current_setting('bench.runs')::integer AS total) t, generate_series(0, total - 1) n;

CREATE TEMP TABLE seats AS SELECT * FROM (VALUES
  (28, 'openai/gpt-5.5', 'gpt-5-5', 'openai'),
  (29, 'google/gemini-3.1-pro-preview', 'gemini-3-1-pro', 'google'),
  (30, 'openrouter/deepseek/deepseek-v3.2', 'deepseek-v3-2', 'deepseek')) s (turn, seat, canonical, vendor);

INSERT INTO blobs (hash, body) SELECT md5(n::text) || md5(n::text),
  json_build_array(json_build_object('role', 'assistant', 'content',
    json_build_array(json_build_object('type', 'text', 'text', repeat('synthetic text ' || n, 30)))))::text
FROM generate_series(0, 99999) n;
CREATE FUNCTION pg_temp.hash(n integer) RETURNS text LANGUAGE sql IMMUTABLE RETURN repeat(md5((n % 100000)::text), 2);

INSERT INTO runs (id, target, item, issue, config_id, coder, trigger, dry_run, workflow_id, temporal_run_id, started_at)
SELECT id, target, item, n / 400, 'synthetic', coder, 'schedule', false, 'heal-' || id, md5(id), at FROM r;
INSERT INTO briefs (run_id, work_id, fingerprint, title, text_hash, labelled, branch, base, baseline_id, warnings, at)
SELECT id, id, md5(item), 'Synthetic item', pg_temp.hash(n), true, 'main', base, base::uuid, '[]', at FROM r;
INSERT INTO baselines (id, target, base, recipe, at) SELECT base::uuid, target, base, 'recipe', at FROM r;
INSERT INTO verifications (id, work_id, tree, run_id, diff_hash, proof, proof_how, changed_tests, unreadable, warnings, at)
SELECT tree::uuid, id, tree, id, pg_temp.hash(n), 'red_to_green', 'Synthetic.', '[]', '[]', '[]', at FROM r;
INSERT INTO checkpoints (work_id, seq, tree, patch_hash, at) SELECT id, 27, tree, pg_temp.hash(n), at FROM r;
INSERT INTO checks (set_id, position, phase, command, status, exit_code, output_hash, ms)
SELECT set_id::uuid, position, phase, 'npm test', 'green', 0, pg_temp.hash(n), 900
FROM r, LATERAL (VALUES (base, 'baseline'), (tree, 'candidate')) p (set_id, phase), generate_series(0, 1) position;

-- Turns 1 to 27 are the coder's, but in one run of ten the last is the advisor's. The other three are the seats'.
CREATE TEMP VIEW c AS
SELECT r.*, turn, md5(id || turn)::uuid AS call_id, r.at + turn * interval '1 s' AS sent,
  CASE WHEN turn > 27 THEN 'seat' WHEN turn = 27 AND n % 10 = 0 THEN 'advisor' ELSE 'coder' END AS role,
  CASE WHEN turn > 27 THEN (SELECT seat FROM seats s WHERE s.turn = t.turn) ELSE coder END AS model
FROM r, LATERAL (SELECT generate_series(1, 30 + 0 * n) AS turn) t;
INSERT INTO calls (id, run_id, work_id, target, item, role, model, canonical, seq, system_hash, prompt_hash,
  reserved_usd, run_cap_usd, item_cap_usd, day_cap_usd, at)
SELECT call_id, id, id, target, item, role, model, model, turn, pg_temp.hash(0),
  CASE WHEN role <> 'coder' THEN pg_temp.hash(n) END, 0.5, 5, 15, 50, sent FROM c;
INSERT INTO settlements (call_id, served, pin, finish, reply_hash, input_tokens, cache_read_tokens, cache_write_tokens,
  output_tokens, reasoning_tokens, cost_usd, cost_source, ms, at)
SELECT call_id, model, 'confirmed', 'stop', pg_temp.hash(n * 30 + turn), 9000, 7000, 500, 300, 0, 0.02, 'catalog', 2000, sent FROM c;
INSERT INTO advice (call_id, verdict, held_call_id)
SELECT md5(id || 27)::uuid, CASE WHEN luck < 0.3 THEN 'redo' ELSE 'approve' END, md5(id || 26)::uuid FROM r WHERE n % 10 = 0;
INSERT INTO journal (work_id, seq, run_id, kind, messages_hash, call_id, note, at)
SELECT id, turn, id, 'reply', pg_temp.hash(n * 30 + turn), call_id, 'bash npm test', sent FROM c WHERE role = 'coder';
INSERT INTO usage (day, target, model, role, evaluation, calls, settled, input_tokens, cache_read_tokens, output_tokens, cost_usd)
SELECT at::date, target, model, role, false, count(*), count(*), 9000 * count(*), 7000 * count(*), 300 * count(*), 0.02 * count(*)
FROM calls GROUP BY 1, 2, 3, 4;
INSERT INTO spend SELECT 'run:' || id, 0.6 FROM r
UNION ALL SELECT 'item:' || target || ':' || item, 0.6 * count(*) FROM r GROUP BY target, item
UNION ALL SELECT 'day:' || at::date, 0.6 * count(*) FROM r GROUP BY at::date;

CREATE TEMP TABLE v AS
SELECT r.*, s.*, md5(id || turn)::uuid AS call_id,
  CASE WHEN random() < 0.03 THEN 'missing' WHEN delivered = (random() < 0.9) THEN 'pass' ELSE 'fail' END AS vote
FROM r, seats s ORDER BY n, turn;
INSERT INTO answers (call_id, run_id, target, item, base, tree, round, reviewer, vote, failure, final, sentence, findings, pin, at)
SELECT call_id, id, target, item, base, tree, 1, canonical, vote, CASE vote WHEN 'missing' THEN 'unreadable' END, true,
  'A synthetic sentence of about the usual length, which gives the reason for the vote.', '[]', 'confirmed', at FROM v;
INSERT INTO votes (run_id, round, seat, canonical, vendor, vote, reason, call_id)
SELECT id, 1, seat, canonical, vendor, vote, 'A synthetic sentence of about the usual length, which gives the reason for the vote.', call_id FROM v;
INSERT INTO findings (run_id, round, rank, member, status, group_severity, group_confidence, finding)
SELECT id, 1, turn - 27, 0, 'shown', 'high', 0.9, json_build_object('reviewer', seat, 'severity', 'high', 'confidence', 0.9,
  'path', 'src/a.js', 'title', 'Synthetic', 'body', 'A synthetic finding.') FROM v WHERE vote = 'fail';
INSERT INTO decisions (run_id, round, tree, outcome, reason, message, passes, required, draft_reasons, at)
SELECT id, 1, tree, CASE WHEN delivered THEN 'approved' ELSE 'rejected' END,
  CASE WHEN delivered THEN 'approved' ELSE 'too_few_passes' END, 'Synthetic.', 2, 2, '[]', at FROM r;
INSERT INTO endings (run_id, outcome, reason, message, cost_usd, at)
SELECT run_id, replace(outcome, 'approved', 'delivered'), reason, message, 0.6, at + interval '1 min' FROM decisions;

INSERT INTO deliveries (work_id, run_id, tree, branch, commit, message, committed_at, draft_reasons, parts)
SELECT id, id, tree, 'healgate/' || id, md5(tree), repeat('Synthetic. ', 50), at, '[]', json_build_object('all', repeat(tree, 30))
FROM r WHERE delivered;
INSERT INTO pulls (work_id, run_id, target, item, number, url, state, head, ci, opened_at, closed_at)
SELECT id, id, target, item, n, 'https://forge.invalid/pull/' || n,
  CASE WHEN recent THEN 'open' WHEN luck < 0.2 THEN 'closed' WHEN luck < 0.23 THEN 'reverted' ELSE 'merged' END,
  md5(tree), 'green', at, CASE WHEN NOT recent THEN at END FROM r WHERE delivered;
INSERT INTO sweeps (target, reason, message, skips, at)
SELECT 'target-' || n, CASE WHEN n % 10 = 0 THEN 'started' WHEN n % 97 = 0 THEN 'outage' ELSE 'idle' END, 'Synthetic.', '[]',
  now() - interval '1 day' FROM generate_series(0, 1999) n;
INSERT INTO skips (id, target, item, reason, message, at)
SELECT gen_random_uuid(), target, item, CASE WHEN delivered THEN 'covered' ELSE 'backing_off' END, 'Synthetic.', at FROM r;
INSERT INTO events (id, run_id, target, kind, message, actor, origin, at)
SELECT gen_random_uuid(), id, target, kind, 'A synthetic event.', 'healgate', 'worker', at
FROM r, LATERAL (SELECT unnest(ARRAY['started', 'baseline', 'checks', 'proof', 'independence', 'review', 'review', 'review', 'gate', 'ended']) AS kind WHERE n >= 0) k;

DO $$ DECLARE step text; BEGIN FOR step IN SELECT make FROM rebuild LOOP EXECUTE step; END LOOP; END $$;
