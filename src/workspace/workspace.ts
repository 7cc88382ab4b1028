import { isForbidden, nameOf, parentOf, type RawPath, raw } from '../git/trees.ts';
import { messageOf } from '../lib/errors.ts';
import { Stop } from '../rules/outcome.ts';
import { codeOf, type Folder, inFolder, linkAt, readPlain, writePlain } from '../sandbox/files.ts';
import { isWithin } from '../sandbox/mounts.ts';
import { WORKSPACE } from '../sandbox/sandbox.ts';
import { openCopy } from './copy/copy.ts';
import { openSnapshots } from './copy/snapshot.ts';
import type { Project } from './project.ts';

export type Workspace = Awaited<ReturnType<typeof openWorkspace>>;

export const LARGEST_FILE = 16 * 1024 * 1024;
const MOST_LINKS = 40;

const FAULTS: Record<string, string> = {
  ENOENT: 'does not exist',
  EISDIR: 'is a folder',
  ENOTDIR: 'is below something that is not a folder',
  ENXIO: 'is not a regular file',
  EFBIG: `is larger than ${LARGEST_FILE / 1024 / 1024} MB; use bash for it`,
  ELOOP: 'leads through too many symbolic links',
  EACCES: 'is not accessible with its current permissions',
  ENAMETOOLONG: 'is too long a name',
  ERR_INVALID_ARG_VALUE: 'is not a valid path',
  outside: 'is outside the workspace',
  fixed: 'belongs to a submodule or to Git LFS, which a patch cannot change',
  git: "is git's own, which only git commands can read",
};

const fault = (code: string) => Object.assign(new Error(code), { code });

/** The path without links, as a command would resolve it. It is only a plan: opening it follows no link. */
function resolveInside(root: Folder, tops: RawPath[], given: RawPath): RawPath {
  const resolved: RawPath[] = [];
  const pending: RawPath[] = [];
  const enter = (path: RawPath) => {
    const top = path.startsWith('/') ? tops.find((each) => isWithin(path, each)) : '';
    if (top === undefined) throw fault('outside');
    if (top) resolved.length = 0;
    pending.push(...path.slice(top.length).split('/').reverse());
  };
  if (given.length > 4096) throw fault('ENAMETOOLONG');
  enter(given);
  for (let links = 0, name = pending.pop(); name !== undefined; name = pending.pop()) {
    if (name === '..' && resolved.pop() === undefined) throw fault('outside');
    if (['', '.', '..'].includes(name)) continue;
    if (isForbidden(name)) throw fault('git');
    const link = linkAt(root, [...resolved, name].join('/'));
    if (link === undefined) resolved.push(name);
    else if (++links > MOST_LINKS) throw fault('ELOOP');
    else enter(link);
  }
  if (resolved.length === 0) throw fault('EISDIR');
  return resolved.join('/');
}

export async function openWorkspace(project: Project, options: { base: string; tree?: string; signal?: AbortSignal }) {
  const copy = await openCopy(project, options);
  const snapshot = await openSnapshots(project, copy, options.base).catch(async (error) => {
    await copy.close();
    throw error;
  });

  function atFile<T>(given: string, job: (file: Buffer) => T, missing?: 'create'): Promise<T> {
    return copy.files((root) => {
      try {
        const path = resolveInside(root, [WORKSPACE, raw(copy.seen.workspace)], raw(given));
        if (missing && copy.layer.fixed.some((each) => isWithin(path, each))) throw fault('fixed');
        return inFolder(root, parentOf(path), (folder) => job(folder.at(nameOf(path))), missing);
      } catch (error) {
        const cause = FAULTS[codeOf(error)] ?? `cannot be used (${codeOf(error) || messageOf(error)})`;
        throw new Error(`${given.slice(0, 300)} ${cause}.`);
      }
    });
  }

  return {
    /** Where commands see the repository: `WORKSPACE`, unless the sandbox is off. */
    path: copy.seen.workspace,
    /** Runs a bash command at the top of the repository. Whatever it started ends with it; an abort throws. */
    exec: copy.exec,
    close: copy.close,
    /** May be taken while a command runs. The tree is then in the mirror. */
    snapshot,
    /** Undefined while the change is past its limit: it may yet be tidied. */
    snapshotIfSmall: () => snapshot().catch((error) => (error instanceof Stop ? undefined : Promise.reject(error))),
    /** Like `write`, takes a relative or absolute path and throws an Error that is fit to show the model. */
    read: (path: string) => atFile(path, (file) => readPlain(file, LARGEST_FILE)),
    async write(path: string, content: Buffer) {
      if (content.length > LARGEST_FILE) throw new Error(`The content for ${path.slice(0, 300)} ${FAULTS.EFBIG}.`);
      await atFile(path, (file) => writePlain(file, content), 'create');
    },
  };
}
