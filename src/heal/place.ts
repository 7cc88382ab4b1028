import { type Batch, newBatch } from '../audit/batch.ts';
import type { Database } from '../audit/database.ts';
import type { Config, Target } from '../config/schema.ts';
import { targetNamed } from '../config/targets.ts';
import type { Forge } from '../forge/forge.ts';
import type { Lease } from '../rules/lease.ts';
import type { Services } from '../service/services.ts';
import { openRepository, type Repository } from '../workspace/repository.ts';

/** One target under one config snapshot, as a step of a sweep or a run sees it. */
export interface Place {
  services: Services;
  db: Database;
  config: Config;
  configId: string;
  target: Target;
  forge: Forge;
  repository: Repository;
  signal: AbortSignal;
  /** The writes that this step has gathered. */
  record: Batch;
}

export interface Snapshot {
  config: Config;
  configId: string;
}

export function openPlace(
  services: Services,
  snapshot: Snapshot,
  name: string,
  signal: AbortSignal,
  lease?: Lease,
): Place {
  const { db, site } = services;
  const target = targetNamed(snapshot.config, name);
  const forge = services.forgeOf(target);
  const repository = openRepository(site, { target, sandbox: snapshot.config.sandbox, gitEnv: () => forge.gitEnv() });
  return { ...snapshot, services, db, target, forge, repository, signal, record: newBatch(db, lease) };
}
