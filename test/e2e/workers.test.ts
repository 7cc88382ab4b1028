// What commands say when the worker that a run needs is gone, or somewhere else.
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';
import { expect, test } from 'vitest';
import { socketOf } from '../../src/service/stack/sockets.ts';
import { held, until } from '../support/fleet.ts';
import { openLab } from '../support/harness.ts';
import { DONE, FIX } from '../support/scripts.ts';

const [lab, other] = await Promise.all([openLab({ worker: false }), openLab({ worker: false })]);

async function heldScene() {
  const turn = held(FIX);
  const scene = await lab.scene({ parts: { coder: [turn.part, DONE] } });
  const command = (...args) => [...args, '--config', scene.configFile()];
  const status = async () => (await lab.cli(command('status', scene.name, '--json'))).json();
  return { scene, turn, command, status };
}

test('a run whose own command was killed waits for that command, though a service is up', async () => {
  const { scene, turn, command, status } = await heldScene();
  const killed = lab.start(command('run', scene.name));
  await turn.reached;
  await lab.restartWorker();
  expect((await status()).running).toMatchObject([{ waitingFor: expect.stringContaining('an answer from') }]);

  await killed.stop('SIGKILL');
  await until(async () =>
    expect((await status()).running).toMatchObject([
      { waitingFor: expect.stringMatching(/^the command that started/) },
    ]),
  );
  turn.release();
  expect((await lab.cli(command('run', scene.name, '--json'))).json()).toMatchObject({ outcome: 'delivered' });
});

test('a run and a worker in another namespace than the service are refused', async () => {
  await lab.restartWorker();
  const { scene, command } = await heldScene();
  const env = { TEMPORAL_NAMESPACE: other.stack.temporal.namespace };
  for (const args of [command('run', scene.name), command('up', '--listen', '0', '--web', '0')])
    expect(await lab.cli(args, { env })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('another Temporal server or namespace'),
    });
  expect(scene.models.calls).toEqual([]);
});

test('a command says when the service that has its run stops, and goes on with the next', async () => {
  await lab.restartWorker();
  const { scene, turn, command } = await heldScene();
  const running = lab.start(command('run', scene.name, '--json'));
  await turn.reached;
  const drained = lab.worker.stop();
  await running.printed(/worker has stopped.*`healgate up`/);
  turn.release();
  await drained;
  await lab.restartWorker();
  expect((await running.ended).json()).toMatchObject({ outcome: 'delivered' });
});

test("a run's details link to its page only where the Temporal UI is behind the door", async () => {
  const socket = socketOf(lab.env.TEMPORAL_ADDRESS);
  const external = createServer((client) => pipeline(client, connect(socket), client, () => {}));
  await once(external.listen(0, '127.0.0.1'), 'listening');
  lab.cleanup(() => external.close());
  await lab.worker?.stop();

  for (const address of [lab.env.TEMPORAL_ADDRESS, `127.0.0.1:${external.address().port}`]) {
    const { scene, turn, command } = await heldScene();
    const running = lab.start(command('run', scene.name), { env: { TEMPORAL_ADDRESS: address } });
    await turn.reached;
    const [run] = await lab.sql('select id, workflow_id from healgate.runs where target = $1', scene.name);
    const { currentDetails } = await lab.temporal.workflow
      .getHandle(run.workflow_id)
      .query('__temporal_workflow_metadata');
    expect(currentDetails).toContain(`Run \`${run.id}\``);
    expect(currentDetails.includes(`(/runs/${run.id})`)).toBe(address.startsWith('unix:'));
    turn.release();
    await running.ended;
  }
});
