import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { waitFor } from '../../chaos/watch.ts';
import { startGitea } from '../support/gitea.ts';
import { noting } from '../support/pulls.ts';
import { IN_FLIGHT, leaveBehind, OPEN, shapesOf, WAITING } from './leave.ts';
import { openSite } from './site.ts';

const gitea = await startGitea();
afterAll(() => gitea.stop());
const SEATS = ['deepseek/deepseek-v3.2', 'gemini-3.1-pro-preview', 'gpt-5.5'];
const turns = (count) => Array.from({ length: count }, (_, turn) => `turn ${turn}`);

describe.each(['SIGTERM', 'SIGKILL'])('a state folder that 0.1.0 left on %s', (signal) => {
  let site, targets, shapes, up;
  beforeAll(async () => {
    site = await openSite(gitea, signal);
    ({ targets } = site);
    shapes = await leaveBehind(site, signal);
    up = await site.up();
  });
  afterAll(() => site.close());

  const ended = (name, count = 1) =>
    waitFor(
      `the end of run ${count} of ${name}`,
      async () => (await targets[name].runs()).filter(({ outcome }) => outcome)[count - 1],
      200_000,
    );
  const temporal = (...args) => site.cli('temporal', ...args, '--output', 'json');
  const sweep = async (target) => {
    const input = ['--input', JSON.stringify({ target })];
    return (await temporal('workflow', 'execute', '--type', 'sweep', '--task-queue', 'healgate', ...input)).json()
      .result;
  };

  test.each(IN_FLIGHT)('%s is delivered, and no answer is bought twice', async (name) => {
    expect(await ended(name)).toMatchObject({ outcome: 'delivered', message: expect.not.stringContaining('draft') });
    const { parts, answers, runs } = targets[name];
    const rounds = parts.gpt ? [...SEATS, ...SEATS] : SEATS;
    expect(answers.toSorted()).toEqual([...rounds, ...turns(parts.coder.length)].sort());
    expect(await runs()).toHaveLength(1);
  });

  test('a patch that was being written is held to the tests of its base', async () => {
    expect(await ended('hiding-task')).toMatchObject({ reason: 'checks_red' });
  });

  test.concurrent.each(WAITING)('%s is delivered without the coder, and no seat is asked twice', async (name) => {
    expect(await targets[name].run()).toMatchObject({ outcome: 'delivered', draft: false });
    expect(targets[name].answers.toSorted()).toEqual([...SEATS, ...turns(2)]);
  });

  test('a `run` that was killed goes on by the same command', async () => {
    expect(await targets['solo-task'].run()).toMatchObject({ outcome: 'delivered', draft: false });
    expect(targets['solo-task'].answers.toSorted()).toEqual([...SEATS, ...turns(2)]);
  });

  test.each(OPEN)('%s is followed and revised, and gets no second pull request', async (name) => {
    const { repo, parts, runs } = targets[name];
    const { maintainer } = repo;
    const [{ number, branch, head }] = await maintainer.pullRequests();
    const pull = () => site.sql('select state, ci, revisions::int from audit.pull_requests where target = $1', name);
    await maintainer.setCi(head, 'success');
    await sweep(name);
    expect(await pull()).toEqual([{ state: 'open', ci: 'green', revisions: 1 }]);
    expect(await runs()).toHaveLength(1);

    parts.coder = noting('a remark');
    await maintainer.requestChanges(number, 'Add a remark.');
    await sweep(name);
    expect(await ended(name, 2)).toMatchObject({ outcome: 'delivered', message: expect.not.stringContaining('draft') });
    expect(await maintainer.git('rev-parse', `${branch}^`)).toBe(head);
    expect(await maintainer.pullRequests()).toHaveLength(1);

    await maintainer.mergePullRequest(number);
    await sweep(name);
    expect(await pull()).toMatchObject([{ state: 'merged', revisions: 2 }]);
  });

  test('each issue has one pull request and one comment', async () => {
    for (const { name, repo, input } of Object.values(targets).filter(({ input }) => input.issue)) {
      expect(await repo.maintainer.pullRequests(), name).toHaveLength(1);
      expect(await repo.maintainer.comments(input.issue), name).toHaveLength(1);
    }
  });

  test('every field and column of 0.1.0 is still there', async () => {
    const now = await shapesOf(site, (await ended('pull-issue')).id);
    expect([...shapes].filter((shape) => !now.has(shape))).toEqual([]);
  });

  test("the queries of 0.1.0's manual still run", async () => {
    const queries = [...readFileSync(`${process.env.RELEASE}/docs/sql.md`, 'utf8').matchAll(/```sql\n([^`]+)```/g)];
    expect(queries.length).toBeGreaterThan(10);
    const counts = queries.map(([, query]) => `select count(*) from (${query}) as answer`);
    expect(await site.json('sql', counts.join(' union all '))).toHaveLength(queries.length);
  });

  test('the Schedules and the pauses hold', async () => {
    const paused = async () =>
      Object.fromEntries(
        (await temporal('schedule', 'list'))
          .json()
          .map(({ scheduleId, info }) => [scheduleId.split('/')[2], info.paused ?? false]),
      );
    await expect
      .poll(paused, { timeout: 60_000 })
      .toEqual({ 'coding-issue': false, 'pull-issue': false, 'paused-task': true, 'unswept-task': true });
    for (const name of ['paused-task', 'unswept-task']) {
      expect(await targets[name].run()).toMatchObject({ reason: 'paused' });
      expect(targets[name].answers).toEqual([]);
    }
    await site.cli('resume', 'paused-task');
    expect(await targets['paused-task'].run()).toMatchObject({ outcome: 'delivered' });
  });

  test('old and mixed runs are shown, give their patch and verify', async () => {
    const door = new URL(/open (\S+)/.exec(up.output.stdout)[1]);
    const headers = { authorization: `Bearer ${door.searchParams.get('key')}` };
    const read = async (path) => {
      const response = await fetch(new URL(path, door), { headers });
      const text = await response.text();
      expect(response.status, `${path}: ${text}`).toBe(200);
      expect.soft(text.replace(/<script.*?<\/script>/gs, '').match(/.{0,80}\b(undefined|NaN)\b/g), path).toBeNull();
      return text;
    };
    expect(await read('/')).toContain('pull-check');
    expect(await site.cli('status')).toMatchObject({ code: 0, stdout: expect.stringContaining('pull-check') });
    const runs = await site.sql("select id, target, outcome from audit.runs where outcome <> 'nothing_to_do'");
    for (const { id, target, outcome } of runs) {
      const [show, diff, verify] = await Promise.all(['show', 'diff', 'verify'].map((name) => site.cli(name, id)));
      const what = `${target}, ${outcome}`;
      expect.soft(show, what).toMatchObject({ stdout: expect.stringContaining(outcome) });
      expect.soft(show.stdout, what).not.toMatch(/(?<!\/dev\/)\b(undefined|null|NaN)\b/);
      expect
        .soft(diff, what)
        .toMatchObject({ code: 0, stdout: expect.stringContaining('+exports.sum = (a, b) => a + b') });
      expect.soft(verify.code, `${what}: ${verify.stdout}`).toBe(0);
      const links = (await read(`/runs/${id}`)).matchAll(/href="(\/runs\/[^"#]*)/g);
      await Promise.all([...new Set([...links].map(([, path]) => path.replaceAll('&amp;', '&')))].map(read));
    }
  });

  test('up has logged no error, and stops', async () => {
    const { code, stderr } = await up.stop();
    expect(stderr.split('\n').filter((line) => /"level":("error"|50)/.test(line))).toEqual([]);
    expect(code).toBe(0);
  });
});
