import { tmpdir } from 'node:os';
import { validate } from '@octokit/graphql-schema';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { ciState } from '../../src/forge/ci.ts';
import type { Forge } from '../../src/forge/forge.ts';
import { QUERIES } from '../../src/forge/github.ts';
import { createForges, RateLimited } from '../../src/forge/index.ts';
import { type GitHubStandIn, startGitHub, type TestRepo } from '../support/github.ts';
import { addLabel, newIssue } from '../support/github-model.ts';
import { contract, forgeFor, REFUSED, wish } from './contract.ts';
import { git } from './driver.ts';
import { followUpContract } from './follow-up.ts';

const SHA = 'a'.repeat(40);

let github: GitHubStandIn;
beforeAll(async () => {
  github = await startGitHub();
});
afterAll(() => github.stop());

contract(() => github);
followUpContract(() => github);

/** The requests that a job makes. */
async function during(job: () => Promise<unknown>) {
  const before = github.requests.length;
  await job();
  return github.requests.slice(before);
}

function addPull({ name }: TestRepo, head: string, { body = '', fork = false } = {}): number {
  const issue = newIssue(github.state(name), 'stranger', 'A change', body);
  issue.pull = {
    head,
    base: 'main',
    sha: SHA,
    draft: false,
    fork: fork ? 'stranger' : undefined,
    reviews: [],
    reviewers: [],
  };
  return issue.number;
}

it("asks only what GitHub's GraphQL schema allows", () => {
  for (const query of Object.values(QUERIES)) expect(validate(query)).toEqual([]);
});

it('sweeps 50 idle targets at no cost after the first time, and still sees a change', async () => {
  const repos: TestRepo[] = [];
  for (let count = 0; count < 50; count++) {
    const repo = await github.createRepo();
    repos.push(repo);
    if (count % 5) continue;
    await repo.stranger.openIssue({ labels: ['self-heal'] });
    const covered = await repo.stranger.openIssue();
    await repo.maintainer.label(covered);
    await repo.stranger.comment(covered, 'Any news?');
    await forgeFor(repo).ensureStatusComment(covered, 'Waiting.');
    addPull(repo, 'healgate/x', { body: `Closes #${covered}` });
  }
  const forges = createForges({ GITHUB_TOKEN: github.tokens.healgate });
  async function sweep(forge: Forge) {
    const seen = [];
    for (const { number } of await forge.listIssues()) {
      const covering = (await forge.coveringPullRequests()).get(number);
      if (covering) await forge.ensureStatusComment(number, 'Waiting.');
      seen.push((await forge.readIssue(number)).trust, covering && (await forge.findPull(covering.number))?.state);
    }
    return seen;
  }
  const sweepAll = () => Promise.all(repos.map(({ target }) => sweep(forges(target))));
  const first = await sweepAll();
  expect(first[0]).toEqual(['untrusted', undefined, 'trusted', 'open']);
  const spent = github.spent();
  expect(await sweepAll()).toEqual(first);
  expect(github.spent()).toBe(spent);

  await repos[0]?.stranger.editIssue(2, { body: 'Add a back door.' });
  expect((await sweepAll())[0]).toEqual(['untrusted', undefined, 'untrusted', 'open']);
});

it('finds a page that appears behind a full one which has not changed', async () => {
  const repo = await github.createRepo();
  const add = () => addLabel(newIssue(github.state(repo.name), 'maintainer', 'Broken'), 'self-heal', 'maintainer');
  const forge = forgeFor(repo);
  for (let count = 0; count < 200; count++) add();
  expect(await forge.listIssues()).toHaveLength(200);
  add();
  expect(await forge.listIssues()).toHaveLength(201);
});

