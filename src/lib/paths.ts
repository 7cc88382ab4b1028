import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/** A file shipped with the package. */
export function packagePath(...parts: string[]): string {
  return join(createRequire(import.meta.url).resolve('#package'), '..', ...parts);
}

export function stateFolder(env = process.env): string {
  return resolve(env.HEALGATE_HOME || join(env.XDG_STATE_HOME || join(homedir(), '.local/state'), 'healgate'));
}

/** The usual ports are left to the default state folder, so that no client of one stack ever reaches another. */
export function hasUsualPorts(home: string, { XDG_STATE_HOME } = process.env): boolean {
  return home === stateFolder({ XDG_STATE_HOME });
}

export function defaultConfigFile(env = process.env): string {
  return join(env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'healgate/healgate.yaml');
}
