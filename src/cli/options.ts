import { existsSync } from 'node:fs';
import { defaultConfigFile } from '../paths.ts';

/** What every command takes. */
export interface Options {
  config?: string;
  json?: boolean;
}

export const configFile = (options: Options): string => options.config ?? defaultConfigFile();

/** The config file for a command that can do without one. One that was named has to exist. */
export function optionalConfigFile(options: Options): string | undefined {
  return options.config ?? (existsSync(defaultConfigFile()) ? defaultConfigFile() : undefined);
}
