import { parseJson } from '../lib/json.ts';

const REASONING_ENDS = /<\/(?:think|thinking|thought|reasoning)>|\[\/THINK\]/;
const REASONING_OPENS = /^(?:<(?:think|thinking|thought|reasoning)>|\[THINK\])/;
const ANSWER_OPENS = /^[\s*_#]*(?:[{`]|(?:PASS|FAIL|APPROVE|REDO)\b)/;
const STRING_OR_LAST_COMMA = /"[^"\\]*(?:\\.[^"\\]*)*"?|,(?=\s*[\]}])/gs;

/** Some servers drop the opening tag. A closing one inside a line, or after an answer has begun, is then a quotation. */
const UNOPENED_ENDS = new RegExp(`^(?:${REASONING_ENDS.source})|(?:${REASONING_ENDS.source})$`, 'm');

/** What follows the reasoning. Reasoning that never ends leaves no answer. */
export function answerIn(reply: string): string {
  const text = reply.trim();
  if (ANSWER_OPENS.test(text)) return text;
  const opened = REASONING_OPENS.test(text);
  const end = (opened ? REASONING_ENDS : UNOPENED_ENDS).exec(text);
  if (end) return text.slice(end.index + end[0].length).trim();
  return opened ? '' : text;
}

/** An answer's first word, without Markdown's emphasis, and what follows it. */
export function leadOf(answer: string): { word: string; rest: string } {
  const [lead = '', word = ''] = /^[\s*_#]*`?([a-z]+(?:[-/][a-z]+)*)[*_`:.,!]*(?: [-–—])?/i.exec(answer) ?? [];
  return { word, rest: answer.slice(lead.length).trim() };
}

/** Quoted code often keeps its own backslashes, tabs and line breaks. */
const escaped = (literal: string) =>
  literal.replace(/\\(?:["\\/bfnrt]|u[\da-fA-F]{4})|[\\\p{Cc}]/gu, (found) =>
    found.length > 1 ? found : JSON.stringify(found).slice(1, -1),
  );

/** The JSON object that is the whole text, with or without a code fence. Lax escapes and a last comma are let through. */
export function objectOf(text: string): Record<string, unknown> | undefined {
  const json = (/^```(?:json)?(.*)```$/is.exec(text)?.[1] ?? text).trim();
  if (!json.startsWith('{')) return undefined;
  const strict = json.replace(STRING_OR_LAST_COMMA, (token) => (token === ',' ? '' : escaped(token)));
  return parseJson(strict) as Record<string, unknown> | undefined;
}

/** The JSON object that stands somewhere in prose, and the prose before it. */
export function objectWithin(text: string): { before: string; object?: Record<string, unknown> } {
  const start = text.search(/(?:```(?:json)?\n)?\{\s*"(?:findings|mustChange|reason|verdict)"/);
  if (start < 0) return { before: text };
  const object = objectOf(text.slice(text.indexOf('{', start), text.lastIndexOf('}') + 1));
  return { before: text.slice(0, start).trim(), object };
}
