import type { Config, Target } from '../config/schema.ts';
import { targetNamed } from '../config/targets.ts';
import type { Forge } from '../forge/forge.ts';
import type { Lease } from '../rules/run.ts';
import { type Batch, newBatch } from '../store/batch.ts';
import type { Database } from '../store/database.ts';
import { openProject, type Project } from '../workspace/project.ts';
import type { Services } from './services.ts';

/** One target under one config snapshot, as a step of a sweep or a run sees it. */
export interface TargetContext {
  services: Services;
  db: Database;
  config: Config;
  configId: string;
  target: Target;
  forge: Forge;
  project: Project;
  signal: AbortSignal;
  /** The writes that this step has gathered. */
  record: Batch;
}

interface ConfigSnapshot {
  config: Config;
  configId: string;
}

export function openTarget(
  services: Services,
  snapshot: ConfigSnapshot,
  name: string,
  signal: AbortSignal,
  lease?: Lease,
): TargetContext {
  const { db, machine } = services;
  const target = targetNamed(snapshot.config, name);
  const forge = services.forgeOf(target);
  const project = openProject(machine, {
    target,
    sandbox: snapshot.config.sandbox,
    limits: snapshot.config.limits,
    gitEnv: () => forge.gitEnv(),
  });
  return { ...snapshot, services, db, target, forge, project, signal, record: newBatch(db, lease) };
}
