import { randomUUID } from 'node:crypto';
import { eq, sql } from 'drizzle-orm';
import { newBatch } from '../audit/batch.ts';
import { findBaseline, recordChecks } from '../audit/checks.ts';
import { baselines, checkStates } from '../audit/schema/index.ts';
import { Stop } from '../errors.ts';
import { sha256 } from '../rules/hash.ts';
import type { CheckResult } from '../rules/types.ts';
import { runChecks } from '../workspace/checks.ts';
import type { Place } from './place.ts';

/** A broken environment can be mended without a commit, so it is tried again after this long. */
const BROKEN_FOR_MS = 3_600_000;
/** How old a sweep's red result may be for the run that it started to build on it. */
const SWEEP_RESULT_MS = 600_000;

export interface Base {
  branch: string;
  commit: string;
  baselineId: string;
  results: CheckResult[];
}

/** A digest of all that decides what a target's checks do. */
export function recipeOf({ target, config }: Place): string {
  const { repo, setup, checks, env, setupEnv, mounts, timeout } = target;
  return sha256(JSON.stringify([repo, setup, checks, env, setupEnv, mounts, timeout, config.sandbox]));
}

export function redacted(place: Place, result: CheckResult): CheckResult {
  return { ...result, output: place.services.redact(result.output) };
}

export function redSinceFor(trigger: 'operator' | 'schedule', startedAt: Date): Date {
  return new Date(startedAt.getTime() - (trigger === 'schedule' ? SWEEP_RESULT_MS : 0));
}

/**
 * The base branch and what the checks make of it. A green result holds for as long as the commit stands. Any other
 * is believed only if it is newer than `redSince`, since a stale red would pass for proof of a fix.
 */
export async function ensureBase(
  place: Place,
  head: { branch: string; commit: string },
  redSince: Date,
): Promise<Base> {
  const key = { target: place.target.name, base: head.commit, recipe: recipeOf(place) };
  const believed = async () => {
    const known = await findBaseline(place.db, key);
    const has = (status: string) => known?.results.some((result) => result.status === status);
    const oldest = Math.max(redSince.getTime(), has('broken') ? Date.now() - BROKEN_FOR_MS : 0);
    const holds = known && (known.at.getTime() >= oldest || !(has('red') || has('broken') || has('flaky')));
    return holds ? known : undefined;
  };
  // Sweeps and runs that meet on one commit share one check of it, which may have ended since the first look.
  const check = async (signal: AbortSignal) =>
    (await believed()) ?? checkBase({ ...place, signal, record: newBatch(place.db) }, key);
  const { id, results } =
    (await believed()) ?? (await place.services.site.once(JSON.stringify(key), check, place.signal));

  const broken = results.find((result) => result.status === 'broken');
  if (broken) {
    const said = broken.output.trim().split('\n').filter(Boolean).slice(0, 3).join(' ').slice(0, 200);
    throw new Stop(
      'broken_check',
      `The check \`${broken.command}\` cannot start on ${head.branch} (${said}). Correct it, or install what it needs in \`setup\`.`,
    );
  }
  return { ...head, baselineId: id, results };
}

export async function requireSandbox({ config, services }: Place): Promise<void> {
  const fault = config.sandbox === 'none' ? undefined : await services.site.sandboxFault();
  if (fault) throw new Stop('no_sandbox', fault);
}

async function checkBase(place: Place, key: { target: string; base: string; recipe: string }) {
  const { record, repository, signal } = place;
  await requireSandbox(place);
  await repository.ensureCommit(key.base, signal);
  const results = (await runChecks(repository, { base: key.base, signal })).map((result) => redacted(place, result));
  const id = randomUUID();
  record.insert(baselines, { id, ...key, at: new Date() });
  recordChecks(
    record,
    id,
    results.map((result) => ({ phase: 'baseline', result })),
  );
  noteStates(place, results);
  await record.commit();
  return { id, results };
}

/** Notes which checks have been seen green, and since when the others have been red. */
export function noteStates({ db, record, target }: Place, results: CheckResult[]): void {
  const states = new Map(results.map(({ command, status }) => [command, status]));
  const rows = [...states]
    .filter(([, status]) => status !== 'broken')
    .map(([command, status]) => ({
      target: target.name,
      command,
      seenGreen: status !== 'red',
      redSince: status === 'red' ? new Date() : null,
    }));
  if (rows.length === 0) return;
  const set = {
    seenGreen: sql`${checkStates.seenGreen} or excluded.seen_green`,
    redSince: sql`case when excluded.red_since is not null then coalesce(${checkStates.redSince}, excluded.red_since) end`,
  };
  record.add(
    db
      .insert(checkStates)
      .values(rows)
      .onConflictDoUpdate({ target: [checkStates.target, checkStates.command], set }),
  );
}

/** The checks that are red on the base, the longest red first. */
export async function redChecks({ db, target }: Place, base: Base) {
  const red = base.results.filter((result) => result.status === 'red').map((result) => result.command);
  if (red.length === 0) return [];
  const states = await db.select().from(checkStates).where(eq(checkStates.target, target.name));
  return red
    .map((command) => {
      const state = states.find((known) => known.command === command);
      return { command, seenGreen: state?.seenGreen ?? false, redSince: state?.redSince ?? new Date(0) };
    })
    .sort((a, b) => a.redSince.getTime() - b.redSince.getTime());
}
