import { setTimeout as sleep } from 'node:timers/promises';
import type { Dice } from './dice.ts';
import type { Meddle } from './script.ts';
import type { Servers } from './servers.ts';
import { waitFor } from './watch.ts';
import type { Worker } from './workers.ts';
import type { World } from './world.ts';

const MODEL_FAILURES = [{ status: 500 }, { status: 503 }, { status: 429, headers: { 'retry-after': '1' } }];

/** Models that take a moment, and now and then fail. */
export function shakyModels(dice: Dice): Meddle {
  return async () => {
    await sleep(dice.between(0, 200));
    return dice.chance(0.05) ? dice.pick(MODEL_FAILURES) : undefined;
  };
}

/** Each fault does its harm and undoes it. Freezes and outages are both shorter and longer than a heartbeat's 8 s. */
function faultsOf({ workers, forge }: World, servers: Servers, dice: Dice) {
  const restart = async (signal: 'SIGKILL' | 'SIGTERM', ...victims: Worker[]) => {
    await Promise.all(victims.map((worker) => worker.stop(signal)));
    await sleep(dice.between(0, 2000));
    await Promise.all(victims.map((worker) => worker.start()));
  };
  const freeze = async (...victims: Worker[]) => {
    const thaws = victims.map((worker) => worker.freeze());
    await sleep(dice.between(6000, 16_000));
    for (const thaw of thaws) thaw();
  };
  return {
    'kill -9 a worker': () => restart('SIGKILL', dice.pick(workers)),
    'kill -9 both workers': () => restart('SIGKILL', ...workers),
    'SIGTERM a worker': () => restart('SIGTERM', dice.pick(workers)),
    'freeze a worker': () => freeze(dice.pick(workers)),
    'freeze both workers': () => freeze(...workers),
    'kill -9 Temporal': () => servers.crash('temporal', dice.between(0, 12_000)),
    'kill -9 Postgres': () => servers.crash('postgres', dice.between(0, 12_000)),
    'forge answers 502': async () => forge?.fail({ status: 502, times: dice.between(2, 6) }),
    'forge loses its replies to writes': async () =>
      forge?.fail({ match: /^POST .*(pulls|comments|reviews)$/, status: 502, after: true, times: dice.between(2, 6) }),
  };
}

export interface Progress {
  ended: number;
  heals: number;
}

/**
 * Deals the faults in a seeded order, each once before any comes again, and one for every few heals that end, so that
 * a slow machine gets no more of them than a fast one. Gives how often each was dealt.
 */
export async function wreakHavoc(
  world: World,
  servers: Servers,
  dice: Dice,
  progress: Progress,
  say: (line: string) => void,
) {
  const faults = Object.entries(faultsOf(world, servers, dice));
  const dealt = new Map(faults.map(([name]) => [name, 0]));
  for (let deck = faults, due = 0; ; deck = deck.length > 0 ? deck : faults) {
    due += dice.between(3, 12);
    await waitFor('more heals', () => progress.ended >= Math.min(due, progress.heals), Number.POSITIVE_INFINITY);
    await sleep(dice.between(0, 2000));
    if (progress.ended === progress.heals) return dealt;
    const card = dice.pick(deck);
    const [name, harm] = card;
    deck = deck.filter((each) => each !== card);
    say(name);
    dealt.set(name, (dealt.get(name) ?? 0) + 1);
    await harm();
    for (const worker of world.workers) if (!worker.isUp()) await worker.start();
  }
}
