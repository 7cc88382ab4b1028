import { and, eq } from 'drizzle-orm';
import { readAnswers } from '../audit/answers.ts';
import { strikes } from '../audit/schema/index.ts';
import { failing } from '../coder/opening.ts';
import { readAuthors } from '../heal/independence.ts';
import { type Run, workOf } from '../heal/run.ts';
import { verifiedOf } from '../heal/verified.ts';
import { merge, present, rank } from '../rules/council.ts';
import { draftReasons } from '../rules/gate.ts';
import { sha256 } from '../rules/hash.ts';
import { reviewersOf } from './reviewers.ts';
import { countedAnswer, tally } from './tally.ts';

export type Hearing = Awaited<ReturnType<typeof hear>>;

/** All that the stored record says of one tree: ballots, decision and findings. It calls no model. */
export async function hear(run: Run, tree: string) {
  const { config, db, row } = run;
  const [work, verified] = await Promise.all([workOf(run), verifiedOf(run, tree)]);
  const [tries, authors] = await Promise.all([
    readAnswers(db, { target: row.target, item: row.item, base: work.base, tree }),
    readAuthors(db, work.workId),
  ]);
  const { ballots, decision } = tally(config, {
    tries,
    authors: authors.names,
    checksGreen: failing(verified.checks).length === 0,
  });

  const agents = reviewersOf(config).filter(({ role }) => role === 'agent');
  const fromAgents = agents.map(
    ({ key }) => countedAnswer(tries.filter(({ reviewer }) => reviewer === key))?.findings ?? [],
  );
  const groups = rank(merge([...ballots.map((ballot) => ballot.findings), ...fromAgents], config.council));
  const listId = sha256(JSON.stringify([tree, groups]));
  const [struck] = config.council.falsifier
    ? await db
        .select()
        .from(strikes)
        .where(and(eq(strikes.workId, work.workId), eq(strikes.request, listId)))
    : [];

  return {
    work,
    verified,
    ballots,
    decision,
    groups,
    listId,
    falsified: struck !== undefined,
    findings: present(groups, {
      struck: new Map(struck?.struck.map(({ id, reason }) => [id, reason])),
      maxComments: config.council.maxComments,
    }),
    draftReasons: draftReasons({
      ...verified,
      proof: verified.proof ?? 'unproven',
      missing: ballots.filter(({ vote }) => vote === 'missing').map(({ seat }) => seat.name),
    }),
  };
}
