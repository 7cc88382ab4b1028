import { hash } from 'node:crypto';
import { and, eq, inArray, sql } from 'drizzle-orm';
import { effectOf } from '../rules/outcome.ts';
import type { Cause, PastCause } from '../rules/revisions.ts';
import type { Batch } from './batch.ts';
import type { Database } from './database.ts';
import { causes, endings, runs } from './schema/index.ts';

export type StoredCause = Awaited<ReturnType<typeof readCauses>>[number];

/** The causes that the runs of these items have taken on, oldest first. `reason` is null while the run goes on. */
export async function readCauses(db: Database, target: string, ...items: string[]) {
  const { runId, id, kind, number, summary, head } = causes;
  const rows = await db
    .select({
      runId,
      id,
      kind,
      number,
      summary,
      head,
      item: runs.item,
      reason: endings.reason,
      answered: sql<boolean>`exists (select from healgate.events where id = md5(${target} || ' answered ' || ${id})::uuid)`,
    })
    .from(causes)
    .innerJoin(runs, eq(runs.id, runId))
    .leftJoin(endings, eq(endings.runId, runId))
    .where(and(eq(runs.target, target), inArray(runs.item, items)))
    .orderBy(causes.at);
  return rows.map((row) => ({
    ...row,
    settled: row.answered || (row.reason !== null && effectOf(row.reason) !== 'kept'),
  }));
}

export function recordCauses(batch: Batch, runId: string, taken: Cause[]): void {
  batch.insert(
    causes,
    ...taken.map(({ id, kind, number, summary, head }) => ({ runId, id, kind, number, summary, head })),
  );
}

export function recordAnswer(batch: Batch, target: string, { id, runId, summary }: PastCause): void {
  batch.event({
    id: hash('md5', `${target} answered ${id}`),
    runId,
    target,
    kind: 'answered',
    message: `Answered ${summary}`,
  });
}
