import { stripVTControlCharacters } from 'node:util';

/** Text from models, issues and logs must not be able to steer a terminal. */
export function plain(text: string): string {
  return stripVTControlCharacters(text)
    .replaceAll('\r\n', '\n')
    .replace(/(?![\n\t])[\p{Cc}\p{Bidi_Control}]/gu, '\uFFFD');
}

export function oneLine(text: string): string {
  return plain(text).replace(/\s+/g, ' ').trim();
}

export const firstLine = (text: string): string => text.split('\n', 1)[0] ?? '';

export const dollars = (usd: number): string => `$${usd.toFixed(usd > 0 && usd < 0.01 ? 4 : 2)}`;

export const withoutColour = (output: string): string => stripVTControlCharacters(output);

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** In UTC. */
export const minuteOf = (at: Date): string => at.toISOString().slice(0, 16).replace('T', ' ');

/** A message's first line. One that leads up to a command's output is followed by the end of that. */
export function gistOf(message: string): string {
  const [first = '', ...rest] = message.trim().split('\n');
  return first.endsWith(':') && rest.length > 0 ? `${first} ${rest.at(-1)?.trim().slice(0, 200)}` : first;
}
