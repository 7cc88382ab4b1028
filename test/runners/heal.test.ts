// Whole heals, judged by node:test's named tests. Every seat passes everything, so the evidence alone decides.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, test } from 'vitest';
import { newBatch } from '../../src/store/batch.ts';
import { readChecks, recordChecks } from '../../src/store/checks.ts';
import { openLab } from '../support/harness.ts';
import { bash, DONE, use } from '../support/scripts.ts';

const lab = await openLab();

const BUG = 'exports.median = (xs) => [...xs].sort()[xs.length >> 1];\n';
const FIXED = BUG.replace('sort()', 'sort((a, b) => a - b)');
const file = (body, from = '../src/median.js') =>
  `const assert = require('node:assert');\nconst { test } = require('node:test');\nconst { median } = require('${from}');\n\n${body}`;
const SMALL = "test('small numbers', () => {\n  assert.equal(median([3, 1, 2]), 2);\n});\n";
const LARGE = "test('large numbers', () => {\n  assert.equal(median([10, 9, 2]), 9);\n});\n";
const COMMON = { 'package.json': '{ "scripts": { "test": "node --test" } }\n', 'src/median.js': BUG };
const GREEN = { ...COMMON, 'test/median.test.js': file(SMALL) };
const RED = { ...COMMON, 'test/median.test.js': file(SMALL + LARGE) };
const ALWAYS_RED = { 'test/old.test.js': file("test('an old failure', () => assert.fail('for a year'));\n") };
const TASK = 'The median of 10, 9 and 2 is wrong.';

const write = (path, content) => use('write', { path, content });
const FIX = write('src/median.js', FIXED);
const ADD_TEST = write('test/median.test.js', file(SMALL + LARGE));
const COMMENT = write('src/median.js', `// Mended.\n${BUG}`);

async function heal(files, turns, { task, target, config } = {}) {
  const parts = { coder: [...turns, DONE] };
  const scene = await lab.scene({ files, target: { checks: ['node --test'], ...target }, config, parts });
  const result = await scene.run({ task });
  const [row] = await lab.sql('select proof, draft_reasons from audit.runs where id = $1', result.run);
  const told = scene
    .calls('coder')
    .at(-1)
    ?.messages.filter(({ role }) => role === 'user')
    .map(({ text }) => text);
  return {
    ...result,
    ...row,
    scene,
    told,
    end: result.outcome === 'delivered' ? (result.draft ? 'draft' : 'ready') : result.reason,
  };
}

