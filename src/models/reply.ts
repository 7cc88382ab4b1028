import { randomUUID } from 'node:crypto';
import type {
  LanguageModelV3GenerateResult,
  LanguageModelV3ToolCall,
  SharedV3ProviderMetadata,
} from '@ai-sdk/provider';
import { z } from 'zod';
import type { Api } from '../config/providers.ts';
import { lenient, parseJson } from '../lib/json.ts';
import { type Fault, fault } from './failure.ts';
import type { AssistantMessage, ToolCall } from './messages.ts';
import { CHAT } from './request.ts';
import type { Turn } from './turn.ts';

/** Its `toolCalls` are empty unless `finish` is `tool_calls`: a call that was cut off must not run. */
export interface Completion extends Turn {
  kind: 'reply';
  /** The assistant's turn, ready to append unchanged. */
  message: AssistantMessage;
  finish: 'stop' | 'tool_calls' | 'length' | 'refusal';
  /** The provider's reason for a refusal. */
  refusal?: string;
}

const FINISHES = { stop: 'stop', 'tool-calls': 'stop', length: 'length', 'content-filter': 'refusal' } as const;

/** Raw reasons that the SDK does not know, or takes for a finished turn. */
const RAW_FINISHES = new Map<string | undefined, Completion['finish']>([
  ['eos', 'stop'],
  ['eos_token', 'stop'],
  ['end_turn', 'stop'],
  ['FUNCTION_CALL', 'stop'],
  ['stop_sequence', 'stop'],
  ['tool_use', 'stop'],
  ['tool_call', 'stop'],
  ['max_tokens', 'length'],
  ['model_length', 'length'],
  ['pause_turn', 'length'],
]);

const unfinishedResponse = z.object({ status: z.enum(['incomplete', 'failed', 'cancelled', 'in_progress', 'queued']) });

const chatReasoning = z.object({
  reasoning_details: lenient(z.array(z.json()).min(1)),
  reasoning_content: lenient(z.string()),
  reasoning: lenient(z.string()),
});
const chatResponse = z.object({ choices: z.array(z.object({ message: chatReasoning })) });

/** Undefined when nothing shows that the model finished or why it did not. */
function finishOf({ finishReason: { unified, raw }, response }: LanguageModelV3GenerateResult) {
  const finish = RAW_FINISHES.get(raw) ?? (unified === 'error' || unified === 'other' ? undefined : FINISHES[unified]);
  return finish === 'stop' && unfinishedResponse.safeParse(response?.body).success ? undefined : finish;
}

/** Providers take back only an object as a call's input, so anything else is wrapped in one for the transcript. */
function readCall(api: Api, part: LanguageModelV3ToolCall) {
  const parsed = part.input.trim() ? parseJson(part.input) : {};
  const valid = typeof parsed === 'object' && parsed !== null && !Array.isArray(parsed);
  const call = { id: part.toolCallId || randomUUID(), name: part.toolName, input: valid ? parsed : part.input };
  // The chat provider gives Gemini's signature under its own name, and looks for it under Google's.
  const signature = api === 'openai-chat' ? part.providerMetadata?.[CHAT] : undefined;
  const stored: AssistantMessage['content'][number] = {
    type: 'tool-call',
    toolCallId: call.id,
    toolName: call.name,
    input: valid ? parsed : { malformed: part.input },
    providerOptions: signature ? { google: signature } : part.providerMetadata,
  };
  return { call, stored };
}

/** Chat servers want reasoning back in the field that it came in, which the SDK does not keep. */
function chatReplay(body: unknown): AssistantMessage['providerOptions'] {
  const fields = chatResponse.safeParse(body).data?.choices[0]?.message;
  const found = Object.entries(fields ?? {}).find(([, value]) => value !== undefined);
  return found && { openaiCompatible: Object.fromEntries([found]) };
}

/**
 * Parts a leading `<think>` block from the text. Any other use of the tags may be a quotation, and
 * cutting there could hide a verdict, so such text is left whole.
 */
export function splitThinking(content: string): { thinking: string; text: string } {
  const start = content.trimStart();
  const [thinking = '', text = '', more] = start.slice('<think>'.length).split('</think>', 3);
  if (!start.startsWith('<think>') || more !== undefined) return { thinking: '', text: content };
  return { thinking: thinking.trim(), text: text.trimStart() };
}

/** What a Responses model says on the way to its `final_answer`. */
export const isCommentary = (metadata?: SharedV3ProviderMetadata) => metadata?.openai?.phase === 'commentary';

export function readCompletion(api: Api, result: LanguageModelV3GenerateResult): Completion | Fault {
  const { raw } = result.finishReason;
  if (raw === 'model_context_window_exceeded') return fault('context_overflow', 'yes', 'the context window is full.');
  const finish = finishOf(result);
  if (!finish) return fault('bad_response', 'yes', `the reply ended abnormally (${raw ?? 'no reason given'}).`);

  const content: AssistantMessage['content'] = [];
  const toolCalls: ToolCall[] = [];
  const said = { text: '', reasoning: '' };
  const answers = !result.content.some(({ type }) => type === 'tool-call');
  for (const part of result.content) {
    if (part.type === 'text' || part.type === 'reasoning') {
      said[answers && isCommentary(part.providerMetadata) ? 'reasoning' : part.type] += part.text;
      content.push({ type: part.type, text: part.text, providerOptions: part.providerMetadata });
    } else if (part.type === 'tool-call' && finish === 'stop') {
      const { call, stored } = readCall(api, part);
      toolCalls.push(call);
      content.push(stored);
    }
  }

  const { thinking, text } = splitThinking(said.text);
  const providerOptions = api === 'openai-chat' ? chatReplay(result.response?.body) : undefined;
  return {
    kind: 'reply',
    message: { role: 'assistant', content, providerOptions },
    text,
    reasoning: said.reasoning + thinking,
    toolCalls,
    finish: toolCalls.length > 0 ? 'tool_calls' : finish,
  };
}
