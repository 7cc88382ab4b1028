import type { Client } from '@temporalio/client';
import { UsageError } from '../lib/errors.ts';
import { sha256 } from '../lib/hash.ts';
import type { Database } from '../store/database.ts';
import { liveWorkers } from '../store/presence.ts';

/**
 * Gives the queues that are served, and what tells this namespace from any other, whatever its name or address. One
 * database cannot have workers in two: each would end the other's runs, whose workflows it does not find.
 */
export async function requireOneNamespace({ db, temporal }: { db: Database; temporal: Client }) {
  const { namespace: name } = temporal.options;
  const [{ namespaceInfo }, workers] = await Promise.all([
    temporal.workflowService.describeNamespace({ namespace: name }),
    liveWorkers(db),
  ]);
  const namespace = sha256(namespaceInfo?.id ?? name).slice(0, 12);
  if (workers.some((worker) => worker.namespace && worker.namespace !== namespace))
    throw new UsageError(
      `A worker on this database uses another Temporal server or namespace than this command (${name}). ` +
        'Give both the same TEMPORAL_* settings, or each a database of its own.',
    );
  return { namespace, queues: workers.map(({ queue }) => queue) };
}
