import { describe, expect, test } from 'vitest';
import { inferred, workflow } from './support.ts';

const devDependencies = Object.fromEntries(
  ['typescript', 'eslint', 'prettier', 'vitest', '@biomejs/biome'].map((name) => [name, '*']),
);
const app = (scripts, more = {}) => ({
  'package.json': { scripts: { test: 'vitest', ...scripts }, devDependencies, ...more },
  'package-lock.json': '{}',
});
const node = (version) => ({ uses: 'actions/setup-node@v4', with: { 'node-version': version } });
const matrix = (values) => ({ strategy: { matrix: values } });
const expression = (text) => `\${{ ${text} }}`;
const SCRIPTS = { build: 'tsdown', typecheck: 'tsc --noEmit', lint: 'eslint --max-warnings=0' };

describe('checks', () => {
  test.each(['.github', '.gitea', '.forgejo'])(
    'follow the build, types and lint of a workflow in %s',
    async (folder) => {
      const steps = ['npm ci', 'npm run lint', 'npm run build\nnpm run typecheck # of dist too', 'npm test'];
      expect(await inferred({ ...app(SCRIPTS), ...workflow(steps, {}, `${folder}/workflows/a.yaml`) })).toEqual({
        setup: 'npm ci',
        checks: ['npm run lint', 'npm run build', 'npm run typecheck', 'npm test'],
        fix: ['npx eslint --fix --max-warnings=0'],
      });
    },
  );

  test.each([
    [{ test: 'eslint . && node test/upload.test.js' }, ['npm test']],
    [{ pretest: 'eslint .', test: 'vitest --coverage | coveralls' }, ['npm run pretest', "npx -c 'vitest --coverage'"]],
    [{ test: 'cd app && vitest && codecov' }, []],
    [{ test: 'eslint . && npm audit' }, []],
    [{ prepare: 'tsc && vercel --prod' }, ['npx -c tsc', 'npm test']],
  ])('never pass a part of %j off as the tests', async (scripts, checks) => {
    expect((await inferred(app(scripts))).checks).toEqual(checks);
  });

  test('leave out steps that ship, may fail, or do not run on Linux', async () => {
    const scripts = { ...SCRIPTS, build: 'node scripts/deployToProd.js', pack: 'tsup --onSuccess "npm publish"' };
    const steps = [
      ...['npm run build', 'npm run pack', 'npm run lint || true', `echo "} ${expression('a ||\n b')} \${x"`],
      ...['false', "runner.os == 'Windows'"].map((condition) => ({ if: condition, run: 'npm run typecheck' })),
      'npm test',
    ];
    expect((await inferred({ ...app(scripts), ...workflow(steps) })).checks).toEqual(['npm test']);
  });

  test('run on the newest Node that an upper bound allows', async () => {
    expect((await inferred(app({}, { engines: { node: '<18' } }))).tools).toEqual(['nodejs<18.0.0']);
  });

  test('are the same from files with a BOM and CRLF', async () => {
    const files = { ...workflow(['npm run \\\n build\nnpm run lint\n']), '.nvmrc': 'v22.1.0\n' };
    const saved = Object.entries(files).map(([path, text]) => [path, `\uFEFF${text.replaceAll('\n', '\r\n')}`]);
    expect(await inferred({ ...app(SCRIPTS), ...Object.fromEntries(saved) })).toMatchObject({
      tools: ['nodejs=22'],
      checks: ['npm run build', 'npm run lint', 'npm test'],
    });
  });

  test('hold no step that is not known to be safe, whatever it is called', async () => {
    const scripts = {
      ...{ deploy: 'wrangler deploy', check: 'eslint . && vercel --prod', lint: 'npm run ship', ship: 'np' },
      ...{
        'build:site': 'tsc && node send.js',
        types: 'tsc --noEmit',
        posttypes: 'surge dist',
        tidy: 'eslint --fix .',
      },
      ...{
        publish: 'tsc',
        loop: 'npm run loop -- more',
        build: 'node scripts/deploy.js',
        'build:docs': 'vitest build',
      },
    };
    const steps = [
      ...Object.keys(scripts).flatMap((name) => (name === 'publish' ? 'npm publish' : `npm run ${name}`)),
      ...[
        'npx semantic-release',
        'docker build --push .',
        'curl -T dist.zip "$URL"',
        'npx eslint $FILES',
        'actionlint',
      ],
      `npx eslint ${expression('github.event.pull_request.title')}`,
    ];
    expect((await inferred({ ...app(scripts), ...workflow(steps) })).checks).toEqual(['npm test']);
  });

  test.each([
    ['runs on releases', 'on: release\njobs: { a: { steps: [run: npm run lint] } }'],
    ['runs on tags', 'on: { push: { tags: [v*] } }\njobs: { a: { steps: [run: npm run lint] } }'],
    ['deploys', 'on: push\njobs: { a: { environment: live, steps: [run: npm run lint] } }'],
    ['runs on Windows', 'on: push\njobs: { a: { runs-on: windows-latest, steps: [run: npm run lint] } }'],
    ['may fail', 'on: push\njobs: { a: { steps: [{ run: npm run lint, continue-on-error: true }] } }'],
    ['works elsewhere', 'on: push\njobs: { a: { steps: [{ run: npm run lint, working-directory: site }] } }'],
    ['moves elsewhere', 'on: push\njobs: { a: { steps: [run: cd site && npm run lint] } }'],
    ['cannot be parsed', 'on: [push\njobs: 1'],
  ])('take nothing from a workflow that %s', async (_name, text) => {
    expect((await inferred({ ...app(SCRIPTS), '.github/workflows/a.yml': text })).checks).toEqual(['npm test']);
  });

  test.each([
    ['what the tests run anyway', { test: 'npm run lint && vitest', lint: 'eslint .' }, ['npm run lint'], ['npm test']],
    [
      'a part of another check',
      { check: 'run-s check:*', 'check:a': 'eslint .', 'check:b': 'prettier -c .' },
      ['npm run check:a', 'npm run check', 'npm run check'],
      ['npm run check', 'npm test'],
    ],
    [
      'what needs the network',
      { pretest: 'eslint .', test: 'npm run unit && tape t.js && codecov', unit: 'jest', posttest: 'npx npm@10 audit' },
      [],
      ['npm run pretest', 'npm run unit', "npx -c 'tape t.js'"],
    ],
    [
      'what a build sends away',
      { build: 'node make.js && vercel --prod' },
      ['npm run build'],
      ["npx -c 'node make.js'", 'npm test'],
    ],
    [
      'what a build does with the output of an unknown step',
      { build: 'rimraf dist && tsc && gen-docs && cp docs/api.md dist && node stamp.js && rollup -c' },
      ['npm run build'],
      ["npx -c 'rimraf dist' && npx -c tsc && npx -c 'rollup -c'", 'npm test'],
    ],
    [
      'the hooks that CI leaves out',
      { posttest: 'npm run lint', lint: 'eslint .', postlint: 'compare-with-template' },
      ['npm run lint --ignore-scripts', 'npm run postlint --ignore-scripts', 'npm test --ignore-scripts'],
      ['npm run lint --ignore-scripts', 'npm test --ignore-scripts'],
    ],
    ['a watcher', { test: 'jest --watch', 'test:ci': 'jest' }, ['npm run test:ci'], ['npm run test:ci']],
  ])('leave out %s', async (_name, scripts, steps, checks) => {
    expect((await inferred({ ...app(scripts), ...workflow(steps) })).checks).toEqual(checks);
  });

  test('keep arguments as text, and each has its fix', async () => {
    const steps = ['npx tsc --noEmit', 'npm run style -- --check', "npx biome ci 'a; b' src/*.ts"];
    expect(await inferred({ ...app({ style: 'prettier "**/*.md"' }), ...workflow(steps) })).toMatchObject({
      checks: ['npx tsc --noEmit', 'npm run style -- --check', "npx biome ci 'a; b' src/*.ts", 'npm test'],
      fix: ["npx prettier --write '**/*.md'", "npx biome check --write 'a; b' src/*.ts"],
    });
  });

  test.each([
    ['/^build:.*/', 'rollup -c', ['pnpm run build', 'pnpm test']],
    ['/^build:.*/', 'wrangler deploy', ['pnpm test']],
    ['/^build:(?!docs)/', 'rollup -c', ['pnpm test']],
  ])("see through pnpm's selector %s to `%s`", async (selector, script, checks) => {
    const scripts = { build: `pnpm run "${selector}" && cp LICENSE dist`, 'build:a': script, test: 'node t.js' };
    const files = { 'package.json': { scripts }, 'pnpm-lock.yaml': '', ...workflow(['pnpm build', 'pnpm test']) };
    expect((await inferred(files)).checks).toEqual(checks);
  });

  test.each([
    ["matrix.os == 'ubuntu-latest' && matrix.node == 22", 'nodejs=22'],
    ["matrix.node=='22.x'", 'nodejs=22'],
    ['matrix.lint', 'nodejs=24'],
  ])('run on the Node for which `%s` holds', async (condition, tool) => {
    const steps = [node(expression('matrix.node')), { if: condition, run: 'npm run lint' }, 'npm test'];
    const files = { ...app(SCRIPTS), ...workflow(steps, matrix({ node: [20, 22, 24] })) };
    expect((await inferred(files)).tools).toEqual([tool]);
  });

  test('keep a build whole and in order, whatever its pieces are called', async () => {
    const scripts = { build: 'npm run build:js && cp LICENSE dist && gen-docs', 'build:js': 'rollup -c' };
    expect((await inferred({ ...app(scripts), ...workflow(['npm run build']) })).checks).toEqual([
      "npm run build:js && npx -c 'cp LICENSE dist'",
      'npm test',
    ]);
  });

  test('run on the Node of the linter, where `test` lints too', async () => {
    const files = {
      ...app({ test: 'npm run unit && npm run lint', unit: 'vitest', lint: 'eslint .' }),
      ...workflow([node(expression('matrix.node')), 'npm run unit'], matrix({ node: [20, 22] })),
      ...workflow([node(22), 'npm run lint'], {}, '.github/workflows/lint.yml'),
    };
    expect(await inferred(files)).toMatchObject({ tools: ['nodejs=22'], checks: ['npm test'] });
  });

  test.each([
    { uses: 'pnpm/setup@v2', with: { runtime: 'node@22' } },
    { uses: 'acme/actions/install@v1', with: { 'node-version': 22 } },
  ])('run on the Node that $uses is asked for', async (step) => {
    expect((await inferred({ ...app({}), ...workflow([step, 'npm test']) })).tools).toEqual(['nodejs=22']);
  });

  test.each([
    ['pnpm@10.1.0', '>=18', undefined],
    ['pnpm@11.1.0', '^20 || >=22', ['nodejs=22']],
    ['pnpm@11.1.0', '>=24', ['nodejs=24']],
  ])('run on a Node that %s starts on, with engines %s', async (packageManager, range, tools) => {
    expect((await inferred(app({}, { packageManager, engines: { node: range } }))).tools).toEqual(tools);
  });

  test.each([
    [{ test: 'node index.test.js' }, ['npm run build', 'npm test']],
    [{ test: "mocha './out/**/*.js'" }, ['npm run build', 'npm test']],
    [{ test: 'tsdown && mocha out/a.js' }, ['npm test']],
    [{ test: 'node node_modules/mocha/bin/mocha.js ./test/*.js' }, ['npm test']],
  ])('build first, with no CI to follow, only if %j needs it', async (scripts, checks) => {
    expect((await inferred({ ...app({ ...SCRIPTS, ...scripts }), 'test/a.js': '' })).checks).toEqual(checks);
  });

  test('hold no program that only a member of the workspace installs', async () => {
    const files = {
      'package.json': { scripts: { test: 'node t.js' } },
      'pnpm-workspace.yaml': 'packages: [libs/*]',
      'libs/a/package.json': { devDependencies: { eslint: '*' } },
      ...workflow(['pnpm add --global eslint', 'eslint .']),
    };
    expect((await inferred(files)).checks).toEqual(['pnpm test']);
  });

  test("see through a workspace's members", async () => {
    const files = {
      'package.json': { scripts: { test: 'vitest', lint: 'pnpm -r lint', check: 'turbo run check' } },
      'pnpm-workspace.yaml': 'packages: [libs/*]',
      'libs/a/package.json': { scripts: { lint: 'eslint src', check: 'firebase deploy' } },
      ...workflow(['pnpm lint', 'pnpm check']),
    };
    expect(await inferred(files)).toMatchObject({
      checks: ['pnpm run lint', 'pnpm test'],
      fix: ['cd ./libs/a && pnpm exec eslint --fix src'],
    });
  });

  test('that link the package get a prefix that can be written', async () => {
    expect((await inferred(app({ pretest: 'npm link' }))).env).toEqual({ npm_config_prefix: '~/.local' });
  });
});

