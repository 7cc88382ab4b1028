// Has 0.1.0 leave work of every kind behind, by the means that its manual gives.
import { rmSync, writeFileSync } from 'node:fs';
import { Client, Connection } from '@temporalio/client';
import { expect } from 'vitest';
import { waitFor } from '../../chaos/watch.ts';
import { held } from '../support/fleet.ts';
import { bash, DONE, FAIL, FIX, PASS, use } from '../support/scripts.ts';
import { ADDS } from './site.ts';

const TEST = use('write', { path: 'test/sum.test.js', content: ADDS });
const WHOLE = { toolCalls: [...FIX.toolCalls, ...TEST.toolCalls] };
const NOTE = bash("echo '// Numbers only.' >> src/sum.js");
/** Makes the runner pass over a test, without a change to any test file. */
const HIDE = bash(`echo "if (/zero/.test(process.argv[1])) process.exit(0);" >> src/sum.js`);

export const IN_FLIGHT = ['coding-issue', 'coding-check', 'verify-task', 'verify-check', 'seats-issue', 'round-check'];
export const WAITING = ['missing-issue', 'missing-check', 'dry-task', 'budget-issue'];
export const OPEN = ['pull-issue', 'pull-check'];

export async function leaveBehind(site, signal) {
  const calls = [];
  /** A call that is in flight when 0.1.0 is stopped. It fails then, so its answer is still to be bought. */
  function inFlight(reply) {
    const call = held({ status: 502 });
    calls.push(call);
    return () => (site.release ? call.part() : reply);
  }
  const down = () => (site.release ? { status: 401 } : PASS);
  const coder = [WHOLE, DONE];
  const solo = held({ status: 502 });
  const plans = {
    'coding-issue': { parts: { coder: [FIX, inFlight(TEST), DONE] }, every: '1h' },
    'coding-check': { parts: { coder: [FIX, inFlight(NOTE), DONE] } },
    'hiding-task': { parts: { coder: [WHOLE, inFlight(HIDE), DONE] } },
    'verify-task': { parts: { coder }, slow: true },
    'verify-check': { parts: { coder }, slow: true },
    'seats-issue': { parts: { coder, deepseek: inFlight(PASS) } },
    'round-check': { parts: { coder: [...coder, inFlight(NOTE), DONE], gpt: [FAIL, PASS], gemini: [FAIL, PASS] } },
    'missing-issue': { parts: { coder, gemini: down, deepseek: down } },
    'missing-check': { parts: { coder, gemini: down, deepseek: down } },
    'solo-task': { parts: { coder: [WHOLE, () => (site.release ? solo.part() : DONE)] } },
    'dry-task': { parts: { coder } },
    'budget-issue': { parts: { coder: [WHOLE, { text: DONE, usage: { output: 2_000_000 } }] } },
    'pull-issue': { parts: { coder }, every: '1h' },
    'pull-check': { parts: { coder }, forge: true },
    'paused-task': { parts: { coder }, every: '0 3 1 1 *' },
    'unswept-task': { parts: { coder }, every: '24h' },
  };
  await Promise.all(Object.entries(plans).map(([name, plan]) => site.add(name, { ...plan, item: name.split('-')[1] })));
  const { targets } = site;
  const budget = { runUsd: 200, itemUsd: 400, dayUsd: 10_000 };
  site.configure({ budget });
  const alone = site.start('run', 'solo-task', '--task', targets['solo-task'].input.task);
  await solo.reached;
  await alone.stop('SIGKILL');
  site.configure({ budget: { ...budget, dayUsd: 20 } });
  const up = await site.up();

  expect(await targets['budget-issue'].run()).toMatchObject({ reason: 'day_budget' });
  site.configure({ budget });
  const connection = await Connection.connect({ address: `127.0.0.1:${site.portOf('temporal')}` });
  const temporal = new Client({ connection });
  const start = (type, name, input) =>
    temporal.workflow.start(type, { workflowId: name, taskQueue: 'healgate', args: [{ target: name, ...input }] });
  const heal = (name, more) => start('heal', name, { ...targets[name].input, ...more });
  const reasonOf = async (name, more) => (await (await heal(name, more)).result()).reason;
  const schedule = (name) => temporal.schedule.getHandle(`healgate/sweep/${name}`);

  await schedule('pull-issue').trigger();
  expect(
    await Promise.all([
      reasonOf('missing-issue'),
      reasonOf('missing-check'),
      reasonOf('dry-task', { dryRun: true }),
      reasonOf('pull-check'),
      waitFor('a sweep to deliver', async () => (await targets['pull-issue'].runs())[0]?.reason, 200_000),
    ]),
  ).toEqual(['seats_missing', 'seats_missing', 'dry_run', 'approved', 'approved']);
  await schedule('unswept-task').pause('Not this week');
  expect(await site.cli('pause', 'paused-task')).toMatchObject({ code: 0 });
  const [{ id }] = await targets['pull-issue'].runs();
  const shapes = await shapesOf(site, id);

  writeFileSync(site.hold, '');
  await schedule('coding-issue').trigger();
  await Promise.all(['hiding-task', ...IN_FLIGHT.slice(1)].map((name) => heal(name)));
  await Promise.all(calls.map(({ reached }) => reached));
  const count = async (rows) => (await site.sql(`select from ${rows}`)).length;
  const of = (pattern) => `run_id in (select id from audit.runs where target like '${pattern}')`;
  await waitFor(
    'the checks',
    async () => (await count(`audit.transcripts where kind = 'done' and ${of('verify-%')}`)) === 2,
  );
  await waitFor('two seats', async () => (await count(`audit.tries where ${of('seats-%')}`)) === 2);
  await connection.close();

  const stopped = up.stop(signal);
  if (signal === 'SIGTERM') await up.printed(/Draining/);
  else await stopped;
  for (const { release } of calls) release();
  expect(await stopped).toMatchObject({ code: signal === 'SIGTERM' ? 0 : null });
  rmSync(site.hold);
  site.release = undefined;
  return shapes;
}

function pathsIn(value, path) {
  if (value === null) return [];
  if (typeof value !== 'object') return [`${path}: ${typeof value}`];
  return Object.entries(value).flatMap(([key, each]) => pathsIn(each, Array.isArray(value) ? path : `${path}.${key}`));
}

/** What a program can rest on: each column of the audit views and each field of the commands' JSON, with its type. */
export async function shapesOf(site, run) {
  const commands = [['status'], ['show', run], ['verify', run], ['models', 'gpt-5.5'], ['run', 'paused-task']];
  const fields = await Promise.all(commands.map(async (args) => pathsIn(await site.json(...args), args[0])));
  const columns = await site.sql('select * from audit.columns');
  return new Set([...fields.flat(), ...columns.map(({ view, name, type }) => `${view}.${name}: ${type}`)]);
}