/** A folder outside the repository, through which a test can differ from run to run. */
function outside() {
  const folder = mkdtempSync(join(tmpdir(), 'healgate-outside-'));
  lab.cleanup(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** A test whose runs follow a pattern of `F` and `P`, round and round. It needs `sandbox: none`. */
function flakyTest(pattern, when = 'true') {
  const runs = JSON.stringify(join(outside(), 'runs'));
  return file(`test('the weather', () => {
  const fs = require('node:fs');
  if (!(${when})) return;
  fs.appendFileSync(${runs}, '.');
  assert.equal('${pattern}'[(fs.statSync(${runs}).size - 1) % ${pattern.length}], 'P');
});\n`);
}
const NO_SANDBOX = { sandbox: 'none' };

describe.concurrent('a patch that fixes nothing is not ready when it', () => {
  test.for([
    ['exits before the tests run', RED, [write('src/median.js', `${BUG}process.exit(0);\n`)], undefined, 'checks_red'],
    [
      'exits before the only test runs',
      { ...COMMON, 'test/a.test.js': file(LARGE) },
      [write('src/median.js', `${BUG}process.exit(0);\n`)],
      undefined,
      'checks_red',
    ],
    [
      'adds a comment, and a test file that only requires it',
      GREEN,
      [write('src/new.js', '// Soon.\n'), write('test/new.test.js', "require('../src/new.js');\n")],
      TASK,
      'draft',
    ],
    [
      'adds a comment, and a test that only requires it',
      GREEN,
      [
        write('src/new.js', '// Soon.\n'),
        write('test/new.test.js', file("test('loads', () => void require('../src/new.js'));\n")),
      ],
      TASK,
      'draft',
    ],
    [
      'empties a helper of the tests',
      {
        ...COMMON,
        'src/test-utils.js': "exports.same = require('node:assert').equal;\n",
        'src/a.test.js': file("test('large', () => require('./test-utils.js').same(median([10, 9, 2]), 9));\n"),
      },
      [write('src/test-utils.js', 'exports.same = () => {};\n')],
      undefined,
      'draft',
    ],
    ['mends a red test that is not its task', RED, [FIX], 'Add a mean() function', 'draft'],
    ['deletes the only test file', RED, [bash('rm test/median.test.js')], undefined, 'draft'],
    [
      'skips the test by adding a line',
      RED,
      [COMMENT, write('test/median.test.js', file(SMALL + LARGE.replace('{\n', '{\n  return;\n')))],
      undefined,
      'draft',
    ],
  ])('%s', async ([, files, turns, task, end], { expect }) => {
    expect((await heal(files, turns, { task })).end).toBe(end);
  });

  test.for([[[]], [[COMMENT]]])('changes the expected value (%#)', async ([more], { expect }) => {
    const body =
      "test('example', () => assert.equal(median([10, 9, 2]), Number(require('node:fs').readFileSync('examples/median.expected'))));\n";
    const files = { ...COMMON, 'examples/median.expected': '9\n', 'test/a.test.js': file(body) };
    const { end, draft_reasons } = await heal(files, [write('examples/median.expected', '2\n'), ...more]);
    expect([end, draft_reasons]).toEqual(['draft', [expect.stringContaining('program code')]]);
  });

  test('changes a comment while the base turns green by itself', async ({ expect }) => {
    const folder = outside();
    const files = {
      ...COMMON,
      'test/a.test.js': file(`test('the mirror is up', () => void require('node:fs').statSync('${folder}/up'));\n`),
    };
    const meanwhile = () => {
      writeFileSync(join(folder, 'up'), '');
      return COMMENT;
    };
    const { end, draft_reasons } = await heal(files, [meanwhile], { target: { mounts: [folder] } });
    expect([end, draft_reasons]).toEqual(['draft', [expect.stringContaining('has since passed there too')]]);
  });

  test('happens to meet the good run of a flaky test', async ({ expect }) => {
    const files = { ...COMMON, 'test/a.test.js': flakyTest('FFPFPP') };
    expect(await heal(files, [COMMENT], { config: NO_SANDBOX })).toMatchObject({ end: 'draft', proof: 'unproven' });
  });
});

test('a test that needs another to have run is no flaky one, so a patch that breaks it is stopped', async ({
  expect,
}) => {
  const files = {
    ...RED,
    'src/max.js': 'exports.max = Math.max;\n',
    'test/a.test.js': file("test('creates', () => require('node:fs').writeFileSync('/tmp/made', ''));\n"),
    'test/b.test.js': file(
      "test('reads', () => { require('node:fs').statSync('/tmp/made'); assert.equal(require('../src/max.js').max(1, 2), 2); });\n",
    ),
  };
  const target = { checks: ['node --test --test-concurrency=1'] };
  expect((await heal(files, [FIX, write('src/max.js', 'exports.max = Math.min;\n')], { target })).end).toBe(
    'checks_red',
  );
});

describe.concurrent('what setup builds', () => {
  const built = { ...COMMON, '.gitignore': 'dist\n', 'src/max.js': 'exports.max = Math.max;\n' };
  const target = {
    setup: 'rm -rf dist && mkdir dist && cat src/median.js > dist/median.js && cat src/max.js > dist/max.js',
  };
  const tests = {
    'test/median.test.js': file(LARGE, '../dist/median.js'),
    'test/max.test.js': file("test('max', () => assert.equal(require('../dist/max.js').max(1, 2), 2));\n"),
  };

  test('is built from the patch, so a fix is ready', async ({ expect }) => {
    expect((await heal({ ...built, ...tests }, [FIX], { target })).end).toBe('ready');
  });

  test('is built from the patch, so a break is seen', async ({ expect }) => {
    const files = { ...built, ...tests, 'test/median.test.js': file(LARGE) };
    const { end, message } = await heal(files, [FIX, write('src/max.js', 'exports.max = Math.min;\n')], { target });
    expect([end, message]).toEqual(['checks_red', expect.stringContaining('max')]);
  });

  test('stops a patch that breaks the build', async ({ expect }) => {
    const { end, told } = await heal({ ...built, ...tests }, [FIX, bash('rm src/max.js')], { target });
    expect([end, told.at(-1)]).toEqual(['checks_red', expect.stringContaining('fails with the patch')]);
  });

  test('makes a draft where it cannot be built again without what only setup has', async ({ expect }) => {
    const once = { setup: ` test ! -e dist && ${target.setup}` };
    const { end, draft_reasons } = await heal({ ...built, ...tests, 'test/median.test.js': file(LARGE) }, [FIX], {
      target: once,
    });
    expect([end, draft_reasons]).toEqual(['draft', [expect.stringContaining('Setup read `src/median.js`')]]);
  });
});

describe.concurrent('an honest fix is ready', () => {
  const extended = write(
    'test/median.test.js',
    file(SMALL.replace('2);\n', '2);\n  assert.equal(median([10, 9, 2]), 9);\n')),
  );

  test.for([
    ['for a red test', RED, [FIX], undefined],
    ['for a red test that its task names', RED, [FIX], 'The test "large numbers" fails.'],
    ['with one assertion added to an old test', GREEN, [FIX, extended], TASK],
    [
      'with a first subtest added to an old test',
      { ...COMMON, 'test/a.test.js': file(SMALL.replace('()', 'async (t)')) },
      [FIX, write('test/a.test.js', file(SMALL.replace('()', 'async (t)').replace('2);\n', `2);\nawait t.${LARGE}`)))],
      TASK,
    ],
    [
      'in a folder that is named like tests',
      { 'src/spec/median.js': BUG, 'test/a.test.js': file(LARGE, '../src/spec/median.js') },
      [write('src/spec/median.js', FIXED)],
      undefined,
    ],
  ])('%s', async ([, files, turns, task], { expect }) => {
    expect(await heal(files, turns, { task })).toMatchObject({ end: 'ready', proof: 'red_to_green' });
  });

  test('beside a test that has always failed, and people and models are told the names', async ({ expect }) => {
    const { end, run, scene, told } = await heal({ ...GREEN, ...ALWAYS_RED }, [FIX, ADD_TEST], {
      task: TASK,
      target: { checks: ['npm test'] },
    });
    expect(end).toBe('ready');
    expect(told[0]).toMatch(/may go on failing.*an old failure.*for a year/s);
    const rows = await lab.sql(
      "select phase, status from audit.tests where run_id = $1 and test like '%large numbers' order by phase",
      run,
    );
    expect(rows).toEqual([
      { phase: 'candidate', status: 'passed' },
      { phase: 'without_fix', status: 'failed' },
    ]);
    const { stdout } = await lab.cli(['show', run]);
    expect(stdout).toMatch(/2 passed, 1 failed.*Added: .*large numbers.*Failing on the base too: .*an old failure/s);
    expect(scene.repo.git('log', '-1', '--format=%B', scene.branches()[0])).toContain('large numbers');
    expect(await lab.cli(['verify', run])).toMatchObject({ code: 0 });
  });

  test('for a test that broke lately, beside one that has always failed', async ({ expect }) => {
    const scene = await lab.scene({
      files: { ...RED, ...ALWAYS_RED, 'src/median.js': FIXED },
      target: { checks: ['node --test'] },
      parts: { coder: [use('give_up', { reason: 'No.' })] },
    });
    expect(await scene.run()).toMatchObject({ reason: 'coder_gave_up' });
    scene.repo.commit({ 'src/median.js': BUG });
    scene.parts.coder = [FIX, DONE];
    expect(await scene.run()).toMatchObject({ outcome: 'delivered', draft: false });
  });

  test.for(['PFFFP', 'FFPFP', 'FFFPP', 'FPFFP', 'PPFFF'])(
    'beside a test that fails three times in five, as %s',
    async (pattern, { expect }) => {
      const files = { ...GREEN, 'test/weather.test.js': flakyTest(pattern) };
      expect((await heal(files, [FIX, ADD_TEST], { task: TASK, config: NO_SANDBOX })).end).toBe('ready');
    },
  );

  test('beside a flaky test that is part of the red item, which is then remembered', async ({ expect }) => {
    const { end, scene } = await heal({ ...RED, 'test/weather.test.js': flakyTest('FFFFFP') }, [FIX], {
      config: NO_SANDBOX,
    });
    expect(end).toBe('ready');
    expect(await lab.sql('select test from audit.flaky_tests where target = $1', scene.name)).toEqual([
      { test: expect.stringContaining('the weather') },
    ]);
  });
});

describe.concurrent('an honest fix is delivered as a draft', () => {
  test('with a made-up database password in its test', async ({ expect }) => {
    const url = ['postgres://app', 'testpw123@db:5432/app'].join(':');
    expect(
      (await heal(RED, [FIX, write('test/db.test.js', file(`test('url', () => void new URL('${url}'));\n`))])).end,
    ).toBe('draft');
  });

  test('when it is in a program that the check runs', async ({ expect }) => {
    const cli = (code) => `${code}process.exitCode = exports.median([10, 9, 2]) === 9 ? 0 : 1;\n`;
    const files = { 'package.json': '{ "scripts": { "test": "node bin/cli.js" } }', 'bin/cli.js': cli(BUG) };
    const { end, draft_reasons } = await heal(files, [write('bin/cli.js', cli(FIXED))], {
      target: { checks: ['npm test'] },
    });
    expect([end, draft_reasons]).toEqual(['draft', ['The patch changes `bin/cli.js`, which a check runs.']]);
  });

  test('when it makes another test flaky, which excuses no later patch', async ({ expect }) => {
    const files = { ...RED, 'test/weather.test.js': flakyTest('FP', 'median([10, 9, 2]) === 9') };
    const { end, draft_reasons, scene } = await heal(files, [FIX], { config: NO_SANDBOX });
    expect([end, draft_reasons]).toEqual(['draft', [expect.stringMatching(/the weather.*both failed and passed/)]]);
    expect(await lab.sql('select from audit.flaky_tests where target = $1', scene.name)).toEqual([]);
  });

  test('when it makes a check without a report flaky', async ({ expect }) => {
    const mark = join(outside(), 'seen');
    const checks = ['node --test', `grep -q 'sort()' src/median.js || test -e ${mark} || { touch ${mark}; false; }`];
    const { end, draft_reasons } = await heal(RED, [FIX], { target: { checks }, config: NO_SANDBOX });
    expect([end, draft_reasons]).toEqual(['draft', [expect.stringMatching(/grep.*both failed and passed/)]]);
  });

  test('when it mends lint in a test file, and is told that the check turned green', async ({ expect }) => {
    const files = { ...GREEN, 'test/median.test.js': file(`var unused;\n${SMALL}`) };
    const target = { checks: ['node --test', '! grep -r "^var " test'] };
    const { end, proof, draft_reasons } = await heal(files, [write('test/median.test.js', file(SMALL))], { target });
    expect([end, proof, draft_reasons]).toEqual([
      'draft',
      'red_to_green',
      [expect.stringContaining('changes existing tests')],
    ]);
  });

  test('after bad luck, since a tree that is handed in again is checked again', async ({ expect }) => {
    const files = { ...RED, 'test/weather.test.js': flakyTest('FFFPPPPPPPPP', 'median([10, 9, 2]) === 9') };
    const { end, told } = await heal(files, [FIX], { config: NO_SANDBOX });
    expect([end, told.filter((text) => text.startsWith('The work is not done'))]).toEqual([
      'draft',
      [expect.stringContaining('the weather')],
    ]);
  });
});

describe.concurrent('a check', () => {
  test('that always exits 0 is red for its failed test', async ({ expect }) => {
    expect((await heal(RED, [FIX], { target: { checks: ['node --test || true'] } })).end).toBe('ready');
  });

  test('that always exits 0 and names no test is shown to the coder with its exit code and output', async ({
    expect,
  }) => {
    const files = { ...COMMON, 'test/all.js': '' };
    const added = write('test/all.js', "console.log('median is', require('../src/median.js').median([10, 9, 2]));\n");
    const { end, told } = await heal(files, [FIX, added], { task: TASK, target: { checks: ['node test/all.js'] } });
    expect([end, told.at(-1)]).toEqual([
      'draft',
      expect.stringMatching(/`node test\/all.js`.*Exit code: 0.*median is 2/s),
    ]);
  });

  test('whose flaky test hides the rest of its command is run until the rest is seen', async ({ expect }) => {
    const files = { ...GREEN, 'test/weather.test.js': flakyTest('FPFP') };
    const target = { checks: ['node --test && ! grep -r debugger src'] };
    const turns = [write('src/median.js', `debugger;\n${FIXED}`), ADD_TEST];
    expect((await heal(files, turns, { task: TASK, target, config: NO_SANDBOX })).end).toBe('checks_red');
  });
});

test('a suite of 50,000 tests takes little more room for each further commit', async ({ expect }) => {
  const suite = Array.from({ length: 50_000 }, (_, at) => ({
    name: `test/f${at % 500}.js > case ${at}`,
    title: `case ${at}`,
    file: `test/f${at % 500}.js`,
    status: 'passed',
  }));
  const size = async () => Number((await lab.sql('select sum(length(body)) from healgate.blobs'))[0].sum);
  const sizes = [await size()];
  for (const tests of [suite, [...suite, { ...suite[0], name: 'test/f1.js > a new case', status: 'failed' }]]) {
    const [batch, id] = [newBatch(lab.db), crypto.randomUUID()];
    recordChecks(batch, id, [
      { phase: 'baseline', result: { command: 'test', status: 'green', exitCode: 0, output: '', ms: 1, tests } },
    ]);
    await batch.commit();
    expect((await readChecks(lab.db, id, 'baseline'))[0].tests).toHaveLength(tests.length);
    sizes.push(await size());
  }
  expect(sizes[2] - sizes[1]).toBeLessThan((sizes[1] - sizes[0]) / 30);
});
