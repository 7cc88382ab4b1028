import { posix } from 'node:path';
import { sha256 } from '../../lib/hash.ts';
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
  const hash = sha256(text).slice(0, 8);
  return `${text.slice(0, NAME_CHARS - hash.length - 1).toWellFormed()}…${hash}`;
}

/** From the top of the repository; undefined for a path outside it. */
export function inRepository(workspace: string, path: string): string | undefined {
  const relative = posix.relative(workspace, posix.resolve(workspace, path));
  return `${relative}/`.startsWith('../') || /\p{Cc}/u.test(relative) || relative.length > 4096 ? undefined : relative;
}

/** Gives each test a name that is unique, holds no secret, and says nothing of where the copy lies. */
export function named(found: Found[], workspace: string, redact: (text: string) => string): TestResult[] {
  const portable = (text: string) =>
    text.includes(workspace)
      ? text.replaceAll(`file://${workspace}/`, '').replaceAll(`${workspace}/`, '').replaceAll(workspace, '.')
      : text;
  const partOf = (text: string) => redact(oneLine(portable(text)));
  // Files and suites come again for each of their tests, and titles do not.
  const parentOf = memoized(partOf);
  const fileOf = memoized((path: string) => inRepository(workspace, path)?.toWellFormed() ?? '');
  const repeats = new Map<string, number>();
  const tests: TestResult[] = [];

  for (const { path, group, inline, status, message = '', file: given } of found) {
    const file = fileOf(given);
    const parts = [group ?? file, ...path].map((part, at) => (at < path.length ? parentOf(part) : partOf(part)));
    const first = bounded(parts.filter(Boolean).join(SEPARATOR) || '.');
    if (path.length === 0 && repeats.has(first)) continue;
    let name = first;
    while (repeats.has(name)) {
      const count = (repeats.get(first) ?? 0) + 1;
      repeats.set(first, count);
      name = `${first} #${count}`;
    }
    repeats.set(name, 1);
    const said = status === 'failed' || status === 'error' ? plain(message).trim() : '';
    const test: TestResult = { name, title: bounded(parts.at(-1) || first), file, status: statusOf(status, said) };
    if (inline || !file) test.inline = true;
    if (said) test.message = redact(portable(said)).slice(0, MESSAGE_CHARS).toWellFormed();
    tests.push(test);
  }
  return tests;
}
