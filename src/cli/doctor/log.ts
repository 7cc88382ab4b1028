import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { StringDecoder } from 'node:string_decoder';
import type { Sink } from '../../lib/output.ts';
import { plain } from '../../lib/text.ts';

const MOST_CHARS = 100_000_000;
const LONGEST_LINE = 1_000_000;

/** A file of all that a target's commands print. It is written by whole lines, so that no secret is split. */
export function openLog(path: string, redact: (text: string) => string) {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileSync(path, '', { mode: 0o600 });
  const decoder = new StringDecoder();
  let [held, written] = ['', 0];

  function add(text: string): void {
    if (written > MOST_CHARS) return;
    held += text;
    const end = held.length > LONGEST_LINE ? held.length : held.lastIndexOf('\n') + 1;
    written += end;
    const rest = written > MOST_CHARS ? '\n[… the rest is left out …]\n' : '';
    if (end > 0) appendFileSync(path, redact(plain(held.slice(0, end).replace(/\r(?!\n)/g, '\n'))) + rest);
    held = held.slice(end);
  }

  const sink: Sink = { add: (chunk) => add(decoder.write(chunk)) };
  return { path, sink, say: (text: string) => add(`${held ? '\n' : ''}${text}\n`) };
}
