import { and, eq, sql } from 'drizzle-orm';
import type { Database } from '../audit/database.ts';
import { blobs, calls, settlements } from '../audit/schema/index.ts';
import type { Config } from '../config/schema.ts';
import { tokensAtMost } from '../models/metered.ts';
import { costOf, worstCaseUsd } from '../models/price.ts';
import { routeFor } from '../models/route.ts';
import { NO_USAGE } from '../models/usage.ts';
import { readAnswer, saidIn, UNUSABLE } from '../review/reading.ts';
import { reviewOutputTokens, reviewRequest } from '../review/request.ts';
import { countedAnswer, type Try } from '../review/tally.ts';
import { sha256 } from '../rules/hash.ts';
import { type Seat, seatPanel } from '../rules/panel.ts';
import type { LabelledCase } from './case.ts';
import { sum } from './statistics.ts';

/** What an estimate takes a review to need, reasoning included. */
const LIKELY = { bytesPerToken: 3.5, outputTokens: 1500 };

interface PaidTry extends Try {
  costUsd: number;
}

/** One case put to one seat. */
export interface Question {
  about: LabelledCase;
  seat: Seat;
  /** Names the whole request, and is the work id of every call that has made it. */
  workId: string;
  bytes: number;
  /** Oldest first. */
  tries: PaidTry[];
}

export interface Estimate {
  cases: number;
  requests: number;
  recorded: number;
  toAsk: number;
  likelyUsd: number;
  /** For one try of each request. */
  atMostUsd: number;
}

export function requestOf(config: Config, { about, seat }: Pick<Question, 'about' | 'seat'>) {
  const model = seat.name;
  return { model, ...reviewRequest(about.subject, seat.persona), maxOutputTokens: reviewOutputTokens(model, config) };
}

/** Every seat's question on every case, case by case, with the tries that are on record. */
export async function questionsOf(db: Database, config: Config, cases: LabelledCase[]): Promise<Question[]> {
  const { seats } = seatPanel(config);
  const questions = cases.flatMap((about) =>
    seats.map((seat): Question => {
      const request = requestOf(config, { about, seat });
      const workId = `eval-${sha256(JSON.stringify(request)).slice(0, 32)}`;
      return { about, seat, workId, bytes: Buffer.byteLength(request.system + request.prompt), tries: [] };
    }),
  );
  const byWork = new Map(questions.map((question) => [question.workId, question]));
  for (const { workId, callId, text, costUsd, ...said } of await recordedCalls(db, [...byWork.keys()])) {
    const question = byWork.get(workId);
    if (question) addTry(question, callId, { ...saidIn(said, text), costUsd });
  }
  return questions;
}

/** A call whose reply retention has dropped is as if it had not been made. */
export function recordedCalls(db: Database, workIds: string[]) {
  const { callId, served, pin, finish, failure, costUsd } = settlements;
  return db
    .select({ workId: calls.workId, callId, served, pin, finish, failure, costUsd, text: blobs.body })
    .from(calls)
    .innerJoin(settlements, eq(callId, calls.id))
    .innerJoin(blobs, eq(blobs.hash, settlements.replyHash))
    .where(and(sql`${calls.workId} = any(${sql.param(workIds)})`, eq(calls.role, 'seat')))
    .orderBy(calls.at);
}

export function addTry(
  { about, seat, tries }: Question,
  callId: string,
  answer: Parameters<typeof readAnswer>[0] & { costUsd: number },
): void {
  const { served = null, pin, costUsd } = answer;
  tries.push({
    ...readAnswer(answer, seat.name, about.subject.diff),
    callId,
    reviewer: seat.canonical,
    served,
    pin,
    costUsd,
  });
}

/** As in a heal, a vote is final and so are `gate.attempts` unusable replies, but an outage is not. */
export function isOpen(config: Config, { tries }: Question): boolean {
  const unusable = tries.filter(({ failure }) => UNUSABLE.includes(failure ?? '')).length;
  return (countedAnswer(tries)?.vote ?? 'missing') === 'missing' && unusable < config.gate.attempts;
}

export function estimateOf(config: Config, questions: Question[]): Estimate {
  const open = questions.filter((question) => isOpen(config, question));
  const costs = open.map(({ seat, bytes }) => {
    const route = routeFor(seat.name, config);
    const most = reviewOutputTokens(seat.name, config);
    const usage = { input: Math.ceil(bytes / LIKELY.bytesPerToken), output: Math.min(most, LIKELY.outputTokens) };
    return {
      likely: costOf(route, { ...NO_USAGE, ...usage }, config.models).costUsd,
      atMost: worstCaseUsd(route, tokensAtMost(bytes), most, config.models),
    };
  });
  return {
    cases: new Set(questions.map(({ about }) => about)).size,
    requests: questions.length,
    recorded: questions.length - open.length,
    toAsk: open.length,
    likelyUsd: sum(costs.map(({ likely }) => likely)),
    atMostUsd: sum(costs.map(({ atMost }) => atMost)),
  };
}
