// Saves what this release leaves behind, for later ones to prove that they can take it over: workflow histories and a
// database, in test/saved/VERSION. The models are scripted and the forge is a stand-in.

import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir, hostname, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Client, type WorkflowHandle } from '@temporalio/client';
import { historyToJSON } from '@temporalio/common/lib/proto-utils';
import { startServers } from '../chaos/servers.ts';
import { textsIn, waitFor } from '../chaos/watch.ts';
import { openWorld, type World } from '../chaos/world.ts';
import { packagePath } from '../src/lib/paths.ts';
import { healWorkflowId, TASK_QUEUE } from '../src/rules/run.ts';
import { clientConnection } from '../src/service/stack/client-connection.ts';
import { ensureProgram } from '../src/service/stack/programs.ts';
import { openDatabase } from '../src/store/database.ts';
import { startGitHub } from '../test/support/github.ts';

const NAMELESS =
  "import os from 'node:os'; import m from 'node:module'; os.hostname = () => 'saved'; m.syncBuiltinESMExports();";
const HELD = ['re-homed', 'cancelled'];

async function playScenes(world: World): Promise<Record<string, WorkflowHandle>> {
  const [first, second] = world.workers;
  const begin = async (name: string, kind: 'sound' | 'revised' = 'sound') =>
    (await world.start(await world.file({ name, kind, steps: 1 }, 'web'))).handle;
  await first.start();
  const heals = {
    delivered: await begin('delivered'),
    revised: await begin('revised', 'revised'),
    're-homed': await begin('re-homed'),
    cancelled: await begin('cancelled'),
  };
  await waitFor('the held turns', () => HELD.every((name) => world.asked.some(({ job }) => job === name)));
  await heals.cancelled.cancel();
  await Promise.all([heals.delivered.result(), heals.revised.result(), heals.cancelled.result()]);
  await first.stop('SIGKILL');
  await Promise.all([second.start(), heals['re-homed'].result()]);

  await world.file({ name: 'swept', kind: 'sound', steps: 1 }, 'green');
  const options = { workflowId: 'sweep/green', taskQueue: TASK_QUEUE, args: [{ target: 'green' }] };
  const sweep = await world.temporal.workflow.start('sweep', options);
  const { item } = await sweep.result();
  await world.temporal.workflow.getHandle(healWorkflowId('green', item.key)).result();
  await second.stop('SIGTERM');
  return { ...heals, sweep };
}

/** Plain statements that any supported Postgres takes through any client. */
async function dump(url: string): Promise<string> {
  const { hostname: host, port, username, password, pathname } = new URL(url);
  const program = join(dirname(await ensureProgram('postgres')), 'pg_dump');
  const flags = ['--no-owner', '--no-acl', '--no-comments', '--column-inserts', '--rows-per-insert=1000'];
  const env = { PGHOST: host, PGPORT: port, PGUSER: username, PGPASSWORD: password, PGDATABASE: pathname.slice(1) };
  const text = execFileSync(program, flags, { env, encoding: 'utf8', maxBuffer: 1 << 26 });
  return text.replace(/^(--\n-- .*\n--\n+|-- Dumped .*\n|\\(un)?restrict .*\n|SET transaction_timeout .*\n)/gm, '');
}

function requireNameless(name: string, text: string): void {
  const words = new Set(text.split(/[^\w.-]+/));
  const paths = [packagePath(), `${homedir()}/`, join(tmpdir(), 'healgate')];
  const trace = words.has(hostname()) ? hostname() : paths.find((path) => text.includes(path));
  if (trace) throw new Error(`${name} would hold ${trace}, which is this machine's. Nothing was saved.`);
}

execFileSync(process.execPath, ['scripts/build.js'], { cwd: packagePath(), stdio: 'inherit' });
const [servers, forge] = await Promise.all([startServers(), startGitHub()]);
const db = await openDatabase(servers.stack.databaseUrl);
const connection = clientConnection(servers.stack.temporal.connectionOptions);
const waiting = new Set(HELD);
const world = await openWorld({
  db,
  forge,
  temporal: new Client({ connection, identity: 'saved' }),
  env: { ...servers.env, NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(NAMELESS)}` },
  places: [
    { name: 'web', via: 'token' },
    { name: 'green', via: 'token', settings: { checks: ['true'] } },
  ],
  meddle: ({ job }) => (waiting.delete(job) ? new Promise(() => {}) : undefined),
});

try {
  const files = new Map<string, string>();
  for (const [name, handle] of Object.entries(await playScenes(world))) {
    const history = await handle.fetchHistory();
    const withoutTraces = (key: string, value: unknown) => (key === 'stackTrace' ? undefined : value);
    const { events } = JSON.parse(historyToJSON(history), withoutTraces);
    const text = `{"events":[\n${events.map((event: object) => JSON.stringify(event)).join(',\n')}\n]}\n`;
    requireNameless(
      name,
      text +
        textsIn(history)
          .filter((each) => !/\n +at /.test(each))
          .join('\n'),
    );
    files.set(`${name}.json`, text);
  }
  const database = await dump(servers.stack.databaseUrl);
  requireNameless('The database', database);
  files.set('database.sql', database);

  const { version } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));
  const folder = packagePath('test', 'saved', version);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of files) writeFileSync(join(folder, name), text);
  console.log(`Saved ${[...files.keys()].join(', ')} in test/saved/${version}`);
} finally {
  await world.close();
  await Promise.all([db.$client.end(), connection.close(), forge.stop()]);
  await servers.close();
}
