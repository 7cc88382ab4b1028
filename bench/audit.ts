// Times look-ups, the pages, the cookbook, selection and budget checks on a synthetic record, in an embedded Postgres of its own.
//   npx tsx bench/audit.ts [--runs 100000] [--home FOLDER]
// The full size takes a minute or two to load, and about 3 GB. With --home it is kept there for the next time.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { cpus, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { table } from '../src/cli/table.ts';
import { configSchema } from '../src/config/schema.ts';
import { readReport } from '../src/run/report.ts';
import type { TargetContext } from '../src/run/target.ts';
import { pullRequestCap, requireOpenTarget } from '../src/selection/admit.ts';
import { followOpen, followReverts } from '../src/selection/pull-requests.ts';
import { openStack } from '../src/service/stack/stack.ts';
import { newBatch } from '../src/store/batch.ts';
import { activeRuns } from '../src/store/claims.ts';
import { type Database, openDatabase } from '../src/store/database.ts';
import { readItemFacts } from '../src/store/items.ts';
import { findLastWork, runNamed } from '../src/store/runs.ts';
import { calls } from '../src/store/schema/index.ts';
import { pages } from '../src/web/pages/index.ts';
import { cookbook } from '../test/store/cookbook.ts';
import { CODER, PANEL } from '../test/support/scripts.ts';

const LIMITS = { lookupMs: 50, summaryMs: 1000, pageMs: 200, slowdown: 2 };
const BY_RUN =
  'decisions votes tries findings model_calls transcripts advisor_reviews checks pull_requests events'.split(' ');
const WAITING_ISSUES = 5;

interface Sample {
  RUN: string;
  TARGET: string;
  ITEM: string;
}

const { values: options } = parseArgs({
  options: { runs: { type: 'string', default: '100000' }, home: { type: 'string' } },
});
const rowsOf = async (db: Database, text: string) => (await db.$client.query(text)).rows;
const quantile = (times: number[], share: number) =>
  times.toSorted((a, b) => a - b)[Math.floor((times.length - 1) * share)] ?? 0;
const rounded = (value: number) => Number(value.toFixed(2));

async function timed(job: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await job();
  return performance.now() - began;
}

async function seed(db: Database): Promise<void> {
  if ((await rowsOf(db, 'select from healgate.runs limit 1')).length > 0) return;
  console.error(`Loading ${options.runs} synthetic runs`);
  const client = await db.$client.connect();
  await client.query(`select set_config('bench.runs', $1, false)`, [options.runs]);
  await client.query(readFileSync(new URL('audit-seed.sql', import.meta.url), 'utf8'));
  await client.query('vacuum analyze');
  client.release(true);
}

/** Each sample is another run, so that no look-up is answered from the pages of the one before. */
async function measure(query: string, limit: number, samples: Sample[], job: (sample: Sample) => Promise<unknown>) {
  const times = [];
  for (const sample of samples) times.push(await timed(() => job(sample)));
  const p95 = quantile(times, 0.95);
  return {
    query,
    'best ms': rounded(quantile(times, 0)),
    'median ms': rounded(quantile(times, 0.5)),
    'p95 ms': rounded(p95),
    limit,
    within: p95 < limit,
  };
}

async function measureQueries(db: Database, samples: Sample[]) {
  const ask = (text: string) => db.$client.query(`set search_path = audit; ${text}`);
  const lookups: Record<string, (sample: Sample) => Promise<unknown>> = {
    show: async ({ RUN }) => readReport(db, (await runNamed(db, RUN.slice(0, 12))).id),
    'runs by id': ({ RUN }) => ask(`select * from runs where id = '${RUN}'`),
  };
  for (const view of BY_RUN)
    lookups[`${view} by run`] = ({ RUN }) => ask(`select * from ${view} where run_id = '${RUN}'`);
  for (const view of ['runs', 'skips', ...BY_RUN])
    lookups[`${view} by item`] = ({ TARGET, ITEM }) =>
      ask(`select * from ${view} where target = '${TARGET}' and item = '${ITEM}'`);

  const results = [];
  const fresh = (count: number) => samples.splice(0, count);
  for (const [name, job] of Object.entries(lookups)) results.push(await measure(name, LIMITS.lookupMs, fresh(30), job));
  for (const [name, text] of cookbook()) {
    const [limit, count] = /'(RUN|ITEM)'/.test(text) ? [LIMITS.lookupMs, 30] : [LIMITS.summaryMs, 7];
    results.push(await measure(name, limit, fresh(count), (sample) => ask(cookbook({ ...sample }).get(name) ?? '')));
  }
  return results;
}

