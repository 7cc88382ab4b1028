import { expect, test } from 'vitest';
import { runIdOf } from '../../src/rules/item.ts';
import { held, openFleet, until } from '../support/fleet.ts';
import { openLab } from '../support/harness.ts';
import { BUGGY, CHECK, DONE, FAIL, FIX, HEALTHY } from '../support/scripts.ts';
import { openUi } from '../support/temporal-ui.ts';

// The Temporal UI behind one real `up`. Two runs are made before it starts.
const lab = await openLab({ worker: false });
const fleet = await openFleet(lab, { gate: { rounds: 1 } });
await fleet.add('alone');
const checkout = await fleet.add('checkout');
const madeAlone = [
  (await fleet.command('run', 'alone', '--task', 'Make the sum add', '--dry-run', '--json')).json(),
  (await fleet.command('run', checkout.repo.path, '--check', CHECK, '--dry-run', '--json')).json(),
];

let up;
async function startUp(web = '0') {
  up = lab.start(['up', '--config', fleet.file, '--listen', '0', '--web', web]);
  await up.printed(/^ready.*\n/m);
  return /open (\S+)/.exec(up.output.stdout)[1];
}
const url = await startUp();
const ui = await openUi(lab, url);

async function handleOf(run) {
  const [row] = await lab.sql('select workflow_id, temporal_run_id from healgate.runs where id = $1', run);
  return lab.temporal.workflow.getHandle(row.workflow_id, row.temporal_run_id);
}
const stateOf = async ({ name }) => (await fleet.status()).targets.find(({ target }) => target === name);
const scheduleOf = ({ name }) => lab.temporal.schedule.getHandle(`healgate/sweep/${name}`);
const isPaused = async (member) => (await scheduleOf(member).describe()).state.paused;
const swept = ({ name }, reason) =>
  until(async () =>
    expect(await lab.sql('select reason from healgate.sweeps where target = $1', name)).toEqual([{ reason }]),
  );

test.for(madeAlone)('a run made without `up` has details, and can be copied: %#', async ({ run }) => {
  const handle = await handleOf(run);
  await ui.open(handle);
  await ui.read(/Title: (Make the sum add|Fix failing).*Outcome: approved.*gpt-5.5 pass: The operator is corrected/s);
  const copy = await ui.startLike(handle);
  expect(await copy.result()).toMatchObject({ outcome: 'approved', run: expect.not.stringMatching(run) });
});

test("a copy of a run from the command line runs under today's config, and is not listed with the old outcome", async () => {
  const web = await fleet.add('copied', { parts: { gpt: FAIL, gemini: FAIL } });
  const first = (await fleet.command('run', 'copied', '--task', 'Make the sum add', '--json')).json();
  expect(first.outcome).toBe('rejected');
  const turn = held(FIX);
  web.parts.coder = [turn.part, DONE];
  fleet.configure({ gate: { rounds: 2 } });

  const copy = await ui.startLike(await handleOf(first.run));
  await turn.reached;
  await ui.lists('HealgateTarget="copied"', ['Running', 'Completed']);
  await ui.lists('HealgateTarget="copied" AND HealgateOutcome="rejected"', ['Completed']);
  turn.release();
  expect(await copy.result()).toMatchObject({ reason: 'unchanged_tree' });
  expect((await web.events('started')).map(({ origin }) => origin)).toEqual([
    expect.stringMatching(/^cli/),
    'Temporal UI or API',
  ]);
});

test("a run that is still selecting is in its target's filter and in `status`, and can be cancelled", async () => {
  const slow = await fleet.add('selecting', { target: { checks: ['sleep 600'] } });
  const handle = await ui.startFromTheForm('selecting', { target: 'selecting' });
  const run = runIdOf((await handle.describe()).runId);
  await ui.lists('HealgateTarget="selecting"', ['Running']);
  await ui.open(handle);
  await ui.read(/Heal the next item.*Stage: Selecting an item/s);
  expect(await stateOf(slow)).toMatchObject({
    state: 'working',
    detail: `Run ${run} waits for the checks on the base, to select an item.`,
  });

  expect((await fleet.command('cancel', run, '--json')).json()).toMatchObject({ outcome: 'cancelled' });
  expect(await stateOf(slow)).toMatchObject({ state: 'idle' });
});

test('a pause is one state, whether it is set or lifted in the UI or on the command line', async () => {
  const web = await fleet.add('braked', { files: HEALTHY, target: { every: '24h' } });
  await swept(web, 'idle');

  await ui.toggle('braked', 'Pause', 'A release is under way');
  web.repo.commit(web.signed(BUGGY));
  await until(async () => expect(await stateOf(web)).toMatchObject({ state: 'paused' }));
  expect(await web.run()).toMatchObject({ reason: 'paused' });

  const { targets } = fleet.config;
  fleet.configure({ targets: targets.filter((entry) => entry !== web.entry) });
  await until(() => expect(scheduleOf(web).describe()).rejects.toThrow(/not found/));
  await up.stop();
  fleet.configure({ targets });
  await ui.page.goto(await startUp(new URL(url).port));
  expect(await until(() => isPaused(web))).toBe(true);

  expect((await fleet.command('resume', 'braked')).stdout).toBe('Resumed braked.\n');
  expect(await isPaused(web)).toBe(false);
  expect((await stateOf(web)).reason).not.toBe('idle');
  await until(async () => expect((await web.runs()).at(-1)).toMatchObject({ outcome: 'delivered' }));

  await fleet.command('pause', 'braked');
  await until(async () => expect(await lab.sql('select shown from healgate.pauses')).toEqual([{ shown: true }]));
  await ui.toggle('braked', 'Unpause', 'It is out');
  await until(async () => expect((await stateOf(web)).state).not.toBe('paused'));

  const events = await lab.sql(
    "select message, origin from audit.events where target = 'braked' and kind in ('paused', 'resumed') order by at",
  );
  const byCommand = (message) => ({ message, origin: expect.stringMatching(/^cli/) });
  expect(events).toEqual([
    { message: 'Paused braked: A release is under way', origin: 'Temporal UI or API' },
    byCommand('Resumed braked'),
    byCommand('Paused braked'),
    { message: 'Resumed braked: It is out', origin: 'Temporal UI or API' },
  ]);
}, 240_000);

test('a deleted Schedule is made again, with a word of it', async () => {
  const web = await fleet.add('deleted', { files: HEALTHY, target: { every: '24h' } });
  await swept(web, 'idle');
  web.repo.commit(web.signed(BUGGY));
  await ui.deleteSchedule('deleted');
  await until(async () => expect(await web.runs()).toMatchObject([{ outcome: 'delivered' }]));
  expect(await web.events('schedule_restored')).toHaveLength(1);
});
