import { lstatSync } from 'node:fs';
import { posix } from 'node:path';
import picomatch from 'picomatch';
import { bytesOf, nameOf, parentOf, type RawPath, raw } from '../../git/trees.ts';
import { oneLine } from '../../lib/text.ts';
import { type Folder, inFolder, openFolder } from '../../sandbox/files.ts';
import { addTest, type Collected, type Found, reading } from './found.ts';
import { readJUnit } from './junit.ts';
import type { ByteLimit } from './lines.ts';
import { listing } from './tree.ts';

/** Searched only by a glob that names them. */
const SKIPPED = ['node_modules', '.git'];

/** Each regular file that matches, with a mark that changes when it is written. */
export function matching(root: Folder, globs: string[]): Map<RawPath, string> {
  const marks = new Map<RawPath, string>();
  for (const glob of globs.map((each) => posix.normalize(each)).filter((each) => !/^(\/|\.\.\/)/.test(each))) {
    const matches = picomatch(glob, { dot: true });
    const { base, isGlob } = picomatch.scan(glob, { unescape: true });
    const deepest = glob.includes('**') ? Number.POSITIVE_INFINITY : glob.split('/').length;
    const folders = [isGlob ? raw(base) : parentOf(raw(base))];
    for (const parent of folders) {
      listing(root, parent, (entries, folder) => {
        for (const entry of entries) {
          const path = parent ? `${parent}/${entry.name}` : entry.name;
          if (entry.isDirectory() && !SKIPPED.includes(entry.name) && path.split('/').length < deepest)
            folders.push(path);
          if (!entry.isFile() || !matches(bytesOf(path).toString())) continue;
          const { mtimeNs, size } = lstatSync(folder.at(entry.name), { bigint: true });
          marks.set(path, `${mtimeNs} ${size}`);
        }
      });
    }
  }
  return marks;
}

export interface Search {
  globs: string[];
  /** What matched before the command ran. */
  before: Map<RawPath, string>;
  limit: ByteLimit;
  isEcho(tests: Found[]): boolean;
}

/** Adds the tests of the JUnit files that the command wrote. */
export async function readWritten(
  root: Folder,
  { globs, before, limit, isEcho }: Search,
  collected: Collected,
): Promise<void> {
  const written = [...matching(root, globs)].filter(([path, mark]) => before.get(path) !== mark);
  for (const path of written.map(([each]) => each).sort()) {
    collected.runners.add('JUnit');
    const tests: Found[] = [];
    const folder = inFolder(root, parentOf(path), (parent) => openFolder(parent.at('.')));
    const read = () => readJUnit(folder.at(nameOf(path)), limit, tests);
    await reading(collected, oneLine(bytesOf(path).toString()).slice(-200), read).finally(folder.close);
    if (!isEcho(tests)) for (const test of tests) addTest(collected, test);
  }
}
