import { ApplicationFailure, Context } from '@temporalio/activity';
import { MockActivityEnvironment } from '@temporalio/testing';
import { Worker } from '@temporalio/worker';
import { expect, test } from 'vitest';
import { createActivities } from '../../activities/index.ts';
import { descendantsOf, waitFor, workspacesIn } from '../../chaos/watch.ts';
import { packagePath } from '../../src/lib/paths.ts';
import { openRun } from '../../src/run/run.ts';
import { workerConnection } from '../../src/service/stack/worker-connection.ts';
import { code } from '../../src/steps/code.ts';
import { deliver } from '../../src/steps/deliver.ts';
import { newBatch } from '../../src/store/batch.ts';
import { ensureClaim, raiseEpoch } from '../../src/store/claims.ts';
import { findResult } from '../../src/store/endings.ts';
import { findCheckpoint } from '../../src/store/journal.ts';
import { openLab } from '../support/harness.ts';
import { bash, DONE, FAIL, FIX, PASS, use, withFindings } from '../support/scripts.ts';

const lab = await openLab();
const DAEMON = 'setsid nohup sleep 601 >/dev/null 2>&1 &';
const running = (pattern) => descendantsOf(process.pid).filter(({ command }) => pattern.test(command));
const never = () => new Promise(() => {});

test('no workspace and no process outlives a run, however it ends', async () => {
  const busy = (seconds) => ({ coder: [bash(`${DAEMON} sleep ${seconds}`)] });
  const sleeping = (seconds) => () => running(new RegExp(`^sleep ${seconds}$`)).length > 0;
  const inPanel = (scene) => scene.calls('gpt').length > 0;
  const cases = [
    { reason: 'approved', parts: { coder: [bash(DAEMON), FIX, DONE] } },
    { reason: 'unchanged_tree', parts: { gpt: FAIL, gemini: FAIL } },
    { reason: 'coder_gave_up', parts: { coder: [bash(DAEMON), use('give_up', { reason: 'No.' })] } },
    { reason: 'checks_red', parts: { coder: [bash('echo >> src/sum.js'), DONE] } },
    { reason: 'coder_unavailable', parts: { coder: [bash(DAEMON), { status: 401 }] } },
    { reason: 'operator', parts: busy(602), when: sleeping(602), act: 'cancel' },
    { reason: 'operator', parts: { gpt: never }, when: inPanel, act: 'cancel' },
    { reason: 'terminated', parts: busy(603), when: sleeping(603), act: 'terminate' },
    { reason: 'terminated', parts: { gpt: never }, when: inPanel, act: 'terminate' },
  ];
  const reasons = await Promise.all(
    cases.map(async ({ parts, when, act }) => {
      const scene = await lab.scene({ parts, target: { checks: ["grep -q 'a + b' src/sum.js"] } });
      const { handle, run } = await scene.launch();
      if (when) await waitFor('the moment', () => when(scene)).then(() => handle[act]());
      return (await waitFor('the ending', () => findResult(lab.db, run))).reason;
    }),
  );

  expect(reasons).toEqual(cases.map(({ reason }) => reason));
  await waitFor('the workspaces to go', () => workspacesIn(lab.home).length === 0);
  expect(running(/^sleep|^\S*bwrap /)).toEqual([]);
  expect(await lab.sql('select from healgate.claims')).toEqual([]);
});

test('a step that is tried again on the worker where it still runs leaves the journal whole', async () => {
  const releases = [];
  const heldOnce = (reply, times) => () =>
    releases.length < times ? new Promise((resolve) => releases.push(() => resolve(reply))) : reply;
  const note = (line) => bash(`echo ${line} >> notes.txt`);
  const scene = await lab.scene({ parts: { coder: [note('one'), heldOnce(note('two'), 2), FIX, DONE] } });
  const { run } = await scene.launch();
  await waitFor('the first try', () => releases.length === 1);

  // As after a heartbeat time-out that the first try has not heard of.
  const lease = { run, lane: 'work', epoch: 1 };
  await raiseEpoch(lab.db, lease);
  const services = lab.worker.services;
  const second = new MockActivityEnvironment().run(createActivities(services).code, lease);
  await waitFor('the second try', () => releases.length === 2);
  for (const release of releases) release();

  await expect(second).resolves.toMatchObject({ seq: 9 });
  const { outcome, branch } = await waitFor('the ending', () => findResult(lab.db, run));
  expect(outcome).toBe('delivered');
  expect(scene.repo.git('show', `${branch}:notes.txt`)).toBe('one\ntwo');
  expect(scene.calls('coder').map(({ turn }) => turn)).toEqual([0, 1, 1, 2, 3]);
});

