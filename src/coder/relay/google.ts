import { z } from 'zod';
import { lenient } from '../../lib/json.ts';
import { after, anyOf, fitting, outputCap, type Protocol, string, textOf, type WireReply } from './protocol.ts';

const PATH = /^\/v1beta\/models\/([\w.-]+):(generateContent|streamGenerateContent)$/;

// Google takes each field in snake case too, so every level that could name a file or a tool is strict.
const functionResponse = z.strictObject({
  name: z.string(),
  response: z.looseObject({}),
  parts: z.array(z.strictObject(anyOf('inlineData'))).optional(),
  ...anyOf('id'),
});
const part = z.strictObject({
  text: z.string().optional(),
  functionResponse: functionResponse.optional(),
  ...anyOf('functionCall', 'inlineData', 'thought', 'thoughtSignature'),
});
const content = z.strictObject({ role: z.string().optional(), parts: z.array(part) });

const request = z.strictObject({
  contents: z.array(content),
  systemInstruction: content.optional(),
  tools: z.array(z.strictObject(anyOf('functionDeclarations'))).optional(),
  toolConfig: z.strictObject(anyOf('functionCallingConfig')).optional(),
  generationConfig: z
    .strictObject({
      maxOutputTokens: outputCap,
      ...anyOf('temperature', 'topP', 'topK', 'seed', 'stopSequences', 'thinkingConfig'),
      ...anyOf('responseMimeType', 'responseSchema', 'responseJsonSchema'),
    })
    .prefault({}),
});

const replyPart = z.object({
  text: string,
  thought: lenient(z.boolean()),
  functionCall: lenient(z.object({ id: string, name: z.string(), ...anyOf('args') })),
});
const candidate = z.object({ content: lenient(z.object({ parts: z.array(replyPart) })), finishReason: string });
const chunk = z.object({
  candidates: z.array(candidate).catch([]),
  promptFeedback: lenient(z.object({ blockReason: string })),
});

const REFUSED = /SAFETY|RECITATION|BLOCKLIST|PROHIBITED_CONTENT|SPII/;

function finishOf(reason: string | undefined): WireReply['finish'] {
  if (reason === undefined) return undefined;
  if (REFUSED.test(reason)) return 'refusal';
  return reason === 'MAX_TOKENS' ? 'length' : 'stop';
}

export const google: Protocol = {
  path: PATH,
  headers: ['x-goog-api-client'],

  readRequest(json, url) {
    const [, model = '', method] = PATH.exec(url.pathname) ?? [];
    const { contents, systemInstruction, generationConfig } = request.parse(json);
    const latest = after(contents, ({ role }) => role === 'model').flatMap(({ parts }) => parts);
    const results = latest.flatMap(({ functionResponse: result }) => {
      if (!result) return [];
      const { output } = result.response;
      return { name: result.name, output: typeof output === 'string' ? output : JSON.stringify(result.response) };
    });
    return {
      model,
      path: `/models/${model}:${method}${method === 'generateContent' ? '' : '?alt=sse'}`,
      body: { ...(json as object), generationConfig },
      maxOutputTokens: generationConfig.maxOutputTokens,
      system: textOf(systemInstruction?.parts),
      latest: { text: textOf(latest), results },
    };
  },

  capped: (body, maxOutputTokens) => ({ ...body, generationConfig: { ...body.generationConfig, maxOutputTokens } }),

  readReply(events) {
    const chunks = fitting(chunk, events);
    const candidates = chunks.flatMap((each) => each.candidates);
    const parts = candidates.flatMap((each) => each.content?.parts ?? []).filter(({ thought }) => !thought);
    const blocked = chunks.some(({ promptFeedback }) => promptFeedback?.blockReason);
    return {
      text: parts.map(({ text = '' }) => text).join(''),
      toolCalls: parts.flatMap(({ functionCall: call }) =>
        call ? { id: call.id ?? call.name, name: call.name, input: call.args } : [],
      ),
      finish: blocked ? 'refusal' : finishOf(candidates.findLast((each) => each.finishReason)?.finishReason),
    };
  },
};
