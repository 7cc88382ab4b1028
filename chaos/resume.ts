import type { Meddle } from './script.ts';
import { waitFor } from './watch.ts';
import type { World } from './world.ts';

export const LONG_JOB = { name: 'long', kind: 'sound', steps: 34 } as const;
export const TURN = 30;

/** Never answers the first request for the long job's turn 30. */
export function holdTurn30(): Meddle {
  let held = false;
  return ({ job, role, turn }) => {
    if (held || job !== LONG_JOB.name || role !== 'coder' || turn !== TURN) return undefined;
    held = true;
    return new Promise(() => {});
  };
}

/** Kills the worker that waits for turn 30, and sees where, on which worker and how soon the run goes on. */
export async function killAtTurn30(world: World, target: string) {
  const { handle } = await world.start(await world.file(LONG_JOB, target));
  const turns = () => world.asked.filter(({ job, role }) => job === LONG_JOB.name && role === 'coder');
  const held = await waitFor(`turn ${TURN}`, () => turns().find(({ turn }) => turn === TURN));
  const victim = world.workers.find((worker) => worker.name === held.worker);
  const killedAt = Date.now();
  await victim?.stop('SIGKILL');
  const next = await waitFor('the next turn', () => turns()[turns().indexOf(held) + 1]);
  await Promise.all([handle.result(), victim?.start()]);
  return { turn: next.turn, moved: next.worker !== held.worker, seconds: (next.at - killedAt) / 1000 };
}
