import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { held, openFleet, until } from '../support/fleet.ts';
import { openLab } from '../support/harness.ts';
import { BUGGY, CODER, DONE, FIX, HEALTHY } from '../support/scripts.ts';

// One real `up`, whose config file these tests edit in turn.
const lab = await openLab({ worker: false });
const fleet = await openFleet(lab);
const up = lab.start(['up', '--config', fleet.file, '--listen', '0']);
await up.printed(/^ready/m);

const scheduleOf = ({ name }) => lab.temporal.schedule.getHandle(`healgate/sweep/${name}`);
const sweepOf = async ({ name }) => (await lab.sql('select reason from healgate.sweeps where target = $1', name))[0];
const stateIn = ({ targets }) => Object.fromEntries(targets.map(({ target, state }) => [target, state]));

function setCadence({ entry }, every) {
  entry.every = every;
  fleet.configure();
}

async function breakBase(member) {
  await until(async () => expect(await sweepOf(member)).toEqual({ reason: 'idle' }));
  member.repo.commit(member.signed(BUGGY));
}

test('Schedules follow the config as targets are added, changed and removed', async () => {
  const web = await fleet.add('web', { files: HEALTHY, target: { every: '15m' } });
  const schedule = scheduleOf(web);
  const described = (wanted) => until(async () => expect(await schedule.describe()).toMatchObject(wanted));
  const gone = () => until(() => expect(schedule.describe()).rejects.toThrow(/not found/));

  await described({
    spec: { intervals: [{ every: 900_000 }], jitter: 60_000 },
    policies: { overlap: 'SKIP', catchupWindow: 10_000 },
  });
  await until(async () => expect(await sweepOf(web)).toEqual({ reason: 'idle' }));

  await schedule.pause('By an operator');
  setCadence(web, '30 4 * * *');
  await described({ spec: { intervals: [], calendars: [{ hour: [{ start: 4 }] }] }, state: { paused: true } });

  setCadence(web, 'never');
  await gone();
  setCadence(web, '1h');
  await described({ spec: { intervals: [{ every: 3_600_000 }] }, state: { paused: true } });

  fleet.configure({ targets: [] });
  await gone();
});

test('a slow heal, a check that hangs and a missing repository hold up no other target', async () => {
  const turn = held(FIX);
  const often = { every: '1s' };
  const slow = await fleet.add('slow', { files: HEALTHY, parts: { coder: [turn.part, DONE] }, target: often });
  const hung = await fleet.add('hung', { target: { ...often, checks: ['sleep 600'] } });
  const missing = await fleet.add('missing', { target: { every: '1h', repo: `${lab.home}/nowhere` } });
  const fine = await fleet.add('fine', { files: HEALTHY, target: often });
  await breakBase(slow);
  await turn.reached;

  await breakBase(fine);
  await until(async () => expect(await fine.runs()).toMatchObject([{ outcome: 'delivered' }]));

  await until(async () => expect(await sweepOf(missing)).toEqual({ reason: 'bad_repository' }));
  expect(stateIn(await fleet.status())).toMatchObject({ slow: 'working', missing: 'blocked' });
  expect(up.output.stderr).toMatch(/"target":"missing".*There is no git repository/);
  const { info } = await scheduleOf(hung).describe();
  expect(info.runningActions).toHaveLength(1);
  expect(info.numActionsTaken).toBe(1);

  // A run outlives its target's Schedule, and its place in the config.
  fleet.configure({ targets: [] });
  turn.release();
  await until(async () => expect(await slow.runs()).toMatchObject([{ outcome: 'delivered' }]));
});

test('a config edit that does not load stops new work and says why, until it is mended', async () => {
  const api = await fleet.add('api', { files: HEALTHY, target: { every: '1h' } });
  await breakBase(api);

  writeFileSync(fleet.file, JSON.stringify({ ...fleet.config, budgit: {} }));

  const why = expect.stringMatching(/No new work starts.*budgit/s);
  await until(() => expect(up.output.stderr).toMatch(/No new work starts.*budgit/));
  expect(await fleet.status()).toMatchObject({ state: 'blocked', reason: why });
  for (const type of ['sweep', 'heal']) {
    const handle = await fleet.start(type, { target: 'api' });
    await expect(handle.result()).rejects.toMatchObject({ cause: { message: why } });
  }

  fleet.configure({ panel: [CODER, ...fleet.config.panel] });
  expect(await api.sweep()).toMatchObject({ reason: 'self_review' });
  expect(await fleet.status()).toMatchObject({ state: 'blocked', reason: expect.stringContaining(CODER) });
  expect(await api.runs()).toEqual([]);

  fleet.configure({ panel: fleet.config.panel.slice(1) });
  await scheduleOf(api).trigger();
  await until(async () => expect(await api.runs()).toMatchObject([{ outcome: 'delivered' }]));
  expect(await fleet.status()).toMatchObject({ state: 'running', workers: 1 });
});

test('`up` stops without waiting for the check that hangs', async () => {
  expect((await up.stop()).code).toBe(0);
});
