import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { runChecks } from '../../src/checks/run.ts';
import { project } from '../workspace/support.ts';

const [RECIPE] = parse(
  readFileSync('docs/configuration.md', 'utf8').match(/## Tools and services.*?```yaml\n(.*?)```/s)[1],
).targets;
const { tools, services, env } = RECIPE;
const sql = (query: string) => `psql -h localhost -Atqc '${query}'`;

test.for(['overlay', 'copy'])(
  "the manual's Postgres and Redis serve one workspace, and no other (%s)",
  async (mode) => {
    const { open } = await project({ a: '' }, { tools, services, env }, { mode });
    const workspace = await open();
    const before = await workspace.snapshot();
    const write = `${sql('create table t as select 7 as n')}; redis-cli set n 8; redis-cli save`;
    const read = `${sql('table t')}; redis-cli get n`;
    expect((await workspace.exec(write)).output).toBe('OK\nOK\n');
    expect((await workspace.exec(read)).output).toBe('7\n8\n');
    expect((await workspace.snapshot()).tree).toBe(before.tree);
    expect((await (await open()).exec(read)).output).toMatch(/relation "t" does not exist.*\^\n\n$/s);

    expect(await workspace.exec('sleep 60', { timeoutMs: 50 })).toMatchObject({ timedOut: true, output: '' });
    expect((await workspace.exec(write)).output).toBe('OK\nOK\n');
  },
);

test.for([
  'initdb -D data >/dev/null && pg_ctl -D data -w start && createdb app',
  'initdb -D /tmp/pg >/dev/null && pg_ctl -D /tmp/pg -w start && createdb app && sleep infinity',
  'initdb -D ~/pg; postgres -D ~/pg & until pg_isready; do sleep 0.2; done; createdb app; wait',
])('commands wait for all of `%s`, each time that it starts', async (service) => {
  const workspace = await (await project({ a: '' }, { tools, services: [service] })).open();
  const ask = `psql app -Atc 'select 1'; git status --short`;
  expect((await workspace.exec(ask)).output).toBe('1\n');
  await workspace.exec('sleep 60', { timeoutMs: 50 });
  expect((await workspace.exec(ask)).output).toBe('1\n');
});

test('a service that daemonises is waited for, and is missed when it goes', async () => {
  const workspace = await (await project({ a: '' }, { tools, services: ['redis-server --daemonize yes'] })).open();
  expect((await workspace.exec('redis-cli set n 1')).output).toBe('OK\n');
  const shutdown = 'redis-cli shutdown nosave; while redis-cli ping &>/dev/null; do :; done';
  expect((await workspace.exec(shutdown)).output).toMatch(/`redis-server --daemonize yes` stopped running/);
  expect((await workspace.exec('redis-cli exists n')).output).toBe('0\n');
});

test('a check that Postgres dies under is broken, with the log', async () => {
  const checks = [`kill -9 $(head -1 $(${sql('show data_directory')})/postmaster.pid); sleep 600`];
  const { repository, base } = await project({ a: '' }, { tools, services, env, checks });
  const [result] = await runChecks(repository, { base });
  expect(result).toMatchObject({
    status: 'broken',
    output: expect.stringMatching(/died with exit code 137.*accept connections/s),
  });
});

test('a conda-forge toolchain comes first, activated and read-only', async () => {
  const show = "command -v java; echo $JAVA_HOME; java -version 2>&1 | grep -o '\"21'";
  for (const mode of ['overlay', 'none']) {
    const { open } = await project({ a: '' }, { tools: ['openjdk=21'], setup: `(${show}) > ~/seen` }, { mode });
    const workspace = await open();
    expect((await workspace.exec(`cat ~/seen; ${show}`)).output).toMatch(
      /^((.*\/healgate\/tools\/\w+)\/.*java\n\2\/lib\/jvm\n"21\n)\1$/,
    );
    if (mode !== 'none') expect((await workspace.exec('touch $JAVA_HOME/x')).output).toContain('Read-only');
  }
});

test('a package that conda-forge lacks is named', async () => {
  const { open } = await project({ a: '' }, { tools: ['healgate-no-such-tool'] });
  await expect(open()).rejects.toMatchObject({
    reason: 'setup_failed',
    message: expect.stringMatching(/tools of web.*healgate-no-such-tool .*does not exist/s),
  });
});
