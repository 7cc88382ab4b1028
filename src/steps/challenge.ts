import { type Actor, ensureDone, openJob } from '../coder/job.ts';
import { runLoop } from '../coder/loop.ts';
import { outOfTime } from '../coder/stops.ts';
import { millis } from '../config/schema.ts';
import { counted } from '../lib/text.ts';
import { caseOf } from '../review/case.ts';
import { runChallenge } from '../review/challenge-run.ts';
import { challengerOpening, panelShareUsd } from '../review/request.ts';
import { type Reason, Stop } from '../rules/outcome.ts';
import type { Candidate } from '../rules/run.ts';
import { ensureStoredTree } from '../run/checkpoints.ts';
import { meterOf } from '../run/meter.ts';
import { progressOf, type Run, workOf } from '../run/run.ts';
import { closeWorkspaces, newCoderState, type Verified } from '../run/state.ts';
import { verifiedOf } from '../run/verified.ts';
import { type Challenge, findChallenge } from '../store/decisions.ts';
import { challenges } from '../store/schema/index.ts';

/** The loop's stops are worded for the coder, and a provider's error is not for a pull request. */
const FAILURES: Partial<Record<Reason, string>> = {
  time_limit: 'ran out of time',
  coder_gave_up: 'gave up',
  coder_unavailable: 'did not answer',
  coder_mismatch: 'was served by another model',
  self_review: 'was served by another model',
};

/** Has the challenger write tests against a tree, once, and runs them. However it fails, the run goes on. */
export async function challenge(run: Run, candidate: Candidate): Promise<void> {
  const { challenger } = run.config.council;
  const [{ workId }, { tree }] = [await workOf(run), candidate];
  if (!challenger || (await findChallenge(run.db, workId, tree))) return;

  const ownWorkId = `${workId}/challenge/${tree}`;
  const came = await attempt(run, candidate, { ...challenger, role: 'challenger' }, ownWorkId).catch((error) => {
    if (!(error instanceof Stop) || error.reason === 'suspended') throw error;
    const what = FAILURES[error.reason] ?? `was stopped (${error.reason})`;
    return { finished: false, sentence: `${what}, so no test of its was run.`, findings: [] };
  });
  const sentence = `The challenger ${challenger.model} ${came.sentence}`;
  run.record.insert(challenges, { ...came, sentence, workId, tree, ownWorkId, runId: run.id });
  run.tell(came.finished ? 'challenger' : 'warning', sentence);
}

async function attempt(run: Run, candidate: Candidate, actor: Actor, workId: string): Promise<Omit<Challenge, 'tree'>> {
  const { services, signal } = run;
  const [work, verified] = [await workOf(run), await verifiedOf(run, candidate.tree)];
  await ensureStoredTree(await progressOf(run), candidate.seq);
  const left = await write(run, verified, actor, workId);
  await run.record.commit();
  const { written, ignored, findings } = await runChallenge(run.project, {
    work,
    verified,
    left,
    signal,
    reviewer: `${actor.model} (challenger)`,
    secrets: services.secrets(),
    redact: services.redact,
  });
  const sentences = [
    `wrote ${counted(written, 'test file')}, which gave ${counted(findings.length, 'finding')}.`,
    ...(ignored > 0 ? [`What it did to ${counted(ignored, 'other file')} was left out.`] : []),
  ];
  return { finished: true, sentence: sentences.join(' '), findings };
}

/** The tool loop on a throwaway copy of the patch. Gives the tree that it leaves. */
async function write(run: Run, verified: Verified, actor: Actor, workId: string): Promise<string> {
  const { config, services, tell } = run;
  const subject = caseOf(await workOf(run), verified);
  // The panel is waiting, so the time limit also ends a call that is under way.
  const deadline = AbortSignal.timeout(millis(actor.timeout));
  const signal = AbortSignal.any([run.signal, deadline]);
  const job = await openJob({
    ...(await progressOf(run)),
    workId,
    start: verified.tree,
    state: newCoderState(),
    actor,
    config,
    tell,
    signal,
    meter: meterOf({ ...run, signal }, { workId }),
    spareUsd: panelShareUsd(config, subject),
    opening: async () => services.redact(challengerOpening(subject, actor.maxTurns)),
    redact: services.redact,
    draining: services.draining,
  });
  const work = () =>
    runLoop(job).catch((error) => {
      // What it has written when its turns are used up is worth running.
      if (error instanceof Stop && error.reason === 'turn_limit') return;
      throw deadline.aborted && !run.signal.aborted ? outOfTime(actor) : error;
    });
  try {
    return (await ensureDone(job, work)).tree;
  } finally {
    await closeWorkspaces(job.state);
  }
}
