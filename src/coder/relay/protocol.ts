import { z } from 'zod';
import { lenient } from '../../lib/json.ts';
import type { ToolCall, ToolResult } from '../../models/messages.ts';
import type { Completion } from '../../models/reply.ts';

/** Reasoning counts towards it. No request leaves the relay with a higher cap, or with none. */
export const MAX_OUTPUT_TOKENS = 32_000;

/** A request that may be forwarded, apart from its model. */
export interface WireRequest {
  model: string;
  /** Below the route's base URL. */
  path: string;
  /** The request with its output bounded. */
  body: object;
  maxOutputTokens: number;
  system: string;
  /** What follows the model's last turn. The rest was in an earlier request. */
  latest: { text: string; results: Partial<ToolResult>[] };
}

/** What a response adds up to. */
export interface WireReply {
  text: string;
  toolCalls: ToolCall[];
  /** Undefined when the reply never came to its end. */
  finish: Exclude<Completion['finish'], 'tool_calls'> | undefined;
}

/** One provider's wire format, as far as the relay must understand it. */
export interface Protocol {
  /** The paths of model calls. */
  path: RegExp;
  /** Request headers that are passed on. */
  headers: string[];
  /** Throws a ZodError for anything that is not on the allow-list. */
  readRequest(json: unknown, url: URL): WireRequest;
  /** A body that `readRequest` gave, with another output cap. */
  capped(body: Record<string, object>, tokens: number): object;
  /** Takes the events of a stream, or a plain response as one event. */
  readReply(events: unknown[]): WireReply;
}

/** Fields that are allowed whatever they hold. */
export function anyOf<Name extends string>(...names: Name[]) {
  return Object.fromEntries(names.map((name) => [name, z.unknown().optional()])) as Record<
    Name,
    z.ZodOptional<z.ZodUnknown>
  >;
}

/** The values that fit a schema. A response may hold kinds of event that are of no concern here. */
export function fitting<T extends z.ZodType>(schema: T, values: unknown[]): z.output<T>[] {
  return values.flatMap((value) => {
    const parsed = schema.safeParse(value);
    return parsed.success ? [parsed.data] : [];
  });
}

export const string = lenient(z.string());

export const outputCap = z
  .int()
  .min(1)
  .default(MAX_OUTPUT_TOKENS)
  .transform((tokens) => Math.min(tokens, MAX_OUTPUT_TOKENS));

export function textOf(content: string | object[] | null | undefined): string {
  if (typeof content === 'string') return content;
  return (content ?? [])
    .flatMap((part) => ('text' in part && typeof part.text === 'string' ? part.text : []))
    .join('\n');
}

export function after<T>(list: T[], isModels: (item: T) => boolean): T[] {
  return list.slice(list.findLastIndex(isModels) + 1);
}
