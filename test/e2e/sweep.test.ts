import { cpSync, renameSync } from 'node:fs';
import PQueue from 'p-queue';
import { afterAll, describe, test } from 'vitest';
import { openFleet, openHook, until } from '../support/fleet.ts';
import { startGitHub } from '../support/github.ts';
import { openLab } from '../support/harness.ts';
import { BUGGY, HEALTHY, use } from '../support/scripts.ts';

const [lab, github] = await Promise.all([openLab(), startGitHub()]);
afterAll(github.stop);
const hook = await openHook(lab);
const fleet = await openFleet(lab, { notify: hook.notify });
const baselinesOf = ({ name }) => lab.sql('select base from healgate.baselines where target = $1', name);
const GIVE_UP = [use('give_up', { reason: 'I cannot find it.' })];

/** A target whose check a sweep has seen green, and which a commit then broke. */
async function broken(name, parts) {
  const member = await fleet.add(name, { files: HEALTHY, parts });
  await member.sweep();
  member.repo.commit(member.signed(BUGGY));
  return member;
}

describe.concurrent('a sweep', () => {
  test('checks a base commit once', async ({ expect }) => {
    const calm = await fleet.add('calm', { files: HEALTHY });
    await Promise.all([calm.sweep(), calm.sweep(), calm.sweep()]);
    expect(await calm.sweep()).toMatchObject({ reason: 'idle' });
    expect(await baselinesOf(calm)).toHaveLength(1);
    calm.repo.commit({ 'README.md': 'More.' });
    await calm.sweep();
    expect(await baselinesOf(calm)).toHaveLength(2);
  });

  test('takes a red check for one item, however many commits pass, until it is green again', async ({ expect }) => {
    const red = await broken('red');
    const first = await red.sweep();
    expect(first).toMatchObject({ outcome: 'delivered' });
    expect(await baselinesOf(red)).toHaveLength(2);
    red.repo.commit({ 'README.md': 'Still red.' });
    expect(await red.sweep()).toMatchObject({ reason: 'covered' });

    red.repo.git('merge', '--no-edit', first.branch);
    expect(await red.sweep()).toMatchObject({ reason: 'idle' });
    expect(await red.pulls()).toMatchObject([{ state: 'merged' }]);
    red.repo.git('revert', '--no-edit', first.commit);
    red.parts.coder = GIVE_UP;
    const again = await red.sweep();
    expect(again.item.key).not.toBe(first.item.key);
    expect(await red.pulls()).toMatchObject([{ state: 'reverted' }]);
  });

  test('starts a new item when a base that was reset to green goes red again', async ({ expect }) => {
    const reset = await broken('reset', { coder: GIVE_UP });
    const first = await reset.sweep();
    reset.repo.git('reset', '--hard', 'HEAD~');
    expect(await reset.sweep()).toMatchObject({ reason: 'idle' });
    reset.repo.commit(reset.signed(BUGGY), 'Break it again');
    const again = await reset.sweep();
    expect(again).toMatchObject({ outcome: 'gave_up' });
    expect(again.item.key).not.toBe(first.item.key);
  });

  test('leaves a check that it has never seen green to an operator, and records that once', async ({ expect }) => {
    const never = await fleet.add('never');
    for (let count = 0; count < 3; count++) expect(await never.sweep()).toMatchObject({ reason: 'never_green' });
    expect(await never.skips()).toEqual([[expect.stringMatching(/^check:/), 'never_green']]);
    expect(await baselinesOf(never)).toHaveLength(1);
    expect(never.calls()).toEqual([]);
    expect(await never.run()).toMatchObject({ outcome: 'delivered' });
    expect(await never.sweep()).toMatchObject({ reason: 'covered' });
  });

  test.for([
    ['watch_only', { checks: [] }],
    ['broken_check', { checks: ['no-such-program'] }],
    ['setup_failed', { setup: 'false' }],
    ['bad_repository', { base: 'no-such-branch' }],
  ])('records %s and calls no model', async ([reason, target], { expect }) => {
    const member = await fleet.add(reason, { target });
    expect(await member.sweep()).toMatchObject({ reason });
    expect(await member.skips()).toEqual([[null, reason]]);
    expect(await member.runs()).toEqual([]);
  });

  test('escalates a red check after three failures, keeps that in sight, and yields to an operator', async ({
    expect,
  }) => {
    const hard = await broken('hard', { coder: GIVE_UP });
    for (let count = 0; count < 3; count++) {
      expect(await hard.sweep()).toMatchObject({ outcome: 'gave_up' });
      await hard.age(6);
    }
    expect(await hard.sweep()).toMatchObject({ reason: 'needs_human' });
    expect(hook.texts.filter((text) => text.includes('hard'))).toEqual([expect.stringMatching(/needs a person/)]);

    renameSync(hard.repo.path, `${hard.repo.path}-away`);
    await hard.sweep().finally(() => renameSync(`${hard.repo.path}-away`, hard.repo.path));
    const { targets, needsHuman } = await fleet.status();
    expect(targets).toContainEqual(expect.objectContaining({ target: 'hard', state: 'blocked' }));
    expect(needsHuman).toContainEqual(expect.objectContaining({ target: 'hard' }));

    hard.parts.coder = undefined;
    expect(await hard.run()).toMatchObject({ outcome: 'delivered' });
  });

  test('uses up no attempt on an inconclusive panel, and escalates after a day of it', async ({ expect }) => {
    const quiet = await broken('quiet', { gpt: { status: 401 }, gemini: { status: 401 } });
    for (const hours of [0, 0, 24, 0]) {
      expect(await quiet.sweep()).toMatchObject({ outcome: 'inconclusive' });
      await quiet.age(hours);
    }
    expect(await quiet.sweep()).toMatchObject({ reason: 'needs_human' });
    expect(quiet.codings()).toBe(1);
  });

  test('that is a dry run starts a run that pushes nothing', async ({ expect }) => {
    const dry = await broken('dry');
    const { heal } = await dry.startSweep({ dryRun: true });
    expect(await heal.result()).toMatchObject({ outcome: 'approved', branch: null });
    expect(heal.workflowId).toMatch(/dry-run$/);
  });
});

