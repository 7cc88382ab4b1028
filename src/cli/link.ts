import { stateFolder } from '../lib/paths.ts';
import { doorLink } from '../web/door-address.ts';

/** A page's address while `up` runs. It carries the key, so it goes to a terminal and never into a pipe or a file. */
export function linkLines(path: string): string[] {
  const link = process.stdout.isTTY && doorLink(stateFolder(), path);
  return link ? ['', `In a browser: ${link}`] : [];
}
