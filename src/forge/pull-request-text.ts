import { basisOf } from '../rules/checks.ts';
import { listsOf } from '../rules/evidence.ts';
import type { CheckResult, FindingGroup } from '../rules/types.ts';
import { asDraftNotice } from './draft-notice.ts';
import { inert, inertBlock, inertCode, inertLine } from './inert.ts';
import type { Summary, SummarySeat } from './summary.ts';
import { COMMAND, findingText, fitting, headline, proofName, tally, writtenBy } from './wording.ts';

const VOTES = { pass: '✅ pass', fail: '❌ fail', missing: '⚪ missing' };
const CHECKS = { green: '✅', red: '❌', flaky: '⚠️', broken: '⚠️' };
const MOST_TESTS = 6;
const PINS = { confirmed: '', mismatch: ' (another model answered)', unreported: ' (model not confirmed)' };

/** Characters that each part may fill. With the fixed text they stay under GitHub's 65,536. */
const ROOM = { tests: 4000, drafts: 3000, prose: 8000, checks: 5000, seats: 12_000, warnings: 3000, findings: 16_000 };

function rows<T>(entries: T[], room: number, render: (entry: T) => string): string {
  const texts = fitting(entries, room, render);
  const cut = entries.length - texts.length;
  return [...texts, ...(cut ? [`\n…and ${cut} more.`] : [])].join('\n');
}

/** Escaping makes text longer, so it is the rendered length that has to fit. */
function within(render: (max: number) => string, max = 4000): string {
  const text = render(max);
  return text.length <= ROOM.prose ? text : within(render, max >> 1);
}

function quoted(markdown: string): string {
  return markdown.replace(/^/gm, '> ');
}

function bullet(text: string): string {
  return `- ${inertLine(text, 300)}`;
}

function checkRow(check: CheckResult): string {
  const { command, status, ms } = check;
  return `- ${CHECKS[status]} ${inertCode(command)} ${status} in ${(ms / 1000).toFixed(1)} s: ${inertLine(basisOf(check), 300)}`;
}

function testRow({ label, names, more }: ReturnType<typeof listsOf>[number]): string {
  const left = more + Math.max(0, names.length - MOST_TESTS);
  const shown = names.slice(0, MOST_TESTS).map((name) => inertCode(name, 120));
  return `- **${label}:** ${shown.join(', ')}${left > 0 ? ` and ${left} more` : ''}`;
}

function seatRow({ name, vendor, vote, sentence, pin = 'confirmed' }: SummarySeat): string {
  const cells = [
    inertCode(name) + PINS[pin],
    inertLine(vendor ?? 'unknown', 40),
    VOTES[vote],
    inertLine(sentence, 400),
  ];
  return `| ${cells.join(' | ')} |`;
}

function findingEntry(group: FindingGroup): string {
  const { path = '', anchor } = group.shown[0] ?? {};
  const place = anchor ? `, ${anchor.side === 'old' ? 'removed ' : ''}line ${anchor.start}` : '';
  return `### ${inertCode(path)}${place}\n\n${findingText(group)}`;
}

function findings(summary: Summary): string {
  const entries = fitting(summary.findings, ROOM.findings, findingEntry);
  const cut = summary.findingsCut + summary.findings.length - entries.length;
  return [
    ...entries,
    ...(cut ? [`${cut} lower-ranked ${cut === 1 ? 'finding is' : 'findings are'} not shown.`] : []),
  ].join('\n\n');
}

function section(heading: string, text: string): string {
  return text.trim() && `## ${heading}\n\n${text.trim()}`;
}

export function pullRequestText(summary: Summary): { title: string; body: string } {
  const { item, wrong, account, draftReasons } = summary;
  const run = inertCode(summary.run, 100);
  const told = (text: string) => (text.trim() ? within((max) => quoted(inert(text, max))) : '');
  const parts = [
    item.issue === undefined ? '' : `Closes #${item.issue}`,
    `${tally(summary)}. Proof: **${proofName(summary)}**.`,
    draftReasons.length
      ? asDraftNotice(
          quoted(
            `[!WARNING]\n**This is a draft: look harder than usual.**\n${rows(draftReasons, ROOM.drafts, bullet)}`,
          ),
        )
      : '',
    section(
      'What was wrong',
      item.issue === undefined ? wrong.trim() && within((max) => inertBlock(wrong, max)) : told(wrong),
    ),
    section(
      'What changed',
      account.trim() && `In the coder's words, which the reviewers did not see:\n\n${told(account)}`,
    ),
    section('Proof', `${inertLine(summary.proofHow)}\n\n${rows(summary.checks, ROOM.checks, checkRow)}`),
    section('Tests', rows(listsOf(summary.evidence), ROOM.tests, testRow)),
    section(
      'Review',
      `| Reviewer | Vendor | Vote | Why |\n|---|---|---|---|\n${rows(summary.seats, ROOM.seats, seatRow)}`,
    ),
    section('Warnings', rows(summary.warnings, ROOM.warnings, bullet)),
    section('Findings', findings(summary)),
    '---',
    `Written by ${writtenBy(summary, inertCode)} for $${summary.costUsd.toFixed(2)} in healgate run ${run}. ` +
      `${inertCode(`healgate show ${summary.run}`, 120)} tells the whole story. healgate never merges: that is up to you.`,
    `To ask for a change, leave a review that requests changes, or a comment that starts with \`${COMMAND}\`.`,
    `Record: ${inertCode(summary.digest, 100)}`,
  ];
  return { title: headline(summary, 120), body: parts.filter(Boolean).join('\n\n') };
}
