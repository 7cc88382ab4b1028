import { and, eq, getTableColumns, lt, ne, or } from 'drizzle-orm';
import type { Database } from './database.ts';
import { answers, blobs, briefs, settlements } from './schema/index.ts';

export type StoredAnswer = typeof answers.$inferSelect;

/**
 * Every try at one tree, by any run, oldest first. A pass says that the tree fixes one item, so it counts for that
 * item alone; any other answer holds for the tree whatever it is offered for. An unreadable one comes with its reply.
 */
export function readAnswers(db: Database, key: { target: string; item: string; base: string; tree: string }) {
  const { target, item, base, tree } = answers;
  return db
    .select({ ...getTableColumns(answers), finish: settlements.finish, reply: blobs.body })
    .from(answers)
    .leftJoin(settlements, eq(settlements.callId, answers.callId))
    .leftJoin(blobs, and(eq(answers.failure, 'unreadable'), eq(blobs.hash, settlements.replyHash)))
    .where(
      and(
        eq(tree, key.tree),
        eq(base, key.base),
        eq(target, key.target),
        or(ne(answers.vote, 'pass'), eq(item, key.item)),
      ),
    )
    .orderBy(answers.at);
}

/** A reviewer's valid answers in the earlier rounds of the same work. */
export async function readEarlierAnswers(db: Database, workId: string, reviewer: string, round: number) {
  const rows = await db
    .select({ answer: answers })
    .from(briefs)
    .innerJoin(answers, eq(answers.runId, briefs.runId))
    .where(
      and(
        eq(briefs.workId, workId),
        eq(answers.reviewer, reviewer),
        lt(answers.round, round),
        ne(answers.vote, 'missing'),
      ),
    )
    .orderBy(answers.round);
  return rows.map((row) => row.answer);
}

/** The tries that one run made, oldest first. */
export function readRunAnswers(db: Database, runId: string): Promise<StoredAnswer[]> {
  return db.select().from(answers).where(eq(answers.runId, runId)).orderBy(answers.at);
}
