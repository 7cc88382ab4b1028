// The far end of models.ts: plays the plan to any coder, passes every review, and keeps a tally.

import { subscribe } from 'node:diagnostics_channel';
import type { IncomingMessage } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { PROBE } from '../src/models/probe.ts';
import { type ScriptedCall, type ScriptedReply, startScriptedModels } from '../src/models/scripted/server.ts';
import { PASS } from '../test/support/scripts.ts';
import type { Order, Tally } from './models.ts';

let orders: Extract<Order, object> = { plan: [] };
let tally = newTally();
let waiting: (() => void)[] = [];
/** Meaningful while one coder runs alone, as it does when traced. */
const clock = { replied: 0, firstByte: 0, lastByte: 0 };

function newTally(): Omit<Tally, 'held'> {
  return { turns: 0, reviews: 0, faults: [], trace: [] };
}

subscribe('http.server.request.start', (message) => {
  clock.firstByte = performance.now();
  (message as { request: IncomingMessage }).request.once('end', () => {
    clock.lastByte = performance.now();
  });
});
subscribe('http.server.response.finish', () => {
  clock.replied = performance.now();
});

async function review({ body, model }: ScriptedCall): Promise<ScriptedReply> {
  tally.reviews++;
  if (orders.pace) await sleep(orders.pace.reviewMs);
  if (!body.includes('+exports.sum = (a, b) => a + b')) tally.faults.push(`${model} was not shown the diff.`);
  return PASS;
}

async function code({ turn, messages, tools }: ScriptedCall): Promise<ScriptedReply> {
  tally.turns++;
  if (orders.pace) await sleep(orders.pace.turnMs);
  if (orders.trace) {
    const [toFirstByte, toLastByte] = [clock.firstByte - clock.replied, clock.lastByte - clock.replied];
    tally.trace.push({ toFirstByte, toLastByte });
  }
  const [last, step] = [orders.plan[turn - 1], orders.plan[turn]];
  const output = messages.findLast(({ role }) => role === 'tool')?.text ?? '';
  if (last && !output.includes(last.shows)) tally.faults.push(`\`${last.command}\` gave: ${output.slice(0, 500)}`);
  if (step) {
    const call = tools.includes('exec_command')
      ? { name: 'exec_command', input: { cmd: step.command } }
      : { name: 'bash', input: { command: step.command } };
    return { toolCalls: [call] };
  }
  if (orders.hold) await new Promise<void>((resolve) => waiting.push(resolve));
  return 'The sum subtracted. It adds now.';
}

process.on('message', (order: Order) => {
  if (order === 'release') {
    for (const release of waiting) release();
    waiting = [];
  } else if (order !== 'tally') {
    [orders, tally] = [order, newTally()];
  }
  process.send?.({ ...tally, held: waiting.length });
});

function script(call: ScriptedCall) {
  if (call.tools.length > 0) return code(call);
  return call.messages.at(-1)?.text === PROBE.prompt ? 'OK' : review(call);
}
const { url, providers } = await startScriptedModels(script, { record: false });
process.send?.({ url, providers });
