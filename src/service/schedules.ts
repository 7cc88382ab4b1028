import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  type Client,
  isGrpcServiceError,
  ScheduleAlreadyRunning,
  type ScheduleDescription,
  ScheduleNotFoundError,
  type ScheduleOptions,
  type ScheduleSpec,
  type ScheduleSummary,
  ServiceError,
} from '@temporalio/client';
import { encodeScheduleSpec } from '@temporalio/client/lib/schedule-helpers';
import { cadenceOf } from '../config/cadence.ts';
import type { Target } from '../config/schema.ts';
import { causeOf } from '../lib/errors.ts';
import { sha256 } from '../lib/hash.ts';
import { TASK_QUEUE } from '../rules/run.ts';

const PREFIX = 'healgate/sweep/';
const MAX_JITTER_MS = 60_000;
/** The most that Temporal keeps of a comment. */
const COMMENT_CHARS = 200;
const MOST_TRIES = 9;
const FAILED_PRECONDITION = 9;
export const SCHEDULES_AT_ONCE = 4;

type Change = ScheduleDescription['raw']['schedule'];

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

/** Temporal turns a cron line into a calendar, and keeps only its comment as it was written. */
const commentOf = (line: string) => (line.length > COMMENT_CHARS ? sha256(line) : line);

function specOf(name: string, every: string): ScheduleSpec {
  const cadence = cadenceOf(every);
  if (cadence.kind === 'never') return {};
  if (cadence.kind === 'cron')
    return { cronExpressions: [`${cadence.line} # ${commentOf(cadence.line)}`], jitter: MAX_JITTER_MS / 2 };
  // Intervals count from the epoch, so without an offset of its own every target would be swept at once.
  const offset = (Number.parseInt(sha256(name).slice(0, 8), 16) % Math.ceil(cadence.ms / 1000)) * 1000;
  return { intervals: [{ every: cadence.ms, offset }], jitter: Math.min(MAX_JITTER_MS, Math.floor(cadence.ms / 10)) };
}

export function hasCadence({ spec }: Pick<ScheduleSummary, 'spec'>, { every }: Target): boolean {
  const cadence = cadenceOf(every);
  const found = [
    ...(spec?.intervals?.map(({ every }) => every) ?? []),
    ...(spec?.calendars?.map((c) => c.comment) ?? []),
  ];
  return (
    found.length === 1 &&
    found[0] === (cadence.kind === 'cron' ? commentOf(cadence.line) : cadence.kind === 'interval' && cadence.ms)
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

function ifGone(error: unknown): undefined {
  if (!(error instanceof ScheduleNotFoundError)) throw error;
}

/**
 * Changes a target's Schedule until `changeOf` asks for no more, and gives it as it then is, if there is one.
 *
 * Of the patches (pause, unpause, trigger) that reach Temporal together it applies only the last, so a change goes as an
 * update. With the conflict token that undoes nothing that a person did meanwhile: it is dropped, and planned again.
 */
export async function amendSchedule(
  temporal: Client,
  target: string,
  changeOf: (found: ScheduleDescription) => Change | Promise<Change>,
): Promise<ScheduleDescription | undefined> {
  const scheduleId = scheduleIdOf(target);
  const { namespace, identity } = temporal.options;
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const found = await temporal.schedule.getHandle(scheduleId).describe().catch(ifGone);
    const change = found && (await changeOf(found));
    if (!change) return found;
    const { schedule, conflictToken } = found.raw;
    const update = { scheduleId, schedule: { ...schedule, ...change }, conflictToken, requestId: randomUUID() };
    await temporal.workflowService.updateSchedule({ namespace, identity, ...update }).catch((error) => {
      // Newer servers say that they dropped it.
      if (!isGrpcServiceError(error) || error.code !== FAILED_PRECONDITION) throw error;
    });
    // A Schedule that waits for its turn to start a sweep takes no change meanwhile.
    await sleep(50 * (2 ** tries - 1));
  }
  throw new Error(`Temporal has not yet taken a change to the Schedule of ${target}. Try again.`);
}

export async function ensureCadence(temporal: Client, target: Target): Promise<void> {
  const spec = encodeScheduleSpec(specOf(target.name, target.every));
  await amendSchedule(temporal, target.name, (found) => (hasCadence(found, target) ? undefined : { spec }));
}

export const removeSchedule = (temporal: Client, target: string): Promise<void> =>
  temporal.schedule.getHandle(scheduleIdOf(target)).delete().catch(ifGone);