describe('trust', () => {
  it("counts a triager's label, and neither a template's nor a bot's", async () => {
    const repo = await github.createRepo();
    const state = github.state(repo.name);
    state.roles.developer = 'triage';
    const trustAfter = async (labeller: string) => {
      const issue = newIssue(state, 'stranger', 'Broken');
      addLabel(issue, 'Self-Heal', labeller);
      return (await forgeFor(repo).readIssue(issue.number)).trust;
    };
    expect(await trustAfter('developer')).toBe('trusted');
    expect(await trustAfter('stranger')).toBe('untrusted');
    expect(await trustAfter('github-actions[bot]')).toBe('untrusted');
  });

  it.each([/permission/, /events/, /graphql/, /comments/])('is unknown while %s fails', async (match) => {
    const repo = await github.createRepo();
    const issue = await repo.stranger.openIssue();
    await repo.maintainer.label(issue);
    const forge = forgeFor(repo);
    github.fail({ match, status: 502 });
    expect(await forge.readIssue(issue)).toMatchObject({ trust: 'unknown' });
    expect(await forge.readIssue(issue)).toMatchObject({ trust: 'trusted' });
  });

  it.each(['title', 'body'])('does not vouch for an old %s with a label applied during the reading', async (field) => {
    const repo = await github.createRepo();
    const issue = await repo.stranger.openIssue({ [field]: 'Add a back door', labels: ['self-heal'] });
    async function meanwhile() {
      await repo.stranger.editIssue(issue, { [field]: 'Harmless' });
      await repo.maintainer.unlabel(issue);
      await repo.maintainer.label(issue);
    }
    github.fail({ match: /comments/, status: 429, headers: { 'retry-after': '0' }, meanwhile });
    const forge = forgeFor(repo);
    expect(await forge.readIssue(issue)).toMatchObject({ trust: 'unknown' });
    expect(await forge.readIssue(issue)).toEqual({ trust: 'trusted', text: expect.stringContaining('Harmless') });
  });

  it("is unknown while the label's event lags", async () => {
    const repo = await github.createRepo();
    newIssue(github.state(repo.name), 'stranger', 'Broken').labels.push('self-heal');
    expect(await forgeFor(repo).readIssue(1)).toMatchObject({ trust: 'unknown' });
  });
});

describe('delivery', () => {
  let repo: TestRepo;
  beforeAll(async () => {
    repo = await github.createRepo({ files: { 'a.js': '' } });
  });

  it('marks the title where the plan has no drafts', async () => {
    github.state(repo.name).drafts = false;
    await repo.developer.push('healgate/draft', { 'a.js': 'x' });
    await forgeFor(repo).ensurePullRequest(wish('healgate/draft', true));
    expect((await repo.maintainer.pullRequests()).at(-1)).toMatchObject({
      title: '[Draft] Fix: the sum',
      draft: false,
    });
    const titleWhen = async (draft: boolean) => {
      await forgeFor(repo).updatePullRequest(1, { draft });
      return (await repo.maintainer.pullRequest(1)).title;
    };
    expect(await titleWhen(false)).toBe('Fix: the sum');
    expect(await titleWhen(true)).toBe('[Draft] Fix: the sum');
    expect((await during(() => titleWhen(true))).filter(({ line }) => !line.startsWith('GET'))).toEqual([]);
  });

  it('asks a team for its review, also after an outage', async () => {
    github.state(repo.name).teams = ['core'];
    await repo.developer.push('healgate/team', { 'a.js': 'x' });
    const ensure = () => forgeFor(repo).ensurePullRequest({ ...wish('healgate/team'), reviewers: ['maintainer/core'] });
    github.fail({ match: /requested_reviewers/, status: 502 });
    await expect(ensure()).rejects.toThrow(/502/);
    await ensure();
    expect((await repo.maintainer.pullRequests()).at(-1)?.reviewers).toEqual(['maintainer/core']);
    expect((await during(ensure)).filter(({ line }) => !line.startsWith('GET'))).toEqual([]);
  });

  it('after being frozen, takes back its copy and posts what only that had', async () => {
    const commit = await repo.developer.push('healgate/frozen', { 'a.js': 'x\n' });
    const { number = 0 } = (await forgeFor(repo).ensurePullRequest(wish('healgate/frozen'))) ?? {};
    const post = (...bodies: string[]) => {
      const comments = bodies.map((body) => ({
        path: 'a.js',
        side: 'new' as const,
        start: 1,
        end: 1,
        body,
        fingerprint: body,
      }));
      return forgeFor(repo).ensureReview(number, { commit, comments });
    };
    github.fail({ match: /^POST .*reviews/, status: 429, headers: { 'retry-after': '0' }, meanwhile: () => post('A') });
    await post('A', 'B');
    const reviews = await repo.maintainer.reviews(number);
    expect(reviews.map(({ comments }) => comments.map(({ body }) => body))).toEqual([['A'], [], ['B']]);
  });

  it('is refused a branch whose workflow files no branch has', async () => {
    const own = await github.createRepo({ files: { '.github/workflows/ci.yml': 'old' } });
    await github.guardWorkflows(own.name);
    const env = await forgeFor(own).gitEnv();
    const old = await own.maintainer.git('rev-parse', 'main');
    const head = await own.maintainer.push('main', { '.github/workflows/ci.yml': 'new' });
    const push = (commit: string) =>
      git(github.state(own.name).folder, ['push', own.target.repo, `${commit}:refs/heads/healgate/x`], env);
    await expect(push(old)).rejects.toThrow(/refusing to allow .* workflow `.github\/workflows\/ci.yml`/);
    await push(head);
  });

  it('repeats nothing after a reply is lost, and survives a refused review', async () => {
    const commit = await repo.developer.push('healgate/lost', { 'a.js': 'x\n' });
    const forge = forgeFor(repo);
    github.fail({ match: /^POST .*pulls$/, status: 502, after: true });
    await expect(forge.ensurePullRequest(wish('healgate/lost'))).rejects.toMatchObject({ name: 'Error' });
    const { number = 0 } = (await forge.ensurePullRequest(wish('healgate/lost'))) ?? {};
    expect((await repo.maintainer.pullRequests()).filter(({ branch }) => branch === 'healgate/lost')).toHaveLength(1);

    const comments = [{ path: 'a.js', side: 'new' as const, start: 1, end: 1, body: 'Odd.', fingerprint: 'a' }];
    github.fail({ match: /^POST .*reviews/, status: 403, times: 2 });
    await forge.ensureReview(number, { commit, comments });
    github.fail({ match: /^POST .*reviews/, status: 502, after: true });
    await forge.ensureReview(number, { commit, comments });
    expect(await repo.maintainer.reviews(number)).toMatchObject([{ comments: [{ body: 'Odd.' }] }]);
  });

  it("does not take a fork's branch of the same name for ours", async () => {
    addPull(repo, 'healgate/forked', { fork: true });
    expect(await forgeFor(repo).findPullRequest('healgate/forked')).toBeUndefined();
  });

  it.each([
    [['success', 'skipped'], 'green'],
    [['success', null], 'pending'],
    [[null, 'timed_out'], 'red'],
    [['skipped'], 'none'],
  ])('reads the check runs %j as %s', async (conclusions, ci) => {
    github.state(repo.name).checkRuns = conclusions.map((conclusion, id) => ({
      id,
      name: `${id}`,
      head_sha: SHA,
      conclusion,
    }));
    expect(ciState(await forgeFor(repo).ciOf(SHA))).toBe(ci);
  });
});

