import { generateKeyPairSync, hash, randomUUID, verify } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { drive, git, ROLES, type Role } from '../forge/driver.ts';
import { runJob, storedLog } from './github-ci.ts';
import { guardWorkflows, serveGit } from './github-git.ts';
import { found, HttpError, newRepo, type Repo, timestamp } from './github-model.ts';
import { ROUTES } from './github-routes.ts';
import { loadOperations } from './github-spec.ts';

export type { Person, TestForge, TestRepo } from '../forge/driver.ts';
export type GitHubStandIn = Awaited<ReturnType<typeof startGitHub>>;

interface Answer {
  status: number;
  headers?: Record<string, string>;
  body?: object | Buffer;
}

/** Takes the place of the answers to healgate's next API requests that match `METHOD /path?query`. */
export interface Failure {
  match?: RegExp;
  times?: number;
  /** `hang` never answers. */
  status: number | 'hang';
  headers?: Record<string, string>;
  message?: string;
  /** Carries the request out first, as when only the reply is lost. */
  after?: boolean;
  /** Runs before the answer is sent: something that happens between two of healgate's requests. */
  meanwhile?: () => Promise<unknown>;
}

const APP = { id: '4242', login: 'healgate-app[bot]' };
/** The ids of the operations that each right opens. */
const RIGHTS = { actions: '^actions/', statuses: 'status' };
const APP_OPERATIONS = ['apps/get-repo-installation', 'apps/create-installation-access-token'];

/**
 * A stand-in for GitHub Enterprise Server on loopback. REST requests and successful replies are checked against GitHub's
 * OpenAPI description, and `stop` throws if any broke it. It runs in this process: never block on a call that needs it.
 */
