import type { ServerResponse } from 'node:http';
import { millis } from '../../config/schema.ts';
import { LONGEST_TIMER_MS } from '../../lib/jobs.ts';
import { withoutColour } from '../../lib/text.ts';
import type { Receipt } from '../../models/metered.ts';
import { type Route, routeFor } from '../../models/route.ts';
import { Stop } from '../../rules/outcome.ts';
import { openRelay, type Relay } from '../relay/relay.ts';
import type { Call } from '../relay/screen.ts';
import { outOfTime } from '../stops.ts';
import { bridged } from './bridge.ts';
import { taskText } from './task.ts';
import { type EngineJob, openTurns } from './turns.ts';

/** How long a CLI may do nothing while it waits for neither the model nor one of the model's commands. */
const STALL_MS = 120_000;
/** How long the bridge gets to end the CLI, which keeps its output, before the sandbox is killed. */
const GRACE_MS = 5000;
const REFUSALS_TOLD = 10;

/** How one run of a CLI went. */
export interface Invocation {
  last: Receipt | undefined;
  exitCode: number | null;
  /** Redacted; head and tail only. */
  output: string;
  /** What the relay did not forward. */
  refusals: string[];
  /** Why healgate ended it, if it did. */
  cutShort: unknown;
}

/** Runs the CLI until it exits or `signal` aborts. The relay is closed, and its last call settled, by then. */
async function runCli(job: EngineJob, route: Route, relay: Relay, signal: AbortSignal) {
  const { installed, workspace, journal } = job;
  const { engine } = installed;
  const task = taskText(journal.entries);
  const launch = engine.launch({
    task,
    model: route.wireId,
    workspace: workspace.path,
    env: job.project.target.env,
    commandMs: millis(job.project.target.timeout),
    callMs: route.timeoutMs,
  });
  const { command, mounts } = bridged(installed, launch, relay.socket, await job.project.sandbox());
  const kill = new AbortController();
  const end = () => {
    void relay.close();
    setTimeout(() => kill.abort(signal.reason), GRACE_MS).unref();
  };
  signal.addEventListener('abort', end);
  try {
    signal.throwIfAborted();
    const input = engine.escape?.(task) ?? task;
    return await workspace.exec(command, { input, mounts, timeoutMs: LONGEST_TIMER_MS, signal: kill.signal });
  } catch (error) {
    if (!signal.aborted) throw error;
    return { exitCode: null, output: '' };
  } finally {
    signal.removeEventListener('abort', end);
    await relay.close();
  }
}

/** One headless run of a CLI behind a relay of its own. It is ended at once by whatever ends the coder's work. */
export async function invoke(job: EngineJob): Promise<Invocation> {
  const { config, redact, draining, installed, deadline } = job;
  const { env } = job.meter;
  const { title, protocol } = installed.engine;
  const ending = new AbortController();
  const signal = AbortSignal.any([ending.signal, job.signal]);
  const route = routeFor(config.coder.model, config);
  const upstream = { route, protocol, redact, env, models: config.models, signal };
  const turns = openTurns(job, upstream);
  const refusals = new Set<string>();
  let serving = false;

  async function serve(call: Call, response: ServerResponse): Promise<void> {
    serving = true;
    await turns.serve(call, response).catch((error) => ending.abort(error));
    serving = false;
    stall.refresh();
  }

  function onRefusal(what: string): void {
    if (refusals.size < REFUSALS_TOLD) refusals.add(redact(what));
  }

  const relay = await openRelay({ ...upstream, serve, onRefusal });
  const isCodersTime = () => serving || turns.running.length > 0;
  const hung = new Stop('engine_failed', `${title} hung, with no model call or command under way.`);
  const late = outOfTime(config.coder);
  const stall = setTimeout(() => isCodersTime() || ending.abort(hung), STALL_MS);
  const left = Math.min(deadline - Date.now(), LONGEST_TIMER_MS);
  const expiry = setTimeout(() => ending.abort(isCodersTime() ? late : hung), Math.max(1, left));
  const drain = () => ending.abort(new Error('The worker is stopping'));
  draining.addEventListener('abort', drain);
  if (draining.aborted) drain();
  if (left <= 0) ending.abort(late);

  try {
    const { exitCode, output } = await runCli(job, route, relay, signal);
    const kept = redact(withoutColour(output)).trim();
    return { exitCode, output: kept, last: turns.last, refusals: [...refusals], cutShort: signal.reason };
  } finally {
    clearTimeout(stall);
    clearTimeout(expiry);
    draining.removeEventListener('abort', drain);
  }
}
