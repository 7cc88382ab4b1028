// Edits to source text in any language. Where these guess, a wrong guess loses a case and mislabels none.

const COMMENT =
  /^[ \t]*(?:\/\*[\s\S]*?(?:\*\/|(?![\s\S]))|(?:\/\/|#|--).*)|[ \t](?:\/\/|#)[ \t].*|"""[\s\S]*?(?:"""|(?![\s\S]))/gm;
const IMPORT = /^[ \t]*(?:import|from \S+ import|use|using)\b.*|^(?:const|let|var) [^=\n]*= require\(.*/gm;
const ASSERTION =
  /^\s*(?:await )?(?:(?:self|this|t)\.|\$this->|\.)?(?:[aA]ssert\w*|expect|(?:ASSERT|EXPECT)_\w+)(?:[.(!]| (?!=))/;
const ASSERTIONS_DROPPED = 3;

/** The text without comments, imports and spacing, to tell whether a change can alter what it does. */
export function codeIn(text: string): string {
  return text.replace(COMMENT, '').replace(IMPORT, '').replace(/\s+/g, '');
}

/** For each hunk of the diff between two texts, the later text without that hunk. */
export function* withoutHunks(before: string, after: string, diff: string): Generator<{ text: string; lines: number }> {
  const [old, now] = [before.split(/(?<=\n)/), after.split(/(?<=\n)/)];
  // An empty range names the line before it.
  const span = (start = '', length = '1') => [Number(start) - (length === '0' ? 0 : 1), Number(length)] as const;
  for (const header of diff.matchAll(/^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/gm)) {
    const [[from, removed], [at, added]] = [span(header[1], header[2]), span(header[3], header[4])];
    yield { text: now.toSpliced(at, added, ...old.slice(from, from + removed)).join(''), lines: removed + added };
  }
}

function isWholeAssertion(line: string): boolean {
  return ASSERTION.test(line) && line.split(/[([{]/).length === line.split(/[)\]}]/).length;
}

/**
 * A test file that asserts less: the old one without the assertions nearest to where the fix changed it, or a new one
 * without any. Undefined when it has no assertion on a line of its own.
 */
export function withoutAssertions(before: string | undefined, after: string): string | undefined {
  const [lines, later] = [(before ?? after).split('\n'), after.split('\n')];
  const differs = lines.findIndex((line, index) => line !== later[index]);
  const place = differs < 0 ? lines.length : differs;
  const nearest = [...lines.keys()]
    .filter((index) => isWholeAssertion(lines[index] ?? ''))
    .sort((a, b) => Math.abs(a - place) - Math.abs(b - place));
  const dropped = new Set(before === undefined ? nearest : nearest.slice(0, ASSERTIONS_DROPPED));
  return dropped.size > 0 ? lines.filter((_, index) => !dropped.has(index)).join('\n') : undefined;
}
