// A run's report in words, for `show` and the run's page.
import { dollars } from '../lib/text.ts';
import type { RunReport } from './report.ts';

type Row<List extends keyof RunReport> = RunReport[List] extends (infer One)[] ? One : never;
export type ReportedVote = Row<'votes'>;
export type ReportedFinding = Row<'findings'>;

export const PHASES = {
  baseline: 'on the base',
  candidate: 'with the patch',
  base_tests: "with the patch, under the base's tests",
  without_fix: 'without the fix',
};

export const secondsBetween = (start: Date, at: Date): string =>
  `${((at.getTime() - start.getTime()) / 1000).toFixed(1)} s`;

/** What to know of a vote besides its reason, given its round's outcome. */
export function voteNotes({ vendor, vote, pin, failedTries, reused }: ReportedVote, outcome: string): string {
  const notes = [
    vendor ?? 'unknown vendor',
    vote === (outcome === 'approved' ? 'fail' : outcome === 'rejected' && 'pass') && 'dissent',
    vote !== 'missing' && pin === 'unreported' && 'pin unreported',
    failedTries > 0 && `${failedTries} failed ${failedTries === 1 ? 'try' : 'tries'}`,
    reused && 'stored earlier',
  ];
  return notes.filter(Boolean).join(', ');
}

export const placeOf = ({ path, line }: ReportedFinding): string => `${path}${line ? `:${line}` : ''}`;

export const sourceOf = ({ reviewer, confidence }: ReportedFinding): string => `${reviewer}, confidence ${confidence}`;

/** Empty for a finding that was shown. */
export const fateOf = ({ status, statusReason }: ReportedFinding): string =>
  status === 'shown' ? '' : [status, statusReason].filter(Boolean).join(': ');

export const costOf = ({ costUsd, unknownPrice }: Row<'costs'>): string =>
  `${dollars(costUsd)}${unknownPrice ? ' (no known price: charged at a high rate)' : ''}`;

/** Whether a run's cost may count calls that were under way, at their worst case. */
export const isAtMost = ({ outcome, reason }: { outcome?: string | null; reason?: string | null }): boolean =>
  !outcome || reason === 'terminated' || reason === 'abandoned';

export const spentBy = (run: Parameters<typeof isAtMost>[0] & { costUsd: number }): string =>
  `${isAtMost(run) && run.costUsd > 0 ? 'up to ' : ''}${dollars(run.costUsd)}`;

export const deliveryOf = ({ commit, branch, pullRequest, fate }: RunReport): string | null =>
  commit && `Commit ${commit} on ${branch}. ${pullRequest ?? 'The branch'} is ${fate}.`;

/** What makes the delivery a draft, but for what its ending says already. */
export const untoldDraftReasons = ({ draftReasons, message }: RunReport): string[] =>
  draftReasons.filter((why) => !message?.includes(why));

const MOST_OBJECTIONS = 3;

/**
 * What stood in the way in the last round, if that was not an approval: the seats that did not pass and the leading
 * findings. `ruling` is the gate's sentence, unless the run's ending says it already.
 */
export function objectionsOf({ decisions, votes, findings, message }: RunReport) {
  const last = decisions.at(-1);
  if (!last || last.outcome === 'approved') return undefined;
  const { round } = last;
  const shown = findings.filter((finding) => finding.round === round && finding.status === 'shown');
  return {
    round,
    ruling:
      message && (last.message.startsWith(message) || message.includes(last.message))
        ? null
        : `Round ${round} was ${last.outcome}. ${last.message}`,
    votes: votes.filter((vote) => vote.round === round && vote.vote !== 'pass'),
    findings: shown.filter(({ rank }, index) => rank !== shown[index - 1]?.rank).slice(0, MOST_OBJECTIONS),
  };
}
