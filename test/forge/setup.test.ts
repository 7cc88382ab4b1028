import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { describe, expect, it, onTestFinished } from 'vitest';
import { configSchema } from '../../src/config/schema.ts';
import { addressOf } from '../../src/forge/address.ts';
import { createForges } from '../../src/forge/index.ts';
import { notify } from '../../src/forge/notify.ts';
import { REFUSED, wish } from './contract.ts';

const targetOf = (repo: string, forge?: object) =>
  configSchema.shape.targets.element.parse({ name: 'web', repo, forge });

async function serve(listener: RequestListener): Promise<string> {
  const server = createServer(listener).listen(0, '127.0.0.1');
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

it.each([
  ['github', 'https://github.com/acme/web.git', 'https://api.github.com'],
  ['github', 'git@github.com:acme/web.git', 'https://api.github.com'],
  ['github', 'https://git.example.com/acme/web/', 'https://git.example.com/api/v3'],
  ['github', 'https://acme.ghe.com/acme/web', 'https://api.acme.ghe.com'],
  ['gitea', 'http://example.com:3000/git/acme/web', 'http://example.com:3000/git/api/v1'],
  ['gitea', 'ssh://git@example.com:2222/acme/web.git', 'https://example.com/api/v1'],
] as const)('the %s API of %s is %s', (kind, repo, apiUrl) => {
  expect(addressOf(targetOf(repo), { kind })).toMatchObject({ apiUrl, owner: 'acme', name: 'web' });
});

it('a target without a forge has no issues, and its delivery is the branch', async () => {
  const forge = createForges({ GITHUB_TOKEN: 'unused' })(targetOf('/srv/web'));
  expect(forge.kind).toBe('local');
  expect(await forge.gitEnv()).toEqual({});
  expect(await forge.listIssues()).toEqual([]);
  expect(await forge.ensurePullRequest(wish('healgate/x'))).toBeUndefined();
});

it.each([
  [{}, {}, /Set GITHUB_TOKEN or GH_TOKEN/],
  [{ GITHUB_TOKEN: 'other' }, { tokenEnv: 'WEB_TOKEN' }, /Set WEB_TOKEN/],
  [{ GITHUB_TOKEN: 'two\nlines' }, {}, /^GITHUB_TOKEN must hold a token and nothing else.$/],
  [{ KEY: 'not a key' }, { app: { id: 1, privateKeyEnv: 'KEY' } }, /Set KEY to the GitHub App's private key/],
])('credentials %j with %j stop the run before any request', async (env, settings, message) => {
  const url = await serve((_, response) => response.destroy());
  const forge = createForges(env)(targetOf(`${url}/acme/web`, { kind: 'github', ...settings }));
  await expect(forge.gitEnv()).rejects.toMatchObject({ ...REFUSED, message: expect.stringMatching(message) });
});

it('a server that is not the API is named as such', async () => {
  const url = await serve((_, response) => response.end('<html>Sign in</html>'));
  const forge = createForges({ GITHUB_TOKEN: 'token' })(targetOf(`${url}/acme/web`, { kind: 'github' }));
  await expect(forge.listIssues()).rejects.toThrow(/unexpected reply.*Check forge.apiUrl/);
});

it('asks its own server for the next page, wherever the link points', async () => {
  const asked = { own: [], foreign: [] };
  const foreign = await serve((request, response) => {
    asked.foreign.push(request.url);
    response.end();
  });
  const end = { ref: 'main', sha: 'a' };
  const pull = { number: 1, title: 'A change', state: 'open', html_url: '', updated_at: '', head: end, base: end };
  const url = await serve((request, response) => {
    const isFirst = asked.own.push(request.url) === 1;
    response.writeHead(200, { 'content-type': 'application/json', link: `<${foreign}/pulls?page=2>; rel="next"` });
    response.end(JSON.stringify(isFirst ? [pull] : []));
  });
  const forge = createForges({ GITHUB_TOKEN: 'token' })(targetOf(`${url}/acme/web`, { kind: 'github' }));
  await forge.coveringPullRequests();
  expect(asked).toEqual({ own: [expect.any(String), '/api/v3/repos/acme/web/pulls?page=2'], foreign: [] });
});

describe('notify', () => {
  it('posts Slack-compatible JSON in which the text stays text', async () => {
    let received;
    const url = await serve(async (request, response) => {
      received = await json(request);
      response.end('ok');
    });
    await notify(url, 'Delivered <!channel> & @here');
    expect(received).toMatchObject({ text: 'Delivered &lt;!channel&gt; &amp; @\u2060here' });
  });

  it('fails without ever quoting the URL', async () => {
    const url = await serve(
      (request, response) => request.url === '/secret' && response.writeHead(404).end(request.url),
    );
    const errors = await Promise.all(
      [notify(`${url}/secret`, 'x'), notify(`${url}/secret-hang`, 'x', 50), notify('secret', 'x')].map((sent) =>
        sent.catch((error) => `${error.message} ${error.cause}`),
      ),
    );
    expect(errors).toEqual([/HTTP 404/, /in time/, /not be reached/].map((text) => expect.stringMatching(text)));
    expect(errors.join()).not.toContain('secret');
  });
});