const withVersionFile = (file) =>
  workflow([{ uses: 'actions/setup-node@v4', with: { 'node-version-file': file } }, 'npm test']);
const inMatrix = (versions, more = []) =>
  workflow([node(expression('matrix.node')), 'npm test', ...more], matrix({ node: versions }));

test.each([
  ['nothing', {}, undefined],
  ['.nvmrc', { '.nvmrc': '# ours\nv22.3.0' }, 'nodejs=22'],
  ['.nvmrc, by name', { '.nvmrc': 'lts/jod' }, 'nodejs=22'],
  ['.nvmrc, which the machine has', { '.nvmrc': '20.18.1' }, undefined],
  ['.tool-versions', { '.tool-versions': 'python 3.12.1\nnodejs 24.1.0' }, 'nodejs=24'],
  ['engines', app({}, { engines: { node: '>=22.12' } }), 'nodejs=22'],
  ['engines, exactly', app({}, { engines: { node: '20.12.2' } }), 'nodejs=20.12.2'],
  ['engines, which the machine meets', app({}, { engines: { node: '^18 || >=20' } }), undefined],
  ['a workflow', workflow([node('22.x'), 'npm test']), 'nodejs=22'],
  ['a workflow, against an old .nvmrc', { '.nvmrc': '10', ...workflow([node(22), 'npm test']) }, 'nodejs=22'],
  [
    'a matrix that looks ahead',
    workflow([node(expression('matrix.n')), 'npm test'], matrix({ n: [22, 98] })),
    'nodejs=22',
  ],
  ['a matrix of extremes', workflow([node(expression('matrix.n')), 'npm test'], matrix({ n: [16, 98] })), 'nodejs=98'],
  ['the file that a workflow names', { 'ci/node': 'v22.3.0', ...withVersionFile('./ci/node') }, 'nodejs=22'],
  [
    'the same, in a list of tools',
    { 'ci/.tool-versions': 'nodejs 24.1.0', ...withVersionFile('ci/.tool-versions') },
    'nodejs=24',
  ],
  [
    'the same, if it is the manifest',
    { ...app({}, { volta: { node: '22.1.0' } }), ...withVersionFile('package.json') },
    'nodejs=22',
  ],
  ["a matrix with the machine's", inMatrix([18, 20, 22]), undefined],
  ['a matrix without it', inMatrix([22, 23, 24, 98]), 'nodejs=24'],
  [
    'a check for a part of the matrix',
    inMatrix([20, 22], [{ run: 'npx eslint .', if: 'matrix.node == 22' }]),
    'nodejs=22',
  ],
  ["a matrix's includes", workflow([node(expression('matrix.v'))], matrix({ include: [{ v: 22 }] })), 'nodejs=22'],
  [
    'an action of its own',
    {
      ...workflow([{ uses: './.github/prepare' }, 'npm test']),
      '.github/prepare/action.yml': { inputs: { v: { default: 22 } }, runs: { steps: [node(expression('inputs.v'))] } },
    },
    'nodejs=22',
  ],
])("Node's version from %s", async (_name, files, tool) => {
  expect((await inferred({ ...app({}), ...files })).tools).toEqual(tool && [tool]);
});

