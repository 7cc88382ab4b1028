import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { memoized } from '../../lib/memoized.ts';
import { oneLine, plain } from '../../lib/text.ts';
import type { TestResult } from '../../rules/tests.ts';
import { type Found, MESSAGE_CHARS } from './found.ts';
import { statusOf } from './status.ts';

export const SEPARATOR = ' > ';

/** Leaves room within 500 characters for a repeat's number. */
const NAME_CHARS = 490;

/** The hash keeps apart names that differ only in what is cut. */
function bounded(text: string): string {
  if (text.length <= NAME_CHARS) return text.toWellFormed();
  const hash = createHash('sha256').update(text).digest('hex').slice(0, 8);
  return `${text.slice(0, NAME_CHARS - hash.length - 1).toWellFormed()}…${hash}`;
}

/** From the top of the repository; undefined for a path outside it. */
export function inRepository(workspace: string, path: string): string | undefined {
  const relative = posix.relative(workspace, posix.resolve(workspace, path));
  return `${relative}/`.startsWith('../') || /\p{Cc}/u.test(relative) || relative.length > 4096 ? undefined : relative;
}

/** Gives each test a name that is unique, and says nothing of where the copy lies. */
export function named(found: Found[], workspace: string): TestResult[] {
  const portable = (text: string) =>
    text.includes(workspace)
      ? text.replaceAll(`file://${workspace}/`, '').replaceAll(`${workspace}/`, '').replaceAll(workspace, '.')
      : text;
  const fileOf = memoized((path: string) => inRepository(workspace, path)?.toWellFormed() ?? '');
  const partOf = memoized((part: string) => oneLine(portable(part)));
  const repeats = new Map<string, number>();

  return found.flatMap((test) => {
    const file = fileOf(test.file);
    const parts = [test.group ?? file, ...test.path].map((part) => partOf(part));
    const first = bounded(parts.filter(Boolean).join(SEPARATOR) || '.');
    if (test.path.length === 0 && repeats.has(first)) return [];
    let name = first;
    while (repeats.has(name)) {
      const count = (repeats.get(first) ?? 0) + 1;
      repeats.set(first, count);
      name = `${first} #${count}`;
    }
    repeats.set(name, 1);
    const isRed = test.status === 'failed' || test.status === 'error';
    const said = isRed ? plain(test.message ?? '').trim() : '';
    return {
      name,
      title: bounded(parts.at(-1) || first),
      file,
      ...((test.inline || !file) && { inline: true as const }),
      status: statusOf(test.status, said),
      ...(said && { message: portable(said).slice(0, MESSAGE_CHARS).toWellFormed() }),
    };
  });
}
