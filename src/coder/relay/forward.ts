import type { ServerResponse } from 'node:http';
import { Readable } from 'node:stream';
import { createParser } from 'eventsource-parser';
import { request } from 'undici';
import { messageOf } from '../../errors.ts';
import { type Answer, answerOf } from '../../models/answer.ts';
import type { CallContext } from '../../models/call.ts';
import { type Fault, fault } from '../../models/failure.ts';
import { dispatcherFor } from '../../models/http.ts';
import type { AssistantMessage } from '../../models/messages.ts';
import { parseJson, type Turn } from '../../models/reply.ts';
import { apiKeyFor, keyHeader } from '../../models/route.ts';
import type { Heard } from './protocol.ts';
import type { Call, Screen } from './screen.ts';
import { newWitness, observe, type Witness } from './witness.ts';

export type Upstream = Screen & CallContext;

/** Passes a successful response on as it comes, up to the first sign that another model serves it. */
async function exchange(call: Call, body: Readable, to: ServerResponse, witness: Witness, upstream: Upstream) {
  const { route, env, models, signal } = upstream;
  const response = await request(route.baseUrl + call.path, {
    method: 'POST',
    headers: {
      ...call.headers,
      ...keyHeader(route, apiKeyFor(route, env)),
      'content-type': 'application/json',
      'content-length': String(call.body.length),
    },
    body,
    dispatcher: dispatcherFor(env),
    signal,
  });
  const head = { status: response.statusCode, headers: response.headers, text: '' };
  const take = observe(witness, route, models, head);
  const type = String(head.headers['content-type'] ?? 'application/json');
  const pass = (bytes: Buffer | string) => {
    if (!to.headersSent) to.writeHead(head.status, { 'content-type': type });
    to.write(bytes);
  };

  if (head.status >= 300 || !type.startsWith('text/event-stream')) {
    head.text = await response.body.text();
    take(parseJson(head.text));
    if (!witness.fault && witness.pin !== 'mismatch') pass(head.text);
    return;
  }
  const parser = createParser({ onEvent: ({ data }) => take(parseJson(data)) });
  const decoder = new TextDecoder();
  for await (const chunk of response.body) {
    parser.feed(decoder.decode(chunk, { stream: true }));
    if (witness.pin === 'mismatch') return;
    pass(chunk);
  }
}

function turnOf({ text, toolCalls, finish = 'stop' }: Heard): Turn {
  const content: AssistantMessage['content'] = [
    ...(text ? [{ type: 'text', text } as const] : []),
    ...toolCalls.map(({ id, name, input }) => ({ type: 'tool-call', toolCallId: id, toolName: name, input }) as const),
  ];
  return {
    ...{ kind: 'reply', message: { role: 'assistant', content }, text, reasoning: '', toolCalls },
    finish: finish === 'stop' && toolCalls.length > 0 ? 'tool_calls' : finish,
  };
}

/**
 * Sends a call once, with the real key. However that ends, the answer is a value that can be settled. The response is
 * left open, and untouched if the provider refused the call.
 */
export async function forward(call: Call, to: ServerResponse, upstream: Upstream): Promise<Answer> {
  const { route, protocol, models, redact } = upstream;
  const started = performance.now();
  const witness = newWitness();
  // undici reads the body only once it has a connection, which tells whether the call may have been billed.
  const body = Readable.from([call.body], { objectMode: false });
  const stop = new AbortController();
  const abort = () => stop.abort(new Error('the CLI went away'));
  const timer = setTimeout(() => stop.abort('timeout'), route.timeoutMs);
  to.once('close', abort);
  const signal = AbortSignal.any([stop.signal, ...(upstream.signal ? [upstream.signal] : [])]);
  const broken = await exchange(call, body, to, witness, { ...upstream, signal }).then(
    () => fault('bad_response', 'maybe', 'the reply stopped short of its end.'),
    (error): Fault => {
      const billed = body.readableDidRead ? 'maybe' : 'no';
      if (stop.signal.reason !== 'timeout') return fault('network', billed, `the call broke off: ${messageOf(error)}`);
      return fault('timeout', billed, `no answer within providers.${route.provider}.timeout.`);
    },
  );
  clearTimeout(timer);
  to.off('close', abort);

  const heard = protocol.hear(witness.events);
  const outcome = witness.fault ?? (heard.finish ? turnOf(heard) : broken);
  const chars = { request: call.body.length, response: JSON.stringify(heard).length };
  return answerOf(route, models, outcome, { ...witness, chars, started, redact });
}
