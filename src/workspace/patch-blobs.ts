import type { Repository } from './repository.ts';
import { readBlobs as readInOrder } from './trees.ts';

/** The text of each named blob (an id, or `COMMIT:PATH`) that exists. */
export async function readBlobs({ mirror }: Repository, names: string[]): Promise<Map<string, string>> {
  const wanted = [...new Set(names)].filter((name) => !name.includes('\n'));
  const blobs = await readInOrder(mirror, wanted);
  return new Map(wanted.flatMap((name, at) => (blobs[at] ? [[name, blobs[at].toString()] as const] : [])));
}
