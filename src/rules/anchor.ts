import parseDiff from 'parse-diff';
import { sha256 } from '../lib/hash.ts';
import type { Finding, RawFinding } from './types.ts';

type Anchor = NonNullable<Finding['anchor']>;

/** One side of a file's hunks as a single string without white space, and where each line lies in it. */
interface Side {
  side: Anchor['side'];
  text: string;
  lines: { number: number; from: number; to: number; changed: boolean }[];
}

const squeeze = (code: string) => code.replace(/\s+/g, '');

function sideOf(file: parseDiff.File, side: Side['side']): Side {
  const lines: Side['lines'] = [];
  let text = '';
  for (const chunk of file.chunks) {
    let number = side === 'new' ? chunk.newStart : chunk.oldStart;
    for (const { type, content } of chunk.changes) {
      if (type === (side === 'new' ? 'del' : 'add') || content.startsWith('\\')) continue;
      const from = text.length;
      text += squeeze(content.slice(1));
      lines.push({ number: number++, from, to: text.length, changed: type !== 'normal' });
    }
    // No squeezed quote holds a line break, so none matches across two hunks.
    text += '\n';
  }
  return { side, text, lines };
}

/** A quote's lines as code of one side, should it have been copied with the diff's marks. */
function unmarked(quote: string, side: Side['side']): string[] {
  const lines = quote.split('\n').map((line) => line.trim());
  const otherSide = side === 'new' ? '-' : '+';
  return lines
    .filter((line) => !line.startsWith(otherSide) && !/^(?:@@ |```)/.test(line))
    .map((line) => line.replace(/^[+-]/, '').replace(/^`(.*)`$/, '$1'));
}

const longestOf = (parts: string[]) => parts.reduce((best, part) => (part.length > best.length ? part : best), '');

/** The quote as written, then as diff lines of that side, then its longest part between ellipses. */
function readings(quote: string, side: Side['side']): string[] {
  const parts = unmarked(quote, side)
    .map((line) => (/^(?:\/\/ |# )?(?:\.\.\.|…)$/.test(line) ? '\n' : squeeze(line)))
    .join('')
    .split('\n');
  return [...new Set([squeeze(quote), longestOf(parts)])].filter(Boolean);
}

/** A quote that skips code is placed by its longest piece, but only if none of its pieces is made up. */
function pieces(quote: string, { side, text }: Side): string[] {
  const all = unmarked(quote, side).flatMap((line) => line.split(/\.\.\.|…|\\n/).map(squeeze));
  return all.every((piece) => text.includes(piece)) ? [longestOf(all)].filter(Boolean) : [];
}

interface Placement {
  anchor: Anchor;
  code: string;
  score: number;
}

/** Changed lines beat context, whole lines beat parts of lines, and the first of equals wins. */
function bestOn({ side, text, lines }: Side, code: string): Placement | undefined {
  let best: Placement | undefined;
  let index = 0;
  for (let at = text.indexOf(code); at >= 0; at = text.indexOf(code, at + code.length)) {
    while ((lines[index]?.to ?? Infinity) <= at) index += 1;
    let lastIndex = index;
    while ((lines[lastIndex]?.to ?? Infinity) < at + code.length) lastIndex += 1;
    const span = lines.slice(index, lastIndex + 1);
    const [first, last] = [span[0], span.at(-1)];
    if (!first || !last) break;
    const score = (span.some((line) => line.changed) ? 2 : 0) + (last.to - first.from === code.length ? 1 : 0);
    if (!best || score > best.score) best = { anchor: { side, start: first.number, end: last.number }, code, score };
  }
  return best;
}

function place(quote: string, sides: Side[]): Placement | undefined {
  const best = (codes: (side: Side) => string[]) =>
    sides
      .flatMap((side) => codes(side).flatMap((code) => bestOn(side, code) ?? []))
      .sort((a, b) => b.score - a.score)[0];
  return best(({ side }) => readings(quote, side)) ?? best((side) => pieces(quote, side));
}

/** Git escapes quotes and backslashes in a name even with `core.quotePath` off. */
const unescaped = (path = '') => path.replace(/\\(["\\])/g, '$1');
export const pathOf = (file: parseDiff.File): string => unescaped(file.deleted ? file.from : file.to);

/** The path as given goes first, since a repository can have a folder named `a`. An ending counts if one file has it. */
function findFile(files: parseDiff.File[], given: string, bare: string): parseDiff.File | undefined {
  for (const path of [given, bare]) {
    const file = files.find((one) => pathOf(one) === path) ?? files.find((one) => unescaped(one.from) === path);
    if (file) return file;
  }
  const near = files.filter((file) => pathOf(file).endsWith(`/${bare}`) || given.endsWith(`/${pathOf(file)}`));
  return near.length === 1 ? near[0] : undefined;
}

/** Gives each finding its lines, the diff's spelling of its path, and an identity that survives moved lines. */
export function stamp(reviewer: string, findings: RawFinding[], diff: string): Finding[] {
  if (findings.length === 0) return [];
  const files = parseDiff(diff);
  const sides = new Map<parseDiff.File, Side[]>();
  return findings.map((finding) => {
    const given = unescaped(finding.path.trim()).replace(/^\.\//, '');
    const bare = given.replace(/^[ab]?\//, '').replace(/:\d+(?:[-:]\d+)?$/, '');
    const file = findFile(files, given, bare);
    if (file && !sides.has(file)) sides.set(file, [sideOf(file, 'new'), sideOf(file, 'old')]);
    const found = file && place(finding.quote, sides.get(file) ?? []);
    const path = file ? pathOf(file) : bare;
    // With no quote, only the title tells two findings of one rule apart.
    const code = found?.code ?? (squeeze(finding.quote) || finding.title);
    const fingerprint = sha256(JSON.stringify([path, finding.rule.trim().toLowerCase(), code])).slice(0, 32);
    return { ...finding, path, reviewer, fingerprint, anchor: found?.anchor ?? null };
  });
}
