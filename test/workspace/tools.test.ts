import { spawn } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { recipeOf } from '../../src/run/base-checks.ts';
import { openProject } from '../../src/workspace/project.ts';
import { openWorkspace } from '../../src/workspace/workspace.ts';
import { folderOf, project, sleeper, targetOf } from './support.ts';

/** A scripted micromamba, whose `tool` prints the last spec. The real one is in conda.test.ts. */
function scripted(first = '') {
  const folder = folderOf({
    'bin/micromamba': `#!/bin/bash
      [ $1 = run ] && exec env -i PATH=$3/bin:/usr/bin TOOL_HOME=$3 CONDA_PREFIX=$3 /usr/bin/env -0
      cd "$(dirname "$0")/.."; echo "\${@:6}$API_KEY" >> calls; mkdir -p $5/bin; ${first}
      printf '#!/bin/sh\\necho %s' "\${!#}" > $5/bin/tool; chmod +x $5/bin/tool`,
  });
  const env = { PATH: `${folder}/bin:/usr/bin:/bin`, XDG_CACHE_HOME: join(folder, 'cache'), API_KEY: 'secret' };
  return { folder, env, calls: () => readFileSync(join(folder, 'calls'), 'utf8') };
}

test('a set of tools is installed once, however many workers ask and in whatever order', async () => {
  const { env, calls } = scripted();
  const sets = [
    ['b=2', 'a'],
    ['a', 'B=2'],
  ];
  const projects = await Promise.all(
    sets.map((tools) => project({ a: '' }, { tools, env: { PATH: '/usr/bin:/bin' } }, { env })),
  );
  for (const workspace of await Promise.all(projects.map(({ open }) => open()))) {
    expect((await workspace.exec('tool; $TOOL_HOME/bin/tool; echo "[$CONDA_PREFIX]"')).output).toBe('b=2\nb=2\n[]\n');
  }
  expect(calls()).toBe('-c conda-forge a b=2\n');
});

test('other tools mean another setup and other check results', async () => {
  const { env } = scripted();
  const { machine, repo, base } = await project({ a: '' }, {}, { env });
  const recipes = new Set();
  for (const spec of ['a=1', 'a=2']) {
    const target = targetOf({ repo: repo.path, tools: [spec], setup: 'tool > ~/built' });
    const workspace = await openWorkspace(openProject(machine, { target, sandbox: 'bubblewrap' }), { base });
    expect((await workspace.exec('cat ~/built')).output).toBe(`${spec}\n`);
    recipes.add(recipeOf({ target, config: {} })).add(recipeOf({ target: { ...target, services: ['x'] }, config: {} }));
  }
  expect(recipes.size).toBe(4);
});

test('an install dies with its worker, and the next starts from nothing', async () => {
  const { command, count } = sleeper();
  const { env, folder } = scripted(`[ -e hang ] && touch $5/half && ${command}`);
  writeFileSync(join(folder, 'hang'), '');
  const code = `const { withTools } = await import('./src/workspace/tools.ts');
    const machine = { env: ${JSON.stringify(env)}, progress() {}, once: (_, job) => job() };
    await withTools(machine, { tools: ['a'] });`;
  const worker = spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', code]);
  await expect.poll(count, { timeout: 60_000 }).toBe(1);
  worker.kill('SIGKILL');
  await expect.poll(count, { timeout: 60_000 }).toBe(0);
  rmSync(join(folder, 'hang'));
  const workspace = await (await project({ a: '' }, { tools: ['a'] }, { env })).open();
  expect((await workspace.exec('tool; ls $TOOL_HOME')).output).toBe('a\nbin\n');
});

test('without micromamba, the error says so', async () => {
  const env = { PATH: '/usr/bin:/bin', XDG_CACHE_HOME: folderOf() };
  await expect((await project({ a: '' }, { tools: ['a'] }, { env })).open()).rejects.toThrow('needs micromamba');
});

test('a spec names a package and its versions, and nothing else', () => {
  const good = ['postgresql', 'nodejs=22', 'python>=3.11,<3.13', 'go==1.24.*', 'llama.cpp', 'gxx_linux-64'];
  expect(targetOf({ repo: '.', tools: good }).tools).toEqual(good);
  const bad = [
    'other::a',
    'other/linux-64::a',
    'https://example.invalid/a',
    './a',
    'a-1-0.conda',
    'a.tar.bz2',
    'env.yml',
  ];
  for (const spec of [
    ...bad,
    '--channel=other',
    '-f',
    'a[channel=other]',
    'a b',
    'a;b',
    '$(a)',
    'a\nb',
    'a=1=x.conda',
  ]) {
    expect(() => targetOf({ repo: '.', tools: [spec] }), spec).toThrow('must be a conda-forge package');
  }
});
