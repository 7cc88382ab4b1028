import { type Dirent, readdirSync } from 'node:fs';
import type { RawPath } from '../../git/trees.ts';
import { codeOf, type Folder, inFolder } from '../../sandbox/files.ts';

const UNREACHABLE = ['ENOENT', 'ENOTDIR', 'ELOOP', 'EACCES', 'ENAMETOOLONG', 'EFBIG'];

/** Runs `job` on a folder of the workspace and what it holds. Undefined if it is not there, or lies behind a link. */
export function listing<T>(root: Folder, path: RawPath, job: (entries: Dirent[], folder: Folder) => T): T | undefined {
  try {
    return inFolder(root, path, (folder) => {
      const entries = readdirSync(folder.at('.'), { withFileTypes: true, encoding: 'latin1' });
      return job(
        entries.sort((a, b) => (a.name < b.name ? -1 : 1)),
        folder,
      );
    });
  } catch (error) {
    if (UNREACHABLE.includes(codeOf(error))) return undefined;
    throw error;
  }
}
