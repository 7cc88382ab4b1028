import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import type { ScriptedModels } from '../src/models/scripted/server.ts';
import type { Step } from './work.ts';

/** How long the models take to answer. Without one they answer at once. */
export type Pace = { turnMs: number; reviewMs: number };

/** `plan` starts a new tally. With `hold`, each coder's last turn goes unanswered until `release`. */
export type Order = { plan: Step[]; pace?: Pace; hold?: boolean; trace?: boolean } | 'release' | 'tally';

/** One coder request. The gaps, in ms, start when the reply to the one before was sent. */
export interface Traced {
  toFirstByte: number;
  toLastByte: number;
}

export interface Tally {
  turns: number;
  reviews: number;
  held: number;
  faults: string[];
  trace: Traced[];
}

export type Models = Awaited<ReturnType<typeof startModels>>;

/** The scripted models, in a process of their own. */
export async function startModels() {
  const child = fork(new URL('./models-process.ts', import.meta.url));
  const [address] = await once(child, 'message');
  async function order(message: Order): Promise<Tally> {
    child.send(message);
    return (await once(child, 'message'))[0];
  }
  return {
    ...(address as Pick<ScriptedModels, 'url' | 'providers'>),
    pid: Number(child.pid),
    order,
    /** Throws unless every command ran, and each heal took `turns` coder turns and three reviews of the fix. */
    async expect(heals: number, turns: number): Promise<Traced[]> {
      const { trace, ...tally } = await order('tally');
      assert.deepEqual(tally, { turns: heals * turns, reviews: heals * 3, held: 0, faults: [] });
      return trace;
    },
  };
}
