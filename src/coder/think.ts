import { setTimeout as sleep } from 'node:timers/promises';
import { mismatchStop } from '../heal/independence.ts';
import { meterOf, panelShareUsd } from '../heal/meter.ts';
import type { Run, Work } from '../heal/run.ts';
import { callModel, type Reply } from '../models/call.ts';
import { renderMessage, userMessage } from '../models/messages.ts';
import { ask, callOptions, metered, type Receipt, tokensAtMost } from '../models/metered.ts';
import { contextTokens, outputTokens } from '../models/price.ts';
import { routeFor } from '../models/route.ts';
import { prompt } from '../prompts.ts';
import { cut } from '../rules/cut.ts';
import { fence } from '../rules/fence.ts';
import { CODER_TRIES, retryDelay } from '../rules/retry.ts';
import { appendReply, type Journal } from './journal.ts';
import { openingText } from './opening.ts';
import { itemTooLarge, refusedItem, unavailable } from './stops.ts';
import { TOOLS } from './tools/index.ts';

const MAX_OUTPUT_TOKENS = 16_384;
/** The share of the context at which the conversation starts afresh. */
const NEARLY_FULL = 0.85;

/** Gives the function that buys the coder's next turn and journals it. */
export function createThinker(run: Run, work: Work, journal: Journal): () => Promise<void> {
  const { model } = run.config.coder;
  const meter = meterOf(run, work);
  const route = routeFor(model, run.config);
  const context = contextTokens(route, run.config.models);
  const maxOutputTokens = outputTokens(route, run.config.models, MAX_OUTPUT_TOKENS);
  const order = { role: 'coder', model, maxOutputTokens, spareUsd: panelShareUsd(run.config) } as const;
  const system = prompt('coder-system');
  const unmeasured = { tokens: tokensAtMost(system.length + JSON.stringify(TOOLS).length), bytes: 0 };

  return async () => {
    // The provider's own count for the start of the conversation. Only what came after is estimated.
    const measured = await run.cache.once('measured', async () => ({ ...unmeasured }));
    const inputTokens = measured.tokens + tokensAtMost(Math.max(0, journal.conversationBytes - measured.bytes));
    const fresh = journal.last()?.kind === 'opening';
    if (!fresh && inputTokens + maxOutputTokens > context * NEARLY_FULL) return startAfresh();

    const request = { system, messages: journal.conversation, tools: TOOLS, maxOutputTokens, cacheKey: work.workId };
    const bought = await buy(() =>
      metered(meter, { ...order, system, inputTokens, seq: journal.entries.length }, () =>
        callModel(route, request, callOptions(meter)),
      ),
    );
    if (!bought && fresh) throw itemTooLarge(run.config.coder);
    if (!bought) return startAfresh();

    const { reply, callId } = bought;
    if (reply.usage.input > 0) Object.assign(measured, { tokens: reply.usage.input, bytes: journal.conversationBytes });
    if (reply.finish === 'refusal') throw refusedItem(reply.text);
    appendReply(journal, reply, callId);
    await run.record.commit();
  };

  async function startAfresh(): Promise<void> {
    const transcript = fence('transcript', cut(journal.conversation.map(renderMessage).join('\n\n'), context));
    const bought = await buy(() => ask(meter, { ...order, system: prompt('coder-summarise'), prompt: transcript }));
    const summary = fence('summary', bought?.reply.text || cut(transcript, Math.floor(context / 4)));
    const text = `${await openingText(run, work)}\n\n${prompt('coder-resume', { summary })}`;
    journal.append('opening', [userMessage(text)], 'A fresh conversation starts from a summary', bought?.callId);
    await run.cache.forget('measured');
    await run.record.commit();
  }

  /** A reply from the pinned model, or nothing if the request overflows its context. */
  async function buy(call: () => Promise<Receipt>): Promise<{ reply: Reply; callId: string } | undefined> {
    for (let tries = 1; ; tries++) {
      if (run.services.draining.aborted) {
        await run.record.commit();
        throw new Error('The worker is stopping');
      }
      const { answer, callId } = await call();
      if (answer.pin === 'mismatch') throw mismatchStop(run.config, answer.served ?? '');
      if (answer.kind === 'reply') return { reply: answer, callId };
      run.tell('coder_failed', `${model}: ${answer.failure}`);
      await run.record.commit();
      if (answer.failure === 'context_overflow') return undefined;
      const wait = retryDelay(answer, tries, CODER_TRIES);
      if (wait === undefined) throw unavailable(run.config.coder, answer);
      await sleep(wait, undefined, { signal: AbortSignal.any([run.signal, run.services.draining]) });
    }
  }
}
