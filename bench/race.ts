import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { run } from '../src/lib/processes.ts';
import type { Pace } from './models.ts';
import { peerSides, type Side } from './peers.ts';
import { median, medianOf, type Row } from './report.ts';
import { type MeasureContext, type Service, startService } from './service.ts';
import { type Cpu, combine, cpuMs, settle } from './usage.ts';
import { deleteBranch, type Job, newJob, type Repo, STEPS, type Step, verifyBranch } from './work.ts';

/** One side healing every repository at once. Times are in ms, and run to the last of them. */
interface Lap {
  toBranch: number;
  toEnd: number;
  cpu: Cpu;
}

interface Course {
  repos: Repo[];
  warmUps: number;
  rounds: number;
  target?: { setup?: string; mounts?: string[]; checks?: string[] };
  /** The sides besides healgate; all by default. */
  peers?: string[];
  order?: { plan: Step[]; pace: Pace };
  /** Off the clock, before each lap. */
  prepare?(job: Job, service: Service): Promise<Job>;
}

async function lap({ scratch, models }: MeasureContext, side: Side, course: Course, service: Service): Promise<Lap> {
  const { pids } = service;
  const jobs = await Promise.all(course.repos.map(newJob).map((job) => course.prepare?.(job, service) ?? job));
  const folder = mkdtempSync(join(scratch, 'lap-'));
  await models.order(course.order ?? { plan: STEPS });
  // Otherwise one side's fsync could wait on what another wrote.
  await run('sync', ['--file-system', scratch]);

  const before = cpuMs(pids);
  const [startedAt, started] = [Date.now(), performance.now()];
  const healed = await Promise.all(jobs.map(async (job) => ({ job, branch: await side.heal(job, folder) })));
  const toEnd = performance.now() - started;
  await settle(pids);
  const cpu = combine(cpuMs(pids), before, (after, earlier) => after - earlier);

  await models.expect(jobs.length, side.coderTurns);
  const toBranch = Math.max(...healed.map(({ job, branch }) => verifyBranch(job, branch))) - startedAt;
  // Branches left to pile up would slow each later clone.
  for (const { job, branch } of healed) deleteBranch(job, branch);
  rmSync(folder, { recursive: true });
  return { toBranch, toEnd, cpu };
}

/**
 * healgate and each pipeline take turns on the same repositories, in an order that rotates. Every heal is of a new
 * base commit, and is verified: its branch, its model calls, and the output of its commands.
 */
export async function race(context: MeasureContext, course: Course) {
  const { repos, warmUps, rounds, target } = course;
  const service = await startService(context, repos, { target });
  const entrant = (side: Side) => ({ side, laps: [] as Lap[] });
  const healgate = entrant({ name: 'healgate', rival: false, coderTurns: STEPS.length + 1, heal: service.heal });
  const peers = peerSides(context, target?.setup)
    .filter(({ name }) => course.peers?.includes(name) ?? true)
    .map(entrant);
  const all = [healgate, ...peers];
  for (let round = 0; round < warmUps + rounds; round++) {
    const first = round % all.length;
    for (const { side, laps } of [...all.slice(first), ...all.slice(0, first)]) {
      laps.push(await lap(context, side, course, service));
    }
  }
  await service.stop();

  return {
    /** Medians of the timed laps, or of those that `which` picks. */
    figures(of: (lap: Lap) => number, which = (laps: Lap[]) => laps.slice(warmUps)): Omit<Row, 'name' | 'unit'> {
      const alternatives = peers.map(({ side: { name, rival }, laps }) => {
        const samples = which(laps).map(of);
        return { name, rival, value: median(samples), samples };
      });
      return { ...medianOf(which(healgate.laps).map(of)), alternatives };
    },
    /** Means, which include what a side does in the background after its result. */
    cpu: all.map(({ side, laps }) => {
      const timed = laps.slice(warmUps).map(({ cpu }) => cpu);
      const total = timed.reduce((a, b) => combine(a, b, (x, y) => x + y));
      return { side: side.name, msPerHeal: combine(total, total, (ms) => ms / (rounds * repos.length)) };
    }),
  };
}
