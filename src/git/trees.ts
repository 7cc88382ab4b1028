import type { Mirror } from './mirror.ts';

/** A path from git or from a folder, one character a byte (latin1), so that any name survives. */
export type RawPath = string;

export const raw = (text: string): RawPath => Buffer.from(text).toString('latin1');
export const bytesOf = (path: RawPath) => Buffer.from(path, 'latin1');
export const parentOf = (path: RawPath): RawPath => path.slice(0, Math.max(0, path.lastIndexOf('/')));
export const nameOf = (path: RawPath): RawPath => path.slice(path.lastIndexOf('/') + 1);
export const childOf = (folder: RawPath, name: RawPath): RawPath => (folder ? `${folder}/${name}` : name);

export const MODES = { file: '100644', executable: '100755', link: '120000', submodule: '160000', none: '000000' };
export const EMPTY_TREE = '4b825dc642cb6eb9a060e54bf8d69288fbee4904';
const NO_OBJECT = '0'.repeat(40);

export interface Entry {
  mode: string;
  id: string;
}

/** A path's entry in the newer tree; its mode is `MODES.none` if it is gone. */
export interface Change extends Entry {
  path: RawPath;
  oldMode: string;
}

/** Whether some file system would take part of the path for `.git`, or for a way out. Git refuses these. */
export function isForbidden(path: RawPath): boolean {
  return /(^|[/\\])(\.git|git~1)[. ]*($|[/\\:])|(^|\/)\.\.?($|\/)/i.test(path);
}

export const recordsOf = (output: Buffer) => output.toString('latin1').split('\0').slice(0, -1);

export async function listTree(mirror: Mirror, tree: string): Promise<Map<RawPath, Entry>> {
  const records = recordsOf(await mirror.remembered(['ls-tree', '-r', '-z', tree]));
  return new Map(
    records.map((record) => {
      const tab = record.indexOf('\t');
      return [record.slice(tab + 1), { mode: record.slice(0, 6), id: record.slice(tab - 40, tab) }];
    }),
  );
}

export async function changesBetween(mirror: Mirror, from: string, to: string): Promise<Change[]> {
  if (from === to) return [];
  const records = recordsOf(await mirror.remembered(['diff-tree', '-r', '-z', '--no-renames', from, to]));
  const changes: Change[] = [];
  for (let at = 0; at < records.length; at += 2) {
    const [oldMode = '', mode = '', , id = ''] = (records[at] ?? '').slice(1).split(' ');
    changes.push({ path: records[at + 1] ?? '', oldMode, mode, id });
  }
  return changes;
}

/** The contents of the named objects, in order; undefined for each that is not a blob. `commit:path` follows links in the tree. */
export async function readBlobs(mirror: Mirror, names: string[]): Promise<(Buffer | undefined)[]> {
  if (names.length === 0) return [];
  // A name with a line break would be answered twice, so no object is asked for in its place.
  const input = names.map((name) => `${name.includes('\n') ? NO_OBJECT : name}\n`).join('');
  const output = await mirror.git(['cat-file', '--batch', '--follow-symlinks'], { input });
  let at = 0;
  return names.map(() => {
    const start = output.indexOf('\n', at) + 1;
    const [, type, size] = output.toString('latin1', at, start).match(/^(?:[0-9a-f]{40} )?(\w+) (\d+)\n$/) ?? [];
    at = type ? start + Number(size) + 1 : start;
    return type === 'blob' ? output.subarray(start, at - 1) : undefined;
  });
}

/** A file's new state: its content, the id of a blob that the mirror has, or null if it is gone. */
export type Edit = { mode: string; content: Buffer } | Entry | null;

/** Writes the tree of `commit` with the edits made. Only the folders on their paths are read. */
export async function writeTree(mirror: Mirror, commit: string, edits: Map<RawPath, Edit>): Promise<string> {
  const removals: Buffer[] = [];
  const additions: Buffer[] = [];
  for (const [path, edit] of edits) {
    const name = `"${path.replace(/["\\\n]/g, (char) => (char === '\n' ? '\\n' : `\\${char}`))}"`;
    if (!edit) removals.push(bytesOf(`D ${name}\n`));
    else if ('id' in edit) additions.push(bytesOf(`M ${edit.mode} ${edit.id} ${name}\n`));
    else additions.push(bytesOf(`M ${edit.mode} inline ${name}\ndata ${edit.content.length}\n`), edit.content);
  }
  const start = bytesOf(`commit refs/scratch\ncommitter healgate <> 0 +0000\ndata 0\nfrom ${commit}\n`);
  const end = bytesOf('ls ""\n\nreset refs/scratch\n\n');
  const input = Buffer.concat([start, ...removals, ...additions, end]);
  const listed = await mirror.git(['fast-import', '--quiet'], { input });
  return listed.toString().match(/ tree ([0-9a-f]{40})/)?.[1] ?? EMPTY_TREE;
}
