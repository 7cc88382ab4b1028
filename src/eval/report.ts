import type { Config } from '../config/schema.ts';
import { counted, dollars } from '../lib/text.ts';
import type { Ending } from '../rules/outcome.ts';
import type { Link, Pair } from './agreement.ts';
import { type LeftOut, ORIGINS } from './case.ts';
import type { Measurement } from './measure.ts';
import type { Estimate } from './questions.ts';
import { type Rate, sum } from './statistics.ts';

/** What `eval --json` prints. The terminal and the page put the same facts in the words below. */
export interface Report extends Measurement {
  /** The `run_id` of the calls that this evaluation made. */
  id: string;
  target: string;
  gate: Pick<Config['gate'], 'vendors' | 'veto' | 'attempts'>;
  shown: string;
  estimate: Estimate;
  /** Requests that have no recorded reply and were not made. */
  misses: number;
  stopped: Ending | null;
  /** Spent now. A seat's cost also counts its recorded replies. */
  costUsd: number;
  leftOut: LeftOut[];
}

const LINKS: Record<Link, string> = {
  copies: 'copies',
  correlated: 'correlated',
  none_found: 'no link found',
  too_few_errors: 'too few errors to tell',
};

const METHOD =
  'Ranges are 95% Wilson intervals. A missing vote or an inconclusive decision is neither an approval nor a ' +
  'rejection, and is in neither rate. Cases built from one commit are not independent, so the true ranges are wider.';

const KAPPA =
  'Accurate seats agree anyway, so seats are compared by their errors. Kappa is 1 for copies and about 0 for seats ' +
  'that err independently.';

/** Only none is 0% and only all is 100%. */
export function percent(share: number | null): string {
  if (share === null) return 'n/a';
  const whole = Math.round(share * 100);
  return whole === 0 && share > 0 ? '<1%' : whole === 100 && share < 1 ? '>99%' : `${whole}%`;
}

export const range = ({ low, high }: Rate): string => `${Math.floor(low * 100)}–${Math.ceil(high * 100)}%`;

export function describePair({ expectedSharedErrors, errorKappa, link }: Pair) {
  const kappa = errorKappa?.toFixed(2).replace('-0.00', '0.00') ?? 'n/a';
  return { byChance: `(${expectedSharedErrors.toFixed(1)} by chance)`, kappa, finding: LINKS[link] };
}

export function describeEstimate({ cases, requests, recorded, toAsk, likelyUsd, atMostUsd }: Estimate): string {
  const size = `${counted(cases, 'case')} make ${counted(requests, 'request')}: ${recorded} recorded, ${toAsk} to ask.`;
  if (toAsk === 0) return `${size} Estimated cost: $0.00.`;
  return `${size} Estimated cost: about ${dollars(likelyUsd)}, and at most ${dollars(atMostUsd)} if none is retried.`;
}

function describeCases({ cases, kinds }: Report): string {
  const origins = Object.entries(ORIGINS).flatMap(([origin, words]) => {
    const count = sum(kinds.filter((kind) => kind.origin === origin).map((kind) => kind.cases));
    return count > 0 ? `${count} ${words}` : [];
  });
  const right = cases.filter(({ label }) => label === 'right').length;
  return `${counted(cases.length, 'case')}, ${right} right and ${cases.length - right} wrong: ${origins.join(', ')}.`;
}

/** The sentences around the figures. */
export function describeReport(report: Report) {
  return {
    cases: describeCases(report),
    leftOut: describeLeftOut(report.leftOut),
    warnings: warningsOf(report),
    cost: `${dollars(report.costUsd)} was spent now. With the recorded ones, these replies cost ${dollars(report.panel.costUsd)}.`,
    method: METHOD,
    kappa: KAPPA,
  };
}

export function describeLeftOut(leftOut: LeftOut[]): string[] {
  const counts = new Map<string, number>();
  for (const { why } of leftOut) counts.set(why, (counts.get(why) ?? 0) + 1);
  return [...counts].map(([why, count]) => `${count} left out: ${why}.`);
}

/** What a reader must know before trusting the figures. */
function warningsOf({ misses, stopped, panel, seats, pairs, cases }: Report): string[] {
  const why = stopped
    ? `The evaluation stopped early. ${stopped.message}`
    : 'They have no recorded reply: the case, prompt or seat is new.';
  const gap =
    `Not measured: ${counted(misses, 'request')}, so the panel's figures leave out ${panel.notAsked} of ` +
    `${counted(cases.length, 'case')}. ${why} Running it again${stopped ? '' : ' without --offline'} asks only these.`;
  const silent = seats.flatMap(({ name, undecided }, index) => {
    const example = cases.find(({ votes }) => votes[index] === 'missing')?.sentences[index];
    return undecided > 0 ? `${name} gave no vote on ${counted(undecided, 'case')}. For example: ${example}` : [];
  });
  const copies = pairs
    .filter(({ link }) => link === 'copies')
    .map(
      ({ seats: [first, second] }) => `${first} and ${second} make the same errors: the gate counts one opinion twice.`,
    );
  return [...(misses > 0 ? [gap] : stopped ? [why] : []), ...copies, ...silent];
}
