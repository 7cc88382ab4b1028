import { and, desc, eq, inArray } from 'drizzle-orm';
import { alias } from 'drizzle-orm/pg-core';
import type { Database } from '../audit/database.ts';
import { blobs, briefs, deliveries, pulls, verifications } from '../audit/schema/index.ts';
import { type CaseSet, labelled } from './case.ts';

const MOST_DELIVERIES = 100;

/** The newest deliveries that people merged or reverted. A pull request can be closed for any reason, so none is used. */
export async function deliveredCases(db: Database, target: string): Promise<CaseSet> {
  const [items, diffs] = [alias(blobs, 'items'), alias(blobs, 'diffs')];
  const { changedTests, unreadable } = verifications;
  const rows = await db
    .select({ pull: pulls, commit: deliveries.commit, item: items.body, diff: diffs.body, changedTests, unreadable })
    .from(pulls)
    .innerJoin(deliveries, eq(deliveries.workId, pulls.workId))
    .innerJoin(briefs, eq(briefs.runId, deliveries.runId))
    .innerJoin(verifications, and(eq(verifications.workId, pulls.workId), eq(verifications.tree, deliveries.tree)))
    .leftJoin(items, eq(items.hash, briefs.textHash))
    .leftJoin(diffs, eq(diffs.hash, verifications.diffHash))
    .where(and(eq(pulls.target, target), inArray(pulls.state, ['merged', 'reverted'])))
    .orderBy(desc(pulls.openedAt))
    .limit(MOST_DELIVERIES);

  const set: CaseSet = { cases: [], leftOut: [] };
  for (const { pull, commit, item, diff, ...notes } of rows) {
    const id = `run ${pull.runId}`;
    if (pull.head !== commit) set.leftOut.push({ id, why: 'a person changed it before the merge' });
    else if (item === null || diff === null) set.leftOut.push({ id, why: 'retention has dropped its text' });
    else set.cases.push(labelled(id, pull.state === 'merged' ? 'merged' : 'reverted', item, { diff, ...notes }));
  }
  return set;
}
