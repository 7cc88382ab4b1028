import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, test } from 'vitest';
import { held, until } from '../support/fleet.ts';
import { CODER, GIVE_UP, openForges, REPORT } from '../support/pulls.ts';
import { BUGGY, bash, DONE, FIX, use } from '../support/scripts.ts';

const { gitea, github, lab, add } = await openForges();
const DELIVERED = { outcome: 'delivered' };

describe.concurrent('nothing stalls in silence', () => {
  const LINT = '! grep -rn "^var " src';
  const CLEAN = [bash('sed -i "/^var /d" src/*.js'), DONE];
  const dirty = (web, name) =>
    web.maintainer.push('main', { [`src/${name}.js`]: `// Part of ${web.name}.\nvar ${name};\n` });
  async function linted(name) {
    const web = await add(name, gitea, { parts: { coder: CLEAN }, target: { checks: [LINT] } });
    await web.sweep();
    await dirty(web, 'one');
    await web.sweep();
    return { web, number: (await web.maintainer.pullRequests())[0].number };
  }

  test('when a failure outlives its merged fix', async ({ expect }) => {
    const { web, number } = await linted('outlives');
    await dirty(web, 'two');
    expect(await web.sweep()).toMatchObject({ reason: 'covered' });
    await web.maintainer.mergePullRequest(number);
    expect(await web.sweep()).toMatchObject(DELIVERED);
  });

  test('when lint breaks elsewhere after a fix was closed', async ({ expect }) => {
    const { web, number } = await linted('elsewhere');
    await web.maintainer.closePullRequest(number);
    expect(await web.sweep()).toMatchObject({ reason: 'declined' });
    await dirty(web, 'two');
    expect(await web.sweep()).toMatchObject(DELIVERED);
  });

  test.for([
    ['a comment', (person, issue) => person.comment(issue, '/healgate use plus')],
    ['a new label', (person, issue) => person.unlabel(issue).then(() => person.label(issue))],
  ])('when a pull request was closed, and %s asks again', async ([how, ask], { expect }) => {
    const web = await add(`again-${how.at(-1)}`, gitea);
    const { issue, number } = await web.opened();
    await web.maintainer.closePullRequest(number);
    await web.repo.stranger.comment(issue, '/healgate again');
    expect(await web.sweep()).toMatchObject({ reason: 'declined' });
    expect(await web.said(issue)).toEqual([expect.stringMatching(/was closed.*\/healgate/s)]);

    await ask(web.maintainer, issue);
    web.parts.coder = GIVE_UP;
    expect(await web.sweep()).toMatchObject({ outcome: 'gave_up' });
    expect(await web.sweep()).toMatchObject({ reason: 'backing_off' });
    expect((await web.said(issue))[0]).toContain('I cannot find it.');

    await ask(web.maintainer, issue);
    web.parts.coder = CODER;
    expect(await web.sweep()).toMatchObject(DELIVERED);
    expect(web.opening()).toContain('I cannot find it.');
  });

  test.for([
    ['in the same way', 'exports.sum = (a, b) => a + b;\n', 'mended'],
    ['in another way', 'exports.sum = (...all) => all.reduce((a, b) => a + b);\n', 'mended'],
    ['not at all, but changes its line', 'exports.sum = (a, b = 0) => a - b;\n', 'branch_moved'],
  ])('when a person fixes the bug during the run %s', async ([how, code, reason], { expect }) => {
    const gate = held(DONE);
    const web = await add(`during-${how.length}`, gitea, { parts: { coder: [CODER[0], gate.part] } });
    await web.maintainer.openIssue(REPORT);
    const first = web.sweep();
    await gate.reached;
    await web.maintainer.push('main', web.signed({ 'src/sum.js': code }));
    gate.release();
    expect(await first).toMatchObject({ reason });
    expect(await web.maintainer.pullRequests()).toEqual([]);
    if (reason === 'mended') return expect(await web.sweep()).toMatchObject({ reason: 'needs_human' });
    const content = web.signed({ 'src/sum.js': code.replace('-', '+') })['src/sum.js'];
    web.parts.coder = [use('write', { path: 'src/sum.js', content }), DONE];
    expect(await web.sweep()).toMatchObject({ ...DELIVERED, draft: false });
  });

  test('when the key has expired', async ({ expect }) => {
    const web = await add('expired', gitea, { parts: { coder: [{ status: 401 }] } });
    const issue = await web.maintainer.openIssue(REPORT);
    for (const _ of [1, 2, 3, 4]) {
      expect(await web.sweep()).toMatchObject({ reason: 'coder_unavailable' });
      await web.age(7);
    }
    expect(web.notices()).toEqual([expect.stringMatching(/needs a person.*coder_unavailable/)]);
    expect(await web.said(issue)).toHaveLength(1);
    web.parts.coder = CODER;
    expect(await web.sweep()).toMatchObject(DELIVERED);
  });

  test('when setup is broken', async ({ expect }) => {
    const web = await add('setup', gitea, { target: { setup: 'exit 3' } });
    for (const _ of [1, 2]) expect(await web.sweep()).toMatchObject({ reason: 'setup_failed' });
    expect(web.notices()).toEqual([expect.stringMatching(/needs a person.*setup_failed/)]);
    expect(await web.events('escalated')).toHaveLength(1);
  });

  test('when a check has never been green and the machine is mended', async ({ expect }) => {
    const folder = mkdtempSync(join(tmpdir(), 'healgate-tool-'));
    lab.cleanup(() => rmSync(folder, { recursive: true }));
    const web = await add('mended', gitea, { target: { checks: [`test -e ${folder}/tool`], mounts: [folder] } });
    expect(await web.sweep()).toMatchObject({ reason: 'never_green' });
    expect(web.notices()).toEqual([expect.stringContaining('never_green')]);
    writeFileSync(join(folder, 'tool'), '');
    await until(async () => expect(await web.sweep()).toMatchObject({ reason: 'idle' }));
  });

  test('when an old test has always failed, and an issue is waiting', async ({ expect }) => {
    const suite = (body) => `const { test } = require('node:test');\ntest('old', () => {\n  ${body};\n});\n`;
    const web = await add('old-failure', gitea, {
      files: { 'src/sum.js': BUGGY['src/sum.js'], 'test/old.test.js': suite('throw new Error()') },
      target: { checks: ['node --test'] },
      parts: {
        coder: [
          FIX,
          use('write', {
            path: 'test/sum.test.js',
            content: suite("require('node:assert').equal(require('../src/sum.js').sum(2, 3), 5)"),
          }),
          DONE,
        ],
      },
    });
    expect(await web.opened()).toMatchObject({
      draft: false,
      body: expect.stringMatching(/Failing on the base too.*old\.test\.js/),
    });
  });

  test('when GitHub refuses a branch because a workflow file has changed meanwhile', async ({ expect }) => {
    const gate = held(DONE);
    const web = await add('workflows', github, { parts: { coder: [CODER[0], gate.part] } });
    await web.maintainer.push('main', { '.github/workflows/ci.yml': 'on: push\n' });
    await github.guardWorkflows(web.name);
    await web.maintainer.openIssue(REPORT);
    const first = web.sweep();
    await gate.reached;
    const tip = await web.maintainer.push('main', { '.github/workflows/ci.yml': 'on: [push, pull_request]\n' });
    gate.release();
    expect(await first).toMatchObject({ reason: 'branch_moved' });
    web.parts.coder = [DONE];
    const { commit, ...second } = await web.sweep();
    expect(second).toMatchObject({ ...DELIVERED, draft: false });
    expect(await web.maintainer.git('rev-parse', `${commit}^`)).toBe(tip);
  });

  test.for([
    ['changes it', [bash("echo '{}' > package.json"), DONE]],
    ['gives up over it', [use('give_up', { reason: 'It needs a newer `left-pad` in package.json.' })]],
  ])('when a fix needs package.json and the coder %s', async ([how, coder], { expect }) => {
    const web = await add(`manifest-${how.length}`, gitea, { parts: { coder } });
    const issue = await web.maintainer.openIssue(REPORT);
    expect(await web.sweep()).toMatchObject({ reason: 'protected_path' });
    await web.age(7);
    expect(await web.sweep()).toMatchObject({ reason: 'needs_human' });
    expect(await web.said(issue)).toEqual([expect.stringMatching(/needs a person.*package\.json/)]);
    expect(web.notices()).toEqual([expect.stringContaining('package.json')]);
  });
});

// The limit is the whole account's, so no other test may run beside this one.
test("a forge's rate limit is waited out until its reset", async ({ expect }) => {
  const limit = () => {
    github.rateLimit(13_000);
    return DONE;
  };
  const web = await add('limited', github, { parts: { coder: [CODER[0], limit] } });
  await web.maintainer.openIssue(REPORT);
  const { heal } = await web.startSweep();
  expect(await heal.result()).toMatchObject(DELIVERED);
  const timers = (await heal.fetchHistory()).events.flatMap((event) => event.timerStartedEventAttributes ?? []);
  expect(timers.map(({ startToFireTimeout }) => Number(startToFireTimeout.seconds) >= 9)).toEqual([true]);
});
