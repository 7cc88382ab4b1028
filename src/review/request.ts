import { exhibitText } from '../checks/text.ts';
import type { Config } from '../config/schema.ts';
import { narrow } from '../git/context.ts';
import { cut } from '../lib/cut.ts';
import { fence } from '../lib/fence.ts';
import { prompt } from '../lib/prompts.ts';
import { withoutColour } from '../lib/text.ts';
import { contextTokens, outputTokens, worstCaseUsd } from '../models/price.ts';
import { routeFor } from '../models/route.ts';
import { tokensIn } from '../models/tokens.ts';
import { stateOf } from '../rules/checks.ts';
import { listsOf } from '../rules/evidence.ts';
import { Stop } from '../rules/outcome.ts';
import { seatPanel } from '../rules/panel.ts';
import type { Persona } from '../rules/types.ts';
import type { Case } from './case.ts';
import { challengedText } from './feedback.ts';

/** Reasoning counts against this too. */
const REVIEW_OUTPUT_TOKENS = 12_000;
const FAILURE_CHARS = 3000;
const MOST_NAMES = 15;
/** Room for what follows the case: a persona, the headings of optional parts, and a reminder of the form. */
const TAIL_BYTES = 4000;

/** The request that a reviewer gets. What is particular to the reviewer comes last. */
export function reviewRequest(subject: Case, persona?: Persona, objections = ''): { system: string; prompt: string } {
  const sections = [
    prompt('review-item', { item: fence('item', subject.item) }),
    subject.checks.length > 0 && prompt('review-checks', { checks: fence('check results', checksText(subject)) }),
    prompt('review-change', { diff: fence('diff', subject.diff) }),
    subject.changedTests.length > 0 &&
      prompt('review-changed-tests', { paths: fence('paths', subject.changedTests.join('\n')) }),
    subject.unreadable.length > 0 &&
      prompt('review-unreadable', { paths: fence('paths', subject.unreadable.join('\n')) }),
    subject.related && prompt('review-related', { code: fence('related code', subject.related) }),
    subject.challenged.length > 0 && prompt('review-challenged', { tests: challengedText(subject.challenged) }),
    objections && prompt('review-objections', { objections: fence('objections', objections) }),
    persona && prompt('persona', { emphasis: prompt(`persona-${persona}`) }),
    prompt('review-ask'),
  ];
  return { system: prompt('review-system'), prompt: sections.filter(Boolean).join('\n\n') };
}

function checksText({ baseline, checks, evidence, proof, proofHow, failures }: Case): string {
  const lists = listsOf(evidence).map(({ label, names, more }) => {
    const rest = more + Math.max(0, names.length - MOST_NAMES);
    return [`${label}:`, ...names.slice(0, MOST_NAMES), ...(rest > 0 ? [`and ${rest} more`] : [])].join('\n  ');
  });
  const lines = [
    ...baseline.map((check) => `Before the change, ${stateOf(check)}.`),
    ...checks.map((check) => `After the change, ${stateOf(check)}.`),
    ...lists,
    proof && `Proof: ${proof}. ${proofHow}`,
    failures.length > 0 &&
      `\nWithout the fix:\n${cut(withoutColour(failures.map(exhibitText).join('\n\n')), FAILURE_CHARS)}`,
  ];
  return withoutColour(lines.filter(Boolean).join('\n'));
}

/** All that the challenger is told before it starts. */
export function challengerOpening({ item, checks, diff }: Case, turns: number): string {
  return prompt('challenger-opening', {
    item: fence('item', item),
    checks: fence('checks', checks.map(stateOf).join('\n')),
    diff: fence('diff', diff),
    turns,
  });
}

export function reviewOutputTokens(model: string, config: Config, wanted = REVIEW_OUTPUT_TOKENS): number {
  return outputTokens(routeFor(model, config), config.models, wanted);
}

const roomFor = (model: string, config: Config) =>
  contextTokens(routeFor(model, config), config.models) - reviewOutputTokens(model, config);

function bytesOf(subject: Case, objections?: string): number {
  const request = reviewRequest(subject, undefined, objections);
  return Buffer.byteLength(request.system + request.prompt);
}

/** The case without all that a seat can do without: unchanged lines, related code and the challenger's tests. */
export const leanCase = (subject: Case): Case => ({
  ...subject,
  diff: narrow(subject.diff, 0),
  related: '',
  challenged: [],
});

/** As much of the case as surely fits a model. Related code goes first, then unchanged lines, then the challenger's tests. */
export function fittedCase(config: Config, model: string, subject: Case, objections = ''): Case {
  const bytesPerToken = TAIL_BYTES / tokensIn(TAIL_BYTES).most;
  const spare = (shown: Case) => roomFor(model, config) * bytesPerToken - TAIL_BYTES - bytesOf(shown, objections);
  if (spare(subject) >= 0) return subject;
  const lean = leanCase(subject);
  const fewer = subject.challenged.map((_, at) => ({ ...lean, challenged: subject.challenged.slice(0, at + 1) }));
  const shown = fewer.findLast((each) => spare(each) >= 0) ?? lean;
  return { ...shown, diff: narrow(subject.diff, Buffer.byteLength(lean.diff) + spare(shown)) };
}

/** Changed lines are never cut for review: a patch whose own lines do not fit every seat is refused. */
export function requireFit(config: Config, subject: Case): void {
  // Lenient: a request that is let through and still overflows is refused on the provider's word.
  const tokens = tokensIn(bytesOf(leanCase(subject))).least;
  for (const { name } of seatPanel(config).seats) if (tokens > roomFor(name, config)) throw doesNotFit(name);
}

export function doesNotFit(seat: string): Stop {
  return new Stop(
    'diff_too_large',
    `The diff does not fit the context of the seat ${seat}. \`healgate show\` has the patch.`,
  );
}

/** The size of review that the panel's share is set aside for. */
const TYPICAL_REVIEW_TOKENS = 16_000;

/** What one round of the panel may cost. Nothing but a seat can spend it. A known case counts on top. */
export function panelShareUsd(config: Config, subject?: Case): number {
  const tokens = TYPICAL_REVIEW_TOKENS + (subject ? tokensIn(bytesOf(subject)).most : 0);
  const costs = seatPanel(config).seats.map(({ name }) =>
    worstCaseUsd(routeFor(name, config), tokens, REVIEW_OUTPUT_TOKENS, config.models),
  );
  return costs.reduce((sum, cost) => sum + cost, 0);
}
