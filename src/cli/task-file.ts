import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { messageOf, UsageError } from '../lib/errors.ts';
import { LIMITS } from '../rules/limits.ts';

/** UTF-16 with CRLF takes up to four bytes for one of the task. Past that the file may be a pipe that never ends. */
const MOST_BYTES = 4 * LIMITS.item;

/** The task in a file, or on standard input for `-`, the same however an editor has saved it. */
export async function readTaskFile(file: string): Promise<string> {
  const name = file === '-' ? 'standard input' : file;
  const bytes = await buffer(upTo(MOST_BYTES, file === '-' ? process.stdin : createReadStream(file))).catch((error) => {
    throw new UsageError(`Cannot read the task from ${name}: ${messageOf(error)}.`);
  });
  const refuse = (fault: string) => new UsageError(`The task in ${name} ${fault}`);
  const tooLarge = refuse(`is over the limit of ${LIMITS.item / 1024} KB.`);
  if (bytes.length > MOST_BYTES) throw tooLarge;
  const text = decoded(bytes)?.replace(/\r\n?/g, '\n').trim();
  if (text === undefined) throw refuse('is not UTF-8 text. Save it as UTF-8.');
  if (text.includes('\0')) throw refuse('has a NUL byte. Save it as UTF-8 text without one.');
  if (Buffer.byteLength(text) > LIMITS.item) throw tooLarge;
  if (text === '') throw refuse('is empty.');
  return text;
}

function decoded(bytes: Buffer): string | undefined {
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

async function* upTo(most: number, stream: AsyncIterable<Buffer>) {
  let size = 0;
  for await (const chunk of stream) {
    yield chunk;
    size += chunk.length;
    if (size > most) return;
  }
}
