import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { mismatchStop } from '../../heal/independence.ts';
import { meterOf, panelShareUsd } from '../../heal/meter.ts';
import type { Run, Work } from '../../heal/run.ts';
import { renderMessage, type ToolCall, toolMessage } from '../../models/messages.ts';
import { metered, type Receipt, tokensAtMost } from '../../models/metered.ts';
import { cut } from '../../rules/cut.ts';
import { CODER_TRIES, retryDelay } from '../../rules/retry.ts';
import { type Desk, saveDeskIfDue } from '../desk.ts';
import type { Journal } from '../journal.ts';
import { forward, type Upstream } from '../relay/forward.ts';
import { refuse } from '../relay/relay.ts';
import type { Call } from '../relay/screen.ts';
import { outOfTurns, unavailable } from '../stops.ts';
import { describeTurn } from '../turn.ts';

const RESULT_CHARS = 32_000;
const PROMPT_CHARS = 512_000;

/** Where a CLI works. */
export interface Bench {
  run: Run;
  work: Work;
  journal: Journal;
  desk: Desk;
  /** Calls in a row that failed, in this stint and those before it. */
  failures: number;
}

/** The model calls of one stint. */
export interface Turns {
  /** Buys a call for the CLI, and records it. Throws what ends the stint. */
  serve(call: Call, response: ServerResponse): Promise<void>;
  last: Receipt | undefined;
  /** The tool calls whose results the CLI has yet to send. */
  running: ToolCall[];
}

/** A CLI's tool calls cannot be replayed, so a checkpoint is always due. */
export function checkpoint({ run, desk, journal }: Bench): Promise<void> {
  return saveDeskIfDue(run, { ...desk, savedAt: 0 }, journal.entries.length);
}

/** Journals what passes the relay as the built-in coder's turns are journalled, so each is stored once. */
export function openTurns(bench: Bench, upstream: Upstream & { signal: AbortSignal }): Turns {
  const { run, work, journal } = bench;
  const { model, maxTurns } = run.config.coder;
  const { signal } = upstream;
  const meter = { ...meterOf(run, work), signal };
  const spareUsd = panelShareUsd(run.config);
  const turns: Turns = { serve, last: undefined, running: [] };
  let taken = journal.counts.reply ?? 0;

  async function journalResults({ news }: Call): Promise<void> {
    const results = news.results.map(({ id, name, output = '' }) => ({
      id: id ?? name ?? '',
      name: name ?? turns.running.find((asked) => asked.id === id)?.name ?? 'tool',
      output: cut(output, RESULT_CHARS),
    }));
    journal.append('results', [toolMessage(results)], '');
    turns.running = [];
    await checkpoint(bench);
    // Not with the reservation, which takes its whole batch down when a budget is short.
    await run.record.commit();
  }

  async function buy(call: Call, response: ServerResponse): Promise<Receipt> {
    const { system, maxOutputTokens, news } = call;
    // Results alone are in the journal, where the record finds them.
    const said = news.text && [...news.results.map(({ output }) => output), news.text].join('\n\n');
    const order = {
      ...{ model, system, maxOutputTokens, spareUsd, seq: journal.entries.length },
      prompt: said ? cut(said, PROMPT_CHARS) : undefined,
      inputTokens: tokensAtMost(call.body.length),
    };
    turns.last = await metered(meter, { role: 'coder', ...order }, async () => {
      const answer = await forward(call, response, upstream);
      // Beside a prompt, only the reply's text is stored.
      return answer.kind === 'reply' ? { ...answer, text: renderMessage(answer.message) } : answer;
    });
    const { answer, callId } = turns.last;
    if (answer.pin === 'mismatch') throw mismatchStop(run.config, answer.served ?? '');
    if (answer.kind === 'failure') run.tell('coder_failed', `${model}: ${answer.failure}`);
    // A turn without a tool call may be a summary that the CLI asked for. Only its exit shows that the coder is done.
    else if (answer.toolCalls.length > 0) {
      journal.append('reply', [answer.message], describeTurn(answer), callId);
      turns.running = answer.toolCalls;
    }
    await run.record.commit();
    return turns.last;
  }

  async function serve(call: Call, response: ServerResponse): Promise<void> {
    if (turns.running.length > 0 && call.news.results.length > 0) await journalResults(call);
    if (taken >= maxTurns) throw outOfTurns(run.config.coder);

    while (!response.destroyed) {
      const { answer } = await buy(call, response);
      if (answer.kind === 'reply') {
        taken++;
        bench.failures = 0;
        return void response.end();
      }
      if (response.destroyed) {
        // The CLI left in the middle of the call, so the failure is not the provider's.
        turns.last = undefined;
        return;
      }
      const failures = ++bench.failures;
      // A CLI can mend these by sending less, or something else.
      const mendable = answer.failure === 'context_overflow' || answer.failure === 'bad_request';
      if (mendable && failures < CODER_TRIES)
        return response.headersSent ? undefined : refuse(response, 400, answer.message);
      const wait = retryDelay(answer, failures, CODER_TRIES);
      if (wait === undefined) throw unavailable(run.config.coder, answer);
      await sleep(wait, undefined, { signal });
      // Only the CLI can begin again a reply of which it has had a part.
      if (response.headersSent) return;
    }
  }

  return turns;
}
