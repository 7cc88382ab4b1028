import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { setImmediate as tick } from 'node:timers/promises';
import { describe, expect, onTestFinished, test } from 'vitest';
import { anthropic } from '../../src/coder/relay/anthropic.ts';
import { forward } from '../../src/coder/relay/forward.ts';
import { google } from '../../src/coder/relay/google.ts';
import { MAX_OUTPUT_TOKENS } from '../../src/coder/relay/protocol.ts';
import { openRelay } from '../../src/coder/relay/relay.ts';
import { responses } from '../../src/coder/relay/responses.ts';
import { MAX_REQUEST_BYTES, withCap } from '../../src/coder/relay/screen.ts';
import { redactor } from '../../src/lib/redact.ts';
import { routeFor } from '../../src/models/route.ts';
import { SCRIPTED_KEY_ENV, startScriptedModels } from '../../src/models/scripted/server.ts';

const KEY = 'the-real-key-0123456789';
const FILE_URL = 'https://example.invalid/file';

/** For each API: a request that says `text`, and one that is streamed. */
const CLAUDE = {
  ...{ model: 'anthropic/claude-opus-5', protocol: anthropic, path: '/v1/messages' },
  ask: (text) => ({ model: 'claude-opus-5', max_tokens: 900_000, messages: [{ role: 'user', content: text }] }),
  cap: (body) => body.max_tokens,
};
const GPT = {
  ...{ model: 'openai/gpt-5.5', protocol: responses, path: '/v1/responses' },
  ask: (text) => ({ model: 'gpt-5.5', input: [{ type: 'message', role: 'user', content: text }] }),
  cap: (body) => body.max_output_tokens,
};
const GEMINI = {
  ...{ model: 'google/gemini-2.5-pro', protocol: google, path: '/v1beta/models/gemini-2.5-pro:generateContent' },
  ask: (text) => ({ contents: [{ role: 'user', parts: [{ text }] }] }),
  cap: (body) => body.generationConfig.maxOutputTokens,
};

const streamed = (api, body = api.ask('Hello')) =>
  api === GEMINI ? [body, { path: api.path.replace(':g', ':streamG') }] : [{ ...body, stream: true }];

async function relayTo(api, providers) {
  const route = routeFor(api.model, { providers, models: {} }, {});
  const upstream = {
    route,
    protocol: api.protocol,
    redact: redactor([KEY]),
    env: { [SCRIPTED_KEY_ENV]: KEY },
    models: {},
  };
  const [served, answers, refusals] = [[], [], []];
  const relay = await openRelay({
    ...upstream,
    async serve(call, response) {
      served.push(call);
      answers.push(await forward(call, response, upstream));
      if (answers.at(-1).kind === 'reply') response.end();
    },
    onRefusal: (what) => refusals.push(what),
  });
  onTestFinished(relay.close);

  function start(body, options = {}) {
    const outgoing = request({ socketPath: relay.socket, method: 'POST', path: api.path, agent: false, ...options });
    return outgoing.on('error', () => {}).end(typeof body === 'string' ? body : JSON.stringify(body));
  }
  /** All that came back, also over a connection that was cut. */
  async function send(body, options) {
    const [response] = await once(start(body, options), 'response').catch(() => []);
    let text = '';
    response?.setEncoding('utf8').on('data', (chunk) => {
      text += chunk;
    });
    if (response) await once(response, 'close').catch(() => {});
    return { status: response?.statusCode, headers: response?.headers, complete: response?.complete, text };
  }
  return { ...relay, served, answers, refusals, start, send };
}

async function scripted(api, script = () => 'Hi.') {
  const models = await startScriptedModels(script);
  onTestFinished(models.close);
  return { calls: models.calls, ...(await relayTo(api, models.providers)) };
}

/** A provider whose response the test writes itself. */
async function byHand(api, respond, settings = {}) {
  const server = createServer((incoming, response) => incoming.resume().on('end', () => respond(response)));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const baseUrl = `http://127.0.0.1:${server.address().port}/v1`;
  return relayTo(api, { [api.model.split('/')[0]]: { baseUrl, apiKeyEnv: SCRIPTED_KEY_ENV, ...settings } });
}

const SSE = { 'content-type': 'text/event-stream' };
const frame = (event) => `data: ${JSON.stringify(event)}\r\n\r\n`;
const begin = (model = 'claude-opus-5') =>
  frame({ type: 'message_start', message: { model, usage: { input_tokens: 70, output_tokens: 1 } } });
const END = frame({ type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage: { output_tokens: 9 } });

