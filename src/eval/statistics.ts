/** The normal quantile of a two-sided 95% interval. */
const Z = 1.959963984540054;

/** `rate` is null when there is nothing to divide by, and the interval is then all of 0 to 1. */
export interface Rate {
  count: number;
  of: number;
  rate: number | null;
  low: number;
  high: number;
}

/** Wilson's score interval, which stays honest for few cases and at 0% and 100%. */
export function rateOf(count: number, of: number): Rate {
  if (of === 0) return { count, of, rate: null, low: 0, high: 1 };
  const centre = (count + Z ** 2 / 2) / (of + Z ** 2);
  const reach = (Z * Math.sqrt((count * (of - count)) / of + Z ** 2 / 4)) / (of + Z ** 2);
  return {
    count,
    of,
    rate: count / of,
    low: count === 0 ? 0 : centre - reach,
    high: count === of ? 1 : centre + reach,
  };
}

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** Of `cases` with one label, how many each of two seats got wrong, and how many both did. */
export interface Errors {
  cases: number;
  first: number;
  second: number;
  both: number;
}

/** How many errors two seats with these error rates would share if they erred independently. */
export function expectedShared(strata: Errors[]): number {
  return sum(strata.map(({ cases, first, second }) => (cases === 0 ? 0 : (first * second) / cases)));
}

/**
 * Cohen's kappa with chance taken within each label, so that being accurate earns no agreement: 1 for copies, about 0
 * for independent seats. Null when chance alone would have them always agree, as when neither ever errs.
 */
export function errorKappa(strata: Errors[]): number | null {
  const errors = sum(strata.map(({ first, second }) => first + second));
  const apartByChance = errors - 2 * expectedShared(strata);
  const apart = errors - 2 * sum(strata.map(({ both }) => both));
  return apartByChance === 0 ? null : 1 - apart / apartByChance;
}

/** The chance that independent seats share this many errors or more: Fisher's exact test over the two labels. */
export function chanceOfSharing(right: Errors, wrong: Errors): number {
  const atLeast = sharedErrorOdds(wrong);
  for (let count = atLeast.length - 2; count >= 0; count--) atLeast[count] = sum(atLeast.slice(count, count + 2));
  const seen = right.both + wrong.both;
  return Math.min(
    1,
    sum(sharedErrorOdds(right).map((odds, count) => odds * (atLeast[Math.max(0, seen - count)] ?? 0))),
  );
}

/** The hypergeometric distribution, by the number of shared errors. */
function sharedErrorOdds({ cases, first, second }: Errors): number[] {
  const logFactorials = [0];
  for (let n = 1; n <= cases; n++) logFactorials.push((logFactorials[n - 1] ?? 0) + Math.log(n));
  const log = (n: number) => logFactorials[n] ?? Number.POSITIVE_INFINITY;
  const logChoose = (n: number, k: number) => log(n) - log(k) - log(n - k);
  return Array.from({ length: Math.min(first, second) + 1 }, (_, both) =>
    Math.exp(logChoose(first, both) + logChoose(cases - first, second - both) - logChoose(cases, second)),
  );
}