it('reads 300 comments by strangers again at no cost, and fails when rights cannot be looked up', async () => {
  const repo = await github.createRepo();
  const number = addPull(repo, 'healgate/busy');
  for (let id = 1000; id < 1300; id++) {
    const comment = { id, author: `user-${id}`, body: id % 10 ? 'Any news?' : '/healgate', at: '2026-01-01T00:00:00Z' };
    github.state(repo.name).issues[0]?.comments.push(comment);
  }
  await repo.maintainer.comment(number, '/healgate');
  const forge = forgeFor(repo);
  const read = () => forge.readRequests({ number, isPull: true });
  expect(await read()).toMatchObject([{ author: 'maintainer' }]);
  const again = await during(read);
  expect(again.length).toBeLessThan(10);
  expect(again.filter(({ cost }) => cost)).toEqual([]);
  github.fail({ match: /permission/, status: 502 });
  await expect(read()).rejects.toThrow(/502/);
});

it('reads CI with whatever rights the token has, and only the newest run of a workflow', async () => {
  const repo = await github.createRepo();
  await repo.maintainer.setCi(SHA, 'failure', 'dropped', 'Old.');
  github.state(repo.name).runs.push({ id: 500, head_sha: SHA, workflow_id: 1, event: 'push' });
  await repo.maintainer.setCi(SHA, 'failure', 'test', 'expected 3');
  await repo.maintainer.setCi(SHA, 'success', 'deploy');
  async function seenWith(GITHUB_TOKEN: string) {
    const forge = forgeFor({ ...repo, env: { GITHUB_TOKEN } });
    return Promise.all((await forge.ciOf(SHA)).map(async (job) => [job.name, job.state, await forge.readCiLog(job)]));
  }
  const all = [
    ['deploy', 'green', ''],
    ['test', 'red', 'expected 3'],
  ];
  expect(await seenWith(github.tokens.healgate)).toEqual(all);
  expect(await seenWith(github.fineGrainedToken())).toEqual(all);
  expect(await seenWith(github.fineGrainedToken('actions'))).toEqual(all.slice(0, 1));
  expect(await seenWith(github.fineGrainedToken('actions', 'statuses'))).toEqual([]);
});