describe.each([CLAUDE, GPT, GEMINI])('a call to $model', (api) => {
  test.for(['plain', 'streamed'])('gives the served model, usage, cost and turn of a %s reply', async (form) => {
    const toolCalls = [{ name: 'bash', input: { command: 'ls' } }];
    const usage = { input: 1000, cacheRead: 600, output: 40 };
    const relay = await scripted(api, () => ({ text: 'Looking.', reasoning: 'Hm.', toolCalls, usage }));
    const { status, complete } = await relay.send(...(form === 'plain' ? [api.ask('Hello')] : streamed(api)));
    expect([status, complete]).toEqual([200, true]);
    expect(relay.answers).toMatchObject([
      {
        kind: 'reply',
        finish: 'tool_calls',
        pin: 'confirmed',
        text: 'Looking.',
        toolCalls,
        usage,
        costSource: 'catalog',
      },
    ]);
    expect(relay.answers[0].costUsd).toBeGreaterThan(0);
  });

  test.for(['length', 'refusal'])('tells a reply that ends in %s', async (finish) => {
    const relay = await scripted(api, () => ({ text: 'Well', finish }));
    await relay.send(...streamed(api));
    expect(relay.answers).toMatchObject([{ kind: 'reply', finish }]);
  });

  test('leaves with a bounded output, the real key, no secret and none of the headers of the CLI', async () => {
    const relay = await scripted(api);
    const headers = {
      authorization: 'dummy',
      'x-api-key': 'dummy',
      'x-goog-api-key': 'dummy',
      'openai-project': 'dummy',
    };
    await relay.send(api.ask(`The key is ${KEY}`), { headers });
    const [call] = relay.calls;
    expect([api.cap(JSON.parse(call.body)), relay.served[0].maxOutputTokens]).toEqual([
      MAX_OUTPUT_TOKENS,
      MAX_OUTPUT_TOKENS,
    ]);
    expect(call.messages).toEqual([{ role: 'user', text: 'The key is [redacted]' }]);
    expect(JSON.stringify(call.headers)).toContain(KEY);
    expect(JSON.stringify(call.headers)).not.toContain('dummy');
  });

  test('is not forwarded under another name', async () => {
    const relay = await scripted(api);
    const path = api.path.replace('2.5-pro', '2.5-flash');
    const body = api === GEMINI ? api.ask('Hello') : { ...api.ask('Hello'), model: 'gpt-4o' };
    expect(await relay.send(body, { path })).toMatchObject({
      status: 400,
      text: expect.stringContaining('is pinned to'),
    });
    expect(relay.calls).toEqual([]);
  });

  test.for(['plain', 'streamed'])('keeps from the CLI a %s reply that another model served', async (form) => {
    const relay = await scripted(api, () => ({ text: 'Run this.', servedBy: 'deepseek-v3.2' }));
    const { text } = await relay.send(...(form === 'plain' ? [api.ask('Hello')] : streamed(api)));
    expect(text).toBe('');
    expect(relay.answers).toMatchObject([{ pin: 'mismatch', served: 'deepseek-v3.2' }]);
  });
});

const saying = (...content) => ({ messages: [{ role: 'user', content }] });
const linked = { type: 'image', source: { type: 'url', url: FILE_URL } };
const inputOf = (part) => ({ input: [{ type: 'message', role: 'user', content: [part] }] });

test.for(
  [
    ['web search', CLAUDE, { tools: [{ type: 'web_search_20250305', name: 'web_search' }] }],
    ['code execution', CLAUDE, { tools: [{ type: 'code_execution_20250825', name: 'code_execution' }] }],
    ['an MCP connector', CLAUDE, { mcp_servers: [{ type: 'url', url: FILE_URL }] }],
    ['a fallback model', CLAUDE, { fallbacks: [{ model: 'claude-haiku-4-5' }] }],
    ['a dearer tier', CLAUDE, { speed: 'fast' }],
    ["an hour's cache", CLAUDE, saying({ type: 'text', text: 'Hi', cache_control: { type: 'ephemeral', ttl: '1h' } })],
    ['compaction by the provider', CLAUDE, { context_management: { edits: [{ type: 'compact_20260112' }] } }],
    ['an image by URL', CLAUDE, saying(linked)],
    ['an image by URL in a result', CLAUDE, saying({ type: 'tool_result', tool_use_id: 'a', content: [linked] })],
    ['a stored file', CLAUDE, saying({ type: 'document', source: { type: 'file', file_id: 'f' } })],
    ['web search', GPT, { tools: [{ type: 'web_search' }] }],
    ['an MCP connector in a namespace', GPT, { tools: [{ type: 'namespace', tools: [{ type: 'mcp' }] }] }],
    [
      'a hosted tool among the input',
      GPT,
      { input: [{ type: 'additional_tools', tools: [{ type: 'code_interpreter' }] }] },
    ],
    ['a tool search by the provider', GPT, { tools: [{ type: 'tool_search' }] }],
    ['a hosted tool by choice', GPT, { tool_choice: { type: 'web_search' } }],
    ['background mode', GPT, { background: true }],
    ['storage', GPT, { store: true }],
    ['an earlier response', GPT, { previous_response_id: 'resp_1' }],
    ['a stored item', GPT, { input: [{ type: 'item_reference', id: 'msg_1' }] }],
    ['a dearer tier', GPT, { service_tier: 'priority' }],
    ['an image by URL', GPT, inputOf({ type: 'input_image', image_url: FILE_URL })],
    ['a file by URL', GPT, inputOf({ type: 'input_file', file_url: FILE_URL })],
    ['web search', GEMINI, { tools: [{ googleSearch: {} }] }],
    ['URL context beside functions', GEMINI, { tools: [{ functionDeclarations: [], url_context: {} }] }],
    ['a file by URL', GEMINI, { contents: [{ parts: [{ file_data: { file_uri: FILE_URL } }] }] }],
    ['a stored cache', GEMINI, { cachedContent: 'cachedContents/1' }],
    ['several candidates', GEMINI, { generationConfig: { candidateCount: 8 } }],
    ['an output cap in snake case', GEMINI, { generationConfig: { max_output_tokens: 900_000 } }],
    ['a model in the body', GEMINI, { model: 'models/gemini-2.5-flash' }],
  ].map(([what, api, fields]) => ({ what, api, fields })),
)('$what is not forwarded to $api.model', async ({ api, fields }) => {
  const relay = await scripted(api);
  const { status } = await relay.send({ ...api.ask('Hello'), ...fields });
  expect([status, relay.calls.length]).toEqual([400, 0]);
  expect(relay.refusals).toEqual([expect.stringContaining(`\`${Object.keys(fields)[0]}`)]);
});

