// Whole heals on the shared real stack, with a worker in this process and scripted models on loopback.

import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from '@temporalio/client';
import pg from 'pg';
import { pino } from 'pino';
import { afterAll, inject } from 'vitest';
import { configSchema } from '../../src/config/schema.ts';
import { startScriptedModels } from '../../src/models/scripted/server.ts';
import { launch } from '../../src/service/launch.ts';
import { clientConnection } from '../../src/service/stack/client-connection.ts';
import { checkTemporal } from '../../src/service/stack/external-temporal.ts';
import { startWorker } from '../../src/service/worker.ts';
import { openDatabase } from '../../src/store/database.ts';
import { findResult } from '../../src/store/endings.ts';
import { cleanEnv, startCli } from './cli.ts';
import { removeState } from './remove.ts';
import { makeRepo } from './repo.ts';
import { BUGGY, CHECK, CODER, cast, PANEL } from './scripts.ts';

const unique = (prefix) => `${prefix}${randomBytes(4).toString('hex')}`;

async function createStack() {
  const shared = inject('stack');
  const name = unique('test');
  const admin = new pg.Client(shared.databaseUrl);
  await admin.connect();
  await admin.query(`create database ${name}`).finally(() => admin.end());
  const connection = clientConnection(shared.temporal.connectionOptions);
  await connection.workflowService.registerNamespace({
    namespace: name,
    workflowExecutionRetentionPeriod: { seconds: 86_400 },
  });
  await checkTemporal({ TEMPORAL_ADDRESS: shared.temporal.connectionOptions.address, TEMPORAL_NAMESPACE: name });
  const databaseUrl = Object.assign(new URL(shared.databaseUrl), { pathname: name }).href;
  return {
    stack: { databaseUrl, temporal: { ...shared.temporal, namespace: name } },
    temporal: new Client({ connection, namespace: name }),
  };
}

/** Call at the top of a test file. With `worker: false` the test brings its own, through `lab.start(['up', …])`. */
export async function openLab({ worker = true, env = {} } = {}) {
  const { stack, temporal } = await createStack();
  const db = await openDatabase(stack.databaseUrl);
  const home = mkdtempSync(join(tmpdir(), 'healgate-home-'));
  const cleanups = [];
  const { address } = stack.temporal.connectionOptions;

  const lab = {
    ...{ stack, temporal, db, home },
    /** What a workflow started by name, as from the UI or a Schedule, takes for the config file. */
    config: undefined,
    env: {
      ...cleanEnv,
      HEALGATE_HOME: home,
      HEALGATE_DATABASE_URL: stack.databaseUrl,
      TEMPORAL_ADDRESS: address,
      TEMPORAL_NAMESPACE: stack.temporal.namespace,
      ...env,
    },
    sql: async (text, ...values) => (await db.$client.query(text, values)).rows,
    /** Puts a config's seats on record as having answered, so that no run probes them. */
    knowSeats: ({ panel }) =>
      lab.sql(
        'insert into healgate.answered select unnest($1::text[]) on conflict do nothing',
        panel.map(({ model }) => model),
      ),
    cleanup: (act) => cleanups.push(act),

    async restartWorker() {
      await lab.worker?.stop();
      const log = pino({ level: process.env.HEALGATE_LOG ?? 'silent' });
      lab.worker = await startWorker({
        stack,
        db,
        temporal,
        home,
        log,
        env: lab.env,
        queue: 'healgate',
        mode: 'service',
        config: () => lab.config,
        progress: () => {},
      });
    },

    start(args, options = {}) {
      const started = startCli(args, { ...options, env: { ...lab.env, ...options.env } });
      lab.cleanup(() => started.stop('SIGKILL'));
      return started;
    },
    cli: (args, options) => lab.start(args, options).ended,

    /** A repository, scripted models (`parts`, see `cast`) and a config of their own. */
    async scene({ files = BUGGY, branch = 'main', parts = {}, config = {}, target = {}, known = true } = {}) {
      const repo = target.repo ? undefined : makeRepo(files, { branch });
      const models = await startScriptedModels(cast(parts));
      lab.cleanup(async () => {
        await models.close();
        if (repo) rmSync(repo.path, { recursive: true, force: true });
      });
      const scene = {
        ...{ repo, models, parts, name: target.name ?? unique('t') },
        /** Calls to the models whose name holds a text; `coder` for the coder's. */
        calls: (name) =>
          models.calls.filter((call) =>
            name === 'coder' ? call.tools.length > 0 : call.tools.length === 0 && call.model.includes(name ?? ''),
          ),
        branches: () =>
          repo.git('branch', '--list', '--format=%(refname:short)', 'healgate/*').split('\n').filter(Boolean),
        configFile() {
          const file = join(home, `${scene.name}.yaml`);
          writeFileSync(file, JSON.stringify(scene.config, null, 2));
          return file;
        },
        launch: (wish = {}) =>
          launch(
            { db, temporal },
            {
              config: scene.config,
              target: scene.name,
              dryRun: false,
              mayJoin: true,
              actor: 'test',
              origin: 'test',
              ...wish,
            },
          ),
        async run(wish) {
          const { handle, run } = await scene.launch(wish);
          await handle.result();
          return findResult(db, run);
        },
      };
      const targets = [{ repo: repo?.path, checks: [CHECK], every: 'never', ...target, name: scene.name }];
      const budget = { dayUsd: 10_000, ...config.budget };
      scene.config = configSchema.parse({
        coder: CODER,
        panel: PANEL,
        providers: models.providers,
        targets,
        ...config,
        budget,
      });
      if (known) await lab.knowSeats(scene.config);
      return scene;
    },
  };

  if (worker) await lab.restartWorker();
  afterAll(async () => {
    await Promise.all(cleanups.map((act) => act()));
    await lab.worker?.stop();
    await Promise.all([db.$client.end(), temporal.connection.close()]);
    removeState(home);
  });
  return lab;
}
