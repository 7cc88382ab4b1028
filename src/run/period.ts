import type { Config } from '../config/schema.ts';
import { targetNamed } from '../config/targets.ts';
import { UsageError } from '../lib/errors.ts';
import type { Outcome } from '../rules/outcome.ts';
import type { Database } from '../store/database.ts';
import { findRecordedTarget, readTallies, type Tally } from '../store/overview.ts';

export type Period = Awaited<ReturnType<typeof readPeriod>>;

interface Sum {
  runs: number;
  costUsd: number;
  /** The commonest first. */
  outcomes: Partial<Record<Outcome | 'running', number>>;
}

export const outcomesOf = ({ outcomes }: Pick<Sum, 'outcomes'>) =>
  Object.entries(outcomes)
    .map(([outcome, runs]) => `${runs} ${outcome}`)
    .join(', ');

function sumOf(tallies: Tally[]): Sum {
  const outcomes = new Map<string, number>();
  for (const { outcome, runs } of tallies) {
    const key = outcome ?? 'running';
    outcomes.set(key, (outcomes.get(key) ?? 0) + runs);
  }
  return {
    runs: tallies.reduce((sum, { runs }) => sum + runs, 0),
    costUsd: Number(tallies.reduce((sum, { costUsd }) => sum + costUsd, 0).toFixed(8)),
    outcomes: Object.fromEntries([...outcomes].sort((a, b) => b[1] - a[1] || a[0].localeCompare(b[0]))),
  };
}

/** The runs that started since a time: in all, by target with the busiest first, and by UTC day. */
export async function readPeriod(db: Database, since: Date, only?: string) {
  const tallies = await readTallies(db, since, only);
  const sumsBy = (key: 'target' | 'day') => {
    const groups = new Map<string, Tally[]>();
    for (const tally of tallies) if (tally[key]) groups.set(tally[key], [...(groups.get(tally[key]) ?? []), tally]);
    return [...groups].sort(([a], [b]) => (a < b ? -1 : 1)).map(([name, group]) => [name, sumOf(group)] as const);
  };
  return {
    since,
    ...sumOf(tallies.filter(({ day }) => day !== null)),
    targets: sumsBy('target')
      .map(([target, sum]) => ({ target, ...sum }))
      .sort((a, b) => b.runs - a.runs),
    days: sumsBy('day').map(([day, sum]) => ({ day, ...sum })),
  };
}

/** A target of the config, or one that only the record has: a path that was healed, or a target since removed. */
export async function knownTarget(db: Database, config: Config | undefined, name: string): Promise<string> {
  try {
    if (config) return targetNamed(config, name).name;
    throw new UsageError(`No run is of a target named ${JSON.stringify(name.slice(0, 100))}, and no config is loaded.`);
  } catch (error) {
    return (await findRecordedTarget(db, name.trim())) ?? Promise.reject(error);
  }
}
