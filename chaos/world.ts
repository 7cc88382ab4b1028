// What a chaos run plays in: scripted models, repositories, a config and two workers, all on loopback.
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Client, WorkflowOptions } from '@temporalio/client';
import { startScriptedModels } from '../src/models/scripted/server.ts';
import { runIdOf } from '../src/rules/item.ts';
import { TASK_QUEUE } from '../src/rules/run.ts';
import type { Database } from '../src/store/database.ts';
import type { GitHubStandIn } from '../test/support/github.ts';
import { removeState } from '../test/support/remove.ts';
import { makeRepo } from '../test/support/repo.ts';
import { CODER, PANEL } from '../test/support/scripts.ts';
import { type Asked, CHECK, FILES, FOLLOW_UP, type Job, type Meddle, scriptFor, textOfJob } from './script.ts';
import { newWorker } from './workers.ts';

export type World = Awaited<ReturnType<typeof openWorld>>;

export interface TargetSpec {
  name: string;
  /** `token` and `app` are repositories on the forge, reached as two accounts. */
  via: 'local' | 'token' | 'app';
  /** More settings of the target. */
  settings?: object;
}

export interface FiledJob extends Job {
  target: string;
  text: string;
  issue?: number;
  /** Set once the maintainer has asked for its revision. */
  pull?: number;
  /** Each workflow that was started for it. */
  starts: { workflowId: string; runId: string; run: string }[];
}

interface WorldOptions {
  db: Database;
  temporal: Client;
  /** Names the Postgres and the Temporal. */
  env: NodeJS.ProcessEnv;
  forge?: GitHubStandIn;
  places: TargetSpec[];
  meddle: Meddle;
}

async function openTarget({ name, via, settings }: TargetSpec, forge: GitHubStandIn | undefined) {
  const usual = { name, checks: [CHECK], every: 'never', ...settings };
  if (via === 'local' || !forge) {
    const { path } = makeRepo(FILES);
    return { name, folder: path, env: {}, target: { ...usual, repo: path } };
  }
  const hosted = await forge.createRepo({ name, files: FILES });
  const access = via === 'app' ? forge.app() : { forge: hosted.config.forge, env: hosted.env };
  const target = { ...hosted.config, ...usual, forge: access.forge };
  return { name, folder: forge.state(name).folder, env: access.env, target, hosted };
}

export async function openWorld({ db, temporal, env, forge, meddle, ...options }: WorldOptions) {
  const folder = mkdtempSync(join(tmpdir(), 'healgate-chaos-'));
  const jobs = new Map<string, FiledJob>();
  const asked: Asked[] = [];
  const models = await startScriptedModels(scriptFor(jobs, asked, meddle), { record: false });
  const targets = await Promise.all(options.places.map((each) => openTarget(each, forge)));

  const configFile = join(folder, 'healgate.yaml');
  const config = {
    coder: CODER,
    panel: PANEL,
    providers: models.providers,
    gate: { rounds: 2 },
    targets: targets.map((each) => each.target),
    budget: { runUsd: 100, itemUsd: 1000, dayUsd: 100_000, openPullRequests: 10_000 },
  };
  writeFileSync(configFile, JSON.stringify(config));
  // A seat's first probe belongs to no job.
  await db.$client.query('insert into healgate.answered select unnest($1::text[]) on conflict do nothing', [PANEL]);
  const workerEnv = Object.assign({}, env, ...targets.map((each) => each.env));
  const workers = [
    newWorker('a', folder, configFile, workerEnv),
    newWorker('b', folder, configFile, workerEnv),
  ] as const;

  /** Files a job: as an issue where there is a forge, else as a task. */
  async function file(job: Job, target: string): Promise<FiledJob> {
    const { hosted, target: settings } = targets.find((each) => each.name === target) ?? {};
    const text = textOfJob(job, settings?.checks ?? []);
    const issue = await hosted?.maintainer.openIssue({ body: text, labels: ['self-heal'] });
    const filed = { ...job, followUp: job.followUp && hosted !== undefined, target, text, issue, starts: [] };
    jobs.set(job.name, filed);
    return filed;
  }

  /** Has the maintainer ask for a change to the job's pull request. Its later starts are revisions. */
  async function askForChange(job: FiledJob): Promise<void> {
    const { hosted } = targets.find((each) => each.name === job.target) ?? {};
    const pull =
      (forge?.state(job.target).issues.findIndex(({ pull }) => pull?.head.includes(`/issue-${job.issue}-`)) ?? -1) + 1;
    if (pull === 0) throw new Error(`Job ${job.name} has no pull request`);
    await hosted?.maintainer.comment(pull, FOLLOW_UP);
    job.pull = pull;
  }

  /** Starts a heal as the Temporal UI would. A repeat with the same `attempt` joins it. */
  async function start(job: FiledJob, attempt = 'first', options: Partial<WorkflowOptions> = {}) {
    const workflowId = `chaos/${job.name}/${attempt}`;
    const { target, issue, pull } = job;
    const { firstExecutionRunId: runId } = await temporal.workflow.start('heal', {
      ...options,
      workflowId,
      workflowIdConflictPolicy: 'USE_EXISTING',
      taskQueue: TASK_QUEUE,
      args: [pull ? { target, pull } : issue ? { target, issue } : { target, task: job.text }],
    });
    const run = runIdOf(runId);
    job.starts.push({ workflowId, runId, run });
    return { run, handle: temporal.workflow.getHandle(workflowId, runId) };
  }

  return {
    temporal,
    forge,
    folder,
    configFile,
    targets,
    jobs,
    asked,
    workers,
    file,
    askForChange,
    start,
    sql: async <Row>(text: string, ...values: unknown[]) => (await db.$client.query(text, values)).rows as Row[],
    async close() {
      await Promise.all([...workers.map((worker) => worker.retire()), models.close()]);
      for (const path of [folder, ...targets.filter((each) => !each.hosted).map((each) => each.folder)])
        removeState(path);
    },
  };
}
