// A run's details as Markdown for the Temporal UI, which gives tables no spacing and keeps line breaks.

import { cut } from '../lib/cut.ts';
import { counted, dollars, oneLine } from '../lib/text.ts';
import type { Reviewer } from '../review/reviewers.ts';
import { countedAnswer } from '../rules/gate.ts';
import { describeItem, type Whereabouts } from '../rules/run.ts';
import type { Vote } from '../rules/types.ts';
import { isAtMost } from '../run/story.ts';
import type { StoredAnswer } from '../store/answers.ts';
import type { readRunFacts } from '../store/run-report.ts';
import type { RunRow } from '../store/runs.ts';

export interface Story extends Pick<Awaited<ReturnType<typeof readRunFacts>>, 'head' | 'lists'> {
  row: RunRow;
  answers: StoredAnswer[];
  reviewers: Reviewer[];
  /** The part of the run's cost that is held for calls without an answer so far. */
  reservedUsd: number;
}

const MARKS: Record<Vote, string> = { pass: '✓', fail: '✗', missing: '○' };
const SENTENCE_CHARS = 500;
const MESSAGE_CHARS = 6000;
const MOST_FINDINGS = 5;

/**
 * Nothing inside a code span is read as Markdown. That holds in the UI unless the span is in a heading, which `{#` cuts
 * short, or follows a bare `$`, which opens a formula.
 */
export const code = (text: string) => `\`${oneLine(text).replaceAll('`', "'") || '…'}\``;
const sentence = (text: string) => code(cut(text, SENTENCE_CHARS));
const money = (usd: number) => code(dollars(usd));
const section = (title: string, lines: string[]) => (lines.length > 0 ? [`**${title}**`, ...lines] : []);
const paragraphs = (blocks: string[][]) => blocks.flatMap((lines) => lines.join('\n') || []).join('\n\n');

/** `hasPages` where the UI is served through the door, and so beside the pages. */
export type Place = Whereabouts & { hasPages: boolean };

const runLink = ({ run, hasPages }: Place) =>
  `Run ${code(run)}${hasPages ? `: [its diff, tests and transcript](/runs/${run})` : ''}`;

export function unreadText(where: Place, cause: string): string {
  const { target, stage } = where;
  const facts = [`Target: ${code(target)}`, `Last stage: **${stage}**`, runLink(where)];
  return paragraphs([facts, [`The run's record could not be read: ${sentence(cause)}`]]);
}

export function detailsText(where: Place, story: Story): string {
  const { row, head, lists, answers } = story;
  const rounds = new Set([...lists.decisions, ...answers].map(({ round }) => round));
  return paragraphs([
    [`### Heal ${describeItem(row.item)}${row.dryRun ? ', as a dry run' : ''}`],
    [...(head.title ? [`Title: ${code(head.title)}`] : []), `Target: ${code(row.target)}`],
    [...(head.outcome ? endingOf(story) : progressOf(where, story)), runLink(where)],
    ...(head.outcome ? [whyOf(story)] : []),
    ...[...rounds].sort((a, b) => a - b).flatMap((round) => roundOf(story, round)),
  ]);
}

function progressOf({ stage }: Whereabouts, { head, reservedUsd }: Story): string[] {
  const held = reservedUsd > 0 ? `, and up to ${money(reservedUsd)} for calls in flight` : '';
  return [`Stage: **${stage}**`, `Cost so far: ${money(Math.max(0, head.costUsd - reservedUsd))}${held}`];
}

function endingOf({ head: { outcome, reason, draft, pullRequest, branch, costUsd }, reservedUsd }: Story): string[] {
  const link = pullRequest && `[open the pull request](<${pullRequest.replace(/[\s<>\\`]/g, encodeURIComponent)}>)`;
  const fix = link || (branch && `branch ${code(branch)}`);
  return [
    `Outcome: **${outcome?.replaceAll('_', ' ')}${draft ? ' as a draft' : ''}** (${code(reason ?? '')})`,
    ...(fix ? [`Fix: ${fix}`] : []),
    `Cost: ${reservedUsd > 0 || isAtMost({ outcome, reason }) ? 'up to ' : ''}${money(costUsd)}`,
  ];
}

function whyOf({ head: { outcome, message, draftReasons } }: Story): string[] {
  const lines = outcome === 'delivered' ? [] : cut(message ?? '', MESSAGE_CHARS).split('\n');
  return [...section('Why', lines.filter(oneLine).map(code)), ...section('Why a draft', draftReasons.map(code))];
}

function roundOf({ lists, answers, reviewers }: Story, round: number): string[][] {
  const inRound = <T extends { round: number }>(rows: T[]) => rows.filter((row) => row.round === round);
  const answered = (role: Reviewer['role']) =>
    reviewers.flatMap(({ key, name, ...reviewer }) => {
      const answer = countedAnswer(inRound(answers).filter((each) => each.reviewer === key));
      if (!answer || reviewer.role !== role) return [];
      const reason = answer.failure ? `${answer.failure}: ${answer.sentence}` : answer.sentence;
      return { ...answer, seat: name, reason };
    });

  const [decision] = inRound(lists.decisions);
  // The gate's count has the votes that earlier runs paid for, and the seats that were never asked.
  const votes = decision ? inRound(lists.votes) : answered('seat');
  const agents = answered('agent').map(
    ({ seat, vote, reason, findings }) =>
      `${code(seat)} ${vote === 'missing' ? `gave no answer: ${sentence(reason)}` : `reported ${counted(findings.length, 'finding')}`}`,
  );
  const findings = inRound(lists.findings)
    .filter(({ status }) => status === 'shown')
    .map(({ severity, reviewer, title }) => `${severity}: ${sentence(title)} from ${code(reviewer)}`);
  const more = findings.length > MOST_FINDINGS ? [`and ${findings.length - MOST_FINDINGS} more`] : [];
  return [
    [
      decision ? `**Round ${round}: ${decision.outcome}** ${sentence(decision.message)}` : `**Round ${round}**`,
      ...votes.map(({ seat, vote, reason }) => `${MARKS[vote]} ${code(seat)} **${vote}**: ${sentence(reason)}`),
    ],
    section('Council agents, which do not vote', agents),
    section('Findings', [...findings.slice(0, MOST_FINDINGS), ...more]),
  ];
}
