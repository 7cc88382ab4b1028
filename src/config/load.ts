import { closeSync, openSync, readSync } from 'node:fs';
import { dirname } from 'node:path';
import type { z } from 'zod';
import { messageOf, UsageError } from '../lib/errors.ts';
import { LIMITS } from '../rules/limits.ts';
import { incoherences } from './coherence.ts';
import { type ConfigFault, keyOf, wording } from './faults.ts';
import { placed } from './places.ts';
import { type Config, configSchema, type PartialConfig, partialConfigSchema } from './schema.ts';
import { tidy } from './tidy.ts';
import { parseYaml } from './yaml.ts';

const MOST_SHOWN = 10;

const tooLarge = (file: string) => new UsageError(`${file} is over the 1 MB limit for a config. Is it the right file?`);

/** Reads no more than the limit, since the file may be a pipe that never ends. */
export function readConfigText(file: string): string {
  const bytes = Buffer.allocUnsafe(LIMITS.config + 1);
  let size = 0;
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, 'r');
    for (let got = 1; got > 0 && size < bytes.length; size += got) {
      got = readSync(descriptor, bytes, size, bytes.length - size, null);
    }
  } catch (error) {
    throw new UsageError(
      (error as NodeJS.ErrnoException).code === 'ENOENT'
        ? `There is no config at ${file}. Run \`healgate init\` in a repository, or pass --config FILE.`
        : `Cannot read the config ${file}: ${messageOf(error)}. Pass a readable file with --config.`,
    );
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
  if (size > LIMITS.config) throw tooLarge(file);
  return new TextDecoder().decode(bytes.subarray(0, size));
}

function parse<T extends PartialConfig>(schema: z.ZodType<T>, text: string, file: string): T {
  if (Buffer.byteLength(text) > LIMITS.config) throw tooLarge(file);
  if (/[\0\uFFFD]/.test(text)) throw new UsageError(`${file} is not UTF-8 text. Save it as UTF-8.`);
  const { value, faults, lineOf } = tidy(parseYaml(text, file), schema);
  const refusal = (found: ConfigFault[]) => {
    const lines = found.slice(0, MOST_SHOWN).map(({ path, message, line = lineOf(path) }) => {
      return `${file}:${line}: ${keyOf(path) || 'the config'} ${message}${/[.?]$/.test(message) ? '' : '.'}`;
    });
    const more = found.length > MOST_SHOWN ? [`…and ${found.length - MOST_SHOWN} more.`] : [];
    return new UsageError([...lines, ...more].join('\n'));
  };
  // A misspelt key is reported alone: that the right one is missing would only be noise.
  if (faults.length > 0) throw refusal(faults);
  const { data: config, error } = schema.safeParse(value, { error: wording });
  if (error) throw refusal(error.issues);
  const clashes = incoherences(config);
  if (clashes.length > 0) throw refusal(clashes);
  return { ...config, targets: config.targets?.map((target) => placed(target, dirname(file))) };
}

/** `file` names the config in errors, and relative paths start from its folder. */
export function parseConfig(text: string, file: string): Config {
  return parse(configSchema, text, file);
}

export function parsePartialConfig(text: string, file: string): PartialConfig {
  return parse(partialConfigSchema, text, file);
}

export function loadConfig(file: string): Config {
  return parseConfig(readConfigText(file), file);
}

/** The settings of a file that may lack a coder, a panel and targets. */
export function loadPartialConfig(file: string): PartialConfig {
  return parsePartialConfig(readConfigText(file), file);
}
