import type { Config } from '../config/schema.ts';
import { Stop } from '../errors.ts';
import { tokensAtMost } from '../models/metered.ts';
import { contextTokens, outputTokens } from '../models/price.ts';
import { routeFor } from '../models/route.ts';
import { prompt } from '../prompts.ts';
import { cut } from '../rules/cut.ts';
import { fence } from '../rules/fence.ts';
import { seatPanel } from '../rules/panel.ts';
import type { CheckResult, Persona } from '../rules/types.ts';
import type { Case } from './case.ts';
import { type Reading, ranOutOfTokens } from './reading.ts';

/** Reasoning counts against this too. */
export const REVIEW_OUTPUT_TOKENS = 12_000;
/** The most that a seat which keeps running out is given. */
const MOST_OUTPUT_TOKENS = 32_000;
const OUTPUT_CHARS = 3000;
/** Lenient: a request that is let through and still overflows is refused on the provider's word. */
const BYTES_PER_TOKEN = 4;

/** The request that a reviewer gets. What is particular to the reviewer comes last. */
export function reviewRequest(subject: Case, persona?: Persona, objections = ''): { system: string; prompt: string } {
  const notes = [
    subject.proof && `Proof: ${subject.proof}. ${subject.proofHow}`,
    subject.changedTests.length > 0 &&
      prompt('review-changed-tests', { paths: fence('paths', subject.changedTests.join('\n')) }),
    subject.unreadable.length > 0 &&
      prompt('review-unreadable', { paths: fence('paths', subject.unreadable.join('\n')) }),
  ];
  const sections = [
    prompt('review-case', {
      item: fence('item', subject.item),
      checks: fence(
        'check results',
        [...describe('Before', subject.baseline), ...describe('After', subject.checks)].join('\n\n'),
      ),
      diff: fence('diff', subject.diff),
    }),
    ...notes,
    objections && prompt('review-objections', { objections: fence('objections', objections) }),
    persona && prompt('persona', { emphasis: prompt(`persona-${persona}`) }),
    prompt('review-ask'),
  ];
  return { system: prompt('review-system'), prompt: sections.filter(Boolean).join('\n\n') };
}

function describe(when: string, results: CheckResult[]): string[] {
  return results.map(
    ({ command, status, output }) => `${when} the change, \`${command}\` is ${status}:\n${cut(output, OUTPUT_CHARS)}`,
  );
}

export function reviewOutputTokens(model: string, config: Config, wanted = REVIEW_OUTPUT_TOKENS): number {
  return outputTokens(routeFor(model, config), config.models, wanted);
}

/**
 * The request for a try after `past` ones. The same request would fail the same way until the tree had no tries left,
 * so a seat that ran out gets twice the room, and one that could not be read is reminded of the form.
 */
export function nextTry(request: { system: string; prompt: string }, model: string, config: Config, past: Reading[]) {
  const unreadable = past.filter(({ failure }) => failure === 'unreadable');
  const cutOff = unreadable.filter(ranOutOfTokens).length;
  const text = unreadable.length > cutOff ? `${request.prompt}\n\n${prompt('review-again')}` : request.prompt;
  const usual = reviewOutputTokens(model, config);
  const free =
    contextTokens(routeFor(model, config), config.models) - tokensAtMost(Buffer.byteLength(request.system + text));
  const maxOutputTokens = Math.max(
    usual,
    reviewOutputTokens(model, config, Math.min(usual * 2 ** cutOff, MOST_OUTPUT_TOKENS, free)),
  );
  return { system: request.system, prompt: text, maxOutputTokens };
}

/** A diff is never cut for review: one that does not fit every seat is refused. */
export function requireFit(config: Config, subject: Case): void {
  const request = reviewRequest(subject);
  const tokens = Math.ceil(Buffer.byteLength(request.system + request.prompt) / BYTES_PER_TOKEN);
  for (const { name } of seatPanel(config).seats) {
    const room = contextTokens(routeFor(name, config), config.models) - reviewOutputTokens(name, config);
    if (tokens > room) throw doesNotFit(name);
  }
}

export function doesNotFit(seat: string): Stop {
  return new Stop(
    'diff_too_large',
    `The diff does not fit the context of the seat ${seat}. \`healgate show\` has the patch.`,
  );
}
