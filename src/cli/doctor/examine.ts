import PQueue from 'p-queue';
import type { Config, Target } from '../../config/schema.ts';
import { secretNames } from '../../config/secret-names.ts';
import { createForges } from '../../forge/index.ts';
import { causeOf } from '../../lib/errors.ts';
import { stateFolder } from '../../lib/paths.ts';
import { redactor, secretValues } from '../../lib/redact.ts';
import { ensureProgram } from '../../service/stack/programs.ts';
import type { Database } from '../../store/database.ts';
import { type Machine, openMachine } from '../../workspace/machine.ts';
import { withSession } from '../session.ts';
import { attempt, type Tell } from './diagnosis.ts';
import { examineEngine } from './engine.ts';
import { examineModels } from './models.ts';
import { type Examination, examineTarget } from './target.ts';

type Request = Pick<Examination, 'config' | 'tell' | 'activity' | 'signal'> & { targets: Target[] };

/** Tries all that a run depends on. */
export async function examine(request: Request): Promise<void> {
  const { config, activity } = request;
  const { env } = process;
  // The log is written by lines, so each line of a secret is masked by itself too.
  const secrets = secretValues(env, secretNames(config));
  const redact = redactor([
    ...secrets,
    ...secretValues(
      {},
      [],
      secrets.flatMap((secret) => secret.split('\n')),
    ),
  ]);
  const tell: Tell = (diagnosis) => request.tell({ ...diagnosis, detail: redact(diagnosis.detail) });
  activity.begin('models', 'calling each');
  await examineModels(config, env, tell);
  activity.end('models');

  const goOn = (db?: Database) => examineMachine({ ...request, tell, redact, db, home: stateFolder(env) });
  const kind = (embedded: boolean) => (embedded ? 'embedded' : 'external');
  let hasOpened = false;
  await withSession({ needs: 'all', mayBeOpen: config.sandbox === 'none' }, ({ db, stack: { embedded } }) => {
    hasOpened = true;
    const detail = `${kind(embedded.postgres)} Postgres and ${kind(embedded.temporal)} Temporal answer`;
    tell({ subject: 'services', state: 'ok', detail });
    return goOn(db);
  }).catch((error) => {
    if (hasOpened) throw error;
    tell({ subject: 'services', state: 'fault', detail: causeOf(error) });
    return goOn();
  });
}

async function examineMachine(request: Request & Omit<Examination, 'machine'>): Promise<void> {
  const { config, targets, home, tell, activity, signal } = request;
  const { env } = process;
  const progress = activity.remark;
  const bwrap =
    config.sandbox === 'none'
      ? undefined
      : await attempt(tell, 'bubblewrap', () => ensureProgram('bwrap', { progress }), String);
  const machine = await openMachine({ home, bwrap, progress });
  try {
    if (!(await sandboxServes(config, machine, tell))) return;
    await examineEngine(config, { machine, env, tell });
    const forgeOf = createForges(env);
    await new PQueue({ concurrency: 4 }).addAll(
      targets.map((target) => async () => {
        if (signal.aborted) return;
        try {
          await examineTarget({ ...request, machine }, target, forgeOf(target));
        } catch (error) {
          tell({ subject: target.name, target: target.name, state: 'fault', detail: causeOf(error) });
        }
        activity.end(target.name);
      }),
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
