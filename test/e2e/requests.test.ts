// What people ask for, when something is in its way.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'vitest';
import { nextSecond } from '../forge/driver.ts';
import { held } from '../support/fleet.ts';
import { CODER, noting, openForges, REPORT } from '../support/pulls.ts';
import { bash, DONE } from '../support/scripts.ts';

const { gitea, github, lab, add } = await openForges();
const DELIVERED = { outcome: 'delivered' };
const REFUSED = { reason: 'forge_refused' };

/** Gives the means to allow them again. */
function refusePushes({ name }) {
  const hooks = join(github.state(name).folder, 'hooks');
  mkdirSync(hooks);
  writeFileSync(join(hooks, 'pre-receive'), '#!/bin/sh\necho "Commits must be signed" >&2\nexit 1\n', { mode: 0o755 });
  return () => rmSync(hooks, { recursive: true });
}

describe.concurrent('a request', () => {
  test('whose push was refused does not keep a newer one from being met', async ({ expect }) => {
    const web = await add('refused-once', github);
    const { number, branch } = await web.opened();
    const allow = refusePushes(web);
    web.parts.coder = noting('First.');
    await web.maintainer.comment(number, '/healgate say one thing');
    expect(await web.sweep()).toMatchObject(REFUSED);
    expect(await web.sweep()).toMatchObject({ reason: 'backing_off' });

    allow();
    web.parts.coder = noting('Both.');
    await web.maintainer.comment(number, '/healgate say another');
    expect(await web.sweep()).toMatchObject(DELIVERED);
    expect(web.opening()).toMatch(/say one thing.*say another/s);
    expect(await web.maintainer.git('show', `${branch}:src/sum.js`)).toContain('// Both.');
    expect(await web.said(number)).toHaveLength(2);
  });

  test('whose push is always refused is answered once, and so is the next', async ({ expect }) => {
    const web = await add('refused-always', github);
    const { number } = await web.opened();
    refusePushes(web);
    web.parts.coder = noting('Refused.');
    await web.maintainer.comment(number, '/healgate say so');
    for (const answers of [0, 0, 1]) {
      expect(await web.sweep()).toMatchObject(REFUSED);
      expect(await web.said(number)).toHaveLength(answers);
      await web.age(1);
    }
    expect(await web.sweep()).not.toHaveProperty('outcome');
    expect(web.notices()).toContainEqual(expect.stringContaining('needs a person'));

    await web.maintainer.comment(number, '/healgate try again');
    expect(await web.sweep()).toMatchObject(REFUSED);
    const answer = expect.stringMatching(/keeps refusing.*ask again.*forge_refused/s);
    expect(await web.said(number)).toEqual([answer, answer]);
  });

  test('that keeps meeting another error is said to be waiting, and is met once that has passed', async ({
    expect,
  }) => {
    const web = await add('waiting', github);
    const { number } = await web.opened();
    web.parts.coder = [{ status: 401 }];
    await web.maintainer.comment(number, '/healgate say so');
    for (const _ of [1, 2, 3]) {
      expect(await web.sweep()).toMatchObject({ outcome: 'error' });
      await web.age(1);
    }
    web.parts.coder = noting('At last.');
    expect(await web.sweep()).toMatchObject(DELIVERED);
    expect(await web.said(number)).toEqual([
      expect.stringContaining('goes on trying'),
      expect.stringContaining('On the comment by maintainer: Commit'),
    ]);
  });

  test('takes the label needs-human off its issue before the work begins', async ({ expect }) => {
    const gate = held(CODER[0]);
    const web = await add('released', gitea, { parts: { coder: [gate.part, DONE] } });
    const issue = await web.maintainer.openIssue({ ...REPORT, labels: ['self-heal', 'needs-human'] });
    expect(await web.sweep()).toMatchObject({ reason: 'needs_human' });
    await web.maintainer.comment(issue, '/healgate look at the operator');
    const sweep = web.sweep();
    await gate.reached;
    expect((await web.maintainer.issue(issue)).labels).toEqual(['self-heal']);
    gate.release();
    expect(await sweep).toMatchObject(DELIVERED);
  });

  test('by a label counts only if that was put on after the pull request was closed', async ({ expect }) => {
    const web = await add('relabelled', gitea);
    const { issue, number } = await web.opened();
    const relabel = () => web.maintainer.unlabel(issue).then(() => web.maintainer.label(issue));
    await relabel();
    await nextSecond().then(nextSecond);
    await web.maintainer.closePullRequest(number);
    expect(await web.sweep()).toMatchObject({ reason: 'declined' });
    await relabel();
    expect(await web.sweep()).toMatchObject(DELIVERED);
  });
});

describe.concurrent('a person', () => {
  test('is not called for a red head that the forge still shows after its fix was pushed', async ({ expect }) => {
    const web = await add('lagging', github);
    const { number, head } = await web.opened();
    await web.maintainer.setCi(head, 'failure');
    web.parts.coder = noting('Mended.');
    expect(await web.sweep()).toMatchObject(DELIVERED);
    github.state(web.name).issues[number - 1].pull.sha = head;
    expect(await web.sweep()).toMatchObject({ reason: 'covered' });
    expect(await web.events('escalated')).toEqual([]);
    expect(await web.said(number)).toHaveLength(1);
  });

  test('is called in the record where there is no webhook and no forge', async ({ expect }) => {
    const scene = await lab.scene({
      target: { protect: ['src/sum.js'] },
      parts: { coder: [bash(`sed -i 's/a - b/a + b/' src/sum.js`), DONE] },
    });
    expect(await scene.run()).toMatchObject({ reason: 'protected_path' });
    const told = "select message from audit.events where target = $1 and kind = 'escalated'";
    expect(await lab.sql(told, scene.name)).toEqual([{ message: expect.stringContaining('src/sum.js') }]);
  });
});
