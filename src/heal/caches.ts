import { createTries } from './tries.ts';

/** What a worker remembers of one run between steps. All of it can be rebuilt from the database. */
export interface RunCache {
  /** Computes a value once. `dispose` runs when the value or the run is dropped. */
  once<T>(key: string, compute: () => Promise<T>, dispose?: (value: T) => Promise<void>): Promise<T>;
  /** Hands a value over, and with it the duty to dispose of it. Undefined if there is none, or it failed. */
  take<T>(key: string): Promise<T | undefined>;
  forget(key: string): Promise<void>;
}

interface Slot {
  value: Promise<unknown>;
  dispose(): Promise<void>;
}

export function createCaches() {
  const runs = new Map<string, Map<string, Slot>>();

  async function drop(run: string): Promise<void> {
    const slots = [...(runs.get(run)?.values() ?? [])];
    runs.delete(run);
    await Promise.allSettled(slots.map((slot) => slot.dispose()));
  }

  function of(run: string): RunCache {
    const slots = runs.get(run) ?? new Map<string, Slot>();
    runs.set(run, slots);
    return {
      once<T>(key: string, compute: () => Promise<T>, dispose?: (value: T) => Promise<void>) {
        const known = slots.get(key);
        if (known) return known.value as Promise<T>;
        const value = compute();
        value.catch(() => slots.delete(key));
        slots.set(key, { value, dispose: () => value.then(dispose).then(() => {}) });
        // A step that outlived its run must still have what it opened cleaned up.
        if (!runs.has(run)) runs.set(run, slots);
        return value;
      },
      async take<T>(key: string) {
        const slot = slots.get(key);
        slots.delete(key);
        return (slot?.value as Promise<T> | undefined)?.catch(() => undefined);
      },
      async forget(key) {
        const slot = slots.get(key);
        slots.delete(key);
        await slot?.dispose();
      },
    };
  }

  return { of, drop, inTurn: createTries(), runs: () => [...runs.keys()] };
}
