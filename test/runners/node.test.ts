import { describe, expect, test } from 'vitest';
import { copyOf, packageOf } from './checking.ts';

const HEAD = `const { test, describe, it, before, after } = require('node:test'); const assert = require('node:assert');`;
const FILES = {
  'package.json': packageOf('node --test'),
  'test/a.test.js': `${HEAD}
    describe('sum', () => { it('adds', () => {}); it('adds', () => assert.equal(1, 2)); });
    describe('hooked', () => { before(() => { throw new Error('no db'); }); it('waits', () => {}); });
    describe('empty', () => {});
    test('parent', async (t) => { await t.test('child', () => {}); assert.ok(false); });
    test.skip('skipped', () => {});
    test('todo', { todo: true }, () => assert.ok(false));
    test('slow', { timeout: 20 }, () => new Promise((done) => setTimeout(done, 300)));
    test('imports', () => require('./absent'));
    test('imports nonsense', () => require('../nonsense.js'));
    test('imports ES nonsense', () => import('../nonsense.mjs'));
    test('parses', () => JSON.parse('{'));`,
  'test/b.test.js': `${HEAD} test('nests', () => {
    const { NODE_TEST_CONTEXT, ...env } = process.env;
    assert.match(require('child_process').execSync('node --test other/inner.js', { env }).toString(), /innermost/);
  });`,
  'test/empty.test.js': HEAD,
  'test/exits.test.js': `${HEAD} process.exit(0); test('never', () => {});`,
  'test/unloadable.test.js': `${HEAD} require('./absent');`,
  'nonsense.js': 'a b',
  'nonsense.mjs': 'a b',
  'other/inner.js': `${HEAD} test('innermost', () => {});`,
  'other/halfway.js': `${HEAD} test('first', () => {}); test('second', () => process.exit(0)); test('third', () => {});`,
  'other/late.js': `${HEAD} test('fine', () => {}); throw new Error('late');`,
  'other/typed.ts': `import { test } from 'node:test'; test('typed', (): void => {});`,
};

describe.each([20, 22, 24] as const)('node:test on Node %i', async (node) => {
  const { run } = await copyOf(FILES, { node });

  test('names each leaf once, and narrows to files', async () => {
    const all = await run('npm test');
    expect(all.statuses).toEqual({
      'test/a.test.js > sum > adds': 'passed',
      'test/a.test.js > sum > adds #2': 'failed',
      'test/a.test.js > hooked > waits': 'failed',
      'test/a.test.js > parent > child': 'failed',
      'test/a.test.js > skipped': 'skipped',
      'test/a.test.js > todo': 'skipped',
      'test/a.test.js > slow': 'error',
      'test/a.test.js > imports': 'error',
      'test/a.test.js > imports nonsense': 'error',
      'test/a.test.js > imports ES nonsense': 'error',
      'test/a.test.js > parses': 'failed',
      'test/b.test.js > nests': 'passed',
      'test/unloadable.test.js': 'error',
    });
    expect(all).toMatchObject({ exitCode: 1, fault: undefined });
    expect(all.pick('test/a.test.js > sum > adds #2')[0]?.message).toMatch(/expected: 2\nactual: 1\n.*test\/a.test.js/);
    const only = all.pick('test/b.test.js > nests', 'test/unloadable.test.js');
    expect((await run('npm test', { only })).statuses).toEqual({
      'test/b.test.js > nests': 'passed',
      'test/unloadable.test.js': 'error',
    });
  });

  test.each([
    'node other/inner.js',
    'NODE_OPTIONS=--no-warnings node --test --test-reporter=tap other/inner.js',
    'cd other && npx c8 node --test --test-force-exit inner.js',
    ...(node === 24 ? ['node --test --test-isolation=none other/inner.js'] : []),
  ])('%s', async (command) => {
    const { report } = await run(command);
    const tests = [
      { name: 'other/inner.js > innermost', title: 'innermost', file: 'other/inner.js', status: 'passed' },
    ];
    expect(report).toEqual({ tests });
  });

  test("keeps healgate's own files out of the coverage", async () => {
    const { output } = await run('node --test --experimental-test-coverage other/inner.js');
    expect(output).toMatch(/all files +\| +100.00 \| +100.00/);
  });

  test.each(['npx tsx --test', 'npx tsx'])('%s', async (command) => {
    expect((await run(`${command} other/typed.ts`)).statuses).toEqual({ 'other/typed.ts > typed': 'passed' });
  });

  test.each(['node --test', 'node'])('%s shows an exit halfway, and a failure outside any test', async (command) => {
    const halfway = await run(`${command} other/halfway.js`);
    expect(halfway.statuses).toEqual({ 'other/halfway.js > first': 'passed' });
    expect(halfway.fault).toMatch(/^node:test ended before/);
    expect((await run(`${command} other/late.js`)).statuses['other/late.js']).toBe('error');
    expect((await run(`${command} test/unloadable.test.js`)).statuses).toEqual({ 'test/unloadable.test.js': 'error' });
  });
});