test('a run stays with a worker that reports an outage, and leaves one that is draining', async () => {
  const failures = ['Outage', 'Draining'];
  const queues = [];
  const real = createActivities(lab.worker.services);
  // The workflow runs on another worker than its steps, as it may once Temporal has restarted.
  const activities = {
    ...real,
    accept: async (...args) => ({ ...(await real.accept(...args)), host: 'steps' }),
    baseline(lease) {
      queues.push(Context.current().info.taskQueue);
      if (failures.length > 0) throw ApplicationFailure.retryable('Scripted failure', failures.shift());
      return real.baseline(lease);
    },
  };
  const connection = await workerConnection(lab.stack.temporal.connectionOptions);
  const options = { connection, namespace: lab.stack.temporal.namespace, activities };
  const workflowBundle = { codePath: packagePath('dist', 'workflows.js') };
  const steps = await Worker.create({ ...options, taskQueue: 'steps' });
  const workflows = await Worker.create({ ...options, taskQueue: 'workflows', workflowBundle });
  const scene = await lab.scene();
  lab.config = scene.config;

  const start = { workflowId: 'stays', taskQueue: 'workflows', args: [{ target: scene.name, task: 'Make it add.' }] };
  const result = await steps.runUntil(workflows.runUntil(lab.temporal.workflow.execute('heal', start)));
  await connection.close();
  expect(result.outcome).toBe('delivered');
  expect(queues).toEqual(['steps', 'steps']);
});

test('a late repeat of the claim takes no item for a run that has ended', async () => {
  const scene = await lab.scene();
  const { run } = await scene.run();

  await ensureClaim(lab.db, { target: scene.name, item: 'late', runId: run });
  expect(await lab.sql('select from healgate.claims where run_id = $1', run)).toEqual([]);
});

test('a coder that gave up is not asked again when its step is repeated', async () => {
  const scene = await lab.scene({ parts: { coder: [use('give_up', { reason: 'No.' }), FIX, DONE] } });
  const { run } = await scene.run();
  await lab.sql("insert into healgate.claims (target, item, run_id) values ($1, 'again', $2)", scene.name, run);

  const again = await openRun(lab.worker.services, { run, lane: 'work', epoch: 0 }, new AbortController().signal);
  await expect(code(again)).rejects.toMatchObject({ reason: 'coder_gave_up' });
  expect(scene.calls('coder')).toHaveLength(1);
});

test('the events of one batch get their times in the order given', async () => {
  const messages = ['first', 'second', 'third'];
  const batch = newBatch(lab.db);
  for (const message of messages) batch.event({ kind: 'order', message });
  await batch.commit();

  const stored = await lab.sql("select message from healgate.events where kind = 'order' order by at");
  expect(stored.map((row) => row.message)).toEqual(messages);
});

test('a freeze of minutes does not make the SDK interrupt workflow code', () => {
  expect(lab.worker.workers[0].options.isolateExecutionTimeoutMs).toBeGreaterThan(600_000);
});

test('findings are posted again after a try that failed or fell silent', async () => {
  const scene = await lab.scene({ parts: { gpt: withFindings(PASS, { severity: 'low' }) } });
  const { run } = await scene.run({ dryRun: true });
  await lab.sql("insert into healgate.claims (target, item, run_id) values ($1, 'again', $2)", scene.name, run);
  const candidate = { ...(await findCheckpoint(lab.db, run, 1000)), round: 1 };
  const pull = { number: 1, url: 'http://127.0.0.1/pull/1', state: 'open' };
  const replies = [() => Promise.reject(new Error('502')), never, async () => {}];
  let posts = 0;
  async function attempt() {
    const opened = await openRun(lab.worker.services, { run, lane: 'work', epoch: 0 }, new AbortController().signal);
    const forge = { kind: 'github', findPullRequest: async () => pull, ensurePullRequest: async () => pull };
    return deliver({ ...opened, forge: { ...forge, ensureReview: () => replies[posts++]() } }, candidate);
  }

  await expect(attempt()).rejects.toThrow('502');
  void attempt();
  await waitFor('the second post', () => posts === 2);
  expect(await attempt()).toMatchObject({ reason: 'approved' });
  expect(posts).toBe(3);
});