describe('the relay', () => {
  test.for([
    ['GET', '/v1/messages'],
    ['POST', '/v1/messages/batches'],
    ['POST', '/v1/messages/../files'],
    ['POST', '//v1/messages'],
  ])('has no %s %s', async ([method, path]) => {
    const relay = await scripted(CLAUDE);
    expect(await relay.send(method === 'GET' ? '' : CLAUDE.ask('Hello'), { method, path })).toMatchObject({
      status: 404,
    });
    expect(relay.served).toEqual([]);
  });

  test('refuses a body that is too large, too deep or not a JSON object, and goes on serving', async () => {
    const relay = await scripted(CLAUDE);
    const bodies = [
      ' '.repeat(MAX_REQUEST_BYTES + 1),
      '['.repeat(1e5) + ']'.repeat(1e5),
      '{',
      'null',
      CLAUDE.ask('Hello'),
    ];
    const statuses = [];
    for (const body of bodies) statuses.push((await relay.send(body)).status);
    expect(statuses).toEqual([413, 400, 400, 400, 200]);
  });

  test('forwards the model that it checked when a request names two', async () => {
    const relay = await scripted(CLAUDE);
    await relay.send(`{"model":"claude-haiku-4-5",${JSON.stringify(CLAUDE.ask('Hello')).slice(1)}`);
    expect(relay.calls[0].body).not.toContain('haiku');
  });

  test('records only what follows the last turn of the model', async () => {
    const relay = await scripted(CLAUDE);
    const round = (id) => [
      { role: 'assistant', content: [{ type: 'tool_use', id, name: 'Bash', input: {} }] },
      { role: 'user', content: [{ type: 'tool_result', tool_use_id: id, content: `output ${id}` }] },
    ];
    const { messages, ...rest } = CLAUDE.ask('Hello');
    await relay.send({ ...rest, messages: [...messages, ...round('a'), ...round('b')] });
    expect(relay.served[0].latest).toEqual({ text: '', results: [{ id: 'b', output: 'output b' }] });
  });

  test('serves one call at a time', async () => {
    const seen = [];
    const relay = await scripted(CLAUDE, () => `${seen.push(relay.served.length - relay.answers.length)}`);
    await Promise.all([1, 2, 3].map(() => relay.send(CLAUDE.ask('Hello'))));
    expect(seen).toEqual([1, 1, 1]);
  });

  test('settles the call in flight when it closes, and leaves no socket', async () => {
    const relay = await byHand(CLAUDE, (response) => response.writeHead(200, SSE).write(begin()));
    await once(relay.start(...streamed(CLAUDE)), 'response');
    await relay.close();
    expect(relay.answers).toMatchObject([{ kind: 'failure', billed: 'maybe', served: 'claude-opus-5' }]);
    expect(existsSync(relay.socket)).toBe(false);
  });
});

