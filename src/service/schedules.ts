import {
  type Client,
  ScheduleAlreadyRunning,
  ScheduleNotFoundError,
  type ScheduleOptions,
  type ScheduleSpec,
  type ScheduleSummary,
  ServiceError,
} from '@temporalio/client';
import { cadenceOf } from '../config/cadence.ts';
import type { Target } from '../config/schema.ts';
import { causeOf } from '../lib/errors.ts';
import { sha256 } from '../lib/hash.ts';
import { TASK_QUEUE } from '../rules/run.ts';

const PREFIX = 'healgate/sweep/';
const MAX_JITTER_MS = 60_000;
/** The most that Temporal keeps of a comment. */
const COMMENT_CHARS = 200;
export const SCHEDULES_AT_ONCE = 4;

export const scheduleIdOf = (target: string): string => PREFIX + target;

/** Temporal's client keeps what the server said out of its own message. */
export const faultOf = (error: unknown): string =>
  error instanceof ServiceError && error.cause ? `${error.message}: ${causeOf(error.cause)}` : causeOf(error);

/** healgate's Schedules, by target. The list lags a little behind. */
export async function listSchedules(temporal: Client): Promise<Map<string, ScheduleSummary>> {
  const listed = new Map<string, ScheduleSummary>();
  for await (const schedule of temporal.schedule.list({ pageSize: 1000 }))
    if (schedule.scheduleId.startsWith(PREFIX)) listed.set(schedule.scheduleId.slice(PREFIX.length), schedule);
  return listed;
}

function scheduleOf({ name, every }: Target): ScheduleOptions {
  return {
    scheduleId: scheduleIdOf(name),
    spec: specOf(name, every),
    // A sweep looks at the present, so one that was missed is not made up for.
    policies: { overlap: 'SKIP', catchupWindow: '10s' },
    action: {
      type: 'startWorkflow',
      workflowType: 'sweep',
      workflowId: `sweep/${name}`,
      taskQueue: TASK_QUEUE,
      args: [{ target: name }],
      staticSummary: `Sweep \`${name}\``,
    },
  };
}

function specOf(name: string, every: string): ScheduleSpec {
  const cadence = cadenceOf(every);
  if (cadence.kind === 'never') return {};
  if (cadence.kind === 'cron') {
    // Temporal turns the line into a calendar, and keeps only its comment as it was written.
    const comment = cadence.line.slice(0, COMMENT_CHARS);
    return { cronExpressions: [`${cadence.line} # ${comment}`], jitter: MAX_JITTER_MS / 2 };
  }
  // Intervals count from the epoch, so without an offset of its own every target would be swept at once.
  const offset = (Number.parseInt(sha256(name).slice(0, 8), 16) % Math.ceil(cadence.ms / 1000)) * 1000;
  return { intervals: [{ every: cadence.ms, offset }], jitter: Math.min(MAX_JITTER_MS, Math.floor(cadence.ms / 10)) };
}

export function hasCadence({ spec }: ScheduleSummary, { every }: Target): boolean {
  const cadence = cadenceOf(every);
  const found = [
    ...(spec?.intervals?.map(({ every }) => every) ?? []),
    ...(spec?.calendars?.map((c) => c.comment) ?? []),
  ];
  return (
    found.length === 1 &&
    found[0] === (cadence.kind === 'cron' ? cadence.line : cadence.kind === 'interval' && cadence.ms)
  );
}

/** False if the target has one already. With a note, the Schedule starts out paused. */
export async function createSchedule(temporal: Client, target: Target, pauseNote?: string): Promise<boolean> {
  const schedule = scheduleOf(target);
  try {
    const created = await temporal.schedule.create({ ...schedule, state: { paused: !!pauseNote, note: pauseNote } });
    // A new target is swept at once. `triggerImmediately` would let that sweep overlap the next.
    if (schedule.spec.intervals && !pauseNote) await created.trigger('SKIP');
    return true;
  } catch (error) {
    if (error instanceof ScheduleAlreadyRunning) return false;
    throw error;
  }
}

export function updateSchedule(temporal: Client, target: Target): Promise<void> {
  const schedule = scheduleOf(target);
  return temporal.schedule.getHandle(schedule.scheduleId).update(({ state }) => ({ ...schedule, state }));
}

export async function removeSchedule(temporal: Client, target: string): Promise<void> {
  try {
    await temporal.schedule.getHandle(scheduleIdOf(target)).delete();
  } catch (error) {
    if (!(error instanceof ScheduleNotFoundError)) throw error;
  }
}
