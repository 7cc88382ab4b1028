import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { Stop } from '../rules/outcome.ts';
import type { Mirror } from './mirror.ts';
import { localPath } from './remote.ts';
import { bytesOf, type Entry, MODES, type RawPath, recordsOf } from './trees.ts';

interface Submodule {
  path: RawPath;
  commit: string;
  repo: string;
}

const NETWORK = /^((https?|ssh|git):\/\/\w|[\w.][\w.@-]*:(?!:|\/\/))/;

/** The server in a URL, or in ssh's `host:path` form. */
export const serverOf = (repo: string) => /^(\w+:\/\/[^/]+|[^/:]+:)/.exec(repo)?.[0];

/** Where a submodule is fetched from. Only a repository on this machine may name another one on it. */
function repoFor(parent: string, path: string, url: string): string {
  const [local, server = ''] = [localPath(parent), serverOf(parent)];
  if (local && existsSync(join(local, path, '.git'))) return join(local, path);
  if (/^\.\.?\//.test(url)) return local ? join(local, url) : server + posix.join(parent.slice(server.length), url);
  if (NETWORK.test(url) || (local && /^(file:\/\/)?\//.test(url))) return url;
  throw new Stop('unsupported_repository', `The submodule ${path} names no server. Give it a URL in .gitmodules.`);
}

/** The submodules that a recursive clone of `parent` would check out. */
export async function submodulesOf(mirror: Mirror, parent: string, commit: string, entries: Map<RawPath, Entry>) {
  if (!entries.has('.gitmodules')) return [];
  const listed = await mirror.git(['config', '-z', '--list', `--blob=${commit}:.gitmodules`], { accept: [1, 128] });
  const settings = new Map(recordsOf(listed).map((record) => record.split('\n', 2) as [string, string]));
  return [...settings].flatMap(([key, path]): Submodule[] => {
    const section = /^(submodule\..+)\.path$/.exec(key)?.[1];
    const [entry, url] = [entries.get(path), settings.get(`${section}.url`)];
    if (!url || entry?.mode !== MODES.submodule || settings.get(`${section}.update`) === 'none') return [];
    return [{ path, commit: entry.id, repo: repoFor(parent, String(bytesOf(path)), String(bytesOf(url))) }];
  });
}
