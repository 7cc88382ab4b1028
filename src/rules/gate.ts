import { counted } from '../lib/text.ts';
import type { Evidence } from './evidence.ts';
import type { Reason } from './outcome.ts';
import { knownVendors, majority, type Seat } from './panel.ts';
import type { GateSettings } from './settings.ts';
import { type Finding, type Proof, SEVERITIES, type Vote } from './types.ts';

const VETO_CONFIDENCE = 0.8;

interface SeatVote {
  /** The seat's canonical id. */
  seat: string;
  vote: Vote;
  findings: Finding[];
}

export interface GateInput {
  checksGreen: boolean;
  seats: Seat[];
  authorOnPanel: boolean;
  /** A seat may have several entries, one for each try. */
  votes: SeatVote[];
  gate: GateSettings;
}

interface Decision {
  outcome: 'approved' | 'rejected' | 'inconclusive' | 'refused' | 'checks_failed';
  reason: Reason;
  message: string;
  passes: number;
  required: number;
  /** Canonical ids of the seats without a valid answer. */
  missing: string[];
  vetoes: Finding[];
}

/** Judged on the finding's own confidence: corroboration never makes a veto. */
function isVeto(finding: Finding, veto: GateSettings['veto']): boolean {
  return (
    veto !== 'off' &&
    SEVERITIES.indexOf(finding.severity) >= SEVERITIES.indexOf(veto) &&
    finding.confidence >= VETO_CONFIDENCE &&
    finding.anchor !== null
  );
}

/** The only source of an approval. The threshold follows the seats, never the number that answered. */
export function decide({ checksGreen, seats, authorOnPanel, votes, gate }: GateInput): Decision {
  const entries = (seat: Seat) => votes.filter((entry) => entry.seat === seat.canonical);
  const voteOf = (seat: Seat) => countedAnswer(entries(seat))?.vote ?? 'missing';
  const notFailed = seats.filter((seat) => voteOf(seat) !== 'fail');
  const passed = seats.filter((seat) => voteOf(seat) === 'pass');
  const missing = seats.filter((seat) => voteOf(seat) === 'missing').map((seat) => seat.canonical);
  const vetoes = seats.flatMap(entries).flatMap((entry) => entry.findings.filter((one) => isVeto(one, gate.veto)));
  const required = majority(seats.length);
  const carries = (group: Seat[]) => group.length >= required && knownVendors(group) >= gate.vendors;
  const end = (outcome: Decision['outcome'], reason: Reason, message: string): Decision => {
    return { outcome, reason, message, passes: passed.length, required, missing, vetoes };
  };

  if (!checksGreen) return end('checks_failed', 'checks_red', 'The checks are red, so no vote counts.');
  if (seats.length === 0) return end('refused', 'no_seats', 'The panel has no seats.');
  if (authorOnPanel) return end('refused', 'self_review', 'A model that wrote the patch sits on the panel.');
  if (vetoes.length > 0) {
    const reviewers = [...new Set(vetoes.map((finding) => finding.reviewer))].join(', ');
    const findings = counted(vetoes.length, 'confident finding');
    return end('rejected', 'veto', `Vetoed by ${reviewers}, with ${findings} of ${gate.veto} severity or above.`);
  }
  const tally = `${passed.length} of ${counted(seats.length, 'seat')} passed (${required} needed)`;
  const spread = `${tally}, from ${counted(knownVendors(passed), 'known vendor')} (${gate.vendors} needed)`;
  if (carries(passed)) return end('approved', 'approved', `${spread}.`);
  if (carries(notFailed)) {
    return end('inconclusive', 'seats_missing', `${spread}. No answer from ${missing.join(', ')}.`);
  }
  if (notFailed.length < required) return end('rejected', 'too_few_passes', `Only ${tally}.`);
  return end('rejected', 'too_few_vendors', `${spread}.`);
}

function listed(names: string[]): string {
  const shown = names.slice(0, 10).join(', ');
  return names.length > 10 ? `${shown} and ${names.length - 10} more` : shown;
}

/** Why a person should look harder at an approved patch. With no reason it is delivered ready for review. */
export function draftReasons(patch: {
  missing: string[];
  proof: Proof | null;
  proofHow?: string;
  /** Jobs of the forge's CI that are the item, and so stand in for a proof. */
  awaits?: string[];
  evidence?: Evidence | null;
  changedTests: string[];
  unreadable: string[];
}): string[] {
  const { missing, proof, proofHow = '', evidence, changedTests, unreadable, awaits = [] } = patch;
  return [
    missing.length > 0 && `A seat is missing: no answer from ${listed(missing)}.`,
    awaits.length > 0 && `Only the repository's CI can show the fix: ${listed(awaits)} has yet to be green on it.`,
    awaits.length === 0 && proof !== 'red_to_green' && `The patch is unproven. ${proofHow}`.trim(),
    ...(evidence?.doubts ?? []).filter((doubt) => proof === 'red_to_green' || doubt !== proofHow),
    changedTests.length > 0 && `The patch changes existing tests: ${listed(changedTests)}.`,
    unreadable.length > 0 && `Reviewers could not read ${listed(unreadable)}.`,
  ].filter((reason) => reason !== false);
}

/** Of one reviewer's tries at a tree, the one that counts: a fail, else a pass, else the last. */
export function countedAnswer<T extends { vote: Vote }>(tries: T[]): T | undefined {
  return tries.find(({ vote }) => vote === 'fail') ?? tries.find(({ vote }) => vote === 'pass') ?? tries.at(-1);
}
