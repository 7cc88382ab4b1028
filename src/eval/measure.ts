import type { Config } from '../config/schema.ts';
import { firstLine } from '../lib/text.ts';
import { tally } from '../review/tally.ts';
import { seatPanel } from '../rules/panel.ts';
import type { Vote } from '../rules/types.ts';
import { isCast, MISTAKE, pairsOf, type Voted } from './agreement.ts';
import { KINDS, type Kind, type Label, type LabelledCase } from './case.ts';
import { alternativesTo } from './gates.ts';
import type { Question } from './questions.ts';
import { type Rate, rateOf, sum } from './statistics.ts';

/** How a seat or a gate did. What is `undecided` counts in neither rate. */
export interface Score {
  falseApproval: Rate;
  falseRejection: Rate;
  /** A seat's missing votes, or a gate's inconclusive decisions. */
  undecided: number;
}

export interface CaseResult extends Voted {
  id: string;
  kind: Kind;
  title: string;
  /** What each seat said, in the seats' order. */
  sentences: (string | null)[];
  /** Null unless every seat was asked. */
  outcome: string | null;
}

export type Measurement = ReturnType<typeof measure>;

type Judged = { label: Label; vote: Vote | null | undefined };

/** Null is a case that was not put to the panel. */
export function voteOf(outcome: string | null): Vote | null {
  if (outcome === null) return null;
  return outcome === 'approved' ? 'pass' : outcome === 'rejected' ? 'fail' : 'missing';
}

function errorRate(judged: Judged[], label: Label): Rate {
  const cast = judged.filter((one) => one.label === label && isCast(one.vote));
  return rateOf(cast.filter(({ vote }) => vote === MISTAKE[label]).length, cast.length);
}

function scoreOf(judged: Judged[]): Score {
  return {
    falseApproval: errorRate(judged, 'wrong'),
    falseRejection: errorRate(judged, 'right'),
    undecided: judged.filter(({ vote }) => vote === 'missing').length,
  };
}

const byPanel = (results: CaseResult[]) => results.map(({ label, outcome }) => ({ label, vote: voteOf(outcome) }));
const bySeat = (results: CaseResult[], seat: number) =>
  results.map(({ label, votes }) => ({ label, vote: votes[seat] }));

function resultOf(config: Config, about: LabelledCase, questions: Question[]): CaseResult {
  const tries = questions.flatMap((question) => question.tries);
  const { ballots, decision } = tally(config, { tries, authors: [config.coder.model], checksGreen: true });
  const asked = ballots.map((ballot) => (ballot.callId ? ballot : undefined));
  return {
    id: about.id,
    kind: about.kind,
    label: KINDS[about.kind].label,
    title: firstLine(about.subject.item.trim()).slice(0, 200),
    votes: asked.map((ballot) => ballot?.vote ?? null),
    sentences: asked.map((ballot) => ballot?.sentence ?? null),
    outcome: questions.every((question) => question.tries.length > 0) ? decision.outcome : null,
  };
}

/** All that the answers say of the seats and the gate. It calls no model. */
export function measure(config: Config, questions: Question[]) {
  const byCase = new Map(questions.map(({ about }): [LabelledCase, Question[]] => [about, []]));
  for (const question of questions) byCase.get(question.about)?.push(question);
  const resultsUnder = (settings: Config) => [...byCase].map(([about, asked]) => resultOf(settings, about, asked));
  const cases = resultsUnder(config);

  const seats = seatPanel(config).seats.map(({ name, vendor, canonical }, index) => {
    const own = questions.filter(({ seat }) => seat.canonical === canonical);
    return {
      name,
      vendor,
      ...scoreOf(bySeat(cases, index)),
      notAsked: own.filter(({ tries }) => tries.length === 0).length,
      costUsd: sum(own.flatMap(({ tries }) => tries.map(({ costUsd }) => costUsd))),
    };
  });

  const kinds = (Object.keys(KINDS) as Kind[]).flatMap((kind) => {
    const own = cases.filter((result) => result.kind === kind);
    const { label, origin } = KINDS[kind];
    const errors = {
      panel: errorRate(byPanel(own), label),
      seats: seats.map((_, at) => errorRate(bySeat(own, at), label)),
    };
    return own.length > 0 ? [{ kind, label, origin, cases: own.length, errors }] : [];
  });

  const alternatives = alternativesTo(config).map(({ config: settings, ...alternative }) => {
    const results = resultsUnder(settings);
    const changed = results.filter(({ outcome }, index) => outcome !== cases[index]?.outcome).length;
    return { ...alternative, ...scoreOf(byPanel(results)), changed };
  });

  const panel = {
    ...scoreOf(byPanel(cases)),
    notAsked: cases.filter(({ outcome }) => outcome === null).length,
    costUsd: sum(seats.map(({ costUsd }) => costUsd)),
  };
  const pairs = pairsOf(
    seats.map(({ name }) => name),
    cases,
  );
  return { panel, seats, kinds, pairs, alternatives, cases };
}
