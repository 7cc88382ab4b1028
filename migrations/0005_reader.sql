-- Gives the login of a role that sees schema audit alone, making or mending it as needed, and nothing if the caller
-- may not. Roles belong to the whole cluster, so each database has its own. No statement sent carries the password.
CREATE FUNCTION healgate.ensure_reader() RETURNS SETOF healgate.readers LANGUAGE plpgsql AS $$
DECLARE
  reader text := 'healgate_reader' || CASE current_database() WHEN 'healgate' THEN ''
    ELSE '_' || left(encode(sha256(convert_to(current_database(), 'UTF8')), 'hex'), 12) END;
  known boolean;
  secret text := replace(gen_random_uuid()::text || gen_random_uuid()::text, '-', '');
BEGIN
  PERFORM pg_advisory_xact_lock(hashtext('healgate reader'));
  known := EXISTS (SELECT FROM pg_roles WHERE rolname = reader);
  IF NOT known OR NOT EXISTS (SELECT FROM healgate.readers WHERE name = reader) THEN
    EXECUTE format('%s ROLE %I LOGIN PASSWORD %L', CASE WHEN known THEN 'ALTER' ELSE 'CREATE' END, reader, secret);
    EXECUTE format('ALTER ROLE %I SET search_path = audit', reader);
    EXECUTE format('ALTER ROLE %I SET default_transaction_read_only = on', reader);
    INSERT INTO healgate.readers VALUES (reader, secret) ON CONFLICT (name) DO UPDATE SET password = secret;
  END IF;
  IF EXISTS (SELECT FROM pg_class WHERE relnamespace = 'audit'::regnamespace AND NOT has_table_privilege(reader, oid, 'SELECT')) THEN
    EXECUTE format('GRANT CONNECT ON DATABASE %I TO %I', current_database(), reader);
    EXECUTE format('GRANT USAGE ON SCHEMA audit TO %I', reader);
    EXECUTE format('GRANT SELECT ON ALL TABLES IN SCHEMA audit TO %I', reader);
    EXECUTE format('ALTER DEFAULT PRIVILEGES IN SCHEMA audit GRANT SELECT ON TABLES TO %I', reader);
  END IF;
  RETURN QUERY SELECT * FROM healgate.readers WHERE name = reader;
EXCEPTION WHEN insufficient_privilege OR read_only_sql_transaction THEN
  RETURN;
END $$;
