import { mkdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { calcPrice } from '@pydantic/genai-prices';
import { describe, expect, test } from 'vitest';
import { configForPath } from '../../src/config/adhoc.ts';
import { inferModels } from '../../src/config/infer/models.ts';
import { inferTarget } from '../../src/config/infer.ts';
import { parsePartialConfig } from '../../src/config/load.ts';
import { configSchema } from '../../src/config/schema.ts';
import { apiKeyFor, routeFor } from '../../src/models/route.ts';
import { panelRefusals } from '../../src/rules/panel.ts';
import {
  git,
  inferred as inferredFor,
  machineWith,
  NPM_APP,
  repository,
  scratch,
  TWO_KEYS,
  workflow,
} from './support.ts';

const tested = { scripts: { test: 'node --test' } };
const placeholder = { scripts: { test: 'echo "Error: no test specified" && exit 1' } };
const pytests = { 'tests/test_a.py': 'def test_a(): pass' };
const PIP = 'python3 -m venv .venv && .venv/bin/pip install';
const PYTEST = '.venv/bin/python -m pytest';

test.each([
  ['npm', NPM_APP, 'npm ci', ['npm test']],
  ['npm with no lock file', { 'package.json': NPM_APP['package.json'] }, 'npm install --no-package-lock', ['npm test']],
  ['npm with no dependencies', { 'package.json': tested }, undefined, ['npm test']],
  ["npm's placeholder", { 'package.json': placeholder }, undefined, []],
  ['a broken package.json', { 'package.json': '{' }, undefined, []],
  [
    'an npm workspace',
    { 'package.json': { workspaces: ['./libs/*'] }, 'package-lock.json': '', 'libs/a/package.json': tested },
    'npm ci',
    ['npm test --workspaces --if-present'],
  ],
  [
    'a pnpm workspace with a placeholder',
    {
      'package.json': {},
      'pnpm-lock.yaml': '',
      'pnpm-workspace.yaml': 'packages: ["libs/*", "!libs/old"]',
      'libs/a $b/package.json': tested,
      'libs/c/package.json': placeholder,
      'libs/old/package.json': tested,
    },
    'pnpm install --frozen-lockfile',
    ["cd './libs/a $b' && pnpm test"],
  ],
  ['Yarn 1', { 'package.json': tested, 'yarn.lock': '' }, 'yarn install --frozen-lockfile', ['yarn test']],
  [
    'Yarn 4',
    { 'package.json': { ...tested, packageManager: 'yarn@4.5.0' }, 'yarn.lock': '' },
    "npm install --global --prefix ~/.local '@yarnpkg/cli-dist@~4.5.0' && yarn install --immutable",
    ['yarn test'],
  ],
  ['Bun', { 'package.json': tested, 'bun.lock': '' }, 'bun install --frozen-lockfile', ['bun run test']],
  [
    'a Python package',
    { ...pytests, 'pyproject.toml': '[build-system]\n[project.optional-dependencies]\ntest = ["x"]\ndev = ["y"]' },
    `${PIP} -e '.[test]' pytest`,
    [PYTEST],
  ],
  [
    'Python requirements and groups',
    { ...pytests, 'requirements.txt': '', 'pyproject.toml': '[dependency-groups]\ntests = ["freezegun>=1"]' },
    `${PIP} -r requirements.txt 'freezegun>=1' pytest`,
    [PYTEST],
  ],
  ['uv', { ...pytests, 'pyproject.toml': '', 'uv.lock': 'name = "pytest"' }, 'uv sync --frozen', [PYTEST]],
  [
    'Poetry',
    { ...pytests, 'pyproject.toml': '[tool.poetry]', 'poetry.lock': 'name = "pytest"' },
    'POETRY_VIRTUALENVS_IN_PROJECT=true poetry install --no-interaction',
    [PYTEST],
  ],
  ['plain unittest', { 'tests/test_a.py': 'import unittest' }, undefined, ['python3 -m unittest discover -s tests']],
  ['unittest that discovery would miss', { 'a_test.py': 'import unittest' }, `${PIP} pytest`, [PYTEST]],
  [
    'Cargo',
    { 'Cargo.toml': '', 'fixtures/x/test_a.py': '' },
    'cargo fetch && (cargo test --workspace --offline --no-run || true)',
    ['cargo test --workspace --offline'],
  ],
  [
    'Go beside npm',
    { ...NPM_APP, 'go.mod': '' },
    'npm ci && go mod download && (go test -exec true ./... || true)',
    ['npm test', 'go test ./...'],
  ],
  ['make', { Makefile: 'test := 1\ncheck: all\n\ttrue\n' }, undefined, ['make check']],
])('commands for %s', async (_name, files, setup, checks) => {
  expect(await inferredFor(files)).toEqual({ setup, checks });
});

const SECOND_SUITE = {
  'package.json': { scripts: { test: 'npm run test:unit', 'test:unit': 'jest', e2e: 'cypress run' } },
};

test.each([
  ['projects in subfolders only', { 'api/go.mod': '', 'apps/web/package.json': tested }, 'in api/, apps/web/.'],
  ['another language in a subfolder', { ...NPM_APP, 'api/pyproject.toml': '' }, 'in api/.'],
  ['a second script', { ...SECOND_SUITE, ...workflow(['npm run test:unit', 'npm run e2e']) }, ': `npm run e2e`.'],
  [
    'tests under a tag',
    { 'go.mod': '', ...workflow(['go test -race ./...', 'go test -tags slow ./...']) },
    ': `go test -tags slow ./...`.',
  ],
  [
    'tests in other folders',
    { ...NPM_APP, ...workflow([{ run: 'npm test', 'working-directory': 'web' }, 'cd api\nmake test']) },
    ': `cd ./web && npm test`, `cd ./api && make test`.',
  ],
  ['members and examples', { ...NPM_APP, 'libs/a/package.json': {}, 'examples/go/go.mod': '' }, undefined],
  [
    "CI's own form of the check",
    { ...pytests, ...workflow(['pip install pytest', 'test -f x', 'python -m pytest --cov tests/']) },
    undefined,
  ],
])('what is left out is said, for %s', async (_name, files, said) => {
  const warnings = [];
  await inferTarget(repository(files), { path: machineWith({}), warn: (line) => warnings.push(line) });
  expect(warnings).toEqual(said ? [expect.stringContaining(said)] : []);
});

describe('models', () => {
  test.each([
    'ANTHROPIC_API_KEY OPENAI_API_KEY',
    'ANTHROPIC_API_KEY GEMINI_API_KEY',
    'OPENAI_API_KEY GOOGLE_API_KEY',
    'ANTHROPIC_API_KEY OPENAI_API_KEY GOOGLE_GENERATIVE_AI_API_KEY',
    'OPENROUTER_API_KEY',
    'OPENAI_API_KEY OPENROUTER_API_KEY',
  ])('for %s make a valid panel, with keys and known prices', (keys) => {
    const env = Object.fromEntries(keys.split(' ').map((key) => [key, 'x']));
    const first = inferModels(env);
    for (const models of [first, inferModels(env, { coder: first.panel[0] })]) {
      const config = configSchema.parse({ ...models, targets: [] });
      expect(panelRefusals(config)).toEqual([]);
      for (const route of [models.coder, ...models.panel].map((name) => routeFor(name, config, env))) {
        expect(apiKeyFor(route, env)).toBe('x');
        expect(
          calcPrice({ input_tokens: 1000 }, route.wireId, { providerId: route.provider }).total_price,
        ).toBeGreaterThan(0);
      }
    }
  });

  test('a coder is chosen that is not on the given panel under any spelling', () => {
    expect(inferModels(TWO_KEYS, { panel: ['Claude-Opus-5.5', 'gpt-5.5'] }).coder).toBe('anthropic/claude-sonnet-5-5');
  });

  test('a stray Gemini key does not outrank OpenRouter', () => {
    expect(inferModels({ OPENROUTER_API_KEY: 'x', GEMINI_API_KEY: 'x' })).toEqual(
      inferModels({ OPENROUTER_API_KEY: 'x' }),
    );
  });

  test("one vendor's keys are not enough, and the error names the others", () => {
    const env = { GEMINI_API_KEY: 'x', GOOGLE_API_KEY: 'x', OPENAI_API_KEY: ' ' };
    expect(() => inferModels(env)).toThrow(/found only GEMINI_API_KEY, GOOGLE_API_KEY.*OPENROUTER_API_KEY alone/);
  });
});

describe('the config for a path', () => {
  test('has one target for the top folder and current branch, and lists what was inferred', async () => {
    const top = repository({ ...NPM_APP, 'src/a.js': '' });
    const { config, inferred, uncommitted } = await configForPath({ path: join(top, 'src'), env: TWO_KEYS });
    expect(config.targets).toMatchObject([
      { name: top, repo: top, base: 'trunk', every: 'never', checks: ['npm test'] },
    ]);
    expect([uncommitted, ...inferred]).toEqual([
      false,
      'setup: npm ci',
      'check: npm test',
      'coder: anthropic/claude-opus-5-5',
      'panel: anthropic/claude-sonnet-5-5, openai/gpt-6.1-sol',
    ]);
  });

  test('has the tools and fixes that init infers, and the fixes only with their checks', async () => {
    const path = repository({
      'package.json': { scripts: { test: 'node --test', lint: 'eslint .' } },
      '.nvmrc': '16',
      ...workflow(['npm run lint']),
    });
    const { config, inferred } = await configForPath({ path, env: TWO_KEYS });
    expect(config.targets).toMatchObject([{ tools: ['nodejs=16'], fix: ['npx eslint --fix .'] }]);
    expect(inferred).toContain('tool: nodejs=16');
    const given = await configForPath({ path, checks: ['true'], env: TWO_KEYS });
    expect(given.config.targets).toMatchObject([{ tools: ['nodejs=16'], checks: ['true'], fix: [] }]);
  });

  test('comes from HEAD, points out uncommitted work, and leaves the index alone', async () => {
    const path = repository(NPM_APP);
    git(path, 'switch', '--quiet', '--detach');
    writeFileSync(join(path, 'pnpm-lock.yaml'), '');
    utimesSync(join(path, 'package.json'), 1, 1);
    const index = readFileSync(join(path, '.git/index'));
    const { config, uncommitted } = await configForPath({ path, env: TWO_KEYS });
    expect(readFileSync(join(path, '.git/index'))).toEqual(index);
    expect([uncommitted, config.targets[0]]).toMatchObject([
      true,
      { setup: 'npm ci', base: git(path, 'rev-parse', 'HEAD') },
    ]);
  });

  test('takes flags before the config file, and that before inference', async () => {
    const base = parsePartialConfig('coder: a/one\npanel: [b/two, c/three]\ngate: { rounds: 1 }', 'h.yaml');
    const path = repository(NPM_APP);
    const { config, inferred } = await configForPath({
      path,
      base,
      env: {},
      coder: 'd/four',
      checks: ['x'],
      sandbox: 'none',
    });
    expect(config).toMatchObject({
      coder: { model: 'd/four' },
      panel: base.panel,
      gate: { rounds: 1 },
      sandbox: 'none',
    });
    expect(inferred).toEqual(['setup: npm ci']);
    expect((await configForPath({ path, base, setup: '' })).config.targets[0].setup).toBeUndefined();
  });

  test('runs a given check inside the environment that an inferred setup makes', async () => {
    const { config } = await configForPath({
      path: repository({ ...pytests, 'requirements.txt': '' }),
      checks: ['pytest -x'],
      env: TWO_KEYS,
    });
    expect(config.targets[0].checks).toEqual(['. .venv/bin/activate && pytest -x']);
  });

  test.each([
    ['no dependencies', '[]', 'python3 -m unittest', false],
    ['dependencies', '["attrs"]', 'python3 -m unittest', true],
    ['no dependencies but another runner', '[]', 'python3 -m pytest', true],
  ])('installs a Python package with %s only if the given check needs that', async (_, needs, check, installs) => {
    const path = repository({
      'pyproject.toml': `[build-system]\n[project]\ndependencies = ${needs}\n`,
      'tests/test_a.py': '',
    });
    const { config } = await configForPath({ path, checks: [check], env: TWO_KEYS });
    expect(config.targets[0].setup !== undefined).toBe(installs);
  });

  test('names what is wrong with a path or a flag', async () => {
    const path = join(scratch(), 'x');
    const attempt = (request) => expect(configForPath({ path, env: TWO_KEYS, ...request })).rejects;
    await attempt().toThrow('There is no folder');
    mkdirSync(path);
    await attempt().toThrow('is not a git repository');
    git(path, 'init', '--quiet');
    await attempt().toThrow('has no commits');
    git(path, 'commit', '--quiet', '--allow-empty', '--message=first');
    await attempt().toThrow('Name a command with --check');
    await attempt({ checks: [' '] }).toThrow('--check must not be empty');
    await attempt({ checks: ['true'], reviewers: ['a,b'] }).toThrow('--reviewer must be one model name');
  });
});
