// What many pull requests and long discussions cost, in counts. The tests share those counts, so they take turns.
import { describe, expect, test, vi } from 'vitest';
import { watchPulls } from '../../src/service/watch.ts';
import { addPulls, addTalk } from '../support/crowd.ts';
import { GIVE_UP, noting, openForges, REPORT } from '../support/pulls.ts';

const { gitea, github, lab, add } = await openForges();
const { services } = lab.worker;
const PULLS = 40;

async function costOf(act) {
  const { commands } = services.machine;
  const spies = [vi.spyOn(lab.db.$client, 'query'), vi.spyOn(commands, 'run'), vi.spyOn(commands, 'output')];
  const [sent, spent] = [github.requests.length, github.spent()];
  const result = await act();
  const [statements, ...git] = spies.map((spy) => spy.mock.calls.length);
  vi.restoreAllMocks();
  const requests = github.requests.length - sent;
  return { result, statements, git: git[0] + git[1], requests, counted: github.spent() - spent };
}

describe('many open pull requests', () => {
  let web;
  let pulls;

  test('cost a sweep seven conditional requests each, and no statement or git process', async () => {
    web = await add('many', github);
    await web.opened();
    pulls = await addPulls(github, web.repo, lab.sql, PULLS - 1);
    await web.maintainer.push('main', { 'README.md': 'The base has moved.\n' });
    await costOf(web.sweep);
    const cost = await costOf(web.sweep);
    expect(cost).toMatchObject({ result: { reason: 'covered' }, counted: 0 });
    expect(cost.requests).toBeLessThan(7 * PULLS + 15);
    expect(cost.statements).toBeLessThan(30);
    expect(cost.git).toBeLessThan(5);
  });

  test('are watched twenty at a time, and at once when they or their issues change', async () => {
    // The worker's own watch is left out of it.
    const config = { ...lab.config, targets: lab.config.targets.map((target) => ({ ...target, every: '24h' })) };
    const trigger = vi.fn();
    const handle = { describe: async () => ({ state: {} }), trigger };
    const temporal = { schedule: { getHandle: () => handle } };
    async function finds(turn) {
      trigger.mockClear();
      await watchPulls({ ...services, temporal, config: () => config }, turn);
      return trigger.mock.calls.length > 0;
    }
    const { issues } = github.state(web.name);
    const quieten = () => {
      for (const issue of issues) Object.assign(issue, { updatedAt: '2020-01-01T00:00:00Z' });
    };
    const last = pulls.at(-1);
    quieten();
    await finds(0);
    const cost = await costOf(() => finds(0));
    expect(cost).toMatchObject({ result: false, counted: 0 });
    expect(cost.requests).toBeLessThan(7 * 20 + 10);
    expect(cost.statements).toBeLessThan(15);
    expect(cost.git).toBeLessThan(5);

    for (const number of [last.number, last.issue]) {
      await web.maintainer.comment(number, '/healgate say more');
      expect(await finds(0)).toBe(true);
      issues[number - 1].comments = [];
      quieten();
    }
    await web.maintainer.closePullRequest(pulls[0].number);
    await web.maintainer.setCi(last.head, 'failure');
    expect(await finds(0)).toBe(false);
    expect((await web.pulls()).filter(({ state }) => state === 'closed')).toHaveLength(1);
    const found = [];
    for (let turn = 1; turn <= PULLS / 20; turn++) found.push(await finds(turn));
    expect(found.filter(Boolean)).toHaveLength(1);
  });

  test('are followed on Gitea too', async () => {
    const web = await add('many-gitea', gitea);
    await web.opened();
    const [first, last] = (await addPulls(gitea, web.repo, lab.sql, 21)).slice(-2);
    await web.maintainer.closePullRequest(first.number);
    expect(await web.sweep()).not.toHaveProperty('outcome');
    expect((await web.pulls()).filter(({ state }) => state === 'closed')).toMatchObject([{ number: first.number }]);
    await web.maintainer.setCi(last.head, 'failure');
    web.parts.coder = GIVE_UP;
    expect(await web.sweep()).toMatchObject({ item: { pull: last.number } });
  });

  test('of other people are listed once, however many issues they close', async () => {
    const web = await add('covered', github);
    const issues = [];
    while (issues.length < 30) issues.push(await web.maintainer.openIssue(REPORT));
    await web.maintainer.push('theirs', { 'NOTES.md': 'All of it.\n' });
    await web.maintainer.openPullRequest('theirs', { body: issues.map((issue) => `Fixes #${issue}`).join('\n') });
    const cost = await costOf(web.sweep);
    expect(cost.result).toMatchObject({ reason: 'covered' });
    expect(cost.requests).toBeLessThan(10);
  });
});

describe('a long discussion', () => {
  test.each([
    ['github', github, 300],
    ['gitea', gitea, 30],
  ])('on %s is one revision, with one answer for all its requests', async (kind, forge, posts) => {
    const web = await add(`long-${kind}`, forge);
    const { number } = await web.opened();
    await addTalk(web.repo, number, posts);
    web.parts.coder = noting('Plainly.');
    const cost = await costOf(web.sweep);
    expect(cost.result).toMatchObject({ outcome: 'delivered' });
    expect(cost.requests).toBeLessThan(80);
    expect(web.opening().match(/(Review|Line|Wish|Noise|Aside|Remark) \d+\./g)).toHaveLength(posts * 0.4);
    expect(await web.sweep()).not.toHaveProperty('outcome');
    expect(await web.said(number)).toEqual([expect.stringContaining(`On ${posts / 5} requests (the `)]);
  });

  test('that is too long for one revision takes several, and what was not done makes no later one too long', async () => {
    const web = await add('too-long', github);
    const { number } = await web.opened();
    for (const at of [1, 2, 3, 4, 5])
      await web.maintainer.comment(number, `/healgate Wish ${at}. ${'word '.repeat(12_000)}`);
    const wishes = () =>
      web
        .opening()
        .match(/(?<=Wish )\d/g)
        .join(' ');
    web.parts.coder = GIVE_UP;
    for (const given of ['1 2', '3 4', '4 5']) {
      expect(await web.sweep()).toMatchObject({ outcome: 'gave_up' });
      expect(wishes()).toBe(given);
    }
    expect(await web.said(number)).toHaveLength(5);
  });
});
