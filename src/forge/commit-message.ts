import { inertPlain } from './inert.ts';
import type { Summary } from './summary.ts';
import { proofName, subject, tally, writtenBy } from './wording.ts';

/** Untrusted text is kept to one line and never starts one, so it cannot pass for a trailer. */
export function commitMessage(summary: Summary): string {
  const { item, draftReasons, revision } = summary;
  const seats = summary.seats.map(
    ({ name, vendor, vote }) => `- ${vote}: ${inertPlain(name, 100)} (${inertPlain(vendor ?? 'unknown vendor', 40)})`,
  );
  const paragraphs = [
    [subject(summary, 72)],
    revision
      ? [
          `This is revision ${revision.number} of the pull request.`,
          ...revision.causes.map((cause) => `- For ${inertPlain(cause)}`),
        ]
      : [],
    draftReasons.length ? ['DRAFT: look harder than usual.', ...draftReasons.map((why) => `- ${inertPlain(why)}`)] : [],
    [
      `Written by ${writtenBy(summary, inertPlain)}${item.issue === undefined ? '' : ` for issue #${item.issue}`}.`,
      `Proof is ${proofName(summary)}. ${inertPlain(summary.proofHow)}`.trim(),
    ],
    [`${tally(summary)}:`, ...seats],
    [`Healgate-Run: ${inertPlain(summary.run)}`, `Healgate-Record: ${inertPlain(summary.digest)}`],
  ];
  const texts = paragraphs.map((lines) => lines.join('\n'));
  return `${texts.filter(Boolean).join('\n\n')}\n`;
}
