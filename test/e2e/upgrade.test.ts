import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { DefaultLogger, Runtime, Worker } from '@temporalio/worker';
import { readMigrationFiles } from 'drizzle-orm/migrator';
import { drizzle } from 'drizzle-orm/node-postgres';
import { PgDialect } from 'drizzle-orm/pg-core';
import pg from 'pg';
import { describe, expect, test } from 'vitest';
import { waitFor } from '../../chaos/watch.ts';
import { packagePath } from '../../src/lib/paths.ts';
import { verifyRun } from '../../src/replay/run.ts';
import { openDatabase } from '../../src/store/database.ts';
import { runNamed } from '../../src/store/runs.ts';
import { pages } from '../../src/web/pages/index.ts';
import { openLab } from '../support/harness.ts';

Runtime.install({ logger: new DefaultLogger('ERROR') });
const lab = await openLab({ worker: false });
const MIGRATIONS = readMigrationFiles({ migrationsFolder: packagePath('migrations') });
const APPLIED = 'healgate_migrations.__drizzle_migrations';
const FROM_THE_FUTURE = `insert into ${APPLIED} (hash, created_at) values ('later', 99999999999999)`;
const SCHEMA = `select table_schema, table_name, column_name, data_type, is_nullable from information_schema.columns
  where table_schema in ('healgate', 'audit') order by 1, 2, 3`;

/** An empty database, and a connection to it. */
async function newDatabase() {
  const name = `upgrade${randomBytes(4).toString('hex')}`;
  await lab.sql(`create database ${name}`);
  const url = Object.assign(new URL(lab.stack.databaseUrl), { pathname: name }).href;
  const client = new pg.Client(url);
  await client.connect();
  lab.cleanup(() => client.end());
  const sql = async (text) => (await client.query(text)).rows;
  const applied = async () => (await sql(`select hash from ${APPLIED} order by id`)).map(({ hash }) => hash);
  return { url, client, sql, applied, open: async () => (await openDatabase(url)).$client.end() };
}

describe.concurrent('the schema', () => {
  test('is migrated once when many start for the first time together', async () => {
    const { open, applied } = await newDatabase();
    await Promise.all(Array.from({ length: 6 }, open));
    expect(await applied()).toEqual(MIGRATIONS.map(({ hash }) => hash));
  });

  test('gets the migrations that it lacks', async () => {
    const { client, open, sql } = await newDatabase();
    await new PgDialect().migrate(MIGRATIONS.slice(0, 2), drizzle(client)._.session, {
      migrationsSchema: 'healgate_migrations',
    });
    await open();
    expect(await sql(SCHEMA)).toEqual(await lab.sql(SCHEMA));
  });

  test('is refused when a later release has migrated it', async () => {
    const { url, open, sql } = await newDatabase();
    await open();
    await sql(FROM_THE_FUTURE);
    const refused = await lab.cli(['sql', 'select 1'], { env: { HEALGATE_DATABASE_URL: url } });
    expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining('upgraded by a newer healgate') });
  });

  test('is refused when a later release migrates it while this one waits for the lock', async () => {
    const { open, sql } = await newDatabase();
    await sql("select pg_advisory_lock(hashtext('healgate migrations'))");
    const opening = open().catch((error) => error);
    const waiting = "select from pg_stat_activity where datname = current_database() and wait_event = 'advisory'";
    await waitFor('the wait', async () => (await sql(waiting)).length > 0);
    await sql(`create schema healgate_migrations; create table ${APPLIED} (hash text, created_at bigint)`);
    await sql(FROM_THE_FUTURE);
    await sql('select pg_advisory_unlock_all()');
    expect((await opening)?.message).toContain('upgraded by a newer healgate');
  });
});

