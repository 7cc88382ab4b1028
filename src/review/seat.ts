import type { Config } from '../config/schema.ts';
import { cut } from '../lib/cut.ts';
import { fence } from '../lib/fence.ts';
import { prompt } from '../lib/prompts.ts';
import { ask, type Meter } from '../models/metered.ts';
import { contextTokens } from '../models/price.ts';
import { routeFor } from '../models/route.ts';
import { tokensIn } from '../models/tokens.ts';
import { countedAnswer } from '../rules/gate.ts';
import { retryDelay } from '../rules/retry.ts';
import { VERDICT_SCHEMA } from '../rules/verdict-schema.ts';
import { PRUNED } from '../store/blobs.ts';
import { type Reading, readAnswer, type Said } from './reading.ts';
import { panelShareUsd, reviewOutputTokens } from './request.ts';
import type { Reviewer } from './reviewers.ts';

/** The failures that a seat was paid for, which are bounded for each tree and not for each run. */
const UNUSABLE = ['unreadable', 'mismatch'];

/** An earlier try at the same request. */
export interface PastTry extends Pick<Reading, 'vote' | 'failure'> {
  finish: string | null;
  /** The text of an unreadable reply, while it is stored. */
  reply: string | null;
}

/** A vote is final and so are `gate.attempts` unusable replies, but an outage is not. */
export function isOpen(config: Config, past: PastTry[]): boolean {
  const unusable = past.filter(({ failure }) => UNUSABLE.includes(failure ?? '')).length;
  return (countedAnswer(past)?.vote ?? 'missing') === 'missing' && unusable < config.gate.attempts;
}

/** What a call's answer counts as, with what later tries and the tally need to know of it. */
export function tryOf(callId: string, answer: Said, name: string, diff: string) {
  const { served = null, pin } = answer;
  const finish = answer.kind === 'reply' ? answer.finish : null;
  const reading = readAnswer(answer, name, diff);
  const reply = answer.kind === 'reply' && reading.failure === 'unreadable' ? answer.text : null;
  return { ...reading, callId, served, pin, finish, reply };
}

interface SeatOrder {
  reviewer: Pick<Reviewer, 'name' | 'model' | 'role'>;
  request: { system: string; prompt: string };
  diff: string;
  past: PastTry[];
  /** How many of those the asker made itself. */
  own: number;
}

/** One try of one reviewer, and the wait before the next, if there is to be one. */
export async function askSeat(meter: Meter, { reviewer, request, diff, past, own }: SeatOrder) {
  const { config } = meter;
  const { name, model, role } = reviewer;
  const spareUsd = role === 'agent' ? panelShareUsd(config) : 0;
  const { callId, answer } = await ask(meter, { ...nextTry(request, model, config, past), role, model, spareUsd });
  const tried = { ...tryOf(callId, answer, name, diff), costUsd: answer.costUsd };
  const failure = answer.kind === 'failure' ? answer : { retry: isOpen(config, [...past, tried]) };
  return { tried, retryInMs: retryDelay(failure, own + 1, config.gate.attempts) };
}

/** The most that a seat which keeps running out is given. */
const MOST_OUTPUT_TOKENS = 32_000;
const SHOWN_REPLY_CHARS = 12_000;

/**
 * The request for a try after `past` ones. The same request would fail the same way until the tree had no tries left,
 * so a seat that ran out gets twice the room, and one that could not be read is shown its reply, to restate it.
 */
function nextTry(request: { system: string; prompt: string }, model: string, config: Config, past: PastTry[]) {
  const unreadable = past.filter(({ failure }) => failure === 'unreadable');
  const cutOff = unreadable.filter(({ finish }) => finish === 'length').length;
  const last = unreadable.findLast(({ finish }) => finish !== 'length');
  const again =
    last &&
    prompt('review-again', { reply: fence('your earlier reply', cut(last.reply ?? PRUNED, SHOWN_REPLY_CHARS)) });
  const text = again ? `${request.prompt}\n\n${again}` : request.prompt;
  const usual = reviewOutputTokens(model, config);
  const free =
    contextTokens(routeFor(model, config), config.models) - tokensIn(Buffer.byteLength(request.system + text)).most;
  const maxOutputTokens = Math.max(
    usual,
    reviewOutputTokens(model, config, Math.min(usual * 2 ** cutOff, MOST_OUTPUT_TOKENS, free)),
  );
  return { system: request.system, prompt: text, maxOutputTokens, schema: VERDICT_SCHEMA };
}
