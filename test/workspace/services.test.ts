import { connect } from 'node:net';
import getPort from 'get-port';
import { expect, test } from 'vitest';
import { runChecks } from '../../src/checks/run.ts';
import { project, sleeper } from './support.ts';

const port = await getPort();
/** Counts its calls, and keeps data in its working folder. */
const SERVER = `let calls = 0;
require('fs').writeFileSync('lib/data', 'x');
const serve = (socket) => socket.end(require('./lib/word.js') + ++calls);
setTimeout(() => require('net').createServer(serve).listen(${port}), 100);`;
const FILES = { 'server.js': SERVER, 'lib/word.js': "module.exports = 'base';" };
const CALL = `cat </dev/tcp/127.0.0.1/${port}`;

test('a service outlives commands, in its own sandbox alone, and ends with the workspace', async () => {
  const [kept, stray] = [sleeper(), sleeper()];
  const { open } = await project(FILES, { services: ['node server.js', `${kept.command} &`] });
  const workspace = await open();
  expect((await workspace.exec(`setsid ${stray.command} & ${CALL}`)).output).toBe('base1');
  await workspace.exec('kill 0');
  expect((await workspace.exec(`${CALL}; git status --short`)).output).toBe('base2');
  expect([kept.count(), stray.count()]).toEqual([1, 0]);
  const outside = new Promise((resolve) => connect(port, '127.0.0.1').on('error', resolve).on('connect', resolve));
  expect(await outside).toMatchObject({ code: 'ECONNREFUSED' });
  await workspace.close();
  expect(kept.count()).toBe(0);
});

test("checks share a service, which runs the patch's code with none of the base's data", async () => {
  const { open, repository, base } = await project(FILES, {
    services: ['node server.js'],
    checks: [CALL, `${CALL} `.concat('-')],
  });
  const outputs = async (tree?: string) => (await runChecks(repository, { base, tree })).map(({ output }) => output);
  expect(await outputs()).toEqual(['base1', 'base2']);
  const workspace = await open();
  await workspace.write('lib/word.js', Buffer.from("module.exports = 'patch';"));
  expect(await outputs((await workspace.snapshot()).tree)).toEqual(['patch1', 'patch2']);
});

test.for([
  ['echo no such database; exit 3', /exited with code 3 before it was ready.*\nno such database$/s],
  ['echo thinking; sleep 600', /neither listened nor finished within 1 s.*\nthinking$/s, '1s'],
  ['(echo bad flag; exit 1) &', /stopped before it was ready.*\nbad flag$/s],
  [
    `mkfifo /tmp/ran; node -e "const [one] = [1, 2].map(() => net.createServer().listen(0)); fs.readFile('/tmp/ran', () => one.close())"`,
    /stopped running/,
  ],
  ['cd /work*ce && touch dump', /wrote into \/workspace.*dump/s],
  ['mkfifo /tmp/ran; (read </tmp/ran; echo crashed) &', /stopped running.*\ncrashed$/s],
  ['for _ in {1..60}; do sleep 600 & done; wait', /stopped before it was ready.*limits.processes/s],
  [
    'mkfifo /tmp/ran; (read </tmp/ran; for _ in {1..60}; do sleep 600 & done; wait) &',
    /took most of.*limits.processes/s,
  ],
])('with the service `%s` a check is broken, not red', async ([service, said, timeout = '1m']) => {
  const target = { services: [service], checks: ['echo >/tmp/ran; sleep 600'], timeout };
  const { repository, base } = await project({ a: '' }, target, { limits: { processes: 40 } });
  expect(await runChecks(repository, { base })).toMatchObject([
    { status: 'broken', output: expect.stringMatching(said) },
  ]);
});

test('a coder who breaks a service is told, and can mend it', async () => {
  const workspace = await (await project({ ...FILES, 'server.js': 'oops' }, { services: ['node server.js'] })).open();
  expect((await workspace.exec('cat >server.js; echo ran', { input: SERVER })).output).toMatch(
    /^ran\n\n\[The service.*oops is not defined/s,
  );
  expect((await workspace.exec(CALL)).output).toBe('base1');
});

test('services are refused without a sandbox', async () => {
  const { open } = await project(FILES, { services: ['node server.js'] }, { mode: 'none' });
  await expect(open()).rejects.toMatchObject({
    reason: 'bad_config',
    message: expect.stringContaining('need the sandbox'),
  });
});
