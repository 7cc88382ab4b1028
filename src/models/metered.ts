import { randomUUID } from 'node:crypto';
import type { Config } from '../config/schema.ts';
import { identify } from '../rules/identity.ts';
import type { Batch } from '../store/batch.ts';
import { noteWait } from '../store/events.ts';
import { calls, type Role, settlements } from '../store/schema/index.ts';
import type { Admit } from './admission.ts';
import type { Answer } from './answer.ts';
import { callModel } from './call.ts';
import type { Lessons } from './lessons.ts';
import { type ModelRequest, type Option, userMessage } from './messages.ts';
import { negotiate, optionsIn, type Terms } from './negotiate.ts';
import { worstCaseUsd } from './price.ts';
import { type Route, routeFor } from './route.ts';
import { tokensIn } from './tokens.ts';

/** A call that has waited this long for its turn says so. */
const QUEUED_MS = 2000;

/** Who pays for calls, and where they are recorded. */
export interface Meter {
  account: { runId: string; workId: string; target: string; item: string };
  config: Config;
  record: Batch;
  admit: Admit;
  /** Without it, what a server refuses is found out afresh for each request. */
  lessons: Lessons;
  urgent: boolean;
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
}

export interface Order {
  role: Role;
  model: string;
  system: string;
  /** Absent when the request is the coder's journal. */
  prompt?: string;
  /** An upper estimate. */
  inputTokens: number;
  maxOutputTokens: number;
  /** Money under each cap that this call may not touch. */
  spareUsd?: number;
  seq?: number;
  trigger?: string;
}

export interface Receipt {
  callId: string;
  answer: Answer;
}

/**
 * Admits a call, reserves its worst case, sends it and gathers its settlement. The caller adds what it makes of the
 * answer and commits the record before acting on it. Throws a Stop, having sent nothing, when a budget is short.
 */
export function metered(meter: Meter, order: Order, send: (route: Route) => Promise<Answer>): Promise<Receipt> {
  const { config, record } = meter;
  const { role, model, seq, trigger, spareUsd = 0 } = order;
  const route = routeFor(model, config);
  const turn = `a turn to ask ${model}: all ${route.concurrency} of providers.${route.provider}.concurrency are in use`;
  const queued = setTimeout(() => noteWait(record.db, meter.account, turn), QUEUED_MS).unref();
  return meter.admit(route, meter.urgent, async () => {
    clearTimeout(queued);
    meter.signal.throwIfAborted();
    const callId = randomUUID();
    const reservedUsd = worstCaseUsd(route, order.inputTokens, order.maxOutputTokens, config.models);
    record.insert(calls, {
      id: callId,
      ...meter.account,
      role,
      model,
      seq,
      trigger,
      reservedUsd,
      canonical: identify(model, config.models).canonical,
      systemHash: record.text(order.system),
      promptHash: order.prompt === undefined ? null : record.text(order.prompt),
      runCapUsd: config.budget.runUsd - spareUsd,
      itemCapUsd: config.budget.itemUsd - spareUsd,
      dayCapUsd: config.budget.dayUsd - spareUsd,
    });
    await record.commit();

    const answer = await send(route);
    record.insert(settlements, {
      callId,
      ...settlementOf(answer, reservedUsd),
      replyHash: record.text(replyText(answer, order)),
    });
    return { callId, answer };
  });
}

type Question = Omit<Order, 'inputTokens'> & Pick<ModelRequest, 'temperature' | 'schema'> & { prompt: string };

export const lessonFor = ({ lessons, config }: Meter, model: string, kind: 'tools' | 'text') =>
  lessons(routeFor(model, config), kind);

/** As `metered`, on the best terms that the server takes. Each try is a call of its own in the record. */
export function negotiated(
  meter: Meter,
  order: Order,
  request: { kind: 'tools' | 'text'; options: Option[] },
  send: (route: Route, terms: Terms) => Promise<Answer>,
): Promise<Receipt> {
  let tries = 0;
  const wanted = { options: request.options, maxOutputTokens: order.maxOutputTokens };
  return negotiate(lessonFor(meter, order.model, request.kind), wanted, async (terms) => {
    // Frees the refused call's reservation.
    if (tries++ > 0) await meter.record.commit();
    return metered(meter, { ...order, maxOutputTokens: terms.maxOutputTokens }, (route) => send(route, terms));
  });
}

/** Buys the answer to a request that healgate itself has written. */
export function buyAnswer(meter: Meter, order: Order, request: ModelRequest): Promise<Receipt> {
  const options = optionsIn(routeFor(order.model, meter.config), request, meter.config.models);
  return negotiated(meter, order, { kind: request.tools ? 'tools' : 'text', options }, (route, terms) =>
    callModel(route, { ...request, ...terms }, callOptions(meter)),
  );
}

/** One request without tools or history. */
export function ask(meter: Meter, question: Question): Promise<Receipt> {
  const { system, prompt, maxOutputTokens, temperature, schema } = question;
  const inputTokens = tokensIn(Buffer.byteLength(system + prompt + (JSON.stringify(schema) ?? ''))).most;
  const request = { system, messages: [userMessage(prompt)], maxOutputTokens, temperature, schema };
  return buyAnswer(meter, { ...question, inputTokens }, request);
}

export function callOptions({ signal, env, config }: Meter) {
  return { signal, env, models: config.models };
}

function settlementOf(answer: Answer, reservedUsd: number) {
  const { usage } = answer;
  // A call that was cut off after it was sent may have been billed in full.
  const unsure = answer.kind === 'failure' && answer.billed === 'maybe';
  return {
    served: answer.served,
    pin: answer.pin,
    finish: answer.kind === 'reply' ? answer.finish : null,
    failure: answer.kind === 'failure' ? answer.failure : null,
    inputTokens: usage.input,
    cacheReadTokens: usage.cacheRead,
    cacheWriteTokens: usage.cacheWrite,
    outputTokens: usage.output,
    reasoningTokens: usage.reasoning,
    costUsd: answer.costUsd,
    unconfirmedUsd: unsure ? Math.max(0, reservedUsd - answer.costUsd) : 0,
    costSource: unsure ? 'unconfirmed' : answer.costSource,
    ms: Math.round(answer.ms),
  };
}

/** A journalled turn is stored in the journal's own form, so that the two share one row. */
function replyText(answer: Answer, { prompt }: Order): string {
  if (answer.kind === 'failure') return answer.message;
  return prompt === undefined ? JSON.stringify([answer.message]) : answer.text || (answer.refusal ?? '');
}
