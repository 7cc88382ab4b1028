import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { isRemote } from './fields.ts';
import type { Target } from './schema.ts';

/** `owner/name` for a github.com remote, in https or ssh form. */
export function githubSlug(repo: string): string | undefined {
  const match = /^(?:\w+:\/\/)?(?:[^/]*@)?(?:www\.|ssh\.)?github\.com(?::\d+\/|:\/?|\/)([\w.-]+\/[\w.-]+)\/?$/i.exec(
    repo,
  );
  return match?.[1]?.replace(/\.git$/, '');
}

/** A remote's URL, rebuilt so that no credential comes with it. Undefined for a path. */
export function bareRemote(remote: string): string | undefined {
  const slug = githubSlug(remote);
  const url = URL.parse(remote);
  const overHttp = /^https?:/i.test(remote);
  if (slug) return overHttp ? `https://github.com/${slug}` : `git@github.com:${slug}.git`;
  if (url && overHttp) return url.origin + url.pathname;
  if (url?.protocol === 'ssh:') return Object.assign(url, { password: '' }).href;
  return /^[\w.-]+@[\w.-]+:/.test(remote) ? remote : undefined;
}

export function absolute(path: string, folder: string): string {
  return resolve(folder, /^~(\/|$)/.test(path) ? join(homedir(), path.slice(1)) : path);
}

/** A target with its local paths made absolute against `folder`, and its forge inferred. */
export function placed(target: Target, folder: string): Target {
  const repo = isRemote(target.repo) ? target.repo : absolute(target.repo, folder);
  const inferred = !target.forge && githubSlug(repo) ? { forge: { kind: 'github' as const } } : {};
  return { ...target, ...inferred, repo, mounts: target.mounts.map((path) => absolute(path, folder)) };
}
