import PQueue from 'p-queue';

/** Runs a job once fewer than the bound are running. A caller that aborts stops waiting at once. */
export function boundedJobs(concurrency: number) {
  const queue = new PQueue({ concurrency });
  return <T>(job: () => Promise<T>, signal?: AbortSignal) =>
    new Promise<T>((resolve, reject) => {
      signal?.throwIfAborted();
      const abort = () => reject(signal?.reason);
      signal?.addEventListener('abort', abort);
      void queue.add(async () => {
        signal?.removeEventListener('abort', abort);
        if (!signal?.aborted) await job().then(resolve, reject);
      });
    });
}

/** Stops waiting on an abort, and leaves the job running. */
export function unlessAborted<T>(job: Promise<T>, signal?: AbortSignal): Promise<T> {
  return new Promise<T>((resolve, reject) => {
    const abort = () => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener('abort', abort);
    job.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort));
  });
}

interface Flight {
  result: Promise<unknown>;
  controller: AbortController;
  waiting: number;
}

/** Callers with the same key share one job, which is aborted only when all of them have given up. */
export function sharedJobs() {
  const flights = new Map<string, Flight>();
  return async <T>(key: string, job: (signal: AbortSignal) => Promise<T>, signal?: AbortSignal) => {
    signal?.throwIfAborted();
    const controller = new AbortController();
    const flight = flights.get(key) ?? { controller, waiting: 0, result: job(controller.signal) };
    flights.set(key, flight);
    flight.waiting++;
    try {
      return await unlessAborted(flight.result as Promise<T>, signal);
    } finally {
      if (--flight.waiting === 0) {
        flights.delete(key);
        flight.controller.abort();
        await flight.result.catch(() => {});
      }
    }
  };
}

/** Node fires a timer that is set for longer at once. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;
