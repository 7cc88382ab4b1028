import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, openSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@temporalio/client';
import { packagePath } from '../src/lib/paths.ts';
import { textOf } from '../src/lib/processes.ts';
import { SCRIPTED_KEY_ENV } from '../src/models/scripted/server.ts';
import { type RunResult, TASK_QUEUE } from '../src/rules/run.ts';
import { clientConnection } from '../src/service/stack/client-connection.ts';
import { readRecord, type ServerName, temporalAddress } from '../src/service/stack/server.ts';
import type { Models } from './models.ts';
import { CHECK, type Job, newJob, type Repo, type Step, verifyBranch } from './work.ts';

export const HEALGATE = packagePath('dist', 'healgate.js');
const CODER = 'anthropic/claude-opus-5';
const PANEL = ['openai/gpt-5.5', 'google/gemini-3.1-pro-preview', 'openrouter/deepseek/deepseek-v3.2'];
const BUDGET = { runUsd: 10_000, itemUsd: 10_000, dayUsd: 1_000_000 };

/** What a measure is given. */
export interface MeasureContext {
  scratch: string;
  quick: boolean;
  models: Models;
}

export type Service = Awaited<ReturnType<typeof startService>>;

/** The branch of a run that went the whole way: proved, approved by every seat and pushed. */
export function deliveredBranch(result: RunResult): string {
  assert(result.outcome === 'delivered' && !result.draft && result.branch, JSON.stringify(result));
  return result.branch;
}

/**
 * A real `healgate up` on a new state folder, with its embedded stack. The settings are the defaults, but for the
 * budgets, `every: never`, and what a measure passes as `config` and `target`.
 */
export async function startService(
  { scratch, models }: MeasureContext,
  repos: Repo[],
  { config = {}, target = {} } = {},
) {
  const home = mkdtempSync(join(scratch, 'home-'));
  const [configFile, logFile] = [`${home}.yaml`, `${home}.log`];
  const targets = repos.map(({ name, path }) => ({ name, repo: path, checks: [CHECK], every: 'never', ...target }));
  const usual = { coder: CODER, panel: PANEL, providers: models.providers, budget: BUDGET, targets };
  writeFileSync(configFile, JSON.stringify({ ...usual, ...config }));

  const env = { ...process.env, HEALGATE_HOME: home, [SCRIPTED_KEY_ENV]: 'scripted-key-0123456789' };
  const profile = process.env.BENCH_PROFILE ? ['--cpu-prof', `--cpu-prof-dir=${process.env.BENCH_PROFILE}`] : [];
  const child = spawn(process.execPath, [...profile, HEALGATE, 'up', '--config', configFile], {
    env,
    stdio: ['ignore', 'pipe', openSync(logFile, 'w')],
  });
  const ended = once(child, 'exit');
  let stopping = false;
  // Left unhandled, so that the measure fails at once, whatever it is waiting for.
  ended.then(([code]) =>
    assert(stopping && code === 0, `healgate up ended (${code}):\n${textOf(logFile).slice(-2000)}`),
  );
  assert(child.stdout);
  assert.match(String(await once(child.stdout, 'data')), /^ready/);

  function server(name: ServerName) {
    const it = { name, home, env, progress: () => {} };
    const record = readRecord(it);
    assert(record, `The embedded ${name} has no record.`);
    return { ...record, it };
  }
  const [temporal, postgres] = [server('temporal'), server('postgres')];
  const connection = clientConnection({ address: temporalAddress(temporal.it, temporal.ports) });
  const { workflow } = new Client({ connection });
  const execute = (type: 'heal' | 'sweep', input: object) =>
    workflow.execute(type, { taskQueue: TASK_QUEUE, workflowId: randomUUID(), args: [input] });
  const heal = async ({ name, task }: Job) =>
    deliveredBranch(await execute('heal', { target: name, task: task || undefined }));

  return {
    env,
    configFile,
    execute,
    heal,
    workflow,
    pids: {
      worker: Number(child.pid),
      temporal: temporal.process.pid,
      postgres: postgres.process.pid,
      models: models.pid,
    },
    /** One verified heal of the first repository, and its coder's requests as the scripted server saw them. */
    async trace(plan: Step[]) {
      assert(repos[0]);
      const job = newJob(repos[0]);
      await models.order({ plan, trace: true });
      verifyBranch(job, await heal(job));
      return models.expect(1, plan.length + 1);
    },
    async stop() {
      await connection.close();
      stopping = true;
      child.kill('SIGTERM');
      await ended;
    },
  };
}
