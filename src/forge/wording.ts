import type { FindingGroup } from '../rules/types.ts';
import { inert, inertLine, inertPlain } from './inert.ts';
import type { Summary } from './summary.ts';

/** What a person's comment starts with in order to ask for something. */
export const COMMAND = '/healgate';

/** What the name of each branch that healgate makes starts with. */
export const BRANCH_PREFIX = 'healgate/';

/** Two plain words, or one alone, cannot be a trailer, a `fixup!`, a `WIP:`, a `[Draft]` or git's own `Revert "…"`. */
const PLAIN_START = /^(?!wip\b|draft\b)\p{L}[\p{L}\p{N}'-]*(?: [\p{L}\p{N}`]|$)/iu;

/** An untrusted title comes first only if it starts plainly. Otherwise `word` goes before it. */
function inForm(form: string, title: string, word: string, max: number): string {
  const room = (fixed: string) => Math.max(max - fixed.replaceAll('{title}', '').length, 24);
  const isSafe = !form.trimStart().startsWith('{title}') || PLAIN_START.test(inertPlain(title));
  const safeForm = isSafe ? form.trim() : `${word}: ${form.trim()}`;
  return safeForm.replaceAll('{title}', () => inertPlain(title, room(safeForm)) || 'an untitled item');
}

export function headline({ item, titleForm }: Summary, max: number): string {
  if (item.kind === 'task') return inForm(titleForm ?? '{title}', item.title, 'Task', max);
  const title = inertPlain(item.title).replace(/^fix: /i, '');
  return inForm(titleForm ?? (/^fix\b/i.test(title) ? '{title}' : 'Fix: {title}'), title, 'Fix', max);
}

/** A revision's subject says what it is for, since the first commit has named the item. */
export function subject(summary: Summary, max: number): string {
  const { revision, titleForm } = summary;
  if (!revision) return headline(summary, max);
  const purpose = revision.causes.length ? `for ${new Intl.ListFormat('en').format(revision.causes)}` : 'the change';
  return inForm(titleForm ?? '{title}', `Revise ${purpose}`, 'Fix', max);
}

export function tally({ seats, required }: Summary): string {
  const count = (vote: string) => seats.filter((seat) => seat.vote === vote).length;
  const others = [count('fail') && `${count('fail')} failed it`, count('missing') && `${count('missing')} missing`];
  const notes = [`${required} needed`, ...others.filter(Boolean)].join(', ');
  return `${count('pass')} of ${seats.length} reviewers passed it (${notes})`;
}

export function proofName({ proof }: Summary): string {
  return proof === 'red_to_green' ? 'red to green' : 'unproven';
}

/** A group's shown texts, each under its title, and who raised it. */
export function findingText(group: FindingGroup): string {
  const texts = group.shown
    .slice(0, 2)
    .map((finding) => `**${finding.severity}:** ${inertLine(finding.title, 200)}\n\n${inert(finding.body, 1500)}`);
  const reviewers = inertLine(group.members.map((member) => member.reviewer).join(', '), 400);
  return [...texts, `Raised by ${reviewers} · confidence ${Math.round(group.confidence * 100)}%`].join('\n\n');
}

/** The leading entries that fit. Whole entries only: a cut one could leave a code block open. */
export function fitting<T>(entries: T[], room: number, render: (entry: T) => string): string[] {
  const texts: string[] = [];
  let left = room;
  for (const entry of entries) {
    const text = render(entry);
    left -= text.length + 2;
    if (left < 0) break;
    texts.push(text);
  }
  return texts;
}

export function writtenBy({ authors }: Summary, shown: (text: string, max: number) => string): string {
  return new Intl.ListFormat('en').format(authors.map((author) => shown(author, 100)));
}
