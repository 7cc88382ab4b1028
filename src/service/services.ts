import type { Client } from '@temporalio/client';
import type { Logger } from 'pino';
import type { RunResult } from '../../activities/contract.ts';
import { createSnapshots } from '../audit/configs.ts';
import type { Database } from '../audit/database.ts';
import type { RunRow } from '../audit/runs.ts';
import type { Config } from '../config/schema.ts';
import { secretNames } from '../config/secret-names.ts';
import { createForges } from '../forge/index.ts';
import { createCaches } from '../heal/caches.ts';
import { createAdmission } from '../models/admission.ts';
import { redactor, secretValues } from '../redact.ts';
import type { Site } from '../workspace/site.ts';

export interface ServiceOptions {
  db: Database;
  site: Site;
  temporal: Client;
  env: NodeJS.ProcessEnv;
  /** The task queue that only this worker polls. */
  host: string;
  /** The config as it now stands. Throws a UsageError while the file does not load. */
  config(): Config;
  /** Secrets that are not in the environment, such as the embedded database's address. */
  secrets: string[];
  /** Aborted when the worker is asked to stop: long steps then give way at their next safe point. */
  draining: AbortSignal;
  log: Logger;
  onEnded(run: RunRow, result: RunResult): void;
}

export type Services = ReturnType<typeof createServices>;

/** All that one worker's activities share. */
export function createServices(options: ServiceOptions) {
  const named = new Set<string>();
  let secrets = secretValues(options.env, [], options.secrets);
  let redact = redactor(secrets);

  /** Learns which further variables a config holds to be secret. */
  function guard(config: Config): void {
    for (const name of secretNames(config)) named.add(name);
    secrets = secretValues(options.env, [...named], options.secrets);
    redact = redactor(secrets);
  }

  return {
    ...options,
    snapshots: createSnapshots(options.db, guard),
    forgeOf: createForges(options.env),
    admit: createAdmission(),
    caches: createCaches(),
    secrets: () => secrets,
    redact: (text: string) => redact(text),
  };
}
