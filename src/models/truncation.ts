import { renderMessage } from './messages.ts';
import type { ModelRequest } from './request.ts';

/** Code and prose run at three to five characters a token, once runs of one character are counted as one. */
const MOST_CHARS_PER_TOKEN = 7;
const FEWEST_CHARS_PER_TOKEN = 3;
const SMALLEST_WINDOW = 2048;

/**
 * Ollama cuts a prompt to its context window without saying so. It shows in a token count that is far
 * too small for the text, or that sits exactly at a window's size. A slight cut can go unseen.
 */
export function looksTruncated(request: ModelRequest, inputTokens: number): boolean {
  const text = [request.system, ...request.messages.map(renderMessage)].join('\n');
  let chars = 0;
  for (let at = 0; at < text.length; at++) if (text[at] !== text[at - 1]) chars++;
  if (inputTokens === 0 || chars < SMALLEST_WINDOW * FEWEST_CHARS_PER_TOKEN) return false;
  const atWindow = [inputTokens, inputTokens + 1].some((n) => n >= SMALLEST_WINDOW && Number.isInteger(Math.log2(n)));
  return chars / inputTokens > (atWindow ? FEWEST_CHARS_PER_TOKEN : MOST_CHARS_PER_TOKEN);
}
