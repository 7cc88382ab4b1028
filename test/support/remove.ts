import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';

/** A killed worker leaves overlay folders that even their owner may not enter. */
export function removeState(folder: string): void {
  spawnSync('chmod', ['-R', 'u+rwX', folder]);
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