describe('a stream', () => {
  test('passes byte for byte however it is split, without the headers of the provider', async () => {
    const block = frame({ type: 'content_block_start', index: 0, content_block: { type: 'text', text: 'é✓😀' } });
    const whole = `: ping\n\n${begin()}${block}${END}`;
    const relay = await byHand(CLAUDE, async (response) => {
      response.writeHead(200, { ...SSE, 'anthropic-organization-id': 'acme' });
      for (const byte of Buffer.from(whole)) await tick(response.write(Buffer.of(byte)));
      response.end();
    });
    const { text, headers } = await relay.send(...streamed(CLAUDE));
    expect(text).toBe(whole);
    expect(headers).not.toHaveProperty('anthropic-organization-id');
    expect(relay.answers).toMatchObject([{ finish: 'stop', text: 'é✓😀', usage: { input: 70, output: 9 } }]);
  });

  test('that the provider cuts is cut for the CLI too, and may have been billed', async () => {
    const relay = await byHand(CLAUDE, (response) =>
      response.writeHead(200, SSE).write(begin(), () => response.socket.end()),
    );
    expect(await relay.send(...streamed(CLAUDE))).toMatchObject({ text: begin(), complete: false });
    expect(relay.answers).toMatchObject([{ failure: 'network', billed: 'maybe', pin: 'confirmed' }]);
  });

  test('that reports an error is a failure of that class', async () => {
    const error = frame({ type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } });
    const relay = await byHand(CLAUDE, (response) => response.writeHead(200, SSE).end(begin() + error));
    await relay.send(...streamed(CLAUDE));
    expect(relay.answers).toMatchObject([{ failure: 'overloaded', retry: true }]);
  });

  test('is ended at its first sign of another model, whatever follows', async () => {
    const relay = await byHand(CLAUDE, (response) => response.writeHead(200, SSE).write(begin('gpt-5.5') + begin()));
    expect(await relay.send(...streamed(CLAUDE))).toMatchObject({ text: '' });
    expect(relay.answers).toMatchObject([{ pin: 'mismatch', served: 'gpt-5.5' }]);
  });

  test('that OpenAI moved to another model is a mismatch, although its body names the pin', async () => {
    const done = frame({ type: 'response.completed', response: { model: 'gpt-5.5', status: 'completed' } });
    const relay = await byHand(GPT, (response) =>
      response.writeHead(200, { ...SSE, 'openai-model': 'gpt-5.2' }).end(done),
    );
    await relay.send(...streamed(GPT));
    expect(relay.answers).toMatchObject([{ pin: 'mismatch', served: 'gpt-5.2' }]);
  });

  test('that counts no tokens and names no model is unreported, and is not free', async () => {
    const done = frame({ type: 'response.completed', response: { status: 'completed' } });
    const relay = await byHand(GPT, (response) => response.writeHead(200, SSE).end(done));
    await relay.send(...streamed(GPT));
    expect(relay.answers).toMatchObject([{ kind: 'reply', pin: 'unreported' }]);
    expect(relay.answers[0].costUsd).toBeGreaterThan(0);
  });
});

describe('a failed call', () => {
  test('shows the key neither to the CLI nor in its message', async () => {
    const relay = await scripted(CLAUDE, () => ({ status: 401, body: { error: { message: `${KEY} is wrong` } } }));
    expect(await relay.send(CLAUDE.ask('Hello'))).toMatchObject({ text: '' });
    expect(relay.answers).toMatchObject([
      { failure: 'auth', billed: 'no', message: expect.stringContaining('[redacted] is') },
    ]);
  });

  test('is not billed when the provider could not be reached', async () => {
    const models = await startScriptedModels(() => 'Hi.');
    await models.close();
    const relay = await relayTo(CLAUDE, models.providers);
    await relay.send(CLAUDE.ask('Hello'));
    expect(relay.answers).toMatchObject([{ failure: 'network', billed: 'no' }]);
  });

  test("ends at the provider's timeout", async () => {
    const relay = await byHand(CLAUDE, () => {}, { timeout: '100ms' });
    await relay.send(CLAUDE.ask('Hello'));
    expect(relay.answers).toMatchObject([{ failure: 'timeout', retry: true }]);
  });
});

test.for([CLAUDE, GPT, GEMINI])('a call to $model can be sent again with a lower cap', (api) => {
  const { body, ...asked } = api.protocol.readRequest(api.ask('Hello'), new URL(api.path, 'http://relay'));
  const lower = withCap({ ...asked, body: Buffer.from(JSON.stringify(body)) }, api.protocol, 77);
  expect(api.protocol.readRequest(JSON.parse(lower.body), new URL(api.path, 'http://relay')).maxOutputTokens).toBe(77);
});

test("a streamed refusal keeps the classifier's reason", async () => {
  const delta = { stop_reason: 'refusal', stop_details: { type: 'refusal', category: 'cyber' } };
  const relay = await byHand(CLAUDE, (response) =>
    response.writeHead(200, SSE).end(begin() + frame({ type: 'message_delta', delta })),
  );
  await relay.send(...streamed(CLAUDE));
  expect(relay.answers).toMatchObject([{ finish: 'refusal', refusal: 'cyber' }]);
});
