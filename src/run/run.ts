import type { Lease } from '../rules/run.ts';
import { readText } from '../store/blobs.ts';
import { readBaseline } from '../store/checks.ts';
import { findBrief, type RunRow, readRun } from '../store/runs.ts';
import type { Services } from './services.ts';
import type { CoderState, RunState, Work } from './state.ts';
import { openTarget, type TargetContext } from './target.ts';

/** A claimed run, as one of its steps sees it. */
export interface Run extends TargetContext {
  id: string;
  row: RunRow;
  state: RunState;
  /** Adds a line to the run's story. */
  tell(kind: string, message: string): void;
}

export async function openRun(services: Services, lease: Lease, signal: AbortSignal): Promise<Run> {
  const state = services.states.of(lease.run);
  state.row ??= await readRun(services.db, lease.run);
  const { row } = state;
  const context = openTarget(services, await services.snapshots.read(row.configId), row.target, signal, lease);
  const tell = (kind: string, message: string) =>
    context.record.event({ runId: row.id, target: row.target, kind, message });
  return { ...context, id: row.id, row, state, tell };
}

export async function workOf(run: Run): Promise<Work> {
  if (run.state.work) return run.state.work;
  const brief = await findBrief(run.db, run.id);
  if (!brief) throw new Error(`Run ${run.id} has no baseline yet`);
  const [text, { results, confirmed }] = await Promise.all([
    readText(run.db, brief.textHash),
    readBaseline(run.db, brief.baselineId),
    run.project.ensureCommit(brief.base),
  ]);
  run.state.work = { ...brief, text, baseline: results, confirmed };
  return run.state.work;
}

/** One model's work on one copy: where it is stored, and what this worker remembers of it. */
export interface Progress extends Pick<Run, 'db' | 'record' | 'project' | 'signal'> {
  runId: string;
  workId: string;
  base: string;
  /** The tree that the work begins from, if not the base's. */
  start?: string;
  state: CoderState;
}

export async function progressOf(run: Run): Promise<Progress> {
  const { id: runId, db, record, project, signal } = run;
  const { workId, base } = await workOf(run);
  return { db, record, project, signal, runId, workId, base, state: run.state.coder };
}