/** From the request to the last byte, in this process, with a config of ten times as many targets as have runs. */
async function measurePages(db: Database, samples: Sample[]) {
  const targets = Array.from({ length: 2000 }, (_, n) => ({
    name: `target-${n}`,
    repo: `/srv/${n}`,
    checks: ['true'],
  }));
  const config = configSchema.parse({ coder: CODER, panel: PANEL, targets });
  const app = pages({ db, config: () => config, secrets: () => [], namespace: 'default' });
  const paths: Record<string, (sample: Sample) => string> = {
    'overview page': () => '/',
    'overview page, 30 days': () => '/?days=30',
    "a target's page": ({ TARGET }) => `/?target=${TARGET}`,
    "a run's page": ({ RUN }) => `/runs/${RUN}`,
  };
  const results = [];
  for (const [name, pathOf] of Object.entries(paths)) {
    const load = async (sample: Sample) => {
      const response = await app.request(pathOf(sample));
      assert.equal(response.status, 200, await response.text());
    };
    results.push(await measure(name, LIMITS.pageMs, samples.splice(0, 30), load));
  }
  return results;
}

/** All that selection asks of the database. The forge and git are left out: they answer at once that nothing changed. */
async function selection(db: Database, { TARGET: target, ITEM: item }: Sample): Promise<void> {
  const context = {
    db,
    record: newBatch(db),
    target: { name: target, checks: ['true'] },
    config: { budget: { openPullRequests: 5 } },
    forge: { pullRequestFate: async () => ({ state: 'open' }) },
    project: { ensureCommit: async () => {}, git: async () => '' },
  } as unknown as TargetContext;
  const waiting = Array.from({ length: WAITING_ISSUES }, (_, next) => `issue:${Number(item.split(':')[1]) + next}`);
  await requireOpenTarget(context);
  await activeRuns(db, target);
  await followOpen(context, 'head');
  await followReverts(context, 'head');
  await readItemFacts(db, target, waiting);
  await findLastWork(db, { target, item, id: '' });
  await pullRequestCap(context);
}

function reservation(db: Database, { RUN: runId, TARGET: target, ITEM: item }: Sample): Promise<void> {
  const batch = newBatch(db);
  batch.insert(calls, {
    id: randomUUID(),
    runId,
    workId: runId,
    target,
    item,
    role: 'coder',
    model: 'bench',
    canonical: 'bench',
    systemHash: batch.text('bench'),
    reservedUsd: 0.0001,
    runCapUsd: 1e6,
    itemCapUsd: 1e6,
    dayCapUsd: 1e6,
  });
  return batch.commit();
}

/** The two databases take turns, so that whatever else the machine does weighs on both alike. */
async function compare(empty: Database, full: Database, samples: Sample[]) {
  const results = [];
  for (const [step, job] of Object.entries({ selection, 'budget check': reservation })) {
    const times: Record<'empty' | 'full', number[]> = { empty: [], full: [] };
    for (const sample of samples.splice(0, 300)) {
      times.empty.push(await timed(() => job(empty, sample)));
      times.full.push(await timed(() => job(full, sample)));
    }
    const [before, after] = [quantile(times.empty, 0.5), quantile(times.full, 0.5)];
    const slowdown = rounded(after / before);
    const within = slowdown <= LIMITS.slowdown;
    results.push({
      step,
      'empty ms': rounded(before),
      'full ms': rounded(after),
      slowdown,
      limit: LIMITS.slowdown,
      within,
    });
  }
  return results;
}

const home = options.home ?? mkdtempSync(join(tmpdir(), 'healgate-bench-'));
const env = { ...process.env, HEALGATE_DATABASE_URL: '' };
const stack = await openStack({ home, needs: 'database', env, progress: console.error });
const opened: Database[] = [];
try {
  const full = await openDatabase(stack.databaseUrl);
  opened.push(full);
  await seed(full);
  for (const statement of ['drop database if exists empty', 'create database empty']) await rowsOf(full, statement);
  const empty = await openDatabase(Object.assign(new URL(stack.databaseUrl), { pathname: 'empty' }).href);
  opened.push(empty);

  const samples = await rowsOf(
    full,
    `select id as "RUN", target as "TARGET", item as "ITEM" from healgate.runs, generate_series(1, 3) order by random() limit 2500`,
  );
  const [size] = await rowsOf(
    full,
    `select (select count(*) from healgate.runs) as runs, (select count(*) from healgate.calls) as calls,
      pg_size_pretty(pg_database_size(current_database())) as bytes, current_setting('server_version') as version`,
  );
  const tables = [
    await measurePages(full, samples),
    await measureQueries(full, samples),
    await compare(empty, full, samples),
  ];
  console.log(
    `Synthetic record: ${size.runs} runs, ${size.calls} model calls, ${size.bytes}, Postgres ${size.version}`,
  );
  console.log(`${cpus().length} x ${cpus()[0]?.model}, load ${loadavg()[0]?.toFixed(1)}`);
  for (const rows of tables) console.log(`\n${table(rows).join('\n')}`);
  process.exitCode = tables.flat().every(({ within }) => within) ? 0 : 1;
} finally {
  await Promise.all(opened.map((db) => db.$client.end()));
  await stack.close();
  if (!options.home) rmSync(home, { recursive: true, force: true });
}
