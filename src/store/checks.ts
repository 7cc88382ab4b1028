import { and, desc, eq, sql } from 'drizzle-orm';
import { sha256 } from '../lib/hash.ts';
import { basisOf, failuresOf } from '../rules/checks.ts';
import type { TestResult } from '../rules/tests.ts';
import type { CheckResult } from '../rules/types.ts';
import type { Batch } from './batch.ts';
import { PRUNED } from './blobs.ts';
import type { Database } from './database.ts';
import { baselines, blobs, type CheckPhase, checks, verifications } from './schema/index.ts';

interface PhasedResult {
  phase: CheckPhase;
  result: CheckResult;
}

export type Verification = typeof verifications.$inferSelect;

/** A list is cut where a name's hash says so, about every this many tests. */
const CHUNK_TESTS = 256;
const MOST_FAILING = 20;

/** Cut by content, so that a suite which gains or changes a test shares all but one chunk with its last run. */
function storeTests(batch: Batch, tests: TestResult[]): string[] {
  const chunks: TestResult[][] = [[]];
  for (const test of tests.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
    chunks.at(-1)?.push(test);
    if (Number.parseInt(sha256(test.name).slice(0, 4), 16) % CHUNK_TESTS === 0) chunks.push([]);
  }
  return chunks.filter((chunk) => chunk.length > 0).map((chunk) => batch.text(JSON.stringify(chunk)));
}

const testsIn = (chunks: (string | null)[]) => chunks.flatMap((chunk): TestResult[] => JSON.parse(chunk ?? '[]'));

export function recordChecks(batch: Batch, setId: string, results: PhasedResult[]): void {
  const rows = results.map(({ phase, result }, position) => ({
    ...result,
    setId,
    position,
    phase,
    outputHash: batch.text(result.output),
    testHashes: result.tests && storeTests(batch, result.tests),
    basis: basisOf(result),
    failing: failuresOf(result)
      .slice(0, MOST_FAILING)
      .map(({ name }) => name),
    ms: Math.round(result.ms),
  }));
  batch.insert(checks, ...rows);
}

/** With `red`, a green check's tests, which may be very many, are left unread. `whole` is false after retention. */
async function readResults(db: Database, setId: string, phase: CheckPhase, testsOf: 'all' | 'red') {
  const { command, status, exitCode, ms, reportFault } = checks;
  const wanted = sql`${checks.testHashes} is not null and (${testsOf === 'all'} or ${status} <> 'green')`;
  const rows = await db
    .select({
      command,
      status,
      exitCode,
      ms,
      reportFault,
      output: sql<string>`coalesce(${blobs.body}, ${PRUNED})`,
      // The driver reads an array of text one character at a time, and JSON at once.
      chunks: sql<(string | null)[] | null>`case when ${wanted} then to_json(array(
        select t.body from unnest(${checks.testHashes}) h left join healgate.blobs t on t.hash = h)) end`,
    })
    .from(checks)
    .leftJoin(blobs, eq(blobs.hash, checks.outputHash))
    .where(and(eq(checks.setId, setId), eq(checks.phase, phase)))
    .orderBy(checks.position);
  const results = rows.map(
    ({ chunks, reportFault: fault, ...result }): CheckResult => ({
      ...result,
      ...(fault && { reportFault: fault }),
      ...(chunks && { tests: testsIn(chunks) }),
    }),
  );
  return { results, whole: !rows.some(({ chunks }) => chunks?.includes(null)) };
}

export async function readChecks(db: Database, setId: string, phase: CheckPhase): Promise<CheckResult[]> {
  return (await readResults(db, setId, phase, 'all')).results;
}

export async function findBaseline(
  db: Database,
  key: { target: string; base: string; recipe: string },
  testsOf: 'all' | 'red',
) {
  const [row] = await db
    .select()
    .from(baselines)
    .where(and(eq(baselines.target, key.target), eq(baselines.base, key.base), eq(baselines.recipe, key.recipe)))
    .orderBy(desc(baselines.at))
    .limit(1);
  if (!row) return undefined;
  const { results, whole } = await readResults(db, row.id, 'baseline', testsOf);
  return whole ? { id: row.id, at: row.at, confirmed: row.confirmed, results } : undefined;
}

/**
 * A baseline's results: those after its second run, if it lacked one and has had it since. `confirmed` says that it
 * lacked none. One of 0.1.0 has no basis and read no reports, so a patch could lose its tests unseen: it is run anew.
 */
export async function readBaseline(db: Database, id: string) {
  const { rows } = await db.execute<{ id: string; confirmed: boolean }>(sql`
    select later.id, own.confirmed and not exists (select from ${checks} where set_id = own.id and basis is null) as confirmed
    from ${baselines} own join ${baselines} later using (target, base, recipe)
    where own.id = ${id} and (later.id = own.id or (not own.confirmed and later.confirmed and later.at >= own.at))
    order by later.confirmed desc, later.at limit 1`);
  return { results: await readChecks(db, rows[0]?.id ?? id, 'baseline'), confirmed: rows[0]?.confirmed ?? true };
}

/** The latest. A tree that has passed is never tried again. */
export async function findVerification(db: Database, workId: string, tree: string): Promise<Verification | undefined> {
  const [row] = await db
    .select()
    .from(verifications)
    .where(and(eq(verifications.workId, workId), eq(verifications.tree, tree)))
    .orderBy(desc(verifications.at))
    .limit(1);
  return row;
}

const REPORT = `
  select command, phase, array(select t.body from unnest(test_hashes) h left join healgate.blobs t on t.hash = h) as chunks
  from healgate.run_checks where run_id = $1 and set_id || '-' || position = $2`;

/** The tests of one of a run's checks, by the name that its report has there. `whole` is false after retention. */
export async function findTests(db: Database, runId: string, report: string) {
  type Row = { command: string; phase: CheckPhase; chunks: (string | null)[] };
  const [row] = (await db.$client.query<Row>(REPORT, [runId, report])).rows;
  if (!row) return undefined;
  const { chunks, ...check } = row;
  return { ...check, tests: testsIn(chunks), whole: !chunks.includes(null) };
}