describe.concurrent('a workflow that is started by hand', () => {
  test.for([
    ['heal', undefined, /^Bad input .*Give one object such as/],
    ['heal', 'web', /^Bad input .*Give one object such as/],
    ['heal', { target: 'web', issue: '12' }, /^Bad input \(issue: .*number/],
    ['heal', { target: 'web', checks: ['true'] }, /^Bad input \(Unrecognized key: "checks"/],
    ['heal', { target: 'web', issue: 1, task: 'Fix it' }, /an issue or a task, not both/],
    ['heal', { target: '/etc' }, /^No target is named "\/etc"/],
    ['sweep', {}, /^Bad input \(target: /],
    ['sweep', { target: 'nowhere' }, /^No target is named "nowhere"/],
    ['sweep', { target: 'web', issue: 1 }, /^A sweep selects its own item/],
  ])('fails at once, and says why first: %s %j', async ([type, input, message], { expect }) => {
    const handle = await fleet.start(type, input);
    await expect(handle.result()).rejects.toMatchObject({
      cause: { message: expect.stringMatching(message), nonRetryable: true },
    });
  });

  test('can be found by its target, item and outcome', async ({ expect }) => {
    await fleet.add('found');
    const handle = await fleet.start('heal', { target: 'FOUND' });
    await handle.result();
    const [{ item }] = await lab.sql("select item from audit.runs where target = 'found'");
    const query = `HealgateTarget = 'found' and HealgateItem = '${item}' and HealgateOutcome = 'delivered'`;
    await until(async () => {
      const ids = [];
      for await (const { workflowId } of lab.temporal.workflow.list({ query })) ids.push(workflowId);
      expect(ids).toEqual([handle.workflowId]);
    });
  });
});

test('a sweep of 50 idle GitHub targets calls no model and, after the first, costs no quota', async ({ expect }) => {
  const first = await github.createRepo({ files: HEALTHY });
  const repos = [first];
  while (repos.length < 50) {
    repos.push(await github.createRepo());
    cpSync(github.state(first.name).folder, github.state(repos.at(-1).name).folder, { recursive: true });
  }
  Object.assign(lab.env, first.env);
  const targets = repos.map(({ config }) => ({ ...config, checks: ['true'] }));
  fleet.configure({ targets });
  // Idle is not empty: one target has an issue that is not trusted, and one an issue that a person is fixing.
  const [, one, other] = repos;
  await one.maintainer.label(await one.stranger.openIssue());
  await one.stranger.editIssue(1, { body: 'Changed since.' });
  await other.maintainer.openIssue({ labels: ['self-heal'] });
  await other.developer.push('by-hand', { 'NOTES.md': 'Mine.' });
  await other.developer.openPullRequest('by-hand', { body: 'Fixes #1' });

  const sweep = async (target) => (await (await fleet.start('sweep', { target })).result()).reason;
  const sweepAll = () =>
    new PQueue({ concurrency: 10 }).addAll(
      targets.map(
        ({ name }) =>
          () =>
            sweep(name),
      ),
    );
  const reasons = ['idle', 'untrusted', 'covered', ...Array(47).fill('idle')];
  const calls = fleet.models.calls.length;

  expect(await sweepAll()).toEqual(reasons);
  const [spent, asked] = [github.spent(), github.requests.length];
  expect(await sweepAll()).toEqual(reasons);

  expect(github.requests.length).toBeGreaterThanOrEqual(asked + 50);
  expect(github.spent()).toBe(spent);
  expect(fleet.models.calls).toHaveLength(calls);
});

test('a webhook that is down changes no outcome, and its failure is recorded without its URL', async ({ expect }) => {
  hook.status = 503;
  const unheard = await fleet.add('unheard');
  expect(await unheard.run()).toMatchObject({ outcome: 'delivered' });
  expect(await unheard.events('notice_failed')).toMatchObject([{ message: 'The notify webhook answered HTTP 503.' }]);
});
