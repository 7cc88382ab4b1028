import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A file shipped with the package. This module and the built chunks both sit one folder below its root. */
export function packagePath(...parts: string[]): string {
  return join(fileURLToPath(new URL('..', import.meta.url)), ...parts);
}

export function stateFolder(env = process.env): string {
  return resolve(env.HEALGATE_HOME || join(env.XDG_STATE_HOME || join(homedir(), '.local/state'), 'healgate'));
}

export function defaultConfigFile(env = process.env): string {
  return join(env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'healgate/healgate.yaml');
}
