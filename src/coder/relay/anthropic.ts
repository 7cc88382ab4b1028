import { z } from 'zod';
import { lenient, parseJson } from '../../lib/json.ts';
import { after, anyOf, fitting, outputCap, type Protocol, string, textOf, type WireReply } from './protocol.ts';

// An hour's cache is billed at a rate that neither the reservation nor the price covers.
const cached = { cache_control: z.object({ ttl: z.literal('5m').optional() }).nullish() };
const text = z.object({ type: z.literal('text'), text: z.string(), ...cached });
const inline = z.object({
  type: z.enum(['image', 'document']),
  source: z.object({ type: z.enum(['base64', 'text']) }),
  ...cached,
});
const content = <T extends z.ZodType>(block: T) =>
  z.preprocess((value) => (typeof value === 'string' ? [{ type: 'text', text: value }] : value), z.array(block));
const block = z.discriminatedUnion('type', [
  text,
  inline,
  z.object({ type: z.enum(['thinking', 'redacted_thinking', 'tool_use']), ...cached }),
  z.object({
    type: z.literal('tool_result'),
    tool_use_id: z.string(),
    content: content(z.discriminatedUnion('type', [text, inline])).optional(),
    ...cached,
  }),
]);

const request = z.strictObject({
  model: z.string(),
  max_tokens: outputCap,
  system: content(text).optional(),
  messages: z.array(z.object({ role: z.string(), content: content(block) })),
  tools: z.array(z.object({ type: z.literal('custom').nullish(), ...cached })).optional(),
  // The other kind of edit, compaction, is a further model call inside this one.
  context_management: z.strictObject({ edits: z.array(z.object({ type: z.string().startsWith('clear_') })) }).nullish(),
  ...cached,
  ...anyOf('stream', 'thinking', 'output_config', 'tool_choice', 'metadata', 'stop_sequences'),
  ...anyOf('temperature', 'top_p', 'top_k'),
});

const replyBlock = z.object({ type: z.string(), text: string, id: string, name: string, ...anyOf('input') });
const event = z.object({
  index: z.int().catch(0),
  content: lenient(z.array(replyBlock)),
  content_block: lenient(replyBlock),
  delta: lenient(z.object({ text: string, partial_json: string, stop_reason: string })),
  stop_reason: string,
});

const FINISHES = new Map<string, WireReply['finish']>([
  ['max_tokens', 'length'],
  ['model_context_window_exceeded', 'length'],
  ['refusal', 'refusal'],
]);

export const anthropic: Protocol = {
  path: /^\/v1\/messages$/,
  headers: ['anthropic-version', 'anthropic-beta', 'x-app'],

  readRequest(json, url) {
    const { model, max_tokens, system, messages } = request.parse(json);
    const latest = after(messages, ({ role }) => role === 'assistant').flatMap((message) => message.content);
    const results = latest.flatMap((part) =>
      part.type === 'tool_result' ? { id: part.tool_use_id, output: textOf(part.content) } : [],
    );
    return {
      model,
      path: url.searchParams.has('beta') ? '/messages?beta=true' : '/messages',
      body: { ...(json as object), max_tokens },
      maxOutputTokens: max_tokens,
      system: textOf(system),
      latest: { text: textOf(latest), results },
    };
  },

  capped: (body, max_tokens) => ({ ...body, max_tokens }),

  readReply(events) {
    const blocks = new Map<number, z.output<typeof replyBlock> & { json?: string }>();
    let reason: string | undefined;
    for (const { index, content, content_block, delta, stop_reason } of fitting(event, events)) {
      for (const [at, whole] of content?.entries() ?? []) blocks.set(at, whole);
      if (content_block) blocks.set(index, content_block);
      const open = blocks.get(index);
      if (open && delta?.text) open.text = (open.text ?? '') + delta.text;
      if (open && delta?.partial_json) open.json = (open.json ?? '') + delta.partial_json;
      reason = stop_reason ?? delta?.stop_reason ?? reason;
    }
    return {
      text: textOf([...blocks.values()]),
      toolCalls: [...blocks.values()].flatMap(({ type, id = '', name = '', input, json }) =>
        type === 'tool_use' ? { id, name, input: json ? (parseJson(json) ?? json) : input } : [],
      ),
      finish: reason === undefined ? undefined : (FINISHES.get(reason) ?? 'stop'),
    };
  },
};
