import { randomBytes, randomUUID, timingSafeEqual } from 'node:crypto';
import { linkSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { UsageError } from './errors.ts';
import { textOf } from './processes.ts';

/** The random key in a private file, made on first use. Of several processes that make one at once, the first wins. */
export function ensureKey(file: string): string {
  if (!textOf(file)) {
    const draft = `${file}.${randomUUID()}`;
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(draft, randomBytes(24).toString('hex'), { mode: 0o600, flush: true });
    try {
      linkSync(draft, file);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    } finally {
      rmSync(draft);
    }
  }
  const key = textOf(file).trim();
  if (/^[\w-]{32,}$/.test(key)) return key;
  throw new UsageError(`${file} holds no key of 32 or more letters and digits. Delete it, and a new one is made.`);
}

/** Takes the same time wherever the two differ. */
export function isSameKey(given: string | undefined, wanted: string): boolean {
  const [a, b] = [Buffer.from(given ?? ''), Buffer.from(wanted)];
  return a.length === b.length && timingSafeEqual(a, b);
}