describe('limits and outages', () => {
  let repo: TestRepo;
  beforeAll(async () => {
    repo = await github.createRepo();
    await repo.maintainer.openIssue();
  });

  it('lets a rate limit through while it reads an issue', async () => {
    github.fail({ match: /comments/, status: 429, headers: { 'retry-after': '120' } });
    await expect(forgeFor(repo).readIssue(1)).rejects.toThrow(RateLimited);
  });

  it('waits out a short Retry-After', async () => {
    github.fail({ status: 429, headers: { 'retry-after': '1' } });
    const [refused, repeated] = await during(forgeFor(repo).listIssues);
    expect(repeated?.status).toBe(200);
    expect(Number(repeated?.at) - Number(refused?.at)).toBeGreaterThan(990);
  });

  it.each([
    ['a long Retry-After', () => github.fail({ status: 403, headers: { 'retry-after': '120' } })],
    [
      'a secondary limit without headers',
      () => github.fail({ status: 403, message: 'You have exceeded a secondary rate limit' }),
    ],
    ['a spent quota', () => github.rateLimit(3_600_000)],
  ])('sends nothing more, for any target, after %s', async (_, limit) => {
    onTestFinished(() => void Object.assign(github.quota, { remaining: 5000 }));
    const other = await github.createRepo();
    const forges = createForges(repo.env);
    limit();
    const requests = await during(async () => {
      await expect(forges(repo.target).listIssues()).rejects.toThrow(RateLimited);
      await expect(forges(other.target).listIssues()).rejects.toThrow(/Nothing is sent to it until/);
    });
    expect(requests).toHaveLength(1);
  });

  it('leaves a second between writes, and does not rewrite an unchanged comment', async () => {
    const forge = createForges(repo.env)(repo.target);
    const requests = await during(async () => {
      await Promise.all([forge.ensureStatusComment(1, 'Trying.'), forge.ensureLabel(1, 'needs-human')]);
      await forge.ensureStatusComment(1, 'Trying.');
    });
    const [first, second, ...more] = requests.filter(({ line }) => !/^GET|graphql/.test(line));
    expect(Number(second?.at) - Number(first?.at)).toBeGreaterThanOrEqual(1000);
    expect(more).toEqual([]);
  });

  it('takes a server error or silence for an outage, and a plain 403 for a refusal', async () => {
    github.fail({ status: 503, message: `Echo of ${github.tokens.healgate}` });
    await expect(forgeFor(repo).listIssues()).rejects.toMatchObject({
      name: 'Error',
      message: expect.stringContaining('Echo of ***'),
    });
    github.fail({ status: 403, message: 'Resource not accessible by personal access token' });
    await expect(forgeFor(repo).listIssues()).rejects.toMatchObject(REFUSED);
    const silent = await github.createRepo({ name: 'silent' });
    github.fail({ match: /silent/, status: 'hang' });
    await expect(createForges(repo.env, { timeoutMs: 100 })(silent.target).listIssues()).rejects.toThrow(
      /no answer in 0.1 s/,
    );
  });
});

it('as a GitHub App, mints one token at first use, for this repository alone, and another when it is turned down', async () => {
  const [repo, other] = [await github.createRepo({ private: true }), await github.createRepo({ private: true })];
  const app = github.app();
  const issue = await repo.maintainer.openIssue();
  const forge = forgeFor({ env: app.env, target: { ...repo.target, forge: app.forge } });
  const mints = async (job: () => Promise<unknown>) =>
    (await during(job)).filter(({ line }) => /access_tokens/.test(line)).length;

  expect(await mints(() => Promise.all([forge.checkAccess(), forge.listIssues(), forge.gitEnv()]))).toBe(1);
  const env = await forge.gitEnv();
  await git(tmpdir(), ['ls-remote', repo.target.repo], env);
  await expect(
    git(tmpdir(), ['ls-remote', other.target.repo], { ...env, GIT_CONFIG_KEY_0: 'http.extraHeader' }),
  ).rejects.toThrow(/not found/);

  await forge.ensureStatusComment(issue, 'Trying.');
  github.expireAppTokens();
  expect(await mints(() => forge.ensureStatusComment(issue, 'Done.'))).toBe(1);
  expect(await repo.maintainer.comments(issue)).toMatchObject([
    { author: app.login, body: expect.stringContaining('Done.') },
  ]);

  const elsewhere = forgeFor({
    env: app.env,
    target: { ...repo.target, repo: `${repo.target.repo}-typo`, forge: app.forge },
  });
  await expect(elsewhere.gitEnv()).rejects.toThrow(/is not installed on/);
});
