import type { ServerResponse } from 'node:http';
import { createParser } from 'eventsource-parser';
import { parseJson } from '../../lib/json.ts';
import { type Answer, answerOf } from '../../models/answer.ts';
import type { CallContext } from '../../models/call.ts';
import { fault } from '../../models/failure.ts';
import { post, type Reader } from '../../models/http.ts';
import type { AssistantMessage } from '../../models/messages.ts';
import type { Completion } from '../../models/reply.ts';
import { nothingObserved, type Observed, observe } from './observe.ts';
import type { WireReply } from './protocol.ts';
import type { Call, Screen } from './screen.ts';

export type Upstream = Screen & CallContext;

/** Passes a successful response on as it comes, up to the first sign that another model serves it. */
function passOn(to: ServerResponse, observed: Observed, { route, models }: Upstream): Reader {
  return async (response, body) => {
    const head = { ...response, text: '' };
    const take = observe(observed, route, models, head);
    const type = String(head.headers['content-type'] ?? 'application/json');
    const pass = (bytes: Buffer | string) => {
      if (!to.headersSent) to.writeHead(head.status, { 'content-type': type });
      to.write(bytes);
    };

    if (head.status >= 300 || !type.startsWith('text/event-stream')) {
      head.text = await body.text();
      take(parseJson(head.text));
      if (!observed.fault && observed.pin !== 'mismatch') pass(head.text);
      return;
    }
    const parser = createParser({ onEvent: ({ data }) => take(parseJson(data)) });
    const decoder = new TextDecoder();
    for await (const chunk of body) {
      parser.feed(decoder.decode(chunk, { stream: true }));
      if (observed.pin === 'mismatch') return;
      pass(chunk);
    }
  };
}

function completionOf({ text, toolCalls, finish = 'stop' }: WireReply, { refusal }: Observed): Completion {
  const content: AssistantMessage['content'] = [
    ...(text ? [{ type: 'text', text } as const] : []),
    ...toolCalls.map(({ id, name, input }) => ({ type: 'tool-call', toolCallId: id, toolName: name, input }) as const),
  ];
  return {
    kind: 'reply',
    message: { role: 'assistant', content },
    text,
    reasoning: '',
    toolCalls,
    finish: finish === 'stop' && toolCalls.length > 0 ? 'tool_calls' : finish,
    ...(finish === 'refusal' && { refusal }),
  };
}

/**
 * Sends a call once, with the real key. However that ends, the answer is a value that can be settled. The response is
 * left open, and untouched if the provider refused the call.
 */
export async function forward(call: Call, to: ServerResponse, upstream: Upstream): Promise<Answer> {
  const { route, protocol, models, redact } = upstream;
  const started = performance.now();
  const observed = nothingObserved();
  const stop = new AbortController();
  const abort = () => stop.abort(new Error('the CLI went away'));
  to.once('close', abort);
  const signal = AbortSignal.any([stop.signal, ...(upstream.signal ? [upstream.signal] : [])]);
  const sent = {
    url: route.baseUrl + call.path,
    headers: { ...call.headers, 'content-type': 'application/json' },
    body: call.body,
  };
  const broken =
    (await post(route, sent, { ...upstream, signal }, passOn(to, observed, upstream))) ??
    fault('bad_response', 'maybe', 'the reply stopped short of its end.');
  to.off('close', abort);

  const reply = protocol.readReply(observed.events);
  const outcome = observed.fault ?? (reply.finish ? completionOf(reply, observed) : broken);
  const chars = { request: call.body.length, response: JSON.stringify(reply).length };
  return answerOf(route, models, outcome, { ...observed, chars, started, redact });
}
