import type { Target } from '../config/schema.ts';
import { Stop } from '../rules/outcome.ts';

export type ForgeSettings = NonNullable<Target['forge']>;

export interface Address {
  apiUrl: string;
  owner: string;
  name: string;
  /** The repository's path below `apiUrl`. */
  path: string;
  /** Whether git reaches it over HTTP, and so needs the token. */
  overHttp: boolean;
}

function inferApiUrl(kind: ForgeSettings['kind'], web: URL, folder: string): string {
  if (kind === 'gitea') return `${web.origin}${folder}/api/v1`;
  if (/^(www\.|ssh\.)?github\.com$/.test(web.host)) return 'https://api.github.com';
  return web.host.endsWith('.ghe.com') ? `https://api.${web.host}` : `${web.origin}/api/v3`;
}

/** Where the API and the repository are, from an HTTP, SSH or scp-style remote. */
export function addressOf(target: Pick<Target, 'name' | 'repo'>, { kind, apiUrl }: ForgeSettings): Address {
  const remote = URL.parse(target.repo.replace(/^([\w.-]+@[\w.-]+):\/?/, 'ssh://$1/'));
  const segments = remote?.pathname.split('/').filter(Boolean) ?? [];
  const [owner, name] = segments.splice(-2).map((segment, index) => (index ? segment.replace(/\.git$/, '') : segment));
  if (!remote?.hostname || !owner || !name) {
    throw new Stop(
      'forge_refused',
      `Target ${target.name} has a forge, so its repo must be like https://HOST/OWNER/NAME.`,
    );
  }
  const overHttp = /^https?:$/.test(remote.protocol);
  const web = overHttp ? remote : new URL(`https://${remote.hostname}`);
  const folder = segments.map((segment) => `/${segment}`).join('');
  return {
    apiUrl: apiUrl?.replace(/\/$/, '') ?? inferApiUrl(kind, web, folder),
    owner,
    name,
    path: `/repos/${owner}/${name}`,
    overHttp,
  };
}
