import type { Repository } from './repository.ts';

/** The text of each named blob (an id, or `TREE:PATH`) that exists, in one git process. */
export async function readBlobs(repository: Repository, names: string[]): Promise<Map<string, string>> {
  const wanted = [...new Set(names)].filter((name) => !/[\r\n]/.test(name));
  const output = await repository.git(['cat-file', '--batch'], { input: `${wanted.join('\n')}\n` });
  const blobs = new Map<string, string>();
  let at = 0;
  for (const name of wanted) {
    const start = output.indexOf('\n', at) + 1;
    const [, type, size] = /^[\da-f]+ (\w+) (\d+)\n$/.exec(output.toString('utf8', at, start)) ?? [];
    at = size === undefined ? start : start + Number(size) + 1;
    if (type === 'blob') blobs.set(name, output.toString('utf8', start, at - 1));
  }
  return blobs;
}
