import { inertPlain } from './inert.ts';
import type { Story } from './story.ts';
import { headline, proofName, tally } from './wording.ts';

/** Untrusted text is kept to one line and never starts one, so it cannot pass for a trailer. */
export function commitMessage(story: Story): string {
  const { item, draftReasons } = story;
  const seats = story.seats.map(
    ({ name, vendor, vote }) => `- ${vote}: ${inertPlain(name, 100)} (${inertPlain(vendor ?? 'unknown vendor', 40)})`,
  );
  const paragraphs = [
    [headline(story, 72)],
    draftReasons.length ? ['DRAFT: look harder than usual.', ...draftReasons.map((why) => `- ${inertPlain(why)}`)] : [],
    [
      `Written by ${inertPlain(story.coder, 100)}${item.issue === undefined ? '' : ` for issue #${item.issue}`}.`,
      `Proof is ${proofName(story)}. ${inertPlain(story.proofHow)}`.trim(),
    ],
    [`${tally(story)}:`, ...seats],
    [`Healgate-Run: ${inertPlain(story.run)}`, `Healgate-Record: ${inertPlain(story.digest)}`],
  ];
  const texts = paragraphs.map((lines) => lines.join('\n'));
  return `${texts.filter(Boolean).join('\n\n')}\n`;
}
