// The state of the service, of each target and of each run in progress, for `status` and the overview page.

import { isSwept } from '../config/cadence.ts';
import type { Config, Target } from '../config/schema.ts';
import { messageOf } from '../lib/errors.ts';
import { counted, dollars, gistOf, minuteOf } from '../lib/text.ts';
import { NO_ITEM } from '../rules/item.ts';
import { outcomeOf, type Reason } from '../rules/outcome.ts';
import { panelRefusals, panelWarnings } from '../rules/panel.ts';
import { TASK_QUEUE } from '../rules/run.ts';
import { needsPerson } from '../rules/selection.ts';
import type { Database } from '../store/database.ts';
import { type Overview, readOverview } from '../store/overview.ts';
import { ALL } from '../store/pauses.ts';
import { readWaits } from './waiting.ts';

export type Status = Awaited<ReturnType<typeof readStatus>>;
type Sweep = Overview['swept'][number];
type Working = Awaited<ReturnType<typeof inProgress>>[number];

interface Settings {
  config?: Config;
  fault?: string;
}

/** A config that does not load is part of the state, and no reason to report nothing. */
export function trySettings(load: () => Config | undefined): Settings {
  try {
    const config = load();
    return { config, fault: config && panelRefusals(config)[0]?.message };
  } catch (error) {
    return { fault: messageOf(error) };
  }
}

/** With `only`, all but the service's own state and spend is that target's. */
export async function readStatus(db: Database, { config, fault }: Settings, only?: string) {
  const overview = await readOverview(db, only);
  const running = await inProgress(db, overview);
  const workers = overview.queues.filter((queue) => queue === TASK_QUEUE).length;
  const sweeps = new Map(overview.swept.map((sweep) => [sweep.target, sweep]));
  const targets = (config?.targets ?? [])
    .filter(({ name }) => !only || name === only)
    .map((target) => ({ target: target.name, ...targetState(target, overview, running, sweeps.get(target.name)) }));
  return {
    ...serviceState(overview, workers, fault),
    workers,
    spentTodayUsd: overview.spentTodayUsd,
    unconfirmedTodayUsd: overview.unconfirmedTodayUsd,
    dayUsd: config?.budget.dayUsd ?? null,
    warnings: [...(overview.scheduleFault ? [overview.scheduleFault] : []), ...(config ? panelWarnings(config) : [])],
    targets,
    needsHuman: needsOf(targets, sweeps, overview.ailing, running),
    running,
    /** What the one target's last sweep passed over, and why. */
    skips: only ? (sweeps.get(only)?.skips ?? []) : undefined,
  };
}

async function inProgress(db: Database, { active, queues }: Overview) {
  const waits = await readWaits(db, active, queues);
  return waits.map(({ run: { id, startedAt, target, item }, ...wait }) => ({
    run: id,
    started: startedAt,
    target,
    item,
    ...wait,
  }));
}

function serviceState({ paused, activeInAll }: Overview, workers: number, fault?: string) {
  const pause = paused.find(({ target }) => target === ALL);
  if (fault) return { state: 'blocked', reason: `No new work starts until the config is mended. ${fault}` };
  if (pause) return { state: 'paused', reason: `${pause.actor} paused all work. \`healgate resume\` lifts it.` };
  if (workers === 0) return { state: 'stopped', reason: 'No service is running. `healgate up` starts one.' };
  return { state: 'running', reason: `${counted(workers, 'worker')}, ${counted(activeInAll, 'run')} in progress.` };
}

const idle = (reason: string, detail: string) => ({ state: 'idle', reason, detail });

function targetState({ name, every }: Target, { paused }: Overview, running: Working[], sweep?: Sweep) {
  const pause = paused.find(({ target }) => target === ALL || target === name);
  if (pause) return { state: 'paused', reason: 'paused', detail: `By ${pause.actor}.` };
  const runs = running
    .filter(({ target }) => target === name)
    .map(
      ({ run, item, waitingFor }) =>
        `Run ${run}${item === NO_ITEM ? '' : ` on ${item}`} waits for ${waitingFor.replace(/\.$/, '')}.`,
    );
  if (runs.length > 0) return { state: 'working', reason: 'running', detail: runs.join(' ') };
  if (!sweep) return idle('not_swept', isSwept({ every }) ? 'It has not been swept yet.' : 'It has no cadence.');
  if (sweep.reason === 'paused') return idle('between_sweeps', 'It was resumed.');
  if (sweep.reason === 'started') {
    return idle('between_sweeps', sweep.outcome ? `Run ${sweep.run} ended as ${sweep.outcome}.` : sweep.message);
  }
  const detail = gistOf(sweep.message);
  if (sweep.reason === 'idle') return idle('idle', `${detail} Swept at ${minuteOf(sweep.at)} UTC.`);
  const blocked = ['error', 'refused'].includes(outcomeOf(sweep.reason as Reason));
  return { state: blocked ? 'blocked' : 'waiting', reason: sweep.reason, detail };
}

/** The skips that hold an item until a person acts, whatever else its target is doing. */
const HELD = ['needs_human', 'never_green', 'ci_red'];

export interface Need {
  target: string;
  item: string | null;
  reason: string;
  /** A sentence, and on further lines what a failing command printed. */
  message: string;
  /** The pull request, and the run that opened it. */
  url?: string | null;
  run?: string;
}

/** Targets that are stuck, then items that are, then open pull requests that cannot be merged as they are. */
function needsOf(
  targets: { target: string; state: string; reason: string }[],
  sweeps: Map<string, Sweep>,
  ailing: Overview['ailing'],
  running: Working[],
): Need[] {
  const stuck = targets
    .filter(({ state }) => state === 'blocked' || state === 'waiting')
    .filter(({ reason }) => needsPerson(reason as Reason) && !HELD.includes(reason))
    .map(({ target, reason }) => ({ target, item: null, reason, message: sweeps.get(target)?.message ?? '' }));
  const held = targets.flatMap(({ target }) =>
    (sweeps.get(target)?.skips ?? [])
      .filter(({ reason }) => HELD.includes(reason))
      .map((skip) => ({ target, ...skip })),
  );
  const keyOf = ({ target, item }: Pick<Need, 'target' | 'item'>) => `${target} ${item}`;
  const [told, revised] = [new Set(held.map(keyOf)), new Set(running.map(keyOf))];
  const configured = new Set(targets.map(({ target }) => target));
  const pulls = ailing
    .filter((pull) => configured.has(pull.target) && !told.has(keyOf(pull)))
    .map(({ red, conflicted, ...pull }) => {
      const faults = [red && 'has red CI', conflicted && 'conflicts with its base'].filter(Boolean).join(' and ');
      const message = `${pull.url} ${faults}.${revised.has(keyOf(pull)) ? ' A run is revising it.' : ''}`;
      return { ...pull, reason: conflicted ? 'pull_conflicted' : 'pull_red', message };
    });
  return [...stuck, ...held, ...pulls];
}

export function spendSentences({ spentTodayUsd, dayUsd, unconfirmedTodayUsd: unconfirmed }: Status): string[] {
  return [
    `Spent today: ${dollars(spentTodayUsd)}${dayUsd === null ? '' : ` of ${dollars(dayUsd)}`}`,
    ...(unconfirmed > 0 ? [`Of that, ${dollars(unconfirmed)} is unconfirmed: calls that got no answer.`] : []),
  ];
}