// Until a version is released, `tsx scripts/save-release.ts` may save it again. After that, mend the code.
describe.concurrent.each(readdirSync(packagePath('test', 'saved')))('what release %s left behind', (version) => {
  const saved = (name) => readFileSync(packagePath('test', 'saved', version, name), 'utf8');

  test('replays, while a history of other steps does not', async () => {
    const names = ['delivered', 'revised', 're-homed', 'cancelled', 'sweep'];
    const texts = Object.fromEntries(names.map((name) => [name, saved(`${name}.json`)]));
    texts.altered = texts.delivered.replace('"name":"verify"', '"name":"another"');
    const histories = Object.entries(texts).map(([workflowId, text]) => ({ workflowId, history: JSON.parse(text) }));

    const failures = {};
    const options = { workflowBundle: { codePath: packagePath('dist', 'workflows.js') } };
    for await (const { workflowId, error } of Worker.runReplayHistories(options, histories))
      failures[workflowId] = error?.name ?? 'none';
    expect(failures).toEqual({
      ...Object.fromEntries(names.map((name) => [name, 'none'])),
      altered: 'DeterminismViolationError',
    });
  });

  test('opens as a database, is migrated and still tells its runs', async () => {
    const { url, open, sql, applied } = await newDatabase();
    await sql(saved('database.sql'));
    await open();
    expect(await applied()).toEqual(MIGRATIONS.map(({ hash }) => hash));
    expect(await sql(SCHEMA)).toEqual(await lab.sql(SCHEMA));

    const runs = await sql('select id, outcome from audit.runs order by item, target');
    expect(runs.map(({ outcome }) => outcome)).toEqual([...Array(4).fill('delivered'), 'cancelled']);
    expect(await sql('select distinct revisions::int from audit.pull_requests')).toEqual([{ revisions: 1 }]);
    const shown = await lab.cli(['show', runs[1].id], { env: { HEALGATE_DATABASE_URL: url } });
    expect(shown).toMatchObject({ code: 0, stdout: expect.stringContaining('The operator is corrected') });

    const db = await openDatabase(url);
    lab.cleanup(() => db.$client.end());
    const app = pages({ db, config: () => undefined, secrets: () => [] });
    for (const path of ['/?days=366', ...runs.map(({ id }) => `/runs/${id}`)])
      expect([path, (await app.request(path)).status]).toEqual([path, 200]);
    const page = await (await app.request(`/runs/${runs[1].id}`)).text();
    expect(page).toMatch(/The operator is corrected.*class="add".*judged by its exit code.*result of/s);
    const patch = await (await app.request(`/runs/${runs[1].id}/patch`)).text();
    expect(patch).toContain('+exports.sum = (a, b) => a + b;');
  });

  test('verifies, but not once it is altered', async () => {
    const { url, sql } = await newDatabase();
    await sql(saved('database.sql'));
    const db = await openDatabase(url);
    lab.cleanup(() => db.$client.end());
    const faults = async (id) => {
      const { parts } = await verifyRun(db, await runNamed(db, id), () =>
        Promise.reject(new Error('It was not saved.')),
      );
      const found = parts.filter(({ part, state }) => state !== 'intact' && part !== 'branch');
      return [...new Set(found.map(({ part, state }) => `${part} ${state}`))];
    };
    const runs = await sql('select id from healgate.runs');
    for (const { id } of runs) expect(await faults(id)).toEqual([]);

    const [{ id }] = await sql("select run_id as id from healgate.answers where vote = 'fail'");
    await sql('create table public.kept as select * from healgate.answers');
    await sql(
      "set session_replication_role = replica; update healgate.answers set sentence = 'No.' where vote = 'fail'",
    );
    // A vote's reason is read again from a JSON reply, but not from 0.1.0's prose.
    expect(await faults(id)).toEqual([...(version === '0.1.0' ? ['votes altered'] : []), 'answers altered']);

    // Without a delivery there is no digest, and only the replies can tell.
    await sql(`delete from healgate.deliveries; update healgate.endings set outcome = 'approved';
      update healgate.answers a set sentence = k.sentence from public.kept k where k.call_id = a.call_id`);
    expect(await faults(id)).toEqual([]);
    for (const change of [
      "vote = 'pass' where vote = 'fail'",
      "vote = 'missing' where vote = 'fail'",
      "findings = '[]'",
    ]) {
      await sql(`update healgate.answers set ${change}`);
      expect(await faults(id)).toContain('answers altered');
      await sql(
        'update healgate.answers a set vote = k.vote, findings = k.findings from public.kept k where k.call_id = a.call_id',
      );
    }
  });
});

test.concurrent('up answers on /healthz and /metrics, and logs in JSON lines', async () => {
  const scene = await lab.scene();
  const up = lab.start(['up', '--config', scene.configFile(), '--listen', '127.0.0.1:0']);
  await up.printed(/^ready.*healthz/m);
  const [, url] = /health (\S+)\/healthz/.exec(up.output.stdout);
  const { run } = await scene.run();

  const health = await fetch(`${url}/healthz`);
  expect(health.status).toBe(200);
  expect(await health.json()).toMatchObject({ postgres: 'ok', temporal: 'ok' });
  const metrics = await (await fetch(`${url}/metrics`)).text();
  expect(metrics).toContain(`healgate_runs_total{target="${scene.name}",outcome="delivered"} 1`);
  expect(metrics).toContain('healgate_runs_active 0');

  await up.printed(/Run ended.*\n/);
  const lines = up.output.stderr.trimEnd().split('\n');
  expect(lines.map((line) => JSON.parse(line))).toContainEqual(expect.objectContaining({ run, outcome: 'delivered' }));
  expect(await up.stop()).toMatchObject({ code: 0 });
});
