// The endings that the built-in coder and the coding CLIs share.
import type { Config } from '../config/schema.ts';
import { Stop } from '../errors.ts';
import type { Failure } from '../models/call.ts';

type Coder = Config['coder'];

export const gaveUp = (reason: string) => new Stop('coder_gave_up', `The coder gave up:\n${reason}`);

export const refusedItem = (text: string) => new Stop('coder_gave_up', `The coder refused the item.\n${text}`);

export const itemTooLarge = ({ model }: Coder) =>
  new Stop('item_too_large', `The item does not fit the context of ${model}.`);

export const outOfTurns = ({ maxTurns }: Coder) =>
  new Stop('turn_limit', `The coder was not done after ${maxTurns} turns (coder.maxTurns).`);

export const outOfTime = ({ timeout }: Coder) =>
  new Stop('time_limit', `The coder was not done after ${timeout} (coder.timeout).`);

export const unavailable = ({ model }: Coder, { failure, message }: Failure) =>
  new Stop('coder_unavailable', `The coder ${model} did not answer (${failure}): ${message}`);
