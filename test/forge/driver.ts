import { execFile } from 'node:child_process';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { configSchema, type Target } from '../../src/config/schema.ts';

/** `maintainer` owns every repository, `developer` may write, `stranger` may only read, and `healgate` is us. */
export const ROLES = ['maintainer', 'developer', 'stranger', 'healgate'] as const;
export type Role = (typeof ROLES)[number];
export type Files = Record<string, string>;

export interface Job {
  commit: string;
  name: string;
  state: 'pending' | 'success' | 'failure';
  log: string;
}

/** A comment on a line of the new side. */
export interface LineNote {
  path: string;
  line: number;
  body: string;
}

/** What the driver needs of a server. It does the rest through the API, as people's tools do. */
export interface Server {
  kind: 'github' | 'gitea';
  url: string;
  apiUrl: string;
  tokens: Record<Role, string>;
  createRepo(name: string, isPrivate: boolean): Promise<void>;
  /** Where an Actions job can be had without a runner. */
  runJob?(repo: string, job: Job): void;
  /** For what only the web pages can do. */
  submitForm?(role: Role, path: string, fields: Record<string, string>): Promise<void>;
  stop(): Promise<void>;
}

interface Posted {
  id: number;
  user: { login: string };
  body: string;
  updated_at: string;
}

interface Pull extends Posted {
  number: number;
  title: string;
  state: string;
  draft: boolean;
  merged_at: string | null;
  html_url: string;
  head: { ref: string; sha: string; label: string };
  base: { ref: string };
  labels: { name: string }[];
  requested_reviewers: { login: string }[] | null;
  requested_teams?: { slug: string }[];
}

