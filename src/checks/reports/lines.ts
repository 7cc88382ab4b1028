import { constants } from 'node:fs';
import { open } from 'node:fs/promises';
import { StringDecoder } from 'node:string_decoder';
import type { Sink } from '../../lib/output.ts';
import { codeOf } from '../../sandbox/files.ts';
import { BadReport, MAX_REPORT_BYTES } from './found.ts';

const LONGEST_LINE = 1024 * 1024;

/** Splits a stream into lines, and keeps only the start of a very long one. */
export function lineSink(onLine: (line: string) => void): Sink & { end(): void } {
  const decoder = new StringDecoder();
  let rest = '';
  return {
    add(chunk) {
      for (const [index, part] of decoder.write(chunk).split('\n').entries()) {
        if (index > 0) {
          onLine(rest);
          rest = '';
        }
        if (rest.length < LONGEST_LINE) rest += part;
      }
    },
    end() {
      if (rest) onLine(rest);
    },
  };
}

/** What one command's reports may still take up. */
export interface ByteLimit {
  bytes: number;
}

export const newByteLimit = (): ByteLimit => ({ bytes: MAX_REPORT_BYTES });

/** Streams a regular file that a command wrote, never a link or a pipe. */
export async function readInto(path: Buffer, limit: ByteLimit, sink: Sink): Promise<void> {
  const file = await open(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK).catch((error) => {
    throw new BadReport(codeOf(error) === 'ENOENT' ? 'is missing' : 'cannot be read');
  });
  try {
    const stats = await file.stat();
    if (!stats.isFile()) throw new BadReport('is not a file');
    if (stats.size > limit.bytes) throw new BadReport(`is larger than ${MAX_REPORT_BYTES / 1024 / 1024} MB`);
    limit.bytes -= stats.size;
    if (stats.size === 0) return;
    for await (const chunk of file.createReadStream({ autoClose: false, end: stats.size - 1 })) sink.add(chunk);
  } finally {
    await file.close();
  }
}

export async function readLines(path: Buffer, limit: ByteLimit, onLine: (line: string) => void): Promise<void> {
  const sink = lineSink(onLine);
  await readInto(path, limit, sink);
  sink.end();
}
