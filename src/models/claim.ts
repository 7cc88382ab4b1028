import { type Message, sendable } from './messages.ts';
import { isCommentary, splitThinking } from './reply.ts';
import { assistantParts } from './turn.ts';

/** A call that the server's template failed to pick out of the text: in a model's own markup, or as bare JSON. */
const CALL_AS_TEXT =
  /^\s*(?:<(?:tool_call|function[=_ ]|invoke |[|｜])|\[TOOL_CALLS\])|^\s*\{\s*"name":\s*"[\w.]+",\s*"(?:arguments|parameters)"/m;

/** Whether a turn without tool calls says that the work is done. Silence does not, nor words that lead up to a call. */
export function claimsDone(messages: Message[]): boolean {
  const parts = assistantParts(messages);
  const texts = parts.flatMap((part) => (part.type === 'text' && !isCommentary(part.providerOptions) ? part.text : []));
  const said = splitThinking(texts.join('')).text.trim();
  return /[\p{L}\p{N}]/u.test(said) && said !== sendable('') && !said.endsWith(':') && !CALL_AS_TEXT.test(said);
}
