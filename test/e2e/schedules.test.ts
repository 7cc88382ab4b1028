import { afterEach, expect, test, vi } from 'vitest';
import { configSchema } from '../../src/config/schema.ts';
import { followConfig } from '../../src/service/follow-config.ts';
import { createReconciler } from '../../src/service/reconcile.ts';
import { settlePause } from '../../src/service/schedule-pauses.ts';
import { listSchedules, scheduleIdOf } from '../../src/service/schedules.ts';
import { findPause, readPauses, setPaused } from '../../src/store/pauses.ts';
import { findScheduleFault, recordScheduleFault } from '../../src/store/schedule-faults.ts';
import { until } from '../support/fleet.ts';
import { openLab } from '../support/harness.ts';
import { CODER, PANEL } from '../support/scripts.ts';

const lab = await openLab();
const { services } = lab.worker;
const ANN = { actor: 'ann', origin: 'test' };

const scheduleOf = (name) => lab.temporal.schedule.getHandle(scheduleIdOf(name));
const stateOf = async (name) => (await scheduleOf(name).describe()).state;
const eventsOf = async (target) =>
  (
    await lab.sql("select message from audit.events where target = $1 and kind ~ 'paused|resumed' order by at", target)
  ).map(({ message }) => message);

function configure(cadences) {
  const targets = Object.entries(cadences).map(([name, every]) => ({ name, repo: lab.home, every }));
  lab.config = configSchema.parse({ coder: CODER, panel: PANEL, targets });
}

/** One pass of a worker that has just started. */
async function start() {
  const [listed, pauses] = await Promise.all([listSchedules(lab.temporal), readPauses(lab.db)]);
  await createReconciler(services)({ config: lab.config, listed, pauses }, () => false);
}
const listed = (...names) =>
  until(async () => expect([...(await listSchedules(lab.temporal)).keys()].sort()).toEqual(names.sort()));

afterEach(async () => {
  vi.restoreAllMocks();
  await setPaused(lab.db, '*', false, ANN);
});

test('a start asks Temporal only about the Schedules that differ from the config', async () => {
  const same = { a: '15m', b: '30 4 * * mon', c: '@daily', d: 'CRON_TZ=Europe/Paris 0 6 * * *' };
  configure({ ...same, changed: '1h', removed: '1h' });
  await start();
  await listed(...Object.keys(same), 'changed', 'removed');

  const spies = ['create', 'getHandle'].map((method) => vi.spyOn(lab.temporal.schedule, method));
  configure({ ...same, changed: '0 5 * * *', added: '1h' });
  await start();
  const asked = spies.flatMap(({ mock }) => mock.calls.map(([given]) => given.scheduleId ?? given));
  expect(new Set(asked)).toEqual(new Set(['changed', 'removed', 'added'].map(scheduleIdOf)));
  await listed(...Object.keys(same), 'changed', 'added');
});

test('a pause that its Schedule never showed is not taken for lifted', async () => {
  await scheduleOf('a').unpause('Long ago, in the UI');
  await setPaused(lab.db, 'a', true, ANN);
  await settlePause(lab, 'a');
  expect(await stateOf('a')).toMatchObject({ paused: true, note: 'healgate: paused by ann' });
  expect(await findPause(lab.db, 'a')).toMatchObject({ actor: 'ann', shown: true });
});

test('a pause in Temporal is recorded once, however many workers see it, also as its target is removed', async () => {
  await scheduleOf('b').pause('Hold on');
  await Promise.all([settlePause(lab, 'b'), settlePause(lab, 'b')]);
  await settlePause(lab, 'b');
  expect(await eventsOf('b')).toEqual(['Paused b: Hold on']);

  await scheduleOf('c').pause('Going away');
  configure({ a: '15m', b: '1h' });
  await start();
  expect(await eventsOf('c')).toEqual(['Paused c: Going away']);
  await listed('a', 'b');
});

test('`resume` lifts a pause that no service has noticed, and the UI cannot lift a pause of all', async () => {
  await settlePause(lab, 'a');
  await scheduleOf('a').pause('Unnoticed');
  await until(async () => expect((await listSchedules(lab.temporal)).get('a').state.paused).toBe(true));
  expect(await lab.cli(['resume'])).toMatchObject({ code: 0, stdout: 'Resumed all targets.\n' });
  expect([(await stateOf('a')).paused, await findPause(lab.db, 'a')]).toEqual([false, undefined]);

  await setPaused(lab.db, '*', true, ANN);
  await settlePause(lab, 'a');
  await scheduleOf('a').unpause('Just this one');
  await settlePause(lab, 'a');
  expect(await stateOf('a')).toMatchObject({ paused: true, note: expect.stringContaining('all targets by ann') });
});

test('a Schedule that Temporal refuses is told until it is mended, and holds up no other', async () => {
  // Temporal takes no id of more than 1,000 bytes.
  const refused = { ['x'.repeat(1000)]: '1h', fine: '1h' };
  configure(refused);
  const told = () =>
    until(async () => expect(await findScheduleFault(lab.db)).toMatch(/not in step.*1 change failed.*length/is));
  const stop = followConfig(services);
  try {
    await told();
    await listed('fine');
    expect((await lab.cli(['status'])).stdout).toContain('The Schedules are not in step');
    // As a worker does whose own last pass went well.
    await recordScheduleFault(lab.db, undefined);
    configure(refused);
    await told();
    configure({ fine: '1h' });
    await until(async () => expect(await findScheduleFault(lab.db)).toBeUndefined());
  } finally {
    await stop();
  }
});

test('a pause and its lifting reach the Schedule, whatever else is sent to it in the same moment', async () => {
  configure({ busy: '1h' });
  await start();
  async function triggerOften() {
    for (let count = 0; count < 8; count++) await scheduleOf('busy').trigger('SKIP');
  }
  for (const paused of Array.from({ length: 10 }, (_, at) => at % 2 === 0)) {
    await setPaused(lab.db, 'busy', paused, ANN);
    await Promise.all([settlePause(lab, 'busy'), triggerOften()]);
    expect(await stateOf('busy')).toMatchObject({ paused });
  }
});

test('a pause keeps the rest of its Schedule, and a cron line of any length is taken as it is', async () => {
  const long = `CRON_TZ=Europe/Paris ${[...Array(60).keys()]} ${[...Array(24).keys()]} 1 1 `;
  for (const day of ['mon', 'tue']) {
    configure({ long: long + day });
    await start();
  }
  const before = await scheduleOf('long').describe();
  expect(before.spec).toMatchObject({ timezone: 'Europe/Paris', calendars: [{ dayOfWeek: [{ start: 'TUESDAY' }] }] });
  await setPaused(lab.db, 'long', true, ANN);
  await settlePause(lab, 'long');
  const { spec, action, policies } = before;
  expect(await scheduleOf('long').describe()).toMatchObject({ spec, action, policies, state: { paused: true } });
});

test("a change of cadence is made, and keeps a person's pause of a moment before", async () => {
  configure({ late: '1h' });
  await start();
  const { workflowService } = lab.temporal;
  const update = workflowService.updateSchedule.bind(workflowService);
  vi.spyOn(workflowService, 'updateSchedule').mockImplementationOnce(async (request) => {
    await scheduleOf('late').pause('Just now');
    return update(request);
  });
  configure({ late: '2h' });
  await start();
  expect(await scheduleOf('late').describe()).toMatchObject({
    spec: { intervals: [{ every: 7_200_000 }] },
    state: { paused: true, note: 'Just now' },
  });
});
