import { and, eq } from 'drizzle-orm';
import type { Candidate, Ruling } from '../../activities/contract.ts';
import { decisions, findings, votes } from '../audit/schema/index.ts';
import { SCOPE, spentUsd } from '../audit/spend.ts';
import { sendBack } from '../coder/journal.ts';
import type { Run } from '../heal/run.ts';
import { panelFeedback } from './feedback.ts';
import { type Hearing, hear } from './hearing.ts';
import { doesNotFit } from './request.ts';

/** Records the votes and the decision on a candidate, and says what comes next. */
export async function gate(run: Run, candidate: Candidate): Promise<Ruling & { costUsd: number }> {
  const [hearing, costUsd] = await Promise.all([hear(run, candidate.tree), spentUsd(run.db, SCOPE.run(run.id))]);
  record(run, candidate, hearing);
  return { ...(await rule(run, candidate, hearing)), costUsd };
}

async function rule(run: Run, candidate: Candidate, hearing: Hearing): Promise<Ruling> {
  const overflowed = hearing.ballots.find((ballot) => ballot.failure === 'context_overflow');
  if (overflowed) throw doesNotFit(overflowed.seat.name);

  const { outcome, reason, message } = hearing.decision;
  if (outcome === 'approved') {
    if (!run.row.dryRun) return { next: 'deliver' };
    return { next: 'end', ending: { reason: 'dry_run', message: `${message} Nothing was pushed: this is a dry run.` } };
  }
  if (outcome === 'rejected') {
    if (await isUnchanged(run, candidate)) {
      return {
        next: 'end',
        ending: { reason: 'unchanged_tree', message: 'The coder left the rejected patch as it was.' },
      };
    }
    const feedback = { text: panelFeedback(hearing), note: "Sent back with the panel's findings" };
    if (await sendBack(run, candidate, { kind: 'panel', limit: run.config.gate.rounds - 1, ...feedback }))
      return { next: 'revise' };
  }
  return { next: 'end', ending: { reason, message: message.slice(0, 400) } };
}

async function isUnchanged(run: Run, { round, tree }: Candidate): Promise<boolean> {
  if (round === 1) return false;
  const before = and(eq(decisions.runId, run.id), eq(decisions.round, round - 1), eq(decisions.tree, tree));
  return (await run.db.$count(decisions, before)) > 0;
}

function record(run: Run, { round, tree }: Candidate, hearing: Hearing): void {
  const key = { runId: run.id, round };
  const { outcome, reason, message, passes, required } = hearing.decision;
  run.record.insert(decisions, {
    ...key,
    tree,
    outcome,
    reason,
    message,
    passes,
    required,
    draftReasons: hearing.draftReasons,
  });
  run.record.insert(
    votes,
    ...hearing.ballots.map(({ seat, vote, sentence, failure, callId }) => ({
      ...{ ...key, seat: seat.name, canonical: seat.canonical, vendor: seat.vendor, vote, callId },
      reason: failure ? `${failure}: ${sentence}` : sentence,
    })),
  );
  run.record.insert(
    findings,
    ...hearing.findings.flatMap(({ group, status, reason }, index) =>
      group.members.map((finding, member) => ({
        ...key,
        rank: index + 1,
        member,
        status,
        statusReason: reason,
        finding,
        groupSeverity: group.severity,
        groupConfidence: group.confidence,
      })),
    ),
  );
  run.tell('gate', `Round ${round}: ${outcome}. ${message}`);
}
