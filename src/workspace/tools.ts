import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Target } from '../config/schema.ts';
import { cacheFolder, findMicromamba, fromCondaForge, installOnce, receiptOf } from '../lib/conda.ts';
import { messageOf } from '../lib/errors.ts';
import { sha256 } from '../lib/hash.ts';
import { run } from '../lib/processes.ts';
import { Stop } from '../rules/outcome.ts';
import { isWithin } from '../sandbox/mounts.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import type { Machine } from './machine.ts';

/** What activation sets for the shell and for conda. With `CONDA_PREFIX`, installers would write to the read-only prefix. */
const BOOKKEEPING = /CONDA|MAMBA|^(_|PWD|OLDPWD|SHLVL|PS1|LC_ALL|HOME)$/;

/** The variables that activating the prefix sets. Its PATH holds the prefix's own folders alone. */
async function activationOf(micromamba: string, prefix: string): Promise<Record<string, string>> {
  const { stdout } = await run(micromamba, ['run', '--prefix', prefix, '/usr/bin/env', '-0'], {
    env: { PATH: '/usr/bin:/bin', HOME: prefix },
  });
  const pairs = [...stdout.matchAll(/(?<=^|\0)(\w+)=([^\0]*)/g)].map(([, name = '', value = '']) => [name, value]);
  const { PATH = '', ...env } = Object.fromEntries(pairs.filter(([name = '']) => !BOOKKEEPING.test(name)));
  const own = PATH.split(':').filter((folder: string) => isWithin(folder, prefix) && !folder.endsWith('/condabin'));
  return { ...env, PATH: own.join(':') };
}

async function ensureTools({ env, once, progress }: Machine, target: Target, callers?: AbortSignal): Promise<string> {
  const specs = [...new Set(target.tools.map((spec) => spec.toLowerCase()))].sort();
  const cache = cacheFolder(env);
  const prefix = join(cache, 'tools', sha256(specs.join(' ')).slice(0, 16));
  const install = (signal: AbortSignal) =>
    installOnce({ name: specs.join(', '), prefix, progress }, async () => {
      const micromamba = findMicromamba(env);
      if (!micromamba) throw new Error('`tools` needs micromamba. Put it on PATH where healgate runs.');
      await fromCondaForge({ micromamba, specs, prefix, cache, env, signal });
      return JSON.stringify(await activationOf(micromamba, prefix));
    });
  await once(prefix, install, callers).catch((error) => {
    callers?.throwIfAborted();
    const what = `The tools of ${target.name} (${specs.join(', ')}) could not be installed from conda-forge`;
    throw new Stop('setup_failed', `${what}:\n${messageOf(error)}`);
  });
  return prefix;
}

/** The sandbox with the target's tools in it, ahead of the machine's own. They are installed if need be. */
export async function withTools(
  machine: Machine,
  target: Target,
  sandbox: Sandbox,
  signal?: AbortSignal,
): Promise<Sandbox> {
  if (target.tools.length === 0) return sandbox;
  const prefix = await ensureTools(machine, target, signal);
  const activation: Record<string, string> = JSON.parse(readFileSync(receiptOf(prefix), 'utf8'));
  const { toolchains } = sandbox;
  // The machine's headers are of another Node.
  if (toolchains.env.npm_config_nodedir && existsSync(join(prefix, 'include/node')))
    activation.npm_config_nodedir = prefix;
  return {
    ...sandbox,
    toolchains: { ...toolchains, runtimes: [...toolchains.runtimes, receiptOf(prefix)] },
    open: (plan) =>
      sandbox.open({
        ...plan,
        env: { ...activation, ...plan.env, PATH: `${activation.PATH}:${plan.env.PATH ?? toolchains.env.PATH}` },
        readable: [...plan.readable, prefix],
      }),
  };
}
