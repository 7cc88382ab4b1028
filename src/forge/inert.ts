import { stripVTControlCharacters } from 'node:util';

/** U+2060 WORD JOINER has no width, and no forge, bot or CI service reads a pattern across it. */
const JOINER = '\u2060';

/** The first characters of everything that acts. They are broken in code too: a squash merge turns code into text. */
const LIVE = new RegExp(
  [
    /@(?=\S)/,
    /[#!](?=\d)/,
    /gh(?=-\d)/,
    /:(?=\/\/)/,
    /www(?=\.)/,
    /<(?=!--)/,
    // Gitea makes links and images of [[name]] after it has rendered the Markdown.
    /\[(?=\[)/,
    /\[(?=[^\]\n]{0,24}(?:skip|no[ _-]ci))/,
    /skip(?=-checks)|no(?=_ci)/,
    // A quick action such as /approve, but not a path.
    /\/(?<=^[^\S\n]*\/)(?=[a-z][\w-]*(?![\w/-]))/,
  ]
    .map((pattern) => pattern.source)
    .join('|'),
  'gim',
);

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '`': '&grave;', '[': '&lbrack;' };

/** Drops control, zero-width, direction and tag characters, and makes every line end in a line feed. */
export function withoutInvisible(text: string): string {
  return text
    .toWellFormed()
    .replace(/\r\n?|[\u2028\u2029]/g, '\n')
    .replace(/[^\P{Cc}\n\t]|[\p{Cf}\p{Default_Ignorable_Code_Point}]/gu, '');
}

/** At most `max` characters, with a mark where the rest was. */
export function shorten(text: string, max: number): string {
  return text.length <= max ? text : `${text.slice(0, max - 1).toWellFormed()}…`;
}

function defuse(text: string): string {
  return text.replace(LIVE, `$&${JOINER}`);
}

function visible(text: string, max: number): string {
  return shorten(withoutInvisible(stripVTControlCharacters(shorten(text, max * 4))), max);
}

/** One line for places that are not Markdown, such as titles and commit messages. */
export function inertPlain(text: string, max = 500): string {
  return defuse(
    shorten(
      visible(text, max * 4)
        .replace(/\s+/g, ' ')
        .trim(),
      max,
    ),
  );
}

/** Leaves simple code spans as they are, and makes text of all other Markdown. */
function escapeLine(line: string): string {
  const escaped = line
    .split(/(?<!`)(`[^`]+`)(?!`)/)
    .map((part, index) =>
      index % 2 ? part : part.replace(/[&<`[\\*_~#$|>]/g, (character) => ENTITIES[character] ?? `\\${character}`),
    );
  // Under a line of text, a row of these would make a heading or a table.
  return escaped.join('').replace(/^(?=[-=:][-=: \t]*$)/, '\\');
}

/** One line of Markdown that only shows the text. Safe in a table cell, where even a code span cannot hold a bar. */
export function inertLine(text: string, max = 500): string {
  return escapeLine(inertPlain(text, max).replaceAll('|', '∣'));
}

/** A code span. */
export function inertCode(text: string, max = 200): string {
  return `\`${inertPlain(text, max).replace(/[`|]/g, (character) => (character === '|' ? '∣' : "'")) || ' '}\``;
}

function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}text\n${text}\n${fence}`;
}

/** A code block that keeps the head and the tail of a long text. */
export function inertBlock(text: string, max = 4000): string {
  const half = Math.floor(max / 2);
  const kept = text.length <= max ? text : `${text.slice(0, half)}\n[… cut …]\n${text.slice(-half)}`;
  return fenced(defuse(visible(kept, max * 2)).trimEnd());
}

/** Markdown that keeps the text's paragraphs, lists and code, and holds no mention, link, image, HTML or command. */
export function inert(text: string, max = 4000): string {
  return defuse(visible(text, max))
    .split(/^ {0,3}```[^`\n]*$/m)
    .map((part, index) => {
      if (index % 2) return fenced(part.replace(/^\n|\n$/g, ''));
      const lines = part.trim().split('\n');
      return lines.map((line) => escapeLine(line.trim())).join('\n');
    })
    .filter(Boolean)
    .join('\n\n');
}
