import pg from 'pg';
import { sha256 } from '../lib/hash.ts';
import { TASK_QUEUE } from '../rules/run.ts';
import type { Database } from './database.ts';

const PREFIX = 'healgate worker ';
const RECONNECT_MS = 500;

/** `namespace` is a short digest: Postgres keeps 63 bytes of a connection's name. */
type Presence = { queue: string; namespace?: string };

/**
 * Shows that a worker serves a task queue, by a named connection. Postgres drops it the moment the process dies, where
 * Temporal lists a poller for minutes after.
 */
export async function showPresence(url: string, { queue, namespace }: Presence): Promise<() => Promise<void>> {
  let client: pg.Client;
  let timer: NodeJS.Timeout | undefined;
  let leaving = false;

  async function connect(): Promise<void> {
    client = new pg.Client({ connectionString: url, keepAlive: true, connectionTimeoutMillis: 10_000 });
    client.on('error', () => {});
    client.once('end', () => {
      if (!leaving) timer = setTimeout(() => connect().catch(() => {}), RECONNECT_MS);
    });
    await client.connect();
    await client.query(`select set_config('application_name', $1, false)`, [`${PREFIX}${queue} ${namespace}`]);
  }

  const leave = async () => {
    leaving = true;
    clearTimeout(timer);
    await client.end();
  };
  await connect().catch((error) => leave().then(() => Promise.reject(error)));
  return leave;
}

export async function liveWorkers(db: Database): Promise<Presence[]> {
  const { rows } = await db.$client.query<{ name: string }>(
    'select application_name as name from pg_stat_activity where datname = current_database() and starts_with(application_name, $1)',
    [PREFIX],
  );
  return rows.map(({ name }) => {
    const [queue = '', namespace] = name.slice(PREFIX.length).split(' ');
    return { queue, namespace };
  });
}

/** One entry for each live worker. */
export const liveQueues = async (db: Database): Promise<string[]> => (await liveWorkers(db)).map(({ queue }) => queue);

const SOLO = `${TASK_QUEUE}-solo-`;

/** The queue of a run that its own command serves. */
export const soloQueueOf = (workflowId: string): string => SOLO + sha256(workflowId).slice(0, 12);
export const isSoloQueue = (queue: string): boolean => queue.startsWith(SOLO);
