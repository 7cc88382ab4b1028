// Servers that imitate an API differ from it in small ways, for any one of which the SDK would drop a paid reply.

import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import type { Api } from '../config/providers.ts';
import { lenient, parseJson } from '../lib/json.ts';

const string = lenient(z.string());

/** JSON text, whether it came as that, as an object, encoded twice or not at all. */
const toolArguments = z
  .unknown()
  .optional()
  .transform((given) => {
    if (typeof given !== 'string') return JSON.stringify(given ?? {});
    const inner = parseJson(given);
    return typeof inner === 'string' ? inner : given;
  });
const invoked = z.object({ name: z.string(), arguments: toolArguments });
const toolCall = z.looseObject({ id: string, function: invoked });

/** Mistral's templates take back no id but one of nine letters and digits. */
const newCallId = () => randomBytes(5).toString('hex').slice(1);

const message = z
  .looseObject({
    reasoning: string,
    reasoning_content: string,
    tool_calls: z.array(toolCall).nullish(),
    function_call: lenient(invoked),
  })
  .transform(({ tool_calls, function_call, ...rest }) => {
    const calls = tool_calls?.length ? tool_calls : function_call ? [{ id: '', function: function_call }] : [];
    const isOwn = (id: string | undefined, at: number) => id && calls.findIndex((call) => call.id === id) === at;
    return {
      ...rest,
      role: 'assistant',
      tool_calls: calls.map((call, at) => (isOwn(call.id, at) ? call : { ...call, id: newCallId() })),
    };
  });

/** Tool calls that parse show a whole turn. Text without a reason for its end may have been cut. */
const choice = z.object({ message, finish_reason: string }).transform(({ message, finish_reason }) => {
  const calls = message.tool_calls;
  const isWhole = calls.length > 0 && calls.every((call) => parseJson(call.function.arguments) !== undefined);
  return { message, finish_reason: finish_reason?.toLowerCase() || (isWhole ? 'tool_calls' : undefined) };
});

const functionCall = z.looseObject({ type: z.literal('function_call'), arguments: toolArguments });

/** Usage and the served model are read from the raw response, so a chat reply needs nothing but its choices. */
const SHAPES: Partial<Record<Api, z.ZodType>> = {
  'openai-chat': z.object({ choices: z.array(choice) }),
  'openai-responses': z.looseObject({ output: z.array(z.union([functionCall, z.unknown()])) }),
};

/** A successful response as the SDK is to see it. */
export function normalised(api: Api, json: unknown): string {
  // The SDK would follow Gemini's continuation token with further calls that nobody reserved money for.
  if (api === 'google')
    return JSON.stringify(json, (name, value) => (name === 'continuationToken' ? undefined : value));
  return JSON.stringify(SHAPES[api]?.safeParse(json).data ?? json);
}
