import { chmodSync, mkdirSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { messageOf, UsageError } from '../../lib/errors.ts';
import { textOf } from '../../lib/processes.ts';
import type { TemporalAccess } from './external-temporal.ts';
import { type Hold, hold } from './hold.ts';
import type { OnProgress } from './install.ts';
import { fileOf, isOpen, type Server, stopIfUnused, temporalAddress } from './server.ts';
import { DIRECT } from './temporal-proxy.ts';

export type Stack = {
  databaseUrl: string;
  temporal?: TemporalAccess;
  embedded: { postgres: boolean; temporal: boolean };
  /** Lets go of the embedded servers, and stops those that no other command holds. Safe to repeat. */
  close(): Promise<void>;
};
export type FullStack = Stack & { temporal: TemporalAccess };

export type StackOptions = Pick<Server, 'mayBeOpen'> & {
  home: string;
  needs: 'database' | 'all';
  progress?: OnProgress;
  env?: NodeJS.ProcessEnv;
  /** Start an embedded server again, on the same address, if it dies. */
  supervise?: boolean;
};

const TEMPORAL_SETTINGS = ['ADDRESS', 'NAMESPACE', 'API_KEY', 'PROFILE', 'CONFIG_FILE'];
const STICKY = 0o1000;

function ensureHome(home: string): void {
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 });
    const { uid, mode } = statSync(home);
    if (uid !== process.getuid?.() || mode & STICKY) throw new Error('it belongs to another user or is shared');
    if (mode & 0o077) chmodSync(home, 0o700);
  } catch (error) {
    throw new UsageError(
      `Cannot keep state in ${home}: ${messageOf(error)}. Set HEALGATE_HOME to a folder of your own.`,
    );
  }
}

function embeddedDatabaseUrl(server: Server, { ports }: Hold): string {
  const file = fileOf(server, 'password');
  const password = textOf(file).trim();
  if (password) return `postgres://healgate:${password}@127.0.0.1:${ports[0]}/healgate`;
  throw new UsageError(`${file} is missing. Restore it, or move ${fileOf(server)} away to start an empty database.`);
}

function embeddedTemporal(server: Server, { ports }: Hold): TemporalAccess {
  const address = temporalAddress(server, ports);
  if (isOpen(server, ports)) {
    server.progress(
      `The embedded Temporal is open to this machine's other users at ${address}, and healgate serves no Temporal UI. ` +
        'It is locked once bubblewrap works and every command that uses it has ended.',
    );
  }
  return { connectionOptions: { address, ...DIRECT }, namespace: 'default' };
}

/** Postgres, and Temporal if needed: each the one that the environment names, else an embedded one under `home`. */
export function openStack(options: StackOptions & { needs: 'all' }): Promise<FullStack>;
export function openStack(options: StackOptions): Promise<Stack>;
export async function openStack(options: StackOptions): Promise<Stack> {
  const { needs, progress = () => {}, env = process.env, supervise = false } = options;
  const home = resolve(options.home);
  const externalUrl = env.HEALGATE_DATABASE_URL?.trim();
  const embedded = { postgres: !externalUrl, temporal: !TEMPORAL_SETTINGS.some((name) => env[`TEMPORAL_${name}`]) };

  // External servers are checked first, so that a wrong setting starts nothing. Their clients are slow to load.
  if (externalUrl) await (await import('../../store/external.ts')).checkPostgres(externalUrl);
  const externalTemporal =
    needs === 'all' && !embedded.temporal
      ? await (await import('./external-temporal.ts')).checkTemporal(env)
      : undefined;

  const postgres: Server = { name: 'postgres', home, progress, env };
  const temporal: Server = { name: 'temporal', home, progress, env, mayBeOpen: options.mayBeOpen };
  const wantsTemporal = needs === 'all' && embedded.temporal;
  const usesHome = embedded.postgres || wantsTemporal;
  if (usesHome) ensureHome(home);
  const holds = [
    embedded.postgres ? hold(postgres, supervise) : undefined,
    wantsTemporal ? hold(temporal, supervise) : undefined,
  ];

  const close = async () => {
    for (const held of await Promise.allSettled(holds)) if (held.status === 'fulfilled') await held.value?.release();
    // Both, held or not: a command that was killed may have left either behind.
    if (usesHome) await Promise.all([postgres, temporal].map(stopIfUnused));
  };
  try {
    const [postgresHold, temporalHold] = await Promise.all(holds);
    return {
      databaseUrl: postgresHold ? embeddedDatabaseUrl(postgres, postgresHold) : String(externalUrl),
      temporal: temporalHold ? embeddedTemporal(temporal, temporalHold) : externalTemporal,
      embedded,
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
