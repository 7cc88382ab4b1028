import { randomUUID } from 'node:crypto';
import { runChecks } from '../checks/run.ts';
import { sha256 } from '../lib/hash.ts';
import { failing, namesTests, withKnownFlaky } from '../rules/checks.ts';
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

export interface Base {
  branch: string;
  commit: string;
  baselineId: string;
  results: CheckResult[];
}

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
  {
    testsOf = 'red',
    isTip = true,
    isHeld = false,
  }: { testsOf?: 'all' | 'red'; isTip?: boolean; isHeld?: boolean } = {},
): Promise<Base> {
  const key = {
    target: context.target.name,
    base: head.commit,
    recipe: sha256(JSON.stringify([recipeOf(context), context.target.report])),
  };
  const believed = async (wanted = testsOf) => {
    const known = await findBaseline(context.db, key, wanted);
    const has = (status: string) => known?.results.some((result) => result.status === status);
    const took = known?.results.reduce((sum, { ms }) => sum + ms, 0) ?? 0;
    const patience = has('broken') || (has('red') && isHeld) ? Math.min(took * IDLE_SHARE, LONGEST_RED_MS) : Date.now();
    const oldest = Math.max(redSince.getTime(), Date.now() - patience);
    const holds = known && (known.at.getTime() >= oldest || !(has('red') || has('broken') || has('flaky')));
    return holds ? known : undefined;
  };
  // Sweeps and runs that meet on one commit share one check of it, which may have ended since the first look.
  const check = async (signal: AbortSignal) =>
    (await believed('all')) ?? checkBase({ ...context, signal, record: newBatch(context.db) }, key, isTip);
  const { id, results } =
    (await believed()) ?? (await context.services.machine.once(JSON.stringify(key), check, context.signal));

  const broken = results.find((result) => result.status === 'broken');
  if (broken) {
    const said = broken.output.trim().split('\n').filter(Boolean).slice(0, 13).join(' ').slice(0, 1500);
    throw new Stop(
      'broken_check',
      `The check \`${broken.command}\` cannot start on ${head.branch} (${said}). Correct it, or give it what it needs in \`setup\`, \`tools\` or \`services\`.`,
    );
  }
  return { ...head, baselineId: id, results: await withRemembered(context, results) };
}

async function checkBase(
  context: TargetContext,
  key: { target: string; base: string; recipe: string },
  isTip: boolean,
) {
  const { record, project, signal } = context;

  await project.ensureCommit(key.base, signal);
  const results = await runChecks(project, { base: key.base, signal, redact: context.services.redact });
  const id = randomUUID();
  record.insert(baselines, { id, ...key, at: new Date() });
  recordChecks(
    record,
    id,
    results.map((result) => ({ phase: 'baseline', result })),
  );
  recordFlaky(record, key, results);
  if (isTip) recordCheckStates(record, key.target, await withRemembered(context, results));
  await record.commit();
  return { id, results };
}

/** A test that is remembered as flaky makes no check red. */
async function withRemembered({ db, target }: TargetContext, results: CheckResult[]): Promise<CheckResult[]> {
  const flaky = failing(results).some(namesTests) ? await readFlaky(db, target.name) : {};
  return results.map((result) => withKnownFlaky(result, flaky));
}
