import { posix } from 'node:path';
import type { TestResult } from '../../rules/tests.ts';
import { SEPARATOR } from './names.ts';

/** Names go on a command line, where one argument cannot be longer than 128 KB. */
const MAX_NAMES_CHARS = 100_000;

/** The runner's own names for the tests, one a line; undefined if one of them cannot be selected by name. */
function namesOf(tests: TestResult[], valid: RegExp): string | undefined {
  const names = [...new Set(tests.map(({ name }) => name.split(SEPARATOR)[1]?.replace(/ #\d+$/, '') ?? ''))];
  const text = names.map((name) => `${name}\n`).join('');
  return names.every((name) => valid.test(name)) && text.length <= MAX_NAMES_CHARS ? text : undefined;
}

/** The files that tell the reporters what to run. Go and Cargo run everything where theirs is absent. */
export function narrowing(workspace: string, only: TestResult[] = []): Record<string, string | undefined> {
  if (only.length === 0) return { 'only.json': 'null' };
  // An entry with no file of tests may be any runner's.
  const mayBeIn = (ending: string) => only.filter(({ file, inline }) => inline || file.endsWith(ending));
  return {
    'only.json': JSON.stringify([...new Set(only.map(({ file }) => posix.resolve(workspace, file)))]),
    'only.go': namesOf(mayBeIn('_test.go'), /^[\p{L}\p{N}_]+$/u),
    'only.cargo': namesOf(mayBeIn('.rs'), /^[\p{L}\p{N}_:#]+$/u),
  };
}

/** Whether a file's tests are selected by their names, and not by the file. */
export const isSelectedByName = (path: string): boolean => path.endsWith('_test.go') || path.endsWith('.rs');
