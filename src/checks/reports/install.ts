import {
  chmodSync,
  copyFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  renameSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { packagePath } from '../../lib/paths.ts';
import { exported, quote } from '../../lib/shell.ts';
import type { TestResult } from '../../rules/tests.ts';
import type { Runner } from '../../sandbox/runner.ts';
import { narrowing } from './only.ts';

/** Coverage tools leave out what lies in such a folder. */
const FOLDER = 'node_modules/healgate';
const SHIMMED = ['node', 'python', 'python3', 'pytest', 'go', 'cargo'];

/** A copy, since a sandbox may not reach the package's own folder. */
function ensureReporters(shared: string): void {
  const folder = join(shared, FOLDER);
  if (existsSync(folder)) return;
  mkdirSync(dirname(folder), { recursive: true });
  const draft = mkdtempSync(`${folder}-`);
  cpSync(packagePath('reporters'), draft, { recursive: true });
  mkdirSync(join(draft, 'shims'));
  for (const name of SHIMMED) {
    copyFileSync(join(draft, 'shell/shim.sh'), join(draft, 'shims', name));
    chmodSync(join(draft, 'shims', name), 0o755);
  }
  chmodSync(draft, 0o755);
  renameSync(draft, folder);
}

export interface Installed {
  /** Where the worker finds this command's reports. */
  folder: string;
  /** The workspace as runners name it, which is without links. */
  workspace: string;
  /** Goes before the command, on its first line. */
  prelude: string;
}

/** Makes ready for one command's reports. */
export function install({ outside, seen }: Runner, only?: TestResult[]): Installed {
  ensureReporters(outside.shared);
  // Lasts as long as the copy, since one check may note where it found a program for the next.
  mkdirSync(join(outside.out, 'bin'), { recursive: true });
  const workspace = seen.out === outside.out ? realpathSync(seen.workspace) : seen.workspace;
  const folder = mkdtempSync(join(outside.out, 'reports-'));
  for (const [name, content] of Object.entries({ log: '', ...narrowing(workspace, only) })) {
    if (content !== undefined) writeFileSync(join(folder, name), content);
  }
  const env = {
    HEALGATE_REPORTERS: `${seen.shared}/${FOLDER}`,
    HEALGATE_SHIMS: `${seen.out}/bin`,
    HEALGATE_REPORTS: `${seen.out}/${basename(folder)}`,
  };
  return { folder, workspace, prelude: `${exported(env)} . ${quote(`${env.HEALGATE_REPORTERS}/shell/start.sh`)}; ` };
}
