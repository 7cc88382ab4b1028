import { panelFeedback } from '../review/feedback.ts';
import { doesNotFit } from '../review/request.ts';
import { type Round, readRound } from '../review/round.ts';
import type { Candidate, Ruling } from '../rules/run.ts';
import { sendBack } from '../run/journal.ts';
import type { Run } from '../run/run.ts';
import { subjectOf } from '../run/verified.ts';
import { readDecisions } from '../store/decisions.ts';
import { decisions, findings, votes } from '../store/schema/index.ts';

/** Records the votes and the decision on a candidate, and says what comes next. */
export async function gate(run: Run, candidate: Candidate): Promise<Ruling> {
  const reviewed = await subjectOf(run, candidate.tree).then(readRound);
  record(run, candidate, reviewed);
  return rule(run, candidate, reviewed);
}

async function rule(run: Run, candidate: Candidate, reviewed: Round): Promise<Ruling> {
  const overflowed = reviewed.ballots.find((ballot) => ballot.failure === 'context_overflow');
  if (overflowed) throw doesNotFit(overflowed.seat.name);

  const { outcome, reason, message } = reviewed.decision;
  if (outcome === 'approved') {
    if (!run.row.dryRun) return { next: 'deliver' };
    return { next: 'end', ending: { reason: 'dry_run', message: `${message} Nothing was pushed: this is a dry run.` } };
  }
  if (outcome === 'rejected') {
    if (await isUnchanged(run, candidate)) {
      const left = `The coder left the rejected patch as it was. ${message}`;
      return { next: 'end', ending: { reason: 'unchanged_tree', message: left.slice(0, 400) } };
    }
    const feedback = { text: panelFeedback(reviewed), note: "Sent back with the panel's findings" };
    if (await sendBack(run, candidate, { kind: 'panel', limit: run.config.gate.rounds - 1, ...feedback }))
      return { next: 'revise' };
  }
  return { next: 'end', ending: { reason, message: message.slice(0, 400) } };
}

async function isUnchanged(run: Run, { round, tree }: Candidate): Promise<boolean> {
  if (round === 1) return false;
  return (await readDecisions(run.db, run.id)).some((before) => before.round === round - 1 && before.tree === tree);
}

function record(run: Run, { round, tree }: Candidate, reviewed: Round): void {
  const key = { runId: run.id, round };
  const { outcome, reason, message, passes, required } = reviewed.decision;
  run.record.insert(decisions, {
    ...key,
    tree,
    outcome,
    reason,
    message,
    passes,
    required,
    draftReasons: reviewed.draftReasons,
  });
  run.record.insert(
    votes,
    ...reviewed.ballots.map(({ seat, vote, sentence, failure, callId }) => ({
      ...key,
      seat: seat.name,
      canonical: seat.canonical,
      vendor: seat.vendor,
      vote,
      callId,
      reason: failure ? `${failure}: ${sentence}` : sentence,
    })),
  );
  run.record.insert(
    findings,
    ...reviewed.findings.flatMap(({ group, status, reason }, index) =>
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
  if (reviewed.challenge?.recorded === false) run.tell('warning', reviewed.challenge.sentence);
  run.tell('gate', `Round ${round}: ${outcome}. ${message}`);
}
