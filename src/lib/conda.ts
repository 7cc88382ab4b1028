// Installing from conda-forge into the user's cache folder.

import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { withLock } from './claims.ts';
import { headAndTail } from './output.ts';
import { onPath } from './programs.ts';
import { quote, startShell } from './shell.ts';

export type OnProgress = (line: string) => void;

const LONGEST_INSTALL_MS = 20 * 60_000;
/** Packages run scripts as they are installed, so these see only what it takes to reach the channel. */
const NEEDED = /^(HOME|TMPDIR|XDG_\w+|(CONDA|MAMBA)\w+|\w+_proxy|SSL_CERT_\w+|\w+_CA_BUNDLE)$/i;

export const cacheFolder = (env: NodeJS.ProcessEnv) =>
  resolve(env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'healgate');

export const findMicromamba = (env: NodeJS.ProcessEnv) => onPath('micromamba', env) ?? env.MAMBA_EXE;

/** Exists once an install has run to its end. A conda prefix cannot be built aside and moved in. */
export const receiptOf = (prefix: string) => join(prefix, '.complete');

/** Has `fill` fill an empty prefix, once however many processes ask at the same time. What it returns is the receipt. */
export async function installOnce(
  { name, prefix, progress, isWhole }: { name: string; prefix: string; progress: OnProgress; isWhole?(): boolean },
  fill: () => Promise<string>,
): Promise<void> {
  const isDone = () => existsSync(receiptOf(prefix)) && (isWhole?.() ?? true);
  if (isDone()) return;
  const started = performance.now();
  const seconds = () => Math.round((performance.now() - started) / 1000);
  progress(`Installing ${name} into ${prefix} (once only)`);
  const ticker = setInterval(() => progress(`Still installing ${name} (${seconds()} s)`), 10_000);
  try {
    mkdirSync(dirname(prefix), { recursive: true });
    await withLock(`${prefix}.lock`, async () => {
      if (isDone()) return;
      rmSync(prefix, { recursive: true, force: true });
      writeFileSync(`${receiptOf(prefix)}.new`, await fill(), { flush: true });
      renameSync(`${receiptOf(prefix)}.new`, receiptOf(prefix));
    });
  } finally {
    clearInterval(ticker);
  }
  progress(`Installed ${name} in ${seconds()} s`);
}

interface Packages {
  micromamba: string;
  specs: string[];
  prefix: string;
  /** The folder whose downloads all prefixes share. */
  cache: string;
  env: NodeJS.ProcessEnv;
  signal?: AbortSignal;
}

/** Throws with micromamba's own words. It dies with this process, so that none writes into a later attempt's prefix. */
export async function fromCondaForge({ micromamba, specs, prefix, cache, env, signal }: Packages): Promise<void> {
  const shell = startShell({
    env: {
      ...Object.fromEntries(Object.entries(env).filter(([name]) => NEEDED.test(name))),
      PATH: [env.PATH, '/usr/bin', '/bin'].filter(Boolean).join(':'),
      MAMBA_ROOT_PREFIX: join(cache, 'mamba'),
      MAMBA_REGISTER_ENVS: 'false',
    },
  });
  const argv = [
    micromamba,
    'create',
    '--yes',
    '--override-channels',
    '--prefix',
    prefix,
    '-c',
    'conda-forge',
    ...specs,
  ];
  const sink = headAndTail(0, 2000);
  // Postgres may run as another user, who must be able to read it whatever the caller's umask.
  const script = `umask 022; ${argv.map(quote).join(' ')} 2>&1 >/dev/null`;
  const { exitCode, timedOut } = await shell
    .run(script, { sink, signal, timeoutMs: LONGEST_INSTALL_MS })
    .finally(shell.close);
  if (timedOut) throw new Error(`micromamba did not finish within ${LONGEST_INSTALL_MS / 60_000} minutes`);
  if (exitCode !== 0) throw new Error(sink.text().trim() || `micromamba exited with code ${exitCode}`);
}
