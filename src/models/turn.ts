import type { Message, ToolCall } from './messages.ts';

/** What the coder said and asked for in one reply. */
export interface Turn {
  text: string;
  reasoning: string;
  toolCalls: ToolCall[];
}

export const assistantParts = (messages: Message[]) =>
  messages.flatMap((message) => (message.role === 'assistant' ? message.content : []));

export function turnOf(messages: Message[]): Turn {
  const parts = assistantParts(messages);
  const joined = (type: 'text' | 'reasoning') =>
    parts.flatMap((part) => (part.type === type ? part.text : [])).join('');
  return {
    text: joined('text'),
    reasoning: joined('reasoning'),
    toolCalls: parts.flatMap((part) =>
      part.type === 'tool-call' ? { id: part.toolCallId, name: part.toolName, input: part.input } : [],
    ),
  };
}

/** What a call is about. Models give arguments in any order, and of any type. */
function subjectOf(input: unknown): unknown {
  const fields: Record<string, unknown> = typeof input === 'object' ? { ...input } : {};
  return [fields.command, fields.path, ...Object.values(fields)].find((value) => typeof value === 'string') ?? '';
}

/** One line for progress and the run's story. */
export function describeTurn({ text, toolCalls }: Turn): string {
  const uses = toolCalls.map(({ name, input }) => `${name} ${subjectOf(input)}`.slice(0, 160));
  return uses.join('; ') || text.slice(0, 160) || '(nothing)';
}
