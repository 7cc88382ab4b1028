import type { Config } from '../config/schema.ts';
import { messageOf, UsageError } from '../lib/errors.ts';
import { parseJson } from '../lib/json.ts';
import { type Answer, answerOf, serverOf } from './answer.ts';
import { type Fault, fault, faultIn, type HttpResponse } from './failure.ts';
import { headersFor, withoutCredentials } from './headers.ts';
import { post } from './http.ts';
import type { ModelRequest } from './messages.ts';
import { normalised } from './normalise.ts';
import { refusalIn } from './refusal.ts';
import { type Completion, readCompletion } from './reply.ts';
import { callOptions, modelFor } from './request.ts';
import { type Env, isOllama, type Route } from './route.ts';
import { looksTruncated } from './truncation.ts';
import { readUsage } from './usage.ts';

export interface CallContext {
  signal?: AbortSignal;
  env: Env;
  models: Config['models'];
}

/** What went over the wire, whatever the SDK made of it. */
interface Wire {
  requestChars: number;
  response?: HttpResponse;
  /** Why no whole response came. */
  fault?: Fault;
  json?: unknown;
}

/** The SDK's `fetch`. It leaves the exchange in `wire`. */
function transport(route: Route, wire: Wire, context: CallContext): typeof fetch {
  return async (url, init) => {
    // The SDK's own key headers are blank.
    const headers = Object.fromEntries([...new Headers(init?.headers)].filter(([name]) => !/auth|key/.test(name)));
    const body = Buffer.from(String(init?.body));
    wire.requestChars = body.length;
    wire.fault = await post(route, { url: String(url), headers, body }, context, async (head, stream) => {
      wire.response = { ...head, text: await stream.text() };
    });
    const { response } = wire;
    if (!response) throw new Error('No response');
    wire.json = parseJson(response.text);
    if (response.status >= 300) throw new Error(`HTTP ${response.status}`);
    return new Response(normalised(route.api, wire.json));
  };
}

/** Names the failure behind an error from the SDK, when the response itself reports none. */
function explain(error: unknown, { response, fault: broken }: Wire): Fault {
  if (response) return fault('bad_response', 'maybe', `no answer in the response: ${response.text}`);
  return broken ?? fault(error instanceof UsageError ? 'auth' : 'bad_request', 'no', messageOf(error));
}

async function ask(route: Route, request: ModelRequest, context: CallContext, wire: Wire): Promise<Completion | Fault> {
  const { signal, env, models } = context;
  try {
    // Before the SDK can wrap the error of a variable that is not set.
    headersFor(route, env);
    const model = await modelFor(route, transport(route, wire, context));
    return readCompletion(route.api, await model.doGenerate(callOptions(route, request, models)));
  } catch (error) {
    signal?.throwIfAborted();
    return explain(error, wire);
  }
}

/** Asks the pinned model once: no retry and no fallback. A failure is a value; only the caller's abort throws. */
export async function callModel(route: Route, request: ModelRequest, context: CallContext): Promise<Answer> {
  context.signal?.throwIfAborted();
  const started = performance.now();
  const wire: Wire = { requestChars: 0 };
  const asked = await ask(route, request, context, wire);
  const { response } = wire;
  const { served, usage: reported, gatewayUsd } = readUsage(route.api, wire.json);

  let outcome = (response && faultIn(response, wire.json)) ?? asked;
  if (outcome.kind === 'reply' && outcome.finish === 'refusal') outcome = { ...outcome, refusal: refusalIn(wire.json) };
  if (outcome.kind === 'reply' && isOllama(route) && looksTruncated(request, reported.input)) {
    const mend = 'Raise OLLAMA_CONTEXT_LENGTH on the server.';
    outcome = fault('context_overflow', 'yes', `Ollama read only ${reported.input} tokens of the prompt. ${mend}`);
  }

  // A whole response that counts tokens has said what it cost.
  if (outcome.kind === 'failure' && (reported.input + reported.output > 0 || gatewayUsd))
    outcome = { ...outcome, billed: 'yes' };
  return answerOf(route, context.models, outcome, {
    ...serverOf(route, context.models, response?.headers ?? {}, served),
    usage: reported,
    gatewayUsd,
    started,
    chars: { request: wire.requestChars, response: response?.text.length ?? 0 },
    redact: (text) => withoutCredentials(route, context.env, text),
  });
}
