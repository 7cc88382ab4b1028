import type { ServerResponse } from 'node:http';
import { cut } from '../../lib/cut.ts';
import type { Failure } from '../../models/answer.ts';
import { renderMessage, type ToolCall, toolMessage } from '../../models/messages.ts';
import { negotiated, type Receipt } from '../../models/metered.ts';
import { tokensIn } from '../../models/tokens.ts';
import { describeTurn } from '../../models/turn.ts';
import { CODER_TRIES } from '../../rules/retry.ts';
import { saveCheckpointIfDue } from '../../run/checkpoints.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { buyTurn } from '../buy.ts';
import type { CoderJob } from '../job.ts';
import { forward, type Upstream } from '../relay/forward.ts';
import { refuse } from '../relay/relay.ts';
import { type Call, withCap } from '../relay/screen.ts';
import { outOfTurns } from '../stops.ts';
import type { Installed } from './installed.ts';

const RESULT_CHARS = 32_000;
const PROMPT_CHARS = 512_000;

/** A coder's job, as a CLI does it. */
export interface EngineJob extends CoderJob {
  installed: Installed;
  workspace: Workspace;
  deadline: number;
  /** Calls in a row that failed, in this invocation and those before it. */
  failures: number;
}

/** A CLI's tool calls cannot be replayed, so a checkpoint is always due. */
export const checkpoint = (job: CoderJob): Promise<void> => saveCheckpointIfDue(job, 0);

/** Journals what passes the relay as the built-in coder's turns are journalled, so each is stored once. */
export function openTurns(job: EngineJob, upstream: Upstream & { signal: AbortSignal }) {
  const { journal, spareUsd } = job;
  const { model, maxTurns } = job.config.coder;
  const { signal } = upstream;
  const meter = { ...job.meter, signal };

  /** `running` holds the tool calls whose results the CLI has yet to send. */
  const turns = { serve, last: undefined as Receipt | undefined, running: [] as ToolCall[] };
  let taken = journal.counts.reply ?? 0;

  async function journalResults({ latest }: Call): Promise<void> {
    const results = latest.results.map(({ id, name, output = '' }) => ({
      id: id ?? name ?? '',
      name: name ?? turns.running.find((asked) => asked.id === id)?.name ?? 'tool',
      output: cut(output, RESULT_CHARS),
    }));
    journal.append('results', [toolMessage(results)], '');
    turns.running = [];
    await checkpoint(job);
    // Not with the reservation, which takes its whole batch down when a budget is short.
    await job.record.commit();
  }

  async function buy(call: Call, response: ServerResponse): Promise<Receipt> {
    const { system, maxOutputTokens, latest } = call;
    // Results alone are in the journal, where the record finds them.
    const said = latest.text && [...latest.results.map(({ output }) => output), latest.text].join('\n\n');
    const order = {
      model,
      system,
      maxOutputTokens,
      spareUsd,
      seq: journal.entries.length,
      prompt: said ? cut(said, PROMPT_CHARS) : undefined,
      inputTokens: tokensIn(call.body.length).most,
    };
    turns.last = await negotiated(
      meter,
      { role: 'coder', ...order },
      { kind: 'tools', options: [] },
      async (_, terms) => {
        const answer = await forward(withCap(call, upstream.protocol, terms.maxOutputTokens), response, upstream);
        // Beside a prompt, only the reply's text is stored.
        return answer.kind === 'reply' ? { ...answer, text: renderMessage(answer.message) } : answer;
      },
    );
    return turns.last;
  }

  /** Buys a call for the CLI, and records it. Throws what ends the invocation. */
  async function serve(call: Call, response: ServerResponse): Promise<void> {
    if (turns.running.length > 0 && call.latest.results.length > 0) await journalResults(call);
    if (taken >= maxTurns) throw outOfTurns(job.config.coder);
    if (response.destroyed) return;

    function handles({ failure, message }: Failure): boolean {
      if (response.destroyed) {
        // The CLI left in the middle of the call, so the failure is not the provider's.
        turns.last = undefined;
        return true;
      }
      // A CLI can mend these by sending less, or something else.
      const mendable = failure === 'context_overflow' || failure === 'bad_request';
      if (!mendable || ++job.failures >= CODER_TRIES) return false;
      if (!response.headersSent) refuse(response, 400, message);
      return true;
    }

    // Only the CLI can begin again a reply of which it has had a part.
    const canRepeat = () => !response.destroyed && !response.headersSent;
    const { answer, callId } = await buyTurn(job, () => buy(call, response), {
      count: job,
      signal,
      handles,
      canRepeat,
    });
    if (answer.kind === 'failure') return;
    taken++;
    // A turn without a tool call may be a summary that the CLI asked for. Only its exit shows that the coder is done.
    if (answer.toolCalls.length > 0) {
      journal.append('reply', [answer.message], describeTurn(answer), callId);
      turns.running = answer.toolCalls;
    }
    await job.record.commit();
    response.end();
  }

  return turns;
}
