import { describe, test } from 'vitest';
import { openLab } from '../support/harness.ts';
import { BUGGY, bash, CHECK, CODER, DONE, FAIL, FIX, HEALTHY, PASS } from '../support/scripts.ts';

const lab = await openLab();
const LINT = "! grep -n ' $' src/*.js";
const FORMAT = "sed -i 's/ *$//' src/*.js NOTES.md";
const UNTIDY = { 'src/other.js': 'exports.one = 1;  \n', 'NOTES.md': 'Notes\n' };
const target = { checks: [LINT, CHECK], fix: [FORMAT] };
const changed = ({ repo }, { branch }) => repo.git('diff', '--name-only', 'main', branch).split('\n');
const message = ({ repo }, { branch }) => repo.git('log', '-1', '--format=%B', branch);

describe.concurrent('fix commands', () => {
  test('mend a red check with no coder, through the same gate', async ({ expect }) => {
    const scene = await lab.scene({ files: { ...HEALTHY, ...UNTIDY }, target });
    const result = await scene.run();
    expect(result).toMatchObject({ outcome: 'delivered', draft: false });
    expect([scene.calls('coder').length, scene.calls().length]).toEqual([0, 3]);
    expect(changed(scene, result)).toEqual(['src/other.js']);
    expect(message(scene, result)).toMatch(/Written by sed -i .*NOTES\.md\.\n/);
    expect(await lab.cli(['verify', result.run, '--config', scene.configFile()])).toMatchObject({ code: 0 });
  });

  test('leave the rest to the coder, who is told of them', async ({ expect }) => {
    const scene = await lab.scene({ files: { ...BUGGY, ...UNTIDY }, target });
    const result = await scene.run();
    expect(result).toMatchObject({ outcome: 'delivered', draft: false });
    expect(changed(scene, result)).toEqual(['src/other.js', 'src/sum.js']);
    expect(scene.calls('coder')[0].body).toContain('has already run');
    expect(message(scene, result)).toContain(`NOTES.md and ${CODER}.`);
  });

  test('leave no trace where they mend nothing, and one that cannot start is named', async ({ expect }) => {
    const files = { ...BUGGY, 'NOTES.md': 'Notes  \n' };
    const scene = await lab.scene({ files, target: { ...target, fix: ['no-such-formatter', FORMAT] } });
    const result = await scene.run();
    expect(changed(scene, result)).toEqual(['src/sum.js']);
    expect(message(scene, result)).toContain(`Written by ${CODER}.`);
    const said = await lab.sql("select message from audit.events where run_id = $1 and kind = 'warning'", result.run);
    expect(said).toContainEqual({ message: expect.stringContaining('`no-such-formatter` cannot start') });
  });

  test('are thrown away where they keep the red test from running', async ({ expect }) => {
    const test = `require('node:test')('sums', () => require('node:assert').equal(require('../src/sum.js').sum(2, 3), 5));\n`;
    const files = { ...BUGGY, 'test/sum.test.js': test };
    const scene = await lab.scene({ files, target: { checks: ['node --test'], fix: ["echo ')' >>test/sum.test.js"] } });
    expect(changed(scene, await scene.run())).toEqual(['src/sum.js']);
  });

  test('hand a patch that the panel rejects to the coder', async ({ expect }) => {
    const seat = [FAIL, PASS];
    const parts = { coder: [bash("echo '// One.' >>src/other.js"), DONE], gpt: seat, gemini: seat, deepseek: seat };
    const scene = await lab.scene({ files: { ...HEALTHY, ...UNTIDY }, target, parts });
    const result = await scene.run();
    expect(result).toMatchObject({ outcome: 'delivered' });
    expect(scene.repo.git('show', `${result.branch}:src/other.js`)).toBe('exports.one = 1;\n// One.');
  });

  test('are not run for a task', async ({ expect }) => {
    const files = { ...BUGGY, ...UNTIDY };
    const scene = await lab.scene({ files, target: { ...target, checks: [CHECK] }, parts: { coder: [FIX, DONE] } });
    expect(changed(scene, await scene.run({ task: `Make \`${CHECK}\` pass.` }))).toEqual(['src/sum.js']);
  });
});
