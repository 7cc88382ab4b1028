import { z } from 'zod';
import { lenient, parseJson } from '../../lib/json.ts';
import { after, anyOf, fitting, outputCap, type Protocol, string, textOf } from './protocol.ts';

const clientTool = z.object({ type: z.enum(['function', 'custom']) });
const tools = z.array(
  z.discriminatedUnion('type', [
    clientTool,
    z.object({ type: z.literal('namespace'), tools: z.array(clientTool) }),
    z.object({ type: z.literal('tool_search'), execution: z.literal('client') }),
  ]),
);

const part = z.discriminatedUnion('type', [
  z.object({ type: z.enum(['input_text', 'output_text', 'refusal']), text: z.string().optional() }),
  z.object({ type: z.literal('input_image'), image_url: z.string().startsWith('data:'), file_id: z.null().optional() }),
]);
const content = z.union([z.string(), z.array(part)]);
const item = z.discriminatedUnion('type', [
  z.object({ type: z.literal('message'), role: z.string(), content }),
  z.object({ type: z.enum(['reasoning', 'function_call', 'custom_tool_call', 'tool_search_call']) }),
  z.object({ type: z.enum(['function_call_output', 'custom_tool_call_output']), call_id: z.string(), output: content }),
  z.object({ type: z.enum(['additional_tools', 'tool_search_output']), tools }),
]);

const request = z.strictObject({
  model: z.string(),
  max_output_tokens: outputCap,
  instructions: z.string().optional(),
  input: z.array(item),
  tools: tools.nullish(),
  tool_choice: z.string().optional(),
  store: z.literal(false).optional(),
  // `mode` buys more work than the output cap bounds.
  reasoning: z.strictObject(anyOf('effort', 'summary', 'context')).nullish(),
  ...anyOf('stream', 'stream_options', 'include', 'text', 'parallel_tool_calls', 'prompt_cache_key', 'client_metadata'),
  ...anyOf('temperature', 'top_p'),
});

const outputItem = z.object({
  type: z.string(),
  content: lenient(z.array(z.object({ text: string }))),
  call_id: string,
  name: string,
  ...anyOf('arguments', 'input'),
});
const itemDone = z.object({ type: z.literal('response.output_item.done'), item: outputItem });
const ended = z.object({
  status: z.enum(['completed', 'incomplete']),
  incomplete_details: lenient(z.object({ reason: string })),
  output: z.array(outputItem).catch([]),
});
const lastEvent = z.union([z.object({ response: ended }).transform(({ response }) => response), ended]);

export const responses: Protocol = {
  path: /^\/v1\/responses$/,
  headers: ['originator', 'session-id', 'x-codex-beta-features', 'x-openai-internal-codex-responses-lite'],

  readRequest(json) {
    const { model, max_output_tokens, instructions, input } = request.parse(json);
    const said = (items: typeof input, ...roles: string[]) =>
      items.flatMap((each) => (each.type === 'message' && roles.includes(each.role) ? textOf(each.content) : []));
    const latest = after(input, (each) => ('role' in each ? each.role === 'assistant' : each.type.endsWith('_call')));
    return {
      model,
      path: '/responses',
      body: { ...(json as object), max_output_tokens, store: false },
      maxOutputTokens: max_output_tokens,
      system: [instructions ?? '', ...said(input, 'system', 'developer')].join('\n').trim(),
      latest: {
        text: said(latest, 'user').join('\n'),
        results: latest.flatMap((each) => ('output' in each ? { id: each.call_id, output: textOf(each.output) } : [])),
      },
    };
  },

  capped: (body, max_output_tokens) => ({ ...body, max_output_tokens }),

  readReply(events) {
    const [end] = fitting(lastEvent, events);
    const items = end?.output.length ? end.output : fitting(itemDone, events).map((event) => event.item);
    const cutOff = end?.incomplete_details?.reason === 'content_filter' ? 'refusal' : 'length';
    return {
      text: textOf(items.flatMap((each) => (each.type === 'message' ? (each.content ?? []) : []))),
      toolCalls: items.flatMap(({ type, call_id: id, name = type, arguments: given, input }) => {
        const parsed = typeof given === 'string' ? parseJson(given) : given;
        return id ? { id, name, input: parsed ?? { input: input ?? given } } : [];
      }),
      finish: end && (end.status === 'completed' ? 'stop' : cutOff),
    };
  },
};