const FETCH = 'npm install --global --prefix ~/.local';
const pnpm = (more = {}) => ({ 'package.json': more, 'pnpm-lock.yaml': "lockfileVersion: '6.0'" });

test.each([
  [
    'pnpm by packageManager',
    pnpm({ packageManager: 'pnpm@9.0.6+sha512.ab' }),
    { pnpm: '10.1.0' },
    `${FETCH} pnpm@9.0.6 &&`,
  ],
  [
    'pnpm by CI',
    { ...pnpm(), ...workflow([{ uses: 'pnpm/action-setup@v4', with: { version: 9 } }]) },
    {},
    `${FETCH} pnpm@9 &&`,
  ],
  ['pnpm by its lock file', pnpm(), {}, `${FETCH} pnpm@8 &&`],
  ['pnpm that is there', pnpm(), { pnpm: '8.15.0' }, 'pnpm install'],
  ['Yarn', { 'package.json': {}, 'yarn.lock': '' }, {}, `${FETCH} yarn@1 && yarn install --frozen-lockfile`],
  [
    'a committed Yarn',
    { 'package.json': { packageManager: 'yarn@4.4.1' }, 'yarn.lock': '', '.yarnrc.yml': 'yarnPath: y.cjs' },
    {},
    `${FETCH} yarn@1 && yarn install --immutable`,
  ],
  [
    'npm as CI runs it',
    { ...app({}), ...workflow(['npm i --legacy-peer-deps']) },
    {},
    'npm install --no-save --legacy-peer-deps',
  ],
  ['the one of two lock files that CI uses', { ...app({}), 'yarn.lock': '', ...workflow(['npm ci']) }, {}, 'npm ci'],
])('setup with %s', async (_name, files, programs, start) => {
  expect((await inferred(files, programs)).setup?.slice(0, start.length)).toBe(start);
});

