import { expect, test } from 'vitest';
import { checkInvariants } from '../../chaos/invariants.ts';
import { holdTurn30, killAtTurn30 } from '../../chaos/resume.ts';
import { waitFor, workspacesIn } from '../../chaos/watch.ts';
import { openWorld } from '../../chaos/world.ts';
import { openLab } from '../support/harness.ts';
import { bash, DONE, FIX } from '../support/scripts.ts';

// A namespace for each scenario, since a worker takes whatever work its namespace has.
const labs = await Promise.all(Array.from({ length: 5 }, () => openLab({ worker: false })));
const JOB = { name: 'only', kind: 'sound', steps: 4 };

async function worldOf(meddle) {
  const { db, temporal, env, cleanup } = labs.pop();
  const world = await openWorld({ db, temporal, env, meddle, places: [{ name: 'local', via: 'local' }] });
  cleanup(world.close);
  return world;
}

/** Holds the first request that `which` picks, until `release`. */
function holdFirst(which) {
  const hold = {
    meddle(asked) {
      if (hold.release || !which(asked)) return undefined;
      return new Promise((resolve) => {
        hold.release = () => resolve(undefined);
      });
    },
    reached: () => waitFor('the held request', () => hold.release),
  };
  return hold;
}

const isTurn = (wanted) => (asked) => asked.role === 'coder' && asked.turn === wanted;
const turnsOf = (world) => world.asked.filter(({ role }) => role === 'coder').map(({ worker, turn }) => worker + turn);
const faultsOf = async (world) => Object.values(await checkInvariants(world)).flat();

test.concurrent('a run whose worker is killed at turn 30 goes on at turn 30 on another', async () => {
  const world = await worldOf(holdTurn30());
  await Promise.all(world.workers.map((worker) => worker.start()));

  expect(await killAtTurn30(world, 'local')).toMatchObject({ turn: 30, moved: true });
  expect(await faultsOf(world)).toEqual([]);
});

test.concurrent('the same run command goes on with the same run after a kill -9 inside a tool call', async () => {
  const lab = labs.pop();
  const once = (line) => bash(`echo ${line} >> notes.txt`);
  const coder = [once('one'), once('two'), bash('echo three >> notes.txt; sleep 2.5'), FIX, DONE];
  const scene = await lab.scene({ parts: { coder } });
  const args = ['run', scene.name, '--config', scene.configFile(), '--json'];

  const killed = lab.start(args);
  await killed.printed(/echo three/);
  await killed.stop('SIGKILL');
  const { code, json } = await lab.cli(args);

  expect(code).toBe(0);
  expect(await lab.sql('select id, outcome from audit.runs')).toEqual([{ id: json().run, outcome: 'delivered' }]);
  expect(scene.repo.git('show', `${json().branch}:notes.txt`)).toBe('one\ntwo\nthree');
  expect(scene.calls('coder').filter(({ turn }) => turn <= 2)).toHaveLength(3);
  expect(workspacesIn(lab.home)).toEqual([]);
});

test.concurrent('SIGTERM waits for the call in flight, stores it and hands the run on', async () => {
  const hold = holdFirst(isTurn(2));
  const world = await worldOf(hold.meddle);
  const [first, second] = world.workers;
  await first.start();
  const { handle } = await world.start(await world.file(JOB, 'local'));
  await Promise.all([hold.reached(), second.start()]);

  const drained = first.stop('SIGTERM');
  await waitFor('the drain', () => first.log().includes('Draining'));
  hold.release();
  await Promise.all([drained, handle.result()]);

  expect(turnsOf(world)).toEqual(['a0', 'a1', 'a2', 'b3', 'b4', 'b5']);
  expect(workspacesIn(first.home)).toEqual([]);
  expect(await faultsOf(world)).toEqual([]);
});

test.concurrent('a run command stopped by SIGTERM says how to go on, and buys no turn twice', async () => {
  const lab = labs.pop();
  const hold = holdFirst(() => true);
  const scene = await lab.scene({ parts: { coder: [() => hold.meddle()?.then(() => FIX) ?? FIX, DONE] } });
  const args = ['run', scene.name, '--config', scene.configFile(), '--json'];
  const stopped = lab.start(args, { env: { HEALGATE_LOG: 'info' } });
  await hold.reached();
  void stopped.stop('SIGTERM');
  await stopped.printed(/Draining/);
  hold.release();

  expect((await stopped.ended).stderr).toMatch(/The same command goes on with run \w+\.\n$/);
  expect((await lab.cli(args)).json()).toMatchObject({ outcome: 'delivered' });
  expect(scene.calls('coder').map(({ turn }) => turn)).toEqual([0, 1]);
});

test.concurrent('a frozen worker that wakes with an answer in hand writes nothing', async () => {
  const [frozen, taken] = [holdFirst(isTurn(2)), holdFirst(isTurn(4))];
  const world = await worldOf((asked) => frozen.meddle(asked) ?? taken.meddle(asked));
  const [first, second] = world.workers;
  await first.start();
  // Each poll that the frozen worker left open swallows one workflow task for this long.
  const { handle } = await world.start(await world.file(JOB, 'local'), 'first', { workflowTaskTimeout: '3s' });
  await frozen.reached();
  const thaw = first.freeze();
  frozen.release();
  await Promise.all([second.start(), taken.reached()]);

  const tables = ['journal', 'calls', 'settlements', 'checkpoints', 'events', 'blobs', 'spend'];
  const record = () => Promise.all(tables.map((name) => world.sql(`select * from healgate.${name} order by 1, 2`)));
  const before = await record();
  thaw();
  await waitFor('the stale step to end', () => workspacesIn(first.home).length === 0);
  expect(await record()).toEqual(before);

  taken.release();
  await handle.result();
  expect(turnsOf(world)).toEqual(['a0', 'a1', 'a2', 'b2', 'b3', 'b4', 'b5']);
  expect(await faultsOf(world)).toEqual([]);
});
