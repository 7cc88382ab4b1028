import { existsSync } from 'node:fs';
import { loadConfig } from '../../config/load.ts';
import type { Config } from '../../config/schema.ts';
import { targetNamed } from '../../config/targets.ts';
import { UsageError } from '../../lib/errors.ts';
import { redactor, secretValues } from '../../lib/redact.ts';
import { parseInput } from '../../run/input.ts';
import { doorKey } from '../../web/door-address.ts';
import { withFullSession } from '../full-session.ts';
import { exitCodeOf, healNow, resultLines } from '../heal-now.ts';
import { configFile, type Options, optionalConfig, optionalConfigFile } from '../options.ts';
import { remark, report } from '../output.ts';
import { stopSignal } from '../signals.ts';

interface RunOptions extends Options {
  issue?: number;
  pull?: number;
  task?: string;
  taskFile?: string;
  hint?: string;
  dryRun?: boolean;
  check?: string[];
  setup?: string;
  coder?: string;
  reviewer?: string[];
  sandbox?: Config['sandbox'];
}

const PATH_OPTIONS = ['check', 'setup', 'coder', 'reviewer', 'sandbox'] as const;

export default async function run(name: string, options: RunOptions): Promise<number> {
  const { issue, pull, dryRun, taskFile } = options;
  const given = taskFile === undefined ? options.task : await (await import('../task-file.ts')).readTaskFile(taskFile);
  const input = parseInput({ target: name, issue, pull, task: given, hint: options.hint, dryRun });
  const { config, target, named } = configuredTarget(name, options) ?? (await checkout(name, options));
  const stopped = stopSignal();
  const result = await withFullSession({ supervise: true, mayBeOpen: config.sandbox === 'none' }, (session) => {
    const redact = redactor(secretValues(process.env, [], [doorKey(session.home)]));
    const [task, hint] = [input.task, input.hint].map((text) => text && redact(text));
    const mayJoin = named || session.stack.embedded.temporal;
    return healNow(
      session,
      { config, target, issue, pull, task, hint, dryRun: input.dryRun, mayJoin, adHoc: !named },
      stopped,
    );
  });
  if (options.json) remark(result.message);
  report(options, result, resultLines);
  if (result.reason === 'setup_failed' && !named) remark("Give another with --setup, or none with --setup ''.");
  return exitCodeOf(result);
}

/** A bare word is a target's name if the config has such a target, and otherwise a folder's. */
function configuredTarget(name: string, options: RunOptions) {
  if (/^[.~]|\//.test(name)) return undefined;
  const pathOption = PATH_OPTIONS.find((option) => options[option] !== undefined);
  const isFolder = existsSync(name);
  if ((pathOption && isFolder) || !optionalConfigFile(options)) return undefined;
  const config = loadConfig(configFile(options));
  if (isFolder && !config.targets.some((target) => target.name.toLowerCase() === name.toLowerCase())) return undefined;
  const target = targetNamed(config, name);
  if (pathOption)
    throw new UsageError(`--${pathOption} is for a path. The target ${target.name} takes that from the config.`);
  return { config, target: target.name, named: true };
}

async function checkout(path: string, options: RunOptions) {
  const { check: checks, setup, coder, reviewer: reviewers, sandbox } = options;
  const { configForPath } = await import('../../config/adhoc.ts');
  const base = await optionalConfig(options);
  const given = { checks, setup, coder, reviewers, sandbox };
  const { config, inferred, uncommitted } = await configForPath({ path, base, env: process.env, ...given });
  for (const line of inferred) remark(line);
  if (uncommitted) remark('The checkout has uncommitted changes. healgate works from HEAD and leaves them alone.');
  return { config, target: config.targets[0]?.name ?? path, named: false };
}
