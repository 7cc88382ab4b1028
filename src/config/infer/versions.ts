import { normalize } from 'node:path/posix';
import semver from 'semver';
import type { Tree } from '../checkout.ts';

/** What a project says about one toolchain. Versions may be partial, as in `22`, `3.12.x` or `v20.11.1`. */
export interface Wish {
  /** The package on conda-forge. */
  name: string;
  /** How many numbers name a line of releases: 1 for Node 22, 2 for Python 3.12. */
  depth: 1 | 2;
  /** From a file such as `.nvmrc`. */
  pinned?: string;
  /** Those that CI runs. */
  tested: string[];
  /** A semver range, from the manifest. */
  allowed?: string;
}

/** The line of releases that a version is of. Nothing for a word such as `nightly`, or a version too short to tell. */
export function lineOf(version: string | undefined, depth: number): string[] {
  const numbers = /^[v^~>= ]*(\d+(?:\.\d+)*)(?:\.[x*]|$)/.exec(version?.trim() ?? '')?.[1]?.split('.') ?? [];
  return numbers.length >= depth ? [numbers.slice(0, depth).join('.')] : [];
}

export const newest = (versions: string[]) =>
  versions.toSorted((a, b) => a.localeCompare(b, 'en', { numeric: true })).at(-1);

/** The conda-forge spec of the version that the project wants, or nothing where the machine's own will do. */
export async function toolFor(wish: Wish, installed: () => Promise<string | undefined>): Promise<string[]> {
  const { name, depth } = wish;
  const allowed = (wish.allowed && semver.validRange(wish.allowed)) || '*';
  const linesOf = (versions: (string | undefined)[]) =>
    versions.flatMap((version) => lineOf(version, depth)).filter((line) => semver.intersects(line, allowed));
  const [[pinned], tested] = [linesOf([wish.pinned]), linesOf(wish.tested)];
  // CI is what is kept green, so a pin that it never runs is taken to be out of date.
  const lines = pinned && (tested.length === 0 || tested.includes(pinned)) ? [pinned] : tested;
  if (lines.length === 0 && allowed === '*') return [];

  const own = await installed();
  const isWanted = lines.length === 0 || lineOf(own, depth).some((line) => lines.includes(line));
  if (own && isWanted && semver.satisfies(own, allowed)) return [];
  const least = semver.minVersion(allowed)?.version;
  if (lines.length === 0 && least === '0.0.0') return [`${name}${/^<=?[\d.]+/.exec(allowed)?.[0] ?? ''}`];
  const line = newest(lines) ?? lineOf(least, depth)[0];
  if (!line) return [];
  const takesLatest = semver.satisfies(`${line}${'.999'.repeat(3 - depth)}`, allowed);
  return [`${name}=${takesLatest ? line : least}`];
}

/** The version that a file such as `.nvmrc` or `.tool-versions` gives. A manifest is read by its own language. */
export async function versionIn(tree: Tree, file: string, tool: string): Promise<string | undefined> {
  if (/\.(json|toml|mod|work)$/.test(file)) return undefined;
  const pattern = file.endsWith('.tool-versions') ? RegExp(`^${tool}(?:js|lang)?\\s+(\\S+)`, 'm') : /^\s*([^#\s]+)/m;
  return pattern.exec(await tree.read(normalize(file)))?.[1];
}

/** The version in the first of `files` that is there, else in `.tool-versions`. */
export const pinnedIn = (tree: Tree, files: string[], tool: string) =>
  versionIn(tree, files.find(tree.has) ?? '.tool-versions', tool);

/** Whether `version` is known, and no older than `least`. */
export const isAtLeast = (version: string | undefined, least = '0') =>
  version !== undefined && semver.gte(version, semver.coerce(least) ?? '0.0.0');
