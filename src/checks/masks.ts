import type { FileDiff } from '../git/diff.ts';
import type { Repository } from '../git/repository.ts';
import { MASK } from '../lib/redact.ts';

const masksIn = (lines: string[]) => lines.join('\n').split(MASK).length - 1;

/**
 * The files into which a patch has copied a mask. Where the base holds no secret the coder read no masked file, and
 * the word is its own.
 */
export async function maskedPaths({ mirror }: Repository, base: string, diffs: FileDiff[], secrets: string[]) {
  const paths = diffs.flatMap(({ after, added, removed }) =>
    after && masksIn(added) > masksIn(removed) ? after.path : [],
  );
  if (paths.length === 0 || secrets.length === 0) return [];
  // Git searches line by line.
  const input = secrets.map((secret) => secret.split('\n').sort((a, b) => b.length - a.length)[0]).join('\n');
  const found = await mirror.git(['grep', '-lF', '-f', '-', base], { input, accept: [1] });
  return found.length > 0 ? paths : [];
}
