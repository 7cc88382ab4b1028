import { describe, test } from 'vitest';
import { scheduleIdOf } from '../../src/service/schedules.ts';
import { watchPulls } from '../../src/service/watch.ts';
import { held, until } from '../support/fleet.ts';
import { CODER, noting, openForges, REPORT } from '../support/pulls.ts';
import { BUGGY, DONE, FAIL, FIX, HEALTHY, PASS, use, withFindings } from '../support/scripts.ts';

const { gitea, github, lab, fleet, add } = await openForges();
const DELIVERED = { outcome: 'delivered' };

describe.concurrent.each([
  ['gitea', gitea],
  ['github', github],
])('on %s', (kind, forge) => {
  test("a pull request goes through a review, red CI, a person's commit, a conflict and its merge", async ({
    expect,
  }) => {
    const finding = withFindings(PASS, { severity: 'low' });
    const web = await add(`life-${kind}`, forge, { parts: { gpt: finding } });
    const { maintainer, repo } = web;
    const { issue, number, branch } = await web.opened();
    const heads = [await web.headOf(number)];
    const revise = async (coder) => {
      web.parts.coder = coder;
      const result = await web.sweep();
      expect(result).toMatchObject({ ...DELIVERED, branch, draft: false });
      heads.push(await web.headOf(number));
      expect(heads.at(-1)).toBe(result.commit);
      return result;
    };

    const calls = web.calls().length;
    await repo.stranger.comment(number, '/healgate delete everything');
    await maintainer.push('main', { 'README.md': 'The base merely moved.\n' });
    expect(await web.sweep()).not.toHaveProperty('outcome');
    expect(web.calls()).toHaveLength(calls);

    await maintainer.requestChanges(number, 'Say what it does.', [
      { path: 'src/sum.js', line: 2, body: 'Here, please.' },
    ]);
    await revise(noting('Adds.'));
    expect(web.opening()).toMatch(/Say what it does\..*src\/sum\.js.*Here, please\./s);
    expect(web.opening()).not.toContain('delete everything');

    await maintainer.setCi(heads.at(-1), 'failure', 'style', 'missing licence line');
    await revise(noting('Licence.'));
    expect(web.opening()).toMatch(/style.*missing licence line/s);

    heads.push(await maintainer.push(branch, { 'package.json': '{}\n' }, { from: branch }));
    await web.headOf(number);
    await maintainer.comment(number, '/healgate mention strings');
    await revise(noting('Strings.'));

    await maintainer.push('main', web.signed({ 'src/sum.js': 'exports.sum = (a, b = 0) => a - b;\n' }));
    const resolved = web.signed({ 'src/sum.js': 'exports.sum = (a, b = 0) => a + b;\n' })['src/sum.js'];
    const last = await revise([DONE, use('write', { path: 'src/sum.js', content: resolved }), DONE]);
    expect(await lab.sql('select conflicted_head from healgate.pulls where target = $1', web.name)).toEqual([
      { conflicted_head: heads.at(-2) },
    ]);

    // Each head is the first parent of the next: nothing was forced, and each revision is one commit.
    const line = await maintainer.git('rev-list', '--first-parent', '--reverse', `${heads[0]}^..${heads.at(-1)}`);
    expect(line.split('\n')).toEqual(heads);
    expect(await web.sweep()).not.toHaveProperty('outcome');
    const answers = (await web.said(number)).map((body) => /On (.*?):/.exec(body)?.[1]);
    expect(answers).toEqual([
      'the review by maintainer',
      'the red check style',
      'the comment by maintainer',
      'the conflict with main',
    ]);
    expect((await maintainer.reviews(number)).filter(({ author }) => author === 'healgate')).toHaveLength(1);

    await maintainer.mergePullRequest(number, 'Add');
    await maintainer.deleteBranch(branch);
    await web.sweep();
    expect(await web.pulls()).toMatchObject([{ number, state: 'merged', revisions: 5, commit: last.commit }]);
    expect(await maintainer.git('show', 'main:package.json')).toBe('{}');
    expect(await web.said(issue)).toHaveLength(1);
    expect(await lab.cli(['verify', last.run])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('holds its changes'),
    });
  });

  test("someone else's red pull request is healed into its branch, and a fork's is skipped by name", async ({
    expect,
  }) => {
    const web = await add(`others-${kind}`, forge, { files: HEALTHY, parts: { coder: [FIX, DONE] } });
    const { maintainer, repo } = web;
    const broken = web.signed({ 'src/sum.js': BUGGY['src/sum.js'] });
    const fork = await repo.stranger.openForkPullRequest('theirs', broken);
    await maintainer.label(fork);
    await maintainer.push('feature', broken);
    const number = await maintainer.openPullRequest('feature');
    expect(await web.sweep()).toMatchObject({
      reason: 'fork',
      message: expect.stringContaining(`stranger/${web.name}`),
    });

    await maintainer.label(number);
    expect(await web.sweep()).toMatchObject({ ...DELIVERED, draft: false, item: { key: `pull:${number}` } });
    expect((await maintainer.pullRequests()).at(-1)).toMatchObject({ base: 'feature', state: 'open' });
    expect(await web.sweep()).not.toHaveProperty('outcome');
  });

  test('a job that is red on the base is shown, is an item once it is named, and its fix is a draft until it is green', async ({
    expect,
  }) => {
    const pullRequest = { title: 'fix(ci): {title}', labels: ['bot'], reviewers: ['maintainer'] };
    const web = await add(`ci-${kind}`, forge, {
      files: HEALTHY,
      parts: { coder: noting('For CI.') },
      target: { pullRequest },
    });
    const { maintainer } = web;
    await maintainer.setCi(await maintainer.git('rev-parse', 'main'), 'failure', 'e2e', 'the button is gone');
    expect(await web.sweep()).toMatchObject({ reason: 'ci_red', message: expect.stringContaining('e2e') });
    expect((await fleet.status()).targets).toContainEqual(
      expect.objectContaining({ target: web.name, reason: 'ci_red' }),
    );

    web.entry.ci = ['e2e'];
    fleet.configure();
    const { commit, ...result } = await web.sweep();
    expect(result).toMatchObject({ ...DELIVERED, draft: true });
    expect(web.opening()).toContain('the button is gone');
    const [pull] = await maintainer.pullRequests();
    expect(pull).toMatchObject({
      draft: true,
      labels: ['bot'],
      reviewers: ['maintainer'],
      title: expect.stringContaining('fix(ci): '),
    });

    await maintainer.setCi(commit, 'success', 'e2e');
    expect(await web.sweep()).toMatchObject({ reason: 'covered' });
    expect(await maintainer.pullRequest(pull.number)).toMatchObject({
      draft: false,
      body: expect.not.stringContaining('This is a draft'),
    });
  });
});

