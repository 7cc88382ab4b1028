import type { Vote } from '../rules/types.ts';
import type { Label } from './case.ts';
import { chanceOfSharing, type Errors, errorKappa, expectedShared, type Rate, rateOf, sum } from './statistics.ts';

const COPY_KAPPA = 0.8;
/** The chance of calling any pair of an independent panel linked. It is shared among the pairs. */
const FALSE_ALARM = 0.01;

/** `too_few_errors`: even if every error that could be shared had been, it would have proved nothing. */
export type Link = 'copies' | 'correlated' | 'none_found' | 'too_few_errors';

export interface Pair {
  seats: [string, string];
  /** Over the cases on which both voted. */
  agreement: Rate;
  sharedErrors: number;
  expectedSharedErrors: number;
  errorKappa: number | null;
  pValue: number;
  link: Link;
}

/** One case, with a vote for each seat in order. Null is a seat that was not asked. */
export interface Voted {
  label: Label;
  votes: (Vote | null)[];
}

export const MISTAKE = { right: 'fail', wrong: 'pass' } as const;

export const isCast = (vote: Vote | null | undefined) => vote === 'pass' || vote === 'fail';

/** Every pair of seats. Accurate seats agree too, so a link is judged by their errors alone. */
export function pairsOf(seats: string[], cases: Voted[]): Pair[] {
  const threshold = FALSE_ALARM / ((seats.length * (seats.length - 1)) / 2);
  return seats.flatMap((first, a) =>
    seats.flatMap((second, b): Pair[] => {
      if (b <= a) return [];
      const [right, wrong] = [errorsOf(cases, 'right', a, b), errorsOf(cases, 'wrong', a, b)];
      return [{ seats: [first, second], ...compare(right, wrong, threshold) }];
    }),
  );
}

function errorsOf(cases: Voted[], label: Label, a: number, b: number): Errors {
  const shared = cases.filter((one) => one.label === label && isCast(one.votes[a]) && isCast(one.votes[b]));
  const erring = (...seats: number[]) =>
    shared.filter(({ votes }) => seats.every((seat) => votes[seat] === MISTAKE[label])).length;
  return { cases: shared.length, first: erring(a), second: erring(b), both: erring(a, b) };
}

function compare(right: Errors, wrong: Errors, threshold: number): Omit<Pair, 'seats'> {
  const strata = [right, wrong];
  const cases = right.cases + wrong.cases;
  const apart = sum(strata.map(({ first, second, both }) => first + second - 2 * both));
  const kappa = errorKappa(strata);
  const pValue = chanceOfSharing(right, wrong);
  const utmost = (errors: Errors) => ({ ...errors, both: Math.min(errors.first, errors.second) });

  let link: Link = 'none_found';
  if (pValue < threshold) link = (kappa ?? 0) >= COPY_KAPPA ? 'copies' : 'correlated';
  else if (chanceOfSharing(utmost(right), utmost(wrong)) >= threshold) link = 'too_few_errors';
  return {
    agreement: rateOf(cases - apart, cases),
    sharedErrors: right.both + wrong.both,
    expectedSharedErrors: expectedShared(strata),
    errorKappa: kappa,
    pValue,
    link,
  };
}
