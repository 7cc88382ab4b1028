import { isDeepStrictEqual } from 'node:util';
import type { Config } from '../config/schema.ts';
import { readAnswer, saidIn } from '../review/reading.ts';
import { type Ballot, type Try, tally } from '../review/tally.ts';
import { passedChecks } from '../rules/checks.ts';
import { seatPanel } from '../rules/panel.ts';
import { readAnswers, type StoredAnswer } from '../store/answers.ts';
import { findText } from '../store/blobs.ts';
import { readAuthors, readReplies } from '../store/calls.ts';
import { findVerification, readChecks } from '../store/checks.ts';
import type { Database } from '../store/database.ts';
import { type DecisionRow, readVotes } from '../store/decisions.ts';
import type { Brief, RunRow } from '../store/runs.ts';
import { contradicts, isProse } from './prose.ts';
import { altered, orIntact, type PartResult, unverifiable } from './result.ts';

export interface Replayed {
  db: Database;
  run: RunRow;
  brief: Brief;
  config: Config;
}

/** Reads the seats' stored replies again, tallies them as the gate does, and holds the result against the record. */
export async function verifyRound(subject: Replayed, ruled: DecisionRow): Promise<PartResult[]> {
  const { db, run, brief, config } = subject;
  const { round, tree } = ruled;
  const verification = await findVerification(db, brief.workId, tree);
  if (!verification) return [altered('checks', `Round ${round} ruled on a tree that has no checks on record.`)];

  const seats = new Set(seatPanel(config).seats.map(({ canonical }) => canonical));
  const stored = (await readAnswers(db, { target: run.target, item: run.item, base: brief.base, tree })).filter(
    ({ at, reviewer }) => at <= ruled.at && seats.has(reviewer),
  );
  const { tries, faults, inProse } = await reread(db, stored, await findText(db, verification.diffHash));
  const { ballots, decision } = tally(config, {
    tries,
    // A model that served a later turn says nothing about this round.
    authors: (await readAuthors(db, brief.workId, ruled)).names,
    checksGreen: passedChecks({ ...verification, checks: await readChecks(db, verification.id, 'candidate') }),
  });

  const [derived, recorded] = [decision, ruled].map(
    ({ outcome, reason, passes, required }) => `${outcome} (${reason}) with ${passes} of ${required} passes needed`,
  );
  const older = inProse > 0 ? ` ${inProse} in the prose of release 0.1.0 were checked by their form alone.` : '';
  const results = [
    ...orIntact(faults, 'replies', `${tries.length - inProse} stored replies read as they did.${older}`),
    ...orIntact(await compareVotes(subject, round, ballots), 'votes', `${ballots.length} votes follow from them.`),
    ...orIntact(
      derived === recorded
        ? []
        : [altered('decisions', `The record says ${recorded}, but the replies give ${derived}.`)],
      'decisions',
      `Derived again: ${decision.outcome} (${decision.reason}).`,
    ),
  ];
  return results.map((result) => ({ ...result, detail: `Round ${round}: ${result.detail}` }));
}

/** Where a reply or the diff is gone, or the reply is in prose, the reading that was stored stands in for it. */
async function reread(db: Database, stored: StoredAnswer[], diff: string | undefined) {
  const rows = await readReplies(
    db,
    stored.map(({ callId }) => callId),
  );
  const replies = new Map(rows.map((row) => [row.settled.callId, row]));

  const faults: PartResult[] = [];
  let inProse = 0;
  const tries = stored.map((answer): Try => {
    const reply = replies.get(answer.callId);
    if (!reply || reply.text === null || diff === undefined) {
      faults.push(
        reply
          ? unverifiable('replies', `The reply of ${reply.model}, or the diff, is no longer stored.`)
          : altered('replies', `An answer of ${answer.reviewer} has no call on record.`),
      );
      return answer;
    }
    const { served, pin } = reply.settled;
    const said = saidIn(reply.settled, reply.text);
    if (said.kind === 'reply' && pin !== 'mismatch' && isProse(reply.systemHash, said.text)) {
      inProse += 1;
      if (contradicts(answer, said, diff))
        faults.push(altered('answers', `The reply of ${reply.model} does not bear out its stored vote and findings.`));
      return { ...answer, served, pin };
    }
    const reading = readAnswer(said, reply.model, diff);
    if (reading.vote !== answer.vote)
      faults.push(
        altered('answers', `The reply of ${reply.model} reads as ${reading.vote}, but is stored as ${answer.vote}.`),
      );
    else if (!isDeepStrictEqual(asStored(reading.findings), asStored(answer.findings)))
      faults.push(altered('answers', `The stored findings of ${reply.model} are not those in its reply.`));
    return { ...answer, ...reading, served, pin };
  });
  return { tries, faults, inProse };
}

/** Postgres keeps neither a NUL nor half a surrogate pair in text, so they make no difference. */
function asStored(value: unknown): unknown {
  const mend = (_: string, part: unknown) =>
    typeof part === 'string' ? part.toWellFormed().replaceAll('\0', '\uFFFD') : part;
  return JSON.parse(JSON.stringify(value, mend));
}

async function compareVotes({ db, run }: Replayed, round: number, ballots: Ballot[]): Promise<PartResult[]> {
  const rows = await readVotes(db, run.id, round);
  const strays = rows.filter((row) => !ballots.some(({ seat }) => seat.canonical === row.canonical));
  const faults = ballots.flatMap(({ seat, vote, sentence }) => {
    const row = rows.find(({ canonical }) => canonical === seat.canonical);
    if (!row) return `The vote of ${seat.name} is gone.`;
    if (row.vote !== vote) return `The vote of ${seat.name} is stored as ${row.vote}, but its replies give ${vote}.`;
    return vote !== 'missing' && row.reason !== asStored(sentence)
      ? `The reason of ${seat.name} is not the one it gave.`
      : [];
  });
  return [...faults, ...strays.map(({ seat }) => `${seat} has a vote but no seat.`)].map((fault) =>
    altered('votes', fault),
  );
}