describe('services', () => {
  test("come from the tests' job, with the variables that lead to them", async () => {
    const services = {
      db: { image: 'postgres:16-alpine', env: { POSTGRES_USER: 'app', POSTGRES_DB: 'app_test' }, ports: ['5433:5432'] },
      cache: { image: 'docker.io/library/redis', ports: ['6379/tcp'] },
      other: { image: 'acme/queue:1' },
    };
    const env = {
      ...{ URL: 'postgres://app:pw@db:5433/app_test', CACHE_HOST: 'cache', PATH: '/ci' },
      ...{ PORT: expression('job.services.cache.ports[6379]'), TOKEN: expression('secrets.TOKEN') },
    };
    const found = await inferred({ ...app({}), ...workflow([{ run: 'npm test', env }], { services }) });
    expect(found.tools).toEqual(['postgresql=16', 'redis-server']);
    expect(found.services).toEqual([
      expect.stringMatching(/initdb .*--username=app .*CREATE DATABASE "app_test".* postgres -F -p 5433$/),
      expect.stringContaining('redis-server --port 6379'),
    ]);
    expect(found.env).toEqual({
      URL: 'postgres://app:pw@localhost:5433/app_test',
      CACHE_HOST: 'localhost',
      PORT: '6379',
    });
  });

  test("include the runner's own server where CI starts it", async () => {
    const found = await inferred({ ...app({}), ...workflow(['sudo systemctl start postgresql.service', 'npm test']) });
    expect(found).toMatchObject({ tools: ['postgresql'], services: [expect.stringContaining('-p 5432')] });
  });

  test("without one, only general variables are CI's", async () => {
    const files = { ...app({}), ...workflow(['npm test'], { env: { TZ: 'Asia/Tokyo', TEST_DIST: 'true' } }) };
    expect((await inferred(files)).env).toEqual({ TZ: 'Asia/Tokyo' });
  });
});
