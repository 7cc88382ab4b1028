import { existsSync, mkdirSync, readdirSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { findMicromamba, fromCondaForge, installOnce, type OnProgress, receiptOf } from '../../lib/conda.ts';
import { messageOf, UsageError } from '../../lib/errors.ts';

export type ProgramName = 'temporal' | 'postgres' | 'bwrap' | 'gitea';
export type { OnProgress };

type Install = { name: ProgramName; prefix: string; major?: number; progress: OnProgress; env: NodeJS.ProcessEnv };

const PACKAGES = {
  temporal: { conda: 'temporalio-cli', byHand: 'brew install temporal' },
  postgres: { conda: 'postgresql', byHand: 'sudo apt-get install postgresql' },
  bwrap: { conda: 'bubblewrap', byHand: 'sudo apt-get install bubblewrap' },
  gitea: { conda: 'gitea', byHand: 'brew install gitea' },
} as const;

/** The program in `prefix`, if its install ran to the end. */
export function installed(name: ProgramName, prefix: string): string | undefined {
  const program = join(prefix, 'bin', name);
  return existsSync(receiptOf(prefix)) && existsSync(program) ? program : undefined;
}

/** Installs a program into its prefix, once however many commands ask at the same time. */
export async function install({ name, prefix, major, progress, env }: Install): Promise<string> {
  const done = installed(name, prefix);
  if (done) return done;

  const micromamba = findMicromamba(env);
  const byHand = `\`${PACKAGES[name].byHand}${major ? `-${major}` : ''}\``;
  if (!micromamba && name !== 'temporal') {
    throw new UsageError(
      `${name} is not installed. Run ${byHand}, or put micromamba on PATH and healgate will install it by itself.`,
    );
  }
  const specs = [`${PACKAGES[name].conda}${major ? `=${major}` : ''}`];
  const isWhole = () => installed(name, prefix) !== undefined;
  await installOnce({ name, prefix, progress, isWhole }, async () => {
    await (micromamba
      ? fromCondaForge({ micromamba, specs, prefix, cache: dirname(prefix), env })
      : fromTemporalSdk(prefix));
    return '';
  }).catch((error) => {
    const cause = messageOf(error).trim().split('\n').slice(-3).join(' ');
    throw new UsageError(`Could not install ${name}: ${cause}\nCheck the network and try again, or run ${byHand}.`);
  });
  return join(prefix, 'bin', name);
}

/** The SDK downloads the CLI only as part of starting a server, and names the file after its own version. */
async function fromTemporalSdk(prefix: string): Promise<void> {
  const downloadDir = join(prefix, 'bin');
  mkdirSync(downloadDir, { recursive: true });
  const { TestWorkflowEnvironment } = await import('@temporalio/testing');
  const server = await TestWorkflowEnvironment.createLocal({
    server: { executable: { type: 'cached-download', downloadDir }, startupTimeout: '60s' },
  });
  await server.teardown();
  const [file = ''] = readdirSync(downloadDir);
  renameSync(join(downloadDir, file), join(downloadDir, 'temporal'));
}