export async function git(cwd: string, args: string[], env: Record<string, string> = {}): Promise<string> {
  const identity = ['-c', 'user.name=maintainer', '-c', 'user.email=maintainer@example.com'];
  const { stdout } = await promisify(execFile)('git', [...identity, ...args], {
    cwd,
    env: { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1', GIT_TERMINAL_PROMPT: '0', ...env },
  });
  return stdout.trim();
}

export function caller(apiUrl: string, authorization: string) {
  return async <T>(method: string, path: string, body?: object): Promise<T> => {
    const headers = { authorization, 'content-type': 'application/json' };
    const response = await fetch(apiUrl + path, { method, headers, body: body && JSON.stringify(body) });
    const text = await response.text();
    if (response.ok) return text ? JSON.parse(text) : (undefined as T);
    throw Object.assign(new Error(`${method} ${path}: ${response.status} ${text}`), { status: response.status });
  };
}

/** Forges count whole seconds. */
export const nextSecond = () => sleep(1010 - (Date.now() % 1000));

function person(server: Server, name: string, role: Role) {
  const isGitea = server.kind === 'gitea';
  const api = caller(`${server.apiUrl}/repos/maintainer/${name}`, `token ${server.tokens[role]}`);
  const owner = caller(`${server.apiUrl}/repos/maintainer/${name}`, `token ${server.tokens.maintainer}`);
  const repo = `${server.url}/maintainer/${name}`;
  const basic = Buffer.from(`${role}:${server.tokens[role]}`).toString('base64');
  const credentials = {
    GIT_CONFIG_COUNT: '1',
    GIT_CONFIG_KEY_0: 'http.extraHeader',
    GIT_CONFIG_VALUE_0: `Authorization: Basic ${basic}`,
  };

  /** How the API names a label. Gitea wants the id of one that exists. */
  async function labelRef(label: string): Promise<string | number> {
    if (!isGitea) return label;
    const known = (await owner<{ id: number; name: string }[]>('GET', '/labels')).find((each) => each.name === label);
    return (known ?? (await owner<{ id: number }>('POST', '/labels', { name: label, color: '#00aa00' }))).id;
  }

  async function inScratch<T>(job: (folder: string) => Promise<T>): Promise<T> {
    const folder = await mkdtemp(join(tmpdir(), 'healgate-person-'));
    try {
      await git(folder, ['init', '-q', '-b', 'main']);
      return await job(folder);
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }

  /** Commits files on top of `from` (null: on nothing), pushes them to `branch` and gives the commit. */
  const push = (
    branch: string,
    files: Files,
    { from = 'main' as string | null, message = 'Change files', to = repo } = {},
  ) =>
    inScratch(async (folder) => {
      if (from) await git(folder, ['pull', '-q', repo, from], credentials);
      for (const [path, content] of Object.entries(files)) {
        await mkdir(dirname(join(folder, path)), { recursive: true });
        await writeFile(join(folder, path), content, { mode: content.startsWith('#!') ? 0o755 : 0o644 });
      }
      await git(folder, ['add', '.']);
      await git(folder, ['commit', '-q', '--allow-empty', '-m', message]);
      await git(folder, ['push', '-q', to, `HEAD:refs/heads/${branch}`], credentials);
      return git(folder, ['rev-parse', 'HEAD']);
    });

  async function label(issue: number, name = 'self-heal') {
    await api('POST', `/issues/${issue}/labels`, { labels: [await labelRef(name)] });
  }

  async function openPullRequest(
    branch: string,
    { title = 'A change', body = '', base = 'main', labels = [] as string[] } = {},
  ) {
    const { number } = await api<Pull>('POST', '/pulls', { head: branch, base, title, body });
    for (const name of labels) await label(number, name);
    return number;
  }

  function shown({ number, title, body, draft, state, merged_at, head, base, html_url, ...pull }: Pull) {
    return {
      number,
      title,
      body,
      draft,
      state: merged_at ? 'merged' : state,
      branch: isGitea ? head.label : head.ref,
      head: head.sha,
      base: base.ref,
      url: html_url,
      labels: pull.labels.map((each) => each.name).sort(),
      reviewers: [
        ...(pull.requested_reviewers ?? []).map(({ login }) => login),
        ...(pull.requested_teams ?? []).map(({ slug }) => `maintainer/${slug}`),
      ],
    };
  }

  /** Gives the review's id. */
  async function review(
    number: number,
    verdict: 'changes' | 'approve' | 'comment' | 'pending',
    body: string,
    notes: LineNote[] = [],
  ) {
    const events = {
      changes: 'REQUEST_CHANGES',
      approve: isGitea ? 'APPROVED' : 'APPROVE',
      comment: 'COMMENT',
      pending: isGitea ? 'PENDING' : undefined,
    };
    const comments = notes.map(({ line, ...note }) => ({
      ...note,
      ...(isGitea ? { new_position: line } : { line, side: 'RIGHT' }),
    }));
    return (await api<Posted>('POST', `/pulls/${number}/reviews`, { event: events[verdict], body, comments })).id;
  }

  return {
    api,
    push,
    label,
    openPullRequest,
    review,
    requestChanges: (number: number, body: string, notes?: LineNote[]) => review(number, 'changes', body, notes),
    approve: (number: number, body = 'Looks right.') => review(number, 'approve', body),

    async dismissReview(number: number, id: number) {
      await api(isGitea ? 'POST' : 'PUT', `/pulls/${number}/reviews/${id}/dismissals`, { message: 'Not needed.' });
    },

    /** Replies to the first inline comment of a review. */
    async replyInThread(number: number, reviewId: number, body: string) {
      const [first] = await api<(Posted & { path: string; position: number })[]>(
        'GET',
        `/pulls/${number}/reviews/${reviewId}/comments`,
      );
      if (!first) throw new Error(`Review ${reviewId} has no inline comment`);
      if (!server.submitForm) return api<void>('POST', `/pulls/${number}/comments/${first.id}/replies`, { body });
      await server.submitForm(role, `/maintainer/${name}/pulls/${number}/files/reviews/comments`, {
        origin: 'timeline',
        side: 'proposed',
        single_review: 'true',
        path: first.path,
        line: `${first.position}`,
        reply: `${reviewId}`,
        content: body,
      });
    },

    /** Forks the repository, which each person can do once, and opens a pull request from there. */
    async openForkPullRequest(branch: string, files: Files, options?: Parameters<typeof openPullRequest>[1]) {
      await api('POST', '/forks', {});
      await push(branch, files, { to: `${server.url}/${role}/${name}` });
      return openPullRequest(`${role}:${branch}`, options);
    },

    pullRequest: async (number: number) => shown(await api<Pull>('GET', `/pulls/${number}`)),

    /** Runs git in a fresh copy of all the branches. */
    git: (...args: string[]) =>
      inScratch(async (folder) => {
        await git(folder, ['fetch', '-q', '--update-head-ok', repo, 'refs/heads/*:refs/heads/*'], credentials);
        return git(folder, args);
      }),

    /** Takes a branch's last commit away. */
    rewind: (branch: string) =>
      inScratch(async (folder) => {
        await git(folder, ['pull', '-q', repo, branch], credentials);
        await git(folder, ['push', '-q', repo, `+HEAD^:refs/heads/${branch}`], credentials);
      }),

    async deleteBranch(branch: string) {
      await inScratch((folder) => git(folder, ['push', '-q', repo, `:refs/heads/${branch}`], credentials));
    },

    async openIssue({ title = 'It is broken', body = 'Please fix it.', labels = [] as string[] } = {}) {
      const refs = [];
      for (const label of labels) refs.push(await labelRef(label));
      return (await api<{ number: number }>('POST', '/issues', { title, body, labels: refs })).number;
    },

    async editIssue(issue: number, change: { title?: string; body?: string }) {
      await api('PATCH', `/issues/${issue}`, change);
    },

    async closeIssue(issue: number) {
      await api('PATCH', `/issues/${issue}`, { state: 'closed' });
    },

    async unlabel(issue: number, label = 'self-heal') {
      await api('DELETE', `/issues/${issue}/labels/${encodeURIComponent(await labelRef(label))}`);
    },

    async comment(issue: number, body: string) {
      await api('POST', `/issues/${issue}/comments`, { body });
    },

    async issue(issue: number) {
      const { state, labels } = await api<{ state: string; labels: { name: string }[] }>('GET', `/issues/${issue}`);
      return { state, labels: labels.map((label) => label.name) };
    },

    async comments(issue: number) {
      const read = (page: number) => api<Posted[]>('GET', `/issues/${issue}/comments?page=${page}`);
      const comments = await read(1);
      // Gitea gives them all at once, and GitHub thirty a page.
      for (let page = 1; !isGitea && comments.length === 30 * page; ) comments.push(...(await read(++page)));
      return comments.map(({ id, user, body }) => ({ id, author: user.login, body }));
    },

    /** In any state, oldest first. */
    async pullRequests() {
      const pulls = await api<Pull[]>('GET', `/pulls?state=all&${isGitea ? 'limit' : 'per_page'}=100`);
      return pulls.map(shown).sort((a, b) => a.number - b.number);
    },

    async closePullRequest(number: number) {
      await api('PATCH', `/pulls/${number}`, { state: 'closed' });
    },

    /** With `squashMessage`, squashes the branch into one commit with that message. */
    async mergePullRequest(number: number, squashMessage?: string) {
      const how = squashMessage ? 'squash' : 'merge';
      if (!isGitea)
        return api<void>('PUT', `/pulls/${number}/merge`, { merge_method: how, commit_message: squashMessage });
      // Gitea refuses with 405 until it has tried the merge in the background.
      for (let tries = 1; ; tries++) {
        try {
          return await api<void>('POST', `/pulls/${number}/merge`, { Do: how, MergeMessageField: squashMessage });
        } catch (error) {
          // It has merged, and its own push hook has beaten it to closing the issue.
          if (/issue is already changed/.test(String(error))) return;
          if (tries === 300 || !/try again later/i.test(String(error))) throw error;
          await sleep(100);
        }
      }
    },

    async reviews(number: number) {
      const reviews = await api<(Posted & { state: string })[]>('GET', `/pulls/${number}/reviews`);
      type Inline = {
        path: string;
        body: string;
        side?: string;
        line?: number;
        position: number;
        original_position: number;
      };
      return Promise.all(
        reviews
          .filter(({ state }) => state !== 'REQUEST_REVIEW')
          .map(async ({ id, user, state, body }) => {
            const inline = await api<Inline[]>('GET', `/pulls/${number}/reviews/${id}/comments`);
            const comments = inline.map((each) => ({
              path: each.path,
              body: each.body,
              side: (isGitea ? !each.position : each.side === 'LEFT') ? 'old' : 'new',
              line: each.line ?? (each.position || each.original_position),
            }));
            return { id, author: user.login, state, body, comments };
          }),
      );
    },

    /** With a log, it is an Actions job on GitHub. Otherwise it is a status, whose description is the log. */
    async setCi(commit: string, state: Job['state'], context = 'ci', log?: string) {
      if (log !== undefined && server.runJob) server.runJob(name, { commit, name: context, state, log });
      else await api('POST', `/statuses/${commit}`, { state, context, description: log });
    },
  };
}

export type Person = ReturnType<typeof person>;

export interface TestRepo extends Record<Exclude<Role, 'healgate'>, Person> {
  name: string;
  /** As written in a config file. */
  config: { name: string; repo: string; forge: { kind: Server['kind'] } };
  target: Target;
  /** Holds healgate's token under its usual name. */
  env: Record<string, string>;
}

export interface TestForge extends Omit<Server, 'createRepo'> {
  /** Without `files` the repository is empty, which is quicker and enough for issues. */
  createRepo(options?: { name?: string; files?: Files; private?: boolean }): Promise<TestRepo>;
}

export function drive(server: Server): TestForge {
  let count = 0;
  return {
    ...server,
    async createRepo({ name = `repo-${++count}`, files, private: isPrivate = false } = {}) {
      await server.createRepo(name, isPrivate);
      const maintainer = person(server, name, 'maintainer');
      if (files) await maintainer.push('main', files, { from: null, message: 'Start' });
      const config = { name, repo: `${server.url}/maintainer/${name}`, forge: { kind: server.kind } };
      return {
        name,
        config,
        target: configSchema.shape.targets.element.parse(config),
        env: { [`${server.kind.toUpperCase()}_TOKEN`]: server.tokens.healgate },
        maintainer,
        developer: person(server, name, 'developer'),
        stranger: person(server, name, 'stranger'),
      };
    },
  };
}
