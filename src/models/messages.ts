import type { JSONSchema7, LanguageModelV3Message } from '@ai-sdk/provider';

/** Plain JSON. Store and resend it unchanged: providers sign parts of it. */
export type Message = LanguageModelV3Message;
export type AssistantMessage = Extract<Message, { role: 'assistant' }>;

interface ToolSpec {
  name: string;
  description: string;
  inputSchema: JSONSchema7;
}

export interface ToolCall {
  id: string;
  name: string;
  /** The model's own text when that is not a JSON object. */
  input: unknown;
}

export interface ToolResult {
  id: string;
  name: string;
  output: string;
}

/** Providers refuse blank text, and half of a surrogate pair such as cutting a string can leave. */
export function sendable(text: string): string {
  return /\S/.test(text) ? text.toWellFormed() : '(empty)';
}

export function userMessage(text: string): Message {
  return { role: 'user', content: [{ type: 'text', text: sendable(text) }] };
}

export function assistantMessage(text: string): AssistantMessage {
  return { role: 'assistant', content: [{ type: 'text', text: sendable(text) }] };
}

export function toolMessage(results: ToolResult[]): Message {
  return {
    role: 'tool',
    content: results.map(({ id, name, output }) => ({
      type: 'tool-result',
      toolCallId: id,
      toolName: name,
      output: { type: 'text', value: sendable(output) },
    })),
  };
}

/** A message's text, tool calls and results for a transcript, without its role or its reasoning. */
export function renderMessage({ content }: Message): string {
  if (typeof content === 'string') return content;
  return content
    .flatMap((part) => {
      if (part.type === 'text') return part.text;
      if (part.type === 'tool-call') return `[call ${part.toolName}] ${JSON.stringify(part.input)}`;
      if (part.type !== 'tool-result') return [];
      const { output } = part;
      return `[result of ${part.toolName}]\n${output.type === 'text' ? output.value : JSON.stringify(output)}`;
    })
    .join('\n');
}

/**
 * What a request can do without. `history` is what a chat turn carries back beyond text and calls: its reasoning, and
 * null for no text. Without `max_tokens`, the cap goes by its newer name.
 */
export type Option = 'schema' | 'reasoning' | 'history' | 'max_tokens';

export interface ModelRequest {
  system: string;
  messages: Message[];
  tools?: ToolSpec[];
  /** Asks for JSON of this shape as structured output. A server may ignore it, so the prompt must ask too. */
  schema?: JSONSchema7;
  /** Reasoning counts towards it. */
  maxOutputTokens: number;
  temperature?: number;
  /** Names a conversation and turns prompt caching on. A single turn would only pay for the cache write. */
  cacheKey?: string;
  without?: Option[];
}
