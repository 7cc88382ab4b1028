import { setTimeout as sleep } from 'node:timers/promises';
import { type Connection, isGrpcServiceError } from '@temporalio/client';
import { type ClientConnectConfig, loadClientConnectConfig } from '@temporalio/envconfig';
import { messageOf, UsageError } from '../../lib/errors.ts';
import { firstLine } from '../../lib/text.ts';
import { SEARCH_ATTRIBUTES } from './attributes.ts';
import { clientConnection } from './client-connection.ts';
import { proxyOptions } from './temporal-proxy.ts';

const INVALID_ARGUMENT = 3;
const NOT_FOUND = 5;
const KEYWORD = 2;

const hasCode = (error: unknown, code: number) => isGrpcServiceError(error) && error.code === code;

function readSettings(env: NodeJS.ProcessEnv): TemporalAccess {
  const set = Object.entries(env).flatMap(([name, value]) => (value ? [[name, value] as const] : []));
  try {
    const { connectionOptions, namespace } = loadClientConnectConfig({ overrideEnvVars: Object.fromEntries(set) });
    const { address } = connectionOptions;
    if (address) return { connectionOptions: { ...connectionOptions, address }, namespace: namespace ?? 'default' };
  } catch (error) {
    // The lines after the first quote the profile file, which can hold an API key.
    throw new UsageError(`The TEMPORAL_* settings cannot be read: ${firstLine(messageOf(error))}`);
  }
  throw new UsageError(
    'The TEMPORAL_* settings name no server. Set TEMPORAL_ADDRESS, or unset them to use the embedded Temporal.',
  );
}

/** Asks by a query, since Temporal Cloud does not let an ordinary client list search attributes. */
async function missingAttributes(connection: Connection, namespace: string): Promise<string[]> {
  const missing = await Promise.all(
    SEARCH_ATTRIBUTES.map((name) =>
      connection.workflowService.listWorkflowExecutions({ namespace, pageSize: 1, query: `${name} = "-"` }).then(
        () => [],
        (error) => (hasCode(error, INVALID_ARGUMENT) ? [name] : Promise.reject(error)),
      ),
    ),
  );
  return missing.flat();
}

async function ensureAttributes(connection: Connection, namespace: string): Promise<void> {
  const within = <T>(work: () => Promise<T>) => connection.withDeadline(Date.now() + 10_000, work);
  const missing = await within(() => missingAttributes(connection, namespace));
  if (missing.length === 0) return;
  const searchAttributes = Object.fromEntries(missing.map((name) => [name, KEYWORD]));
  const refusal = await within(() => connection.operatorService.addSearchAttributes({ namespace, searchAttributes }))
    .then(() => undefined)
    .catch(messageOf);
  // The server's caches show new attributes late. After a refusal, another worker may just have added them.
  for (let tries = refusal ? 6 : 150; tries > 0; tries--) {
    if ((await within(() => missingAttributes(connection, namespace))).length === 0) return;
    await sleep(500);
  }
  const flags = missing.map((name) => `--name ${name} --type Keyword`).join(' ');
  throw new UsageError(
    `Temporal namespace ${namespace} lacks search attributes${refusal ? ` (${refusal})` : ''}. Add them in Temporal ` +
      `Cloud's settings, or run \`temporal operator search-attribute create --namespace ${namespace} ${flags}\`.`,
  );
}

/** Reads Temporal's own settings, and makes sure that the server answers and its namespace is fit for use. */
export async function checkTemporal(env: NodeJS.ProcessEnv): Promise<TemporalAccess> {
  const { connectionOptions: settings, namespace } = readSettings(env);
  const connectionOptions = { ...settings, ...proxyOptions(settings, env) };
  let connection: Connection | undefined;
  try {
    connection = clientConnection({ ...connectionOptions, connectTimeout: 3_000 });
    await connection.ensureConnected();
    await ensureAttributes(connection, namespace);
    return { connectionOptions, namespace };
  } catch (error) {
    if (error instanceof UsageError) throw error;
    const mend = hasCode(error, NOT_FOUND)
      ? 'Create the namespace, or correct TEMPORAL_NAMESPACE.'
      : 'Start it, correct the TEMPORAL_* settings, or unset them to use the embedded Temporal.';
    const cause = messageOf(error).replace(/\.$/, '');
    throw new UsageError(`Cannot use the Temporal at ${connectionOptions.address}: ${cause}. ${mend}`);
  } finally {
    await connection?.close();
  }
}

export type TemporalAccess = {
  /** For `clientConnection` and `workerConnection`. The address is a host and port, or `unix:` and a bridge's socket. */
  connectionOptions: ClientConnectConfig['connectionOptions'] & { address: string };
  namespace: string;
};
