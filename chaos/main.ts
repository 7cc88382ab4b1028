// Drives many heals on two workers while it breaks everything around them, then checks that nothing was lost.

import { writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Client, WorkflowFailedError } from '@temporalio/client';
import PQueue from 'p-queue';
import { z } from 'zod';
import { messageOf } from '../src/lib/errors.ts';
import { effectOf } from '../src/rules/outcome.ts';
import type { RunResult } from '../src/rules/run.ts';
import { clientConnection } from '../src/service/stack/client-connection.ts';
import { openDatabase } from '../src/store/database.ts';
import { startGitHub } from '../test/support/github.ts';
import { newDice } from './dice.ts';
import { shakyModels, wreakHavoc } from './faults.ts';
import { checkInvariants, storedStamps } from './invariants.ts';
import { holdTurn30, killAtTurn30, LONG_JOB, TURN } from './resume.ts';
import { type Servers, startServers } from './servers.ts';
import { waitFor } from './watch.ts';
import { type FiledJob, openWorld, type TargetSpec, type World } from './world.ts';

const AT_ONCE = 16;
const RESUME_SECONDS = 15;
const STUCK_MS = 300_000;
const TARGETS: TargetSpec[] = [
  { name: 'local', via: 'local' },
  { name: 'by-token', via: 'token' },
  { name: 'by-app', via: 'app' },
];

function readFlags() {
  const flags = z.object({
    seed: z.coerce.number().int().default(1),
    heals: z.coerce.number().int().min(1).default(200),
  });
  try {
    return flags.parse(parseArgs({ options: { seed: { type: 'string' }, heals: { type: 'string' } } }).values);
  } catch {
    console.error('Usage: npm run chaos -- [--seed INTEGER] [--heals COUNT]');
    process.exit(2);
  }
}

const { seed, heals } = readFlags();
const began = Date.now();
const elapsed = () => Math.round((Date.now() - began) / 1000);

/** Undefined for a workflow that failed or is stuck, which the invariants then name. */
async function runOnce(world: World, job: FiledJob, attempt: string): Promise<RunResult | undefined> {
  const { handle } = await waitFor('Temporal', () => world.start(job, attempt), STUCK_MS);
  const deadline = Date.now() + STUCK_MS;
  const look = () =>
    world.temporal
      .withDeadline(deadline, () => handle.result())
      .catch((error) => (error instanceof WorkflowFailedError ? 'failed' : Promise.reject(error)));
  const result = await waitFor('the run', look, STUCK_MS).catch(() => 'stuck');
  return typeof result === 'string' ? undefined : result;
}

/** A run that ends with its work kept is started again, as the next sweep would. A rival starts beside the first. */
async function see(world: World, job: FiledJob, stage: string, rival: boolean): Promise<void> {
  let results = await Promise.all([stage, ...(rival ? ['rival'] : [])].map((name) => runOnce(world, job, name)));
  for (let again = 1; again <= 3 && results.some((result) => result && effectOf(result.reason) === 'kept'); again++)
    results = [await runOnce(world, job, `${stage}-again-${again}`)];
}

async function drive(world: World, job: FiledJob, rival: boolean): Promise<void> {
  await see(world, job, 'first', rival);
  if (!job.followUp) return;
  await waitFor('the forge', () => world.askForChange(job).then(() => true), STUCK_MS);
  await see(world, job, 'revision', false);
}

async function play(world: World, servers: Servers): Promise<boolean> {
  const dice = newDice(seed, 'jobs');
  const drives: (() => Promise<unknown>)[] = [];
  const progress = { ended: 0, heals };
  for (let index = 0; index < heals; index++) {
    const kind = dice.chance(0.1) ? 'unsound' : dice.chance(0.2) ? 'revised' : 'sound';
    const followUp = kind !== 'unsound' && dice.chance(0.4);
    const job = await world.file(
      { name: `${index}`, kind, followUp, steps: dice.between(1, 8) },
      dice.pick(TARGETS).name,
    );
    // A rejected item may be tried afresh, so only the others can show that a second run repeats nothing.
    const rival = dice.chance(0.1) && kind !== 'unsound';
    drives.push(() => drive(world, job, rival).then(() => progress.ended++));
  }
  await Promise.all(world.workers.map((worker) => worker.start()));
  const resumed = await killAtTurn30(world, 'local');

  const say = (line: string) =>
    console.error(`${`${elapsed()}`.padStart(4)} s, ${progress.ended} of ${heals} ended: ${line}`);
  const [dealt] = await Promise.all([
    wreakHavoc(world, servers, newDice(seed, 'faults'), progress, say),
    new PQueue({ concurrency: AT_ONCE }).addAll(drives),
  ]);

  const inTime = resumed.turn === TURN && resumed.seconds <= RESUME_SECONDS;
  const invariants = {
    ...(await checkInvariants(world)),
    [`a run killed at turn ${TURN} goes on there within ${RESUME_SECONDS} s`]: inTime ? [] : ['it did not'],
  };
  const endings = await world.sql<{ text: string }>(
    `select count(*) || ' ' || outcome || ' (' || reason || ')' as text from healgate.endings
     group by outcome, reason order by count(*) desc`,
  );
  const stored = (await storedStamps(world)).size;
  const replies = world.asked.filter((asked) => asked.stamp).length;
  const refused = world.forge?.requests.filter(({ status }) => status >= 500).length;
  console.log(`Seed ${seed}: ${heals} heals and the long one, with scripted models, in ${elapsed()} s`);
  console.log(`Faults: ${[...dealt].map(([name, times]) => `${name} ×${times}`).join(', ')}`);
  console.log(`Runs: ${endings.map(({ text }) => text).join(', ')}`);
  console.log(
    `Model calls: ${stored} stored, ${replies - stored} lost in flight, ${world.asked.length - replies} failed`,
  );
  console.log(`Forge requests: ${world.forge?.requests.length}, of which ${refused} failed`);
  console.log(`Killed at turn ${TURN}: went on at turn ${resumed.turn} after ${resumed.seconds.toFixed(1)} s`);
  for (const [name, faults] of Object.entries(invariants)) {
    console.log(`${faults.length === 0 ? 'ok  ' : 'FAIL'} ${name}`);
    for (const fault of faults.slice(0, 20)) console.log(`       ${fault}`);
  }
  return Object.values(invariants).every((faults) => faults.length === 0);
}

const [servers, forge] = await Promise.all([startServers(), startGitHub()]);
forge.quota.remaining = Number.MAX_SAFE_INTEGER;
const db = await openDatabase(servers.stack.databaseUrl);
const interrupted = new Promise<false>((resolve) => {
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => resolve(false));
});
// Never closed: after an interrupt, the client's retry of a pending call would throw before the servers are stopped.
const temporal = new Client({ connection: clientConnection(servers.stack.temporal.connectionOptions) });
const [hold, shake] = [holdTurn30(), shakyModels(newDice(seed, 'models'))];
const world = await openWorld({
  db,
  temporal,
  forge,
  env: servers.env,
  places: TARGETS,
  meddle: (asked) => (asked.job === LONG_JOB.name ? hold : shake)(asked),
});
const passed = await Promise.race([play(world, servers), interrupted]).catch((error) =>
  console.log(`FAIL ${messageOf(error)}`),
);
const logFile = join(tmpdir(), `healgate-chaos-${seed}.log`);
writeFileSync(logFile, world.workers.map((worker) => worker.log()).join(''));
console.log(`The workers' logs are in ${logFile}`);
await world.close();
await db.$client.end();
await servers.close();
await forge.stop();
process.exit(passed ? 0 : 1);
