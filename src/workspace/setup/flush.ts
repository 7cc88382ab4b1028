// A layer is used at once, and written to disk meanwhile. Its file `bytes` says that this is done.

import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { diskBytes } from '../../lib/folders.ts';
import { bootId, textOf } from '../../lib/processes.ts';
import type { Machine } from '../machine.ts';

/** Notes, before a layer is published, since when the machine has been up. */
export const noteBoot = (folder: string) => writeFileSync(join(folder, 'boot'), bootId());

/** Whether the machine has stopped before all of the layer was on disk. */
export const mayBeTorn = (folder: string): boolean =>
  existsSync(folder) && !existsSync(join(folder, 'bytes')) && textOf(join(folder, 'boot')) !== bootId();

/** The machine waits for this when it closes. If it fails, the layer serves until the next boot. */
export function flushInBackground({ commands, open }: Machine, folder: string): void {
  const done = commands
    .output(['sync', '-f', folder])
    .then(async () => writeFileSync(join(folder, 'bytes'), String(await diskBytes(commands, folder))))
    .catch(() => {})
    .finally(() => open.delete(job));
  const job = { close: () => done };
  open.add(job);
}
