ALTER TABLE "healgate"."pauses" ADD COLUMN "shown" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "healgate"."requests" ADD COLUMN "ad_hoc" boolean DEFAULT false NOT NULL;--> statement-breakpoint
-- A run that selects its item is on record from its start. It gets that item once, and only before it ends.
DROP TRIGGER append_only ON healgate.runs;
CREATE TRIGGER append_only BEFORE UPDATE OF id, target, task_hash, hint_hash, config_id, coder, trigger, dry_run,
  workflow_id, temporal_run_id, started_at OR DELETE OR TRUNCATE ON healgate.runs EXECUTE FUNCTION healgate.refuse();
CREATE FUNCTION healgate.is_selecting(run healgate.runs) RETURNS boolean LANGUAGE sql STABLE AS $$
  SELECT run.item = 'none' AND NOT EXISTS (SELECT FROM healgate.endings WHERE run_id = run.id)
$$;
CREATE TRIGGER selected_once BEFORE UPDATE ON healgate.runs
  FOR EACH ROW WHEN (NOT healgate.is_selecting(OLD)) EXECUTE FUNCTION healgate.refuse();
