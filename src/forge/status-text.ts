// What healgate says in its comments. Others' words come in as `reasons`, and are made inert here.

import type { Outcome } from '../rules/outcome.ts';
import type { Cause } from '../rules/revisions.ts';
import type { RunResult } from '../rules/run.ts';
import { dueText, NEEDS_HUMAN, type Standing } from '../rules/selection.ts';
import { inert, inertLine } from './inert.ts';
import { COMMAND } from './wording.ts';

const MOST_REASONS = 12;
const ASK_AGAIN = `To ask again, a maintainer can write a comment that starts with \`${COMMAND}\`, with a hint if they have one.`;

const NEWS: Partial<Record<Outcome, string>> = {
  gave_up: 'healgate tried, and did not find a fix.',
  checks_failed: 'healgate wrote a fix, but it did not pass the checks.',
  rejected: 'healgate wrote a fix, but the reviewers rejected it.',
  inconclusive: 'healgate wrote a fix, but too few reviewers answered. It keeps the fix and will ask them again.',
  refused: 'healgate stopped at one of its safeguards.',
  over_budget: 'healgate ran out of budget.',
  cancelled: 'healgate was stopped before it delivered a fix.',
  error: 'healgate could not finish, for a fault on its own side. This does not count as an attempt.',
};

const bullets = (reasons: string[]) =>
  reasons
    .slice(0, MOST_REASONS)
    .map((reason) => `- ${inertLine(reason, 600)}`)
    .join('\n');
const footer = ({ run, outcome, reason }: RunResult) =>
  `Outcome: ${outcome} (\`${reason}\`). \`healgate show ${run}\` tells the whole story.`;
const operatorMustLook = (failing: string) => `**Whoever runs healgate has to look:** ${failing}.`;
const joined = (...parts: (string | false | undefined)[]) => parts.filter(Boolean).join('\n\n');

/** The one comment that an issue has, after a run. */
export function statusText(result: RunResult, { escalated, notBefore, failing }: Standing, reasons: string[]): string {
  const { outcome, draft, pullRequest } = result;
  return joined(
    pullRequest ? `healgate has a fix for you to review${draft ? ', as a draft' : ''}: ${pullRequest}` : NEWS[outcome],
    bullets(reasons),
    notBefore && dueText(notBefore),
    failing && operatorMustLook(failing),
    escalated &&
      `**This needs a person:** ${inertLine(escalated, 600)}. Remove the label \`${NEEDS_HUMAN}\` to ask for one more attempt.`,
    !pullRequest && ASK_AGAIN,
    footer(result),
  );
}

/** The answer to one cause of a run. `pushed` is false when a revision found nothing to change. */
export function answerText(
  cause: Cause,
  result: RunResult,
  told: { reasons: string[]; account: string; pushed: boolean },
): string {
  const { outcome, commit, pullRequest, draft } = result;
  const done = told.pushed
    ? `Commit ${commit} of ${pullRequest} passed the checks and the reviewers${draft ? ', as a draft' : ''}.`
    : 'Nothing was changed.';
  // The forge may have taken the push, and refused only what comes after it.
  const notDone =
    result.reason === 'forge_refused'
      ? operatorMustLook('the forge keeps refusing what healgate sends it')
      : `${NEWS[outcome] ?? 'healgate did nothing.'} Nothing was pushed.`;
  return joined(
    `On ${inertLine(cause.summary, 200)}: ${outcome === 'delivered' ? done : notDone}`,
    told.account.trim() && `In the coder's words:\n\n${inert(told.account, 3000).replace(/^/gm, '> ')}`,
    bullets(told.reasons),
    outcome !== 'delivered' && ASK_AGAIN,
    footer(result),
  );
}

/** For a pull request whose revision has not been made yet, and is still being tried. */
export const failingText = (result: RunResult, failing: string): string =>
  joined(
    'healgate has not been able to revise this yet, and goes on trying.',
    operatorMustLook(failing),
    footer(result),
  );

export const closedText = (url: string): string =>
  joined(`healgate's fix in ${url} was closed without a merge, so it has stopped work on this.`, ASK_AGAIN);

export const stuckText = (why: string): string => joined(`**This needs a person:** ${inertLine(why, 600)}.`, ASK_AGAIN);
