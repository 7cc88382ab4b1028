import PQueue from 'p-queue';
import type { Config } from '../../config/schema.ts';
import { secretNames } from '../../config/secret-names.ts';
import { createForges } from '../../forge/index.ts';
import { stateFolder } from '../../lib/paths.ts';
import { redactor, secretValues } from '../../lib/redact.ts';
import { ensureProgram } from '../../service/stack/programs.ts';
import { type Machine, openMachine } from '../../workspace/machine.ts';
import { remark } from '../output.ts';
import { withSession } from '../session.ts';
import { attempt, type Tell } from './diagnosis.ts';
import { examineEngine } from './engine.ts';
import { examineModels } from './models.ts';
import { examineTarget } from './target.ts';

/** Tries all that a run depends on. */
export async function examine(config: Config, show: Tell): Promise<void> {
  const { env } = process;
  const redact = redactor(secretValues(env, secretNames(config)));
  const tell: Tell = (diagnosis) => show({ ...diagnosis, detail: redact(diagnosis.detail) });
  const home = stateFolder(env);
  await examineModels(config, env, tell);

  const kind = (embedded: boolean) => (embedded ? 'embedded' : 'external');
  const services = () =>
    withSession(
      { needs: 'all', mayBeOpen: config.sandbox === 'none' },
      async ({ stack: { embedded } }) =>
        `${kind(embedded.postgres)} Postgres and ${kind(embedded.temporal)} Temporal answer`,
    );
  await attempt(tell, 'services', services, String);

  const bwrap =
    config.sandbox === 'none'
      ? undefined
      : await attempt(tell, 'bubblewrap', () => ensureProgram('bwrap', { progress: remark }), String);
  const machine = await openMachine({ home, bwrap });
  try {
    if (!(await sandboxServes(config, machine, tell))) return;
    await examineEngine(config, { machine, env, tell });
    const forgeOf = createForges(env);
    await new PQueue({ concurrency: 4 }).addAll(
      config.targets.map((target) => () => examineTarget(machine, config, target, forgeOf(target), tell)),
    );
  } finally {
    await machine.close();
  }
}

async function sandboxServes(config: Config, machine: Machine, tell: Tell): Promise<boolean> {
  if (config.sandbox === 'none') {
    const detail = '`sandbox: none` lets model-written code run with your files and network';
    tell({ subject: 'sandbox', state: 'warning', detail });
    return true;
  }
  const fault = await machine.sandboxFault();
  tell({ subject: 'sandbox', state: fault ? 'fault' : 'ok', detail: fault ?? 'runs a command' });
  return !fault;
}
