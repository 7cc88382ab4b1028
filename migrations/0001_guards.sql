-- Fails the statement that calls it unless the run still holds its item under this epoch.
CREATE FUNCTION healgate.hold(run text, lane text, epoch integer) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  PERFORM FROM healgate.claims WHERE run_id = run AND coalesce((epochs ->> lane)::integer, 0) = epoch FOR SHARE;
  IF NOT FOUND THEN
    RAISE 'Run % has ended or moved to another worker', run USING ERRCODE = 'HG001';
  END IF;
END $$;
--> statement-breakpoint
-- Adds to one scope of the ledger. The row lock makes concurrent reservations take turns.
CREATE FUNCTION healgate.charge(name text, amount numeric, cap numeric) RETURNS void LANGUAGE plpgsql AS $$
DECLARE total numeric;
BEGIN
  INSERT INTO healgate.spend AS s VALUES (name, amount)
  ON CONFLICT (scope) DO UPDATE SET usd = s.usd + amount RETURNING usd INTO total;
  IF amount > 0 AND total > cap THEN
    RAISE 'The next call needs up to $% and $% is left', round(amount, 2), round(greatest(cap - total + amount, 0), 2)
    USING ERRCODE = 'HG002', DETAIL = split_part(name, ':', 1);
  END IF;
END $$;
--> statement-breakpoint
CREATE FUNCTION healgate.charge_call(c healgate.calls, amount numeric, capped boolean) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  PERFORM healgate.charge('run:' || c.run_id, amount, CASE WHEN capped THEN c.run_cap_usd END);
  PERFORM healgate.charge('item:' || c.target || ':' || c.item, amount, CASE WHEN capped THEN c.item_cap_usd END);
  PERFORM healgate.charge('day:' || to_char(c.at AT TIME ZONE 'UTC', 'YYYY-MM-DD'), amount, CASE WHEN capped THEN c.day_cap_usd END);
END $$;
--> statement-breakpoint
CREATE FUNCTION healgate.reserve() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF EXISTS (SELECT FROM healgate.pauses WHERE target IN ('*', NEW.target)) THEN
    RAISE 'Work on % is paused', NEW.target USING ERRCODE = 'HG003';
  END IF;
  PERFORM healgate.charge_call(NEW, NEW.reserved_usd, true);
  RETURN NULL;
END $$;
--> statement-breakpoint
CREATE TRIGGER reserve AFTER INSERT ON healgate.calls FOR EACH ROW EXECUTE FUNCTION healgate.reserve();
--> statement-breakpoint
CREATE FUNCTION healgate.settle() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM healgate.charge_call(c, NEW.cost_usd - c.reserved_usd, false) FROM healgate.calls c WHERE c.id = NEW.call_id;
  RETURN NULL;
END $$;
--> statement-breakpoint
CREATE TRIGGER settle AFTER INSERT ON healgate.settlements FOR EACH ROW EXECUTE FUNCTION healgate.settle();