export async function startGitHub() {
  const operations = loadOperations([...Object.keys(ROUTES), ...APP_OPERATIONS]);
  const home = await mkdtemp(join(tmpdir(), 'healgate-github-'));
  const repos = new Map<string, Repo>();
  const tokens = Object.fromEntries(ROLES.map((role) => [role, `ghp_${randomUUID()}`])) as Record<Role, string>;
  const grants = new Map<string, { login: string; only?: string[]; denied?: RegExp }>(
    ROLES.map((login) => [tokens[login], { login }]),
  );
  const failures: (Failure & { times: number })[] = [];
  const violations: string[] = [];
  /** healgate's API requests, not people's. `cost` is whether one counted against the primary limit. */
  const requests: { line: string; status: number; cost: boolean; at: number }[] = [];
  const quota = { remaining: 5000, resetAt: Date.now() + 3_600_000 };
  let spentForMs = 0;
  let appKeys: { publicKey: string; privateKey: string } | undefined;

  function isAppJwt(token: string): boolean {
    const [head, payload = '', signature = ''] = token.split('.');
    const signed = Buffer.from(`${head}.${payload}`);
    if (!appKeys || !verify('sha256', signed, appKeys.publicKey, Buffer.from(signature, 'base64url'))) return false;
    const { iss, iat, exp } = JSON.parse(Buffer.from(payload, 'base64url').toString());
    const now = Date.now() / 1000;
    return String(iss) === APP.id && iat <= now && exp > now && exp <= now + 600;
  }

  function repoFor(token: string, name = ''): Repo {
    if (grants.get(token)?.only?.includes(name) === false) throw new HttpError(404, 'Not Found');
    return found(repos.get(name));
  }

  function graphql(
    token: string,
    { query, variables }: { query: string; variables: { name: string; number: number; id: string } },
  ) {
    if (query.includes('viewer')) return { data: { viewer: { login: grants.get(token)?.login } } };
    if (query.startsWith('mutation')) {
      const [name, number] = variables.id.split('#');
      const repo = repoFor(token, name);
      const draft = query.includes('convertPullRequestToDraft');
      if (draft && !repo.drafts) return { errors: [{ type: 'UNPROCESSABLE', message: 'Drafts are not supported.' }] };
      found(repo.issues[Number(number) - 1]?.pull).draft = draft;
      return { data: {} };
    }
    const issue = found(repoFor(token, variables.name).issues[variables.number - 1]);
    return { data: { repository: { issue: { body: issue.body, lastEditedAt: issue.editedAt ?? null } } } };
  }

  function asApp(params: Record<string, string>, body?: { repositories?: string[] }) {
    if (params.repo) return found(repos.get(params.repo)) && { id: 7, app_slug: 'healgate-app' };
    const token = `ghs_${randomUUID()}`;
    grants.set(token, { login: APP.login, only: body?.repositories });
    return { token, expires_at: timestamp(Date.now() + 3_600_000) };
  }

  async function serveApi(request: IncomingMessage, url: URL, token: string, input: Buffer): Promise<Answer> {
    const body = input.length ? JSON.parse(input.toString()) : undefined;
    const path = url.pathname.replace('/api/v3', '');
    const operation = operations.find(({ method, pattern }) => method === request.method && pattern.test(path));
    const isForApp = APP_OPERATIONS.includes(operation?.id ?? '');
    const login = isForApp ? isAppJwt(token) && APP.login : grants.get(token)?.login;
    if (!login) throw new HttpError(401, 'Bad credentials');
    if (path === '/api/graphql') return { status: 200, body: graphql(token, body) };
    if (!operation) throw new Error(`The stand-in has no ${request.method} ${path}`);
    if (grants.get(token)?.denied?.test(operation.id))
      throw new HttpError(403, 'Resource not accessible by personal access token');
    const query = url.searchParams;
    operation.checkRequest(query, body);
    if (body?.body?.length > 65_536) throw new HttpError(422, 'Body is too long (maximum is 65536 characters)');

    const headers: Record<string, string> = {};
    function paged<T>(all: T[]): T[] {
      const [size, page] = [Math.min(Number(query.get('per_page') ?? 30), 100), Number(query.get('page') ?? 1)];
      const next = new URL(url);
      next.searchParams.set('page', `${page + 1}`);
      if (all.length > page * size) headers.link = `<${next}>; rel="next"`;
      return all.slice((page - 1) * size, page * size);
    }
    const groups = Object.entries(operation.pattern.exec(path)?.groups ?? {});
    const params = Object.fromEntries(groups.map(([name, value]) => [name, decodeURIComponent(value)]));
    const result = isForApp
      ? asApp(params, body)
      : await found(ROUTES[operation.id])({ repo: repoFor(token, params.repo), login, params, query, body, paged });
    if (result instanceof URL) return { status: 302, headers: { location: result.href } };
    const { status, data } = operation.reply(result);
    if (request.method !== 'GET') return { status, body: data as object };
    const etag = `W/"${hash('sha1', token + JSON.stringify(data))}"`;
    if (request.headers['if-none-match'] === etag) return { status: 304, headers: { etag } };
    return { status, headers: { ...headers, etag }, body: data as object };
  }

  function refusal(error: unknown): Answer {
    if (error instanceof HttpError)
      return { status: error.status, body: { message: error.message, errors: error.errors } };
    violations.push(String(error));
    return { status: 500, body: { message: String(error) } };
  }

  /** Applies the primary limit and the injected failures, and keeps the count. */
  async function metered(line: string, serve: () => Promise<Answer>): Promise<Answer> {
    const entry = { line, status: 0, cost: false, at: performance.now() };
    requests.push(entry);
    if (spentForMs) Object.assign(quota, { remaining: 0, resetAt: Date.now() + spentForMs });
    spentForMs = 0;
    if (quota.resetAt <= Date.now()) Object.assign(quota, { remaining: 5000, resetAt: Date.now() + 3_600_000 });
    const failure = failures.find(({ match, times }) => times > 0 && (match?.test(line) ?? true));
    let answer: Answer;
    if (failure) {
      failure.times--;
      if (failure.after) await serve();
      await failure.meanwhile?.();
      if (failure.status === 'hang') return new Promise(() => {});
      answer = { status: failure.status, headers: failure.headers, body: { message: failure.message ?? 'Injected' } };
    } else if (quota.remaining > 0) {
      answer = await serve();
      entry.cost = answer.status !== 304;
      if (entry.cost) quota.remaining--;
    } else if (line.endsWith('/graphql')) {
      answer = { status: 200, body: { errors: [{ type: 'RATE_LIMITED', message: 'API rate limit exceeded' }] } };
    } else answer = { status: 403, body: { message: 'API rate limit exceeded' } };
    entry.status = answer.status;
    const limits = {
      'x-ratelimit-remaining': `${quota.remaining}`,
      'x-ratelimit-reset': `${Math.ceil(quota.resetAt / 1000)}`,
    };
    return { ...answer, headers: { ...limits, ...answer.headers } };
  }

  async function answer(request: IncomingMessage): Promise<Answer> {
    const url = new URL(request.url ?? '/', origin);
    const input = await buffer(request);
    const [scheme, secret = ''] = request.headers.authorization?.split(' ') ?? [];
    const token = scheme === 'Basic' ? (atob(secret).split(':')[1] ?? '') : secret;
    const login = grants.get(token)?.login;
    const [, owner = '', name, rest] = url.pathname.match(/^\/(?!api\/)(\w+)\/([^/]+?)(?:\.git)?\/(.+)$/) ?? [];
    if (owner === 'logs') {
      if (token) throw new Error('The address of a log was sent a token');
      return { status: 200, body: storedLog(repoFor(token, name), Number(rest)) };
    }
    if (rest) {
      const repo = owner === 'maintainer' ? repoFor(token, name) : found(repoFor(token, name).forks[owner]);
      const isPush = request.url?.includes('git-receive-pack');
      if (!login && (isPush || repo.private)) return { status: 401, headers: { 'www-authenticate': 'Basic' } };
      if (isPush && login === 'stranger' && owner !== login) return { status: 403 };
      return serveGit(repo, rest, url, request, input, login);
    }
    const serve = () => serveApi(request, url, token, input).catch(refusal);
    const isPerson = login && !login.startsWith('healgate');
    return isPerson ? serve() : metered(`${request.method} ${request.url?.replace('/api/v3', '')}`, serve);
  }

  const server = createServer(async (request, response) => {
    const { status, headers, body } = await answer(request).catch(
      (error) => (request.complete ? refusal(error) : { status: 400 }) as Answer,
    );
    const isJson = body && !Buffer.isBuffer(body);
    response.writeHead(status, { ...(isJson && { 'content-type': 'application/json' }), ...headers });
    response.end(isJson ? JSON.stringify(body) : body);
  });
  // A client on a loaded machine could otherwise reuse a connection just as it is closed.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  return {
    ...drive({
      kind: 'github',
      url: origin,
      apiUrl: `${origin}/api/v3`,
      tokens,
      async createRepo(name, isPrivate) {
        await git(home, ['init', '-q', '--bare', '--template=', '-b', 'main', name]);
        repos.set(name, { ...newRepo(repos.size + 1, name, origin, home), private: isPrivate });
      },
      runJob: (name, job) => runJob(found(repos.get(name)), job),
      async stop() {
        server.close().closeAllConnections();
        await rm(home, { recursive: true, force: true });
        if (violations.length) throw new Error(violations.join('\n'));
      },
    }),
    requests,
    violations,
    quota,
    /** How many of healgate's requests have counted against the primary limit. */
    spent: () => requests.filter(({ cost }) => cost).length,
    fail: (failure: Failure) => void failures.push({ times: 1, ...failure }),
    /** A repository's inner state, for what the driver cannot do: roles, forks, check runs, plans without drafts. */
    state: (name: string) => found(repos.get(name)),
    /** Uses up healgate's quota at its next request. It comes back after this long. */
    rateLimit(ms: number) {
      spentForMs = ms;
    },
    /** A token of healgate's that may not call the Checks API, nor what else it `lacks`. */
    fineGrainedToken(...lacks: (keyof typeof RIGHTS)[]) {
      const token = `github_pat_${randomUUID()}`;
      const denied = new RegExp(['^checks/', ...lacks.map((right) => RIGHTS[right])].join('|'));
      grants.set(token, { login: 'healgate', denied });
      return token;
    },
    guardWorkflows: (name: string) => guardWorkflows(found(repos.get(name))),
    /** The settings and the environment that make healgate act as a GitHub App. */
    app() {
      appKeys ??= generateKeyPairSync('rsa', {
        modulusLength: 2048,
        publicKeyEncoding: { type: 'spki', format: 'pem' },
        privateKeyEncoding: { type: 'pkcs1', format: 'pem' },
      });
      const forge = { kind: 'github' as const, app: { id: APP.id, privateKeyEnv: 'APP_KEY' } };
      return { forge, env: { APP_KEY: appKeys.privateKey }, login: APP.login };
    },
    expireAppTokens() {
      for (const [token, { login }] of grants) if (login === APP.login) grants.delete(token);
    },
  };
}
