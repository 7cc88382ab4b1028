import { Client, Connection } from '@temporalio/client';
import type { TemporalAccess } from '../stack/stack.ts';

const ATTRIBUTES = ['HealgateTarget', 'HealgateItem', 'HealgateOutcome'];
const KEYWORD = 2;

export async function withTemporal<T>(access: TemporalAccess, use: (temporal: Client) => Promise<T>): Promise<T> {
  const connection = Connection.lazy(access.connectionOptions);
  try {
    return await use(new Client({ connection, namespace: access.namespace }));
  } finally {
    await connection.close();
  }
}

/** Whether runs can be indexed. Temporal Cloud lets only its own console add attributes, so a query is the test. */
export async function ensureSearchAttributes(temporal: Client): Promise<boolean> {
  const query = ATTRIBUTES.map((name) => `${name} = 'probe'`).join(' AND ');
  const usable = () =>
    temporal.workflow.count(query).then(
      () => true,
      () => false,
    );
  if (await usable()) return true;
  const searchAttributes = Object.fromEntries(ATTRIBUTES.map((name) => [name, KEYWORD]));
  const { operatorService } = temporal.connection as Connection;
  await operatorService
    .addSearchAttributes({ namespace: temporal.options.namespace, searchAttributes })
    .catch(() => {});
  return usable();
}
