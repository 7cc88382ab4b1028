import { randomUUID } from 'node:crypto';
import { confirmRed, redQuestions, runOnce } from '../checks/run.ts';
import { sha256 } from '../lib/hash.ts';
import { failing, msOf, namesTests, withKnownFlaky } from '../rules/checks.ts';
import { Stop } from '../rules/outcome.ts';
import type { CheckResult } from '../rules/types.ts';
import { newBatch } from '../store/batch.ts';
import { recordCheckStates } from '../store/check-states.ts';
import { findBaseline, recordChecks } from '../store/checks.ts';
import { readFlaky, recordFlaky } from '../store/flaky.ts';
import { baselines } from '../store/schema/index.ts';
import type { TargetContext } from './target.ts';

/** A machine can be mended without a commit, so a check that only a person can mend is tried again at least this often. */
const LONGEST_RED_MS = 3_600_000;
/** Sooner for quick checks, which then take up one part in this many of the time. */
const IDLE_SHARE = 20;
/** How old a sweep's red result may be for the run that it started to build on it. */
const SWEEP_RESULT_MS = 600_000;
const WORTH_WAITING_MS = 3000;

export interface Base {
  branch: string;
  commit: string;
  baselineId: string;
  results: CheckResult[];
  /** False while what is red has run only once. */
  confirmed: boolean;
}

interface BaseOptions {
  testsOf?: 'all' | 'red';
  isTip?: boolean;
  isHeld?: boolean;
  /** Whether these results, of which some are red, will do before their second run. The caller then sees to that. */
  willDo?(results: CheckResult[]): boolean;
}

type Key = { target: string; base: string; recipe: string };

/** A quick second run is waited for, since it may save a call of the coder. */
export const takesLong = (results: CheckResult[]): boolean => msOf(failing(results)) >= WORTH_WAITING_MS;

/** A digest of all that decides what a target's checks do. */
export function recipeOf({ target, config }: TargetContext): string {
  const { repo, setup, checks, env, setupEnv, mounts, timeout, tools, services } = target;
  const parts = [repo, setup, checks, env, setupEnv, mounts, timeout, config.sandbox];
  // A target with neither keeps the digest under which its work is stored.
  return sha256(JSON.stringify(tools.length + services.length > 0 ? [...parts, tools, services] : parts));
}

export function redSinceFor(trigger: 'operator' | 'schedule', startedAt: Date): Date {
  return new Date(startedAt.getTime() - (trigger === 'schedule' ? SWEEP_RESULT_MS : 0));
}

/**
 * The base branch and what the checks make of it. A green result holds for as long as the commit stands. Any other
 * is believed only if it is newer than `redSince`, since a stale red would start work for nothing. Only the tip of
 * the target's own base says since when a check has been red.
 */
export async function ensureBase(
  context: TargetContext,
  head: { branch: string; commit: string },
  redSince: Date,
  { testsOf = 'red', isTip = true, isHeld = false, willDo }: BaseOptions = {},
): Promise<Base> {
  const key = {
    target: context.target.name,
    base: head.commit,
    recipe: sha256(JSON.stringify([recipeOf(context), context.target.report])),
  };
  const believed = async (wanted = testsOf) => {
    const known = await findBaseline(context.db, key, wanted);
    const has = (status: string) => known?.results.some((result) => result.status === status);
    const took = msOf(known?.results ?? []);
    const patience = has('broken') || (has('red') && isHeld) ? Math.min(took * IDLE_SHARE, LONGEST_RED_MS) : Date.now();
    const oldest = Math.max(redSince.getTime(), Date.now() - patience);
    const holds = known && (known.at.getTime() >= oldest || !(has('red') || has('broken') || has('flaky')));
    return holds ? known : undefined;
  };
  const { project, services } = context;
  const isEnough = ({ confirmed, results }: Pick<Base, 'confirmed' | 'results'>) =>
    confirmed || (isTip && project.isIsolated && willDo?.(results) === true);
  let found = await believed();
  // Sweeps and runs that meet on one commit share one check of it, which may have ended since the first look.
  async function check(signal: AbortSignal) {
    const known = (testsOf === 'all' && found) || (await believed('all'));
    if (known && isEnough(known)) return known;
    const options = { base: key.base, signal, redact: services.redact };
    await project.ensureCommit(key.base, signal);
    const results = known?.results ?? (await runOnce(project, options)).results;
    const first = { results, confirmed: redQuestions(results).length === 0 };
    if (isEnough(first)) return store(context, key, first, isTip);
    return store(context, key, { results: await confirmRed(project, options, results), confirmed: true }, isTip);
  }
  while (!(found && isEnough(found))) found = await services.machine.once(JSON.stringify(key), check, context.signal);
  const { id, results, confirmed } = found;

  const broken = results.find((result) => result.status === 'broken');
  if (broken) {
    const said = broken.output.trim().split('\n').filter(Boolean).slice(0, 13).join(' ').slice(0, 1500);
    throw new Stop(
      'broken_check',
      `The check \`${broken.command}\` cannot start on ${head.branch} (${said}). Correct it, or give it what it needs in \`setup\`, \`tools\` or \`services\`.`,
    );
  }
  return { ...head, baselineId: id, confirmed, results: await withRemembered(context, results) };
}

async function store(context: TargetContext, key: Key, found: Pick<Base, 'confirmed' | 'results'>, isTip: boolean) {
  const { results, confirmed } = found;
  const [id, record, at] = [randomUUID(), newBatch(context.db), new Date()];
  record.insert(baselines, { id, ...key, confirmed, at });
  recordChecks(
    record,
    id,
    results.map((result) => ({ phase: 'baseline', result })),
  );
  recordFlaky(record, key, results);
  if (isTip) recordCheckStates(record, key.target, await withRemembered(context, results));
  await record.commit();
  return { id, at, ...found };
}

/** A test that is remembered as flaky makes no check red. */
async function withRemembered({ db, target }: TargetContext, results: CheckResult[]): Promise<CheckResult[]> {
  const flaky = failing(results).some(namesTests) ? await readFlaky(db, target.name) : {};
  return results.map((result) => withKnownFlaky(result, flaky));
}
