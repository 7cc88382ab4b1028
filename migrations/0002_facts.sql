-- Facts are written once.
CREATE FUNCTION healgate.refuse() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE 'The audit trail is append-only: % of healgate.% is refused', TG_OP, TG_TABLE_NAME USING ERRCODE = 'HG004';
END $$;

DO $$
DECLARE fact text;
BEGIN
  FOREACH fact IN ARRAY ARRAY[
    'advice', 'answers', 'baselines', 'briefs', 'calls', 'checkpoints', 'checks', 'configs', 'decisions', 'deliveries',
    'endings', 'events', 'findings', 'journal', 'runs', 'settlements', 'skips', 'strikes', 'verifications', 'votes'
  ] LOOP
    EXECUTE format(
      'CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON healgate.%I EXECUTE FUNCTION healgate.refuse()', fact);
  END LOOP;
END $$;

-- Text can be marked as used again, and dropped by healgate.prune.
CREATE TRIGGER append_only BEFORE UPDATE OF hash, body OR TRUNCATE ON healgate.blobs EXECUTE FUNCTION healgate.refuse();
CREATE TRIGGER never_older BEFORE UPDATE ON healgate.blobs
  FOR EACH ROW WHEN (NEW.used_on < OLD.used_on) EXECUTE FUNCTION healgate.refuse();
CREATE TRIGGER only_pruned BEFORE DELETE ON healgate.blobs
  FOR EACH STATEMENT WHEN (current_setting('healgate.pruning', true) IS DISTINCT FROM 'on') EXECUTE FUNCTION healgate.refuse();

-- Drops one batch of the text last used before a day. It spares an item's latest work from the moment the item is
-- claimed, since the run may yet take that work up, and the lock keeps a claim from slipping in meanwhile.
CREATE FUNCTION healgate.prune(before date, most integer) RETURNS integer LANGUAGE plpgsql AS $$
DECLARE dropped integer;
BEGIN
  LOCK healgate.claims IN SHARE MODE;
  PERFORM set_config('healgate.pruning', 'on', true);
  WITH live AS (
    SELECT b.* FROM healgate.claims c, LATERAL (
      SELECT b.work_id, b.text_hash, b.baseline_id FROM healgate.runs r JOIN healgate.briefs b ON b.run_id = r.id
      WHERE r.target = c.target AND r.item = c.item ORDER BY r.started_at DESC LIMIT 2) b
  ), works AS (
    SELECT ARRAY(SELECT work_id FROM live) AS ids
  ), needed AS MATERIALIZED (
    SELECT text_hash AS hash FROM live
    UNION SELECT r.task_hash FROM healgate.claims c JOIN healgate.runs r ON r.id = c.run_id
    UNION SELECT task_hash FROM healgate.requests WHERE run_id IS NULL
    UNION SELECT messages_hash FROM works, healgate.journal WHERE work_id = ANY (ids)
    UNION SELECT patch_hash FROM works, healgate.checkpoints WHERE work_id = ANY (ids)
    UNION SELECT diff_hash FROM works, healgate.verifications WHERE work_id = ANY (ids)
    UNION SELECT output_hash FROM healgate.checks WHERE set_id = ANY (ARRAY(
      SELECT baseline_id FROM live UNION SELECT id FROM works, healgate.verifications WHERE work_id = ANY (ids)))
    UNION SELECT unnest(ARRAY[c.system_hash, c.prompt_hash, s.reply_hash])
      FROM works, healgate.calls c LEFT JOIN healgate.settlements s ON s.call_id = c.id WHERE c.work_id = ANY (ids)
  )
  DELETE FROM healgate.blobs WHERE hash = ANY (ARRAY(
    SELECT hash FROM healgate.blobs
    WHERE used_on < before AND hash NOT IN (SELECT hash FROM needed WHERE hash IS NOT NULL)
    ORDER BY used_on LIMIT most FOR UPDATE SKIP LOCKED));
  GET DIAGNOSTICS dropped = ROW_COUNT;
  PERFORM set_config('healgate.pruning', 'off', true);
  RETURN dropped;
END $$;

-- Triggers fire in order of name, so these run under the day's ledger lock and add no waiting of their own.
CREATE FUNCTION healgate.sum_call() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO healgate.usage AS u (day, target, model, role, evaluation, calls, cost_usd)
  VALUES ((NEW.at AT TIME ZONE 'UTC')::date, NEW.target, NEW.model, NEW.role, starts_with(NEW.run_id, 'eval-'), 1, NEW.reserved_usd)
  ON CONFLICT (day, target, model, role, evaluation) DO UPDATE SET calls = u.calls + 1, cost_usd = u.cost_usd + NEW.reserved_usd;
  RETURN NULL;
END $$;
CREATE TRIGGER sum_up AFTER INSERT ON healgate.calls FOR EACH ROW EXECUTE FUNCTION healgate.sum_call();

CREATE FUNCTION healgate.sum_settlement() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE c healgate.calls;
BEGIN
  SELECT * INTO c FROM healgate.calls WHERE id = NEW.call_id;
  -- One statement can write a call and its settlement, and either trigger may then come first.
  INSERT INTO healgate.usage AS u (day, target, model, role, evaluation, settled, failed, unknown_price,
    input_tokens, cache_read_tokens, cache_write_tokens, output_tokens, cost_usd)
  VALUES ((c.at AT TIME ZONE 'UTC')::date, c.target, c.model, c.role, starts_with(c.run_id, 'eval-'), 1,
    (NEW.failure IS NOT NULL)::integer, (NEW.cost_source = 'unknown_price')::integer,
    NEW.input_tokens, NEW.cache_read_tokens, NEW.cache_write_tokens, NEW.output_tokens, NEW.cost_usd - c.reserved_usd)
  ON CONFLICT (day, target, model, role, evaluation) DO UPDATE SET
    settled = u.settled + 1,
    failed = u.failed + excluded.failed,
    unknown_price = u.unknown_price + excluded.unknown_price,
    input_tokens = u.input_tokens + excluded.input_tokens,
    cache_read_tokens = u.cache_read_tokens + excluded.cache_read_tokens,
    cache_write_tokens = u.cache_write_tokens + excluded.cache_write_tokens,
    output_tokens = u.output_tokens + excluded.output_tokens,
    cost_usd = u.cost_usd + excluded.cost_usd;
  RETURN NULL;
END $$;
CREATE TRIGGER sum_up AFTER INSERT ON healgate.settlements FOR EACH ROW EXECUTE FUNCTION healgate.sum_settlement();
