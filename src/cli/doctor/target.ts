import { join } from 'node:path';
import { runChecks } from '../../checks/run.ts';
import type { Config, Target } from '../../config/schema.ts';
import type { Forge } from '../../forge/forge.ts';
import { causeOf } from '../../lib/errors.ts';
import type { CheckResult } from '../../rules/types.ts';
import { redItems } from '../../selection/red.ts';
import { newBatch } from '../../store/batch.ts';
import { recordCheckStates } from '../../store/check-states.ts';
import type { Database } from '../../store/database.ts';
import { findPause } from '../../store/pauses.ts';
import type { Machine } from '../../workspace/machine.ts';
import { openProject } from '../../workspace/project.ts';
import type { Activity } from './activity.ts';
import { diagnoseCheck } from './check.ts';
import { attempt, type Tell } from './diagnosis.ts';
import { examineForge } from './forge.ts';
import { openLog } from './log.ts';
import { examinePush } from './push.ts';

export interface Examination {
  config: Config;
  machine: Machine;
  home: string;
  /** Undefined if the database does not answer. */
  db: Database | undefined;
  tell: Tell;
  activity: Activity;
  redact(text: string): string;
  signal: AbortSignal;
}

/** Reaches the forge and the repository, and runs the baseline. */
export async function examineTarget(examination: Examination, target: Target, forge: Forge): Promise<void> {
  const { config, machine, home, db, activity, redact, signal } = examination;
  const { name } = target;
  const tell: Tell = (diagnosis) => examination.tell({ ...diagnosis, target: name });
  const warn = (detail: string) => tell({ subject: name, state: 'warning', detail });
  activity.begin(name, 'fetching');
  if (!(await examineForge(target, forge, tell))) return;
  if (db && (await findPause(db, name))) warn('is paused. `healgate resume` lifts that.');

  const log = openLog(join(home, 'doctor', `${name}.log`), redact);
  const begun = new Set<string>();
  function follow(command: string) {
    activity.begin(name, redact(`running \`${command}\`${begun.has(command) ? ' again' : ''}`));
    begun.add(command);
    log.say(`$ ${command}`);
    return log.sink;
  }
  const { sandbox, limits } = config;
  const project = openProject(machine, { target, sandbox, limits, gitEnv: () => forge.gitEnv(), follow });
  const fetch = async () => {
    const head = await project.resolveBase(signal);
    await project.ensureCommit(head.commit, signal);
    return head;
  };
  const head = await attempt(tell, name, fetch, ({ branch, commit }) => `${branch} is at ${commit.slice(0, 10)}`);
  if (!head) return;
  await examinePush(project, head.commit, tell);
  if (target.checks.length === 0) return warn('has no checks, so it is only watched. Add `checks`.');

  activity.begin(name, 'preparing a copy');
  const results = await runChecks(project, { base: head.commit, signal, redact }).catch((error) => {
    const logged = begun.size > 0 ? { log: log.path } : {};
    const detail = causeOf(error) + (logged.log ? `\nThe whole log: ${log.path}` : '');
    tell({ subject: name, state: 'fault', detail, ...logged });
    return [];
  });
  if (db) await noteGreen(db, name, results);
  const items = db && (await redItems({ db, target }, { results, commit: head.commit }));
  const held = items?.flatMap(({ neverGreen, failure }) => (neverGreen ? failure.map(({ command }) => command) : []));
  for (const check of results) {
    const diagnosis = diagnoseCheck(check, held?.includes(check.command) ?? true, log.path);
    // A service's output is in no command's, and the terminal has room for only so many names.
    const more = check.exitCode === null && check.status === 'broken' ? [check.output] : (diagnosis.tests ?? []);
    log.say([`[\`${check.command}\` is ${check.status}]`, ...more].join('\n'));
    tell({ subject: name, ...diagnosis });
  }
}

/** Sweeps heal only a check that has been green, and this may be the one time that it is before it breaks. */
async function noteGreen(db: Database, target: string, results: CheckResult[]): Promise<void> {
  const record = newBatch(db);
  const green = results.filter(({ status }) => status === 'green');
  recordCheckStates(record, target, green);
  await record.commit();
}
