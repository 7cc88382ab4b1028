import { once } from 'node:events';
import { existsSync, lstatSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { init } from '../../src/cli/commands/init.ts';
import { loadConfig } from '../../src/config/load.ts';
import { git, NPM_APP, repository, scratch, TWO_KEYS, workflow } from './support.ts';

const newFile = () => join(scratch(), 'healgate.yaml');
const textOf = (file) => readFileSync(file, 'utf8');

test('it creates a commented config that loads, and changes nothing the second time', async () => {
  const [config, cwd] = [join(scratch(), 'new/healgate.yaml'), repository(NPM_APP, 'My Café')];
  expect(await init({ config, cwd, env: TWO_KEYS })).toContain('  check: npm test');
  expect(loadConfig(config).targets).toMatchObject([{ name: 'my-cafe', repo: cwd, base: 'trunk', setup: 'npm ci' }]);
  const text = textOf(config);
  expect(text).toContain('# The model that writes patches');
  expect(await init({ config, cwd, env: {} })).toEqual([expect.stringContaining('Nothing changed')]);
  expect(textOf(config)).toBe(text);
});

test.each([
  ['https://me:hunter2@github.com/acme/web.git', 'https://github.com/acme/web'],
  ['git@github.com:acme/web.git', 'git@github.com:acme/web.git'],
  ['/srv/git/web.git', undefined],
])('the origin %s becomes %s', async (origin, repo) => {
  const [config, cwd] = [newFile(), repository(NPM_APP)];
  git(cwd, 'remote', 'add', 'origin', origin);
  const lines = await init({ config, cwd, env: TWO_KEYS });
  await init({ config, cwd, env: TWO_KEYS });
  expect(loadConfig(config).targets).toMatchObject([{ repo: repo ?? cwd }]);
  expect(textOf(config) + lines).not.toContain('hunter2');
});

test.each([
  ['Forgejo', 200, '{"version":"11.0.1+gitea-1.22.0"}', true],
  ['a Gitea that wants a login', 403, '{"message":"Only signed in user is allowed to call APIs."}', true],
  ['another forge', 404, '{"message":"404 Not Found"}', false],
  ['a login page', 200, '<html>', false],
])('an origin that answers as %s does is asked once, without its password', async (_name, status, body, isGitea) => {
  const asked = [];
  const server = createServer((request, response) => {
    asked.push([request.url, request.headers.authorization]);
    response.writeHead(status, { connection: 'close' }).end(body);
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const place = `127.0.0.1:${server.address().port}/git/acme/web.git`;
  const [config, cwd] = [newFile(), repository(NPM_APP)];
  git(cwd, 'remote', 'add', 'origin', `http://me:hunter2@${place}`);
  const lines = [await init({ config, cwd, env: TWO_KEYS }), await init({ config, cwd, env: TWO_KEYS })];
  const targets = loadConfig(config).targets.map(({ repo, forge }) => [repo, forge]);
  expect(targets).toEqual([isGitea ? [`http://${place}`, { kind: 'gitea' }] : [cwd, undefined]]);
  expect(asked).toEqual([['/git/api/v1/version', undefined]]);
  expect(textOf(config) + lines).not.toContain('hunter2');
});

test('it writes and prints all that is inferred', async () => {
  const services = { cache: { image: 'redis:7' } };
  const cwd = repository({
    'package.json': { scripts: { test: 'node --test', lint: 'eslint .' } },
    ...workflow(['npm run lint', 'npm test'], { services, env: { CACHE: 'redis://cache:6379', LEVEL: '1.10' } }),
  });
  const config = newFile();
  expect(await init({ config, cwd, env: TWO_KEYS })).toContain('  tool: redis-server=7');
  expect(loadConfig(config).targets).toMatchObject([
    {
      tools: ['redis-server=7'],
      services: [expect.stringContaining('redis-server --port 6379')],
      fix: ['npx eslint --fix .'],
      env: { CACHE: 'redis://localhost:6379', LEVEL: '1.10' },
    },
  ]);
});

test.each([
  ['only comments', '# one\n# two\n', 1],
  ['empty sections', 'coder: # one\npanel: []\nTargets: # two\n', 1],
  ['a flow list', '# one\ntargets: [{ name: app, repo: /a, base: 1.10 }] # two\n', 2],
  ['a single target', 'targets: # one\n  name: app\n  repo: /a # two\n', 2],
  ['CRLF', '\uFEFF# one\r\ntargets:\r\n  - name: app # two\r\n    repo: /a\r\n  -\r\n', 2],
])('it extends a file with %s, and keeps its comments', async (_name, text, count) => {
  const [config, cwd] = [newFile(), repository(NPM_APP)];
  writeFileSync(config, text);
  await init({ config, cwd, env: TWO_KEYS });
  const { targets } = loadConfig(config);
  expect([targets.length, targets.at(-1).name]).toEqual([count, count === 1 ? 'app' : 'app-2']);
  for (const kept of ['# one', '# two', '1.10', '\r\n'])
    expect(textOf(config).includes(kept)).toBe(text.includes(kept));
});

test("a symlinked config stays one, with its mode and its owner's models", async () => {
  const [config, file] = [newFile(), newFile()];
  writeFileSync(file, 'coder: a/one\npanel: [b/two, c/three]\n', { mode: 0o600 });
  symlinkSync(file, config);
  const lines = await init({ config, cwd: repository({ README: '' }), env: {} });
  expect(lines.join()).toContain('only watched');
  expect([lstatSync(config).isSymbolicLink(), statSync(file).mode & 0o777]).toEqual([true, 0o600]);
  expect(loadConfig(file)).toMatchObject({ coder: { model: 'a/one' }, targets: [{ checks: [] }] });
});

test('it names each file that it cannot parse', async () => {
  const cwd = repository({ 'package.json': '{,}', '.github/workflows/a.yml': 'on:\n\tpush: [', 'pyproject.toml': '[' });
  const lines = (await init({ config: newFile(), cwd, env: TWO_KEYS })).join('\n');
  for (const path of ['package.json', '.github/workflows/a.yml', 'pyproject.toml'])
    expect(lines).toContain(`Nothing was inferred from ${path}, which cannot be parsed: `);
});

test('several at once all land', async () => {
  const config = newFile();
  await Promise.all(['a', 'b', 'c'].map((name) => init({ config, cwd: repository(NPM_APP, name), env: TWO_KEYS })));
  expect(loadConfig(config).targets).toHaveLength(3);
});

test('without keys, or over a faulty config, it writes nothing', async () => {
  const [config, cwd] = [newFile(), repository(NPM_APP)];
  await expect(init({ config, cwd, env: {} })).rejects.toThrow('OPENROUTER_API_KEY');
  expect(existsSync(config)).toBe(false);
  writeFileSync(config, 'gaet: {}');
  await expect(init({ config, cwd, env: TWO_KEYS })).rejects.toThrow('Did you mean `gate`');
  expect(textOf(config)).toBe('gaet: {}');
});
