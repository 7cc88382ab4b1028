import { availableParallelism, cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { boundedJobs } from './jobs.ts';

const LOOK_MS = 100;
const SPARE_SHARE = 0.25;

const idleMs = () => cpus().reduce((sum, { times }) => sum + times.idle, 0);

/** Keeps work that is only likely to be needed from slowing work that is. */
export function shareCores() {
  const inTurn = boundedJobs(1);
  let running = 0;

  async function counted<T>(job: () => Promise<T> | T): Promise<T> {
    running++;
    try {
      return await job();
    } finally {
      running--;
    }
  }

  /** One job may have one beside it. More are let in only while they leave the machine idle, as jobs that wait do. */
  async function untilSpare(signal: AbortSignal): Promise<void> {
    while (running >= Math.min(2, availableParallelism())) {
      const before = idleMs();
      await sleep(LOOK_MS, undefined, { signal });
      if (idleMs() - before >= LOOK_MS * Math.max(0.5, cpus().length * SPARE_SHARE)) return;
    }
  }

  return {
    counted,
    /** `job` must call `counted` at once. */
    async whenSpare<T>(job: () => Promise<T> | T, signal: AbortSignal): Promise<T> {
      return (await inTurn(() => untilSpare(signal).then(() => ({ result: job() })), signal)).result;
    },
  };
}