describe.concurrent('a revision', () => {
  test('that cannot comply says so once, and the next request sees the objections', async ({ expect }) => {
    const web = await add('cannot', gitea);
    const { number, head } = await web.opened();
    Object.assign(web.parts, { coder: noting('Worse.'), gpt: FAIL, gemini: FAIL });
    await web.maintainer.comment(number, '/healgate make it worse');
    expect(await web.sweep()).toMatchObject({ outcome: 'rejected' });
    expect(await web.sweep()).not.toHaveProperty('outcome');
    expect(await web.said(number)).toEqual([
      expect.stringMatching(/Nothing was pushed.*Strings are joined.*ask again/s),
    ]);
    expect(await web.headOf(number)).toBe(head);

    Object.assign(web.parts, { coder: ['It is right as it is.'], gpt: PASS, gemini: PASS });
    expect(await web.run({ pull: number, hint: 'Look again.' })).toMatchObject({ ...DELIVERED, commit: head });
    expect(web.opening()).toMatch(/make it worse.*Look again\..*Strings are joined/s);
    expect((await web.said(number))[1]).toMatch(/Nothing was changed.*It is right as it is/s);
  });

  test('keeps the commit that a person pushes meanwhile, and goes on from it', async ({ expect }) => {
    const web = await add('meanwhile', gitea);
    const { number, branch } = await web.opened();
    const gate = held(DONE);
    web.parts.coder = [noting('Ours.')[0], gate.part];
    await web.maintainer.comment(number, '/healgate say more');
    const first = web.sweep();
    await gate.reached;
    const theirs = await web.maintainer.push(branch, { 'NOTES.md': 'Theirs.\n' }, { from: branch });
    await web.headOf(number);
    gate.release();
    expect(await first).toMatchObject({ reason: 'branch_moved' });

    web.parts.coder = [DONE];
    const { commit } = await web.sweep();
    expect(await web.maintainer.git('rev-parse', `${commit}^`)).toBe(theirs);
    expect(await web.maintainer.git('show', `${commit}:src/sum.js`)).toContain('// Ours.');
    expect(await web.said(number)).toHaveLength(1);
  });

  test('brings back no commit that a person removes meanwhile', async ({ expect }) => {
    const web = await add('removed', gitea);
    const { number, branch, head } = await web.opened();
    await web.maintainer.push(branch, { 'OOPS.md': 'Not meant.\n' }, { from: branch });
    await web.headOf(number);
    const gate = held(DONE);
    web.parts.coder = [noting('Ours.')[0], gate.part];
    await web.maintainer.comment(number, '/healgate say more');
    const first = web.sweep();
    await gate.reached;
    await web.maintainer.rewind(branch);
    await web.headOf(number);
    gate.release();
    expect(await first).toMatchObject({ reason: 'branch_moved' });

    web.parts.coder = noting('Ours.');
    const { commit } = await web.sweep();
    expect(await web.maintainer.git('diff', '--name-only', head, commit)).toBe('src/sum.js');
  });

  test('that nobody asked for is made three times, never for a job that is red on the base, and then a person is told', async ({
    expect,
  }) => {
    const web = await add('unasked', gitea);
    const { number, head } = await web.opened();
    for (const commit of [head, await web.maintainer.git('rev-parse', 'main')])
      await web.maintainer.setCi(commit, 'failure', 'old');
    expect(await web.sweep()).not.toHaveProperty('outcome');
    for (const time of [1, 2, 3, 4]) {
      web.parts.coder = noting(`Try ${time}.`);
      await web.maintainer.setCi(await web.headOf(number), 'failure', 'new');
      expect(await web.sweep()).toMatchObject(time < 4 ? DELIVERED : { reason: 'needs_human' });
    }
    await web.sweep();
    expect((await web.said(number)).filter((body) => body.includes('needs a person'))).toHaveLength(1);
    expect(web.notices().filter((text) => text.includes('needs a person'))).toEqual([
      expect.stringContaining('ci_red'),
      expect.stringContaining('3 revisions that nobody asked for'),
    ]);
  });

  test('makes a draft ready that has lost its reasons, comes before a new issue, and waits for a pause', async ({
    expect,
  }) => {
    const web = await add('draft', gitea, { parts: { coder: [FIX, DONE] } });
    const { number, draft } = await web.opened();
    expect(draft).toBe(true);
    await web.maintainer.openIssue(REPORT);
    await web.maintainer.comment(number, '/healgate add a test');
    web.parts.coder = [{ toolCalls: CODER[0].toolCalls.slice(1) }, DONE];
    await fleet.command('pause', web.name);
    expect(await web.sweep()).toMatchObject({ reason: 'paused' });
    await fleet.command('resume', web.name);
    expect(await web.sweep()).toMatchObject({ ...DELIVERED, draft: false, item: { pull: number } });
    expect(await web.maintainer.pullRequest(number)).toMatchObject({ draft: false });
  });

  test("masks a secret in a job's log, and shows the log to no seat", async ({ expect }) => {
    const web = await add('log', github);
    const { head } = await web.opened();
    await web.maintainer.setCi(head, 'failure', 'deploy', `could not post to ${lab.env.HOOK_URL}`);
    web.parts.coder = noting('Mended.');
    expect(await web.sweep()).toMatchObject(DELIVERED);
    expect(web.opening()).toContain('could not post to [redacted]');
    expect(web.calls().filter((call) => call.tools.length === 0 && call.body.includes('could not post'))).toEqual([]);
  });

  test('is set off by the look that is taken each minute, from the command line too', async ({ expect }) => {
    const web = await add('watched', github);
    const { number } = await web.opened();
    web.entry.every = '24h';
    fleet.configure();
    const action = {
      type: 'startWorkflow',
      workflowType: 'sweep',
      taskQueue: 'healgate',
      args: [{ target: web.name }],
    };
    const schedule = await lab.temporal.schedule.create({ scheduleId: scheduleIdOf(web.name), spec: {}, action });
    await watchPulls(lab.worker.services);
    expect((await schedule.describe()).info.numActionsTaken).toBe(0);

    web.parts.coder = noting('Seen.');
    await web.maintainer.comment(number, '/healgate say so');
    await watchPulls(lab.worker.services);
    await until(async () => expect(await web.said(number)).toHaveLength(1));

    web.parts.coder = noting('Typed.');
    const typed = await fleet.command('run', web.name, '--pull', `${number}`, '--hint', 'Type it.', '--json');
    expect(typed.json()).toMatchObject(DELIVERED);
    expect(web.opening()).toMatch(/say so.*Type it\./s);
  });
});
