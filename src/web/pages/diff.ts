import parseDiff from 'parse-diff';
import { cut } from '../../lib/cut.ts';
import { html, named, type Part, verbatim } from '../../lib/page/html.ts';
import { counted } from '../../lib/text.ts';
import { pathOf } from '../../rules/anchor.ts';
import { PATCH_NOTES, type Patch, readPatch } from '../../run/patch.ts';
import type { RunReport } from '../../run/report.ts';
import type { ReportedFinding } from '../../run/story.ts';
import { findingCard } from './finding.ts';
import type { Page } from './frame.ts';
import { address, folded, part, partPage, type RunSource, runPath } from './parts.ts';

/** A long diff comes in pages of this many rows or characters, and a longer line is cut. */
const PAGE = { rows: 1000, chars: 150_000 };
const LINE_CHARS = 4000;
/** A file with more changed lines, and no finding, starts folded. */
const BULK_LINES = 400;

type File = parseDiff.File;
/** A file's heading where there is no `line`. */
type Row = { file: File; line?: parseDiff.Change | parseDiff.Chunk };

export const lastDiff = (run: RunReport): Part => (run.base ? diffOf(run, run.patch, { from: 0 }) : '');

export async function diffPage({ db, run, secrets, round, from }: RunSource): Promise<Page> {
  const patch = round ? await readPatch(db, run.run, { round, secrets }) : run.patch;
  return partPage(run, round ? `The patch of round ${round}` : 'Diff', diffOf(run, patch, { round, from }));
}

function diffOf(run: RunReport, patch: Patch, { round, from }: { round?: number; from: number }): Part {
  const note = PATCH_NOTES[patch.state];
  if (patch.diff === null) return html`<p class="quiet">${note}</p>`;
  const judged = round ?? run.decisions.findLast(({ tree }) => tree === patch.tree)?.round;
  const findings = run.findings.filter((finding) => finding.round === judged && finding.line !== null);
  const findingsIn = (file: File) => findings.filter(({ path }) => path === pathOf(file));
  const isBulk = (file: File) => file.additions + file.deletions > BULK_LINES && findingsIn(file).length === 0;
  // So that the first page of a long diff has what matters, files with findings lead and bulky ones come last.
  const placeOf = (file: File) => (findingsIn(file).length > 0 ? 0 : isBulk(file) ? 2 : 1);
  const files = parseDiff(patch.diff).toSorted((a, b) => placeOf(a) - placeOf(b));
  const rows = files.flatMap((file): Row[] => [
    { file },
    ...file.chunks.flatMap((chunk) => [chunk, ...chunk.changes]).map((line) => ({ file, line })),
  ]);

  const page = new Map<File, Row[]>();
  let next = from;
  for (let chars = 0; next < from + PAGE.rows && chars < PAGE.chars; next++) {
    const row = rows[next];
    if (!row) break;
    chars += Math.min(LINE_CHARS, row.line?.content.length ?? 200);
    page
      .set(row.file, page.get(row.file) ?? [])
      .get(row.file)
      ?.push(row);
  }

  const id = `${patch.tree.slice(0, 10)}-${round ?? 0}`;
  const sum = (key: 'additions' | 'deletions') => files.reduce((total, file) => total + file[key], 0);
  const download = html`<a href="${address(runPath(run.run, '/patch'), { round })}">Download</a>`;
  const more = address(runPath(run.run, '/diff'), { round, from: next });
  return [
    from === 0 &&
      html`<p class="quiet">${counted(files.length, 'file')}, ${counts(sum('additions'), sum('deletions'))}${judged && `, as reviewed in round ${judged}`}. ${note} ${download}</p>`,
    [...page].map(([file, some]) => {
      const own = findingsIn(file);
      const lines = some.map(({ line }) => line && lineOf(line, own));
      const name = `file-${round ?? 0}-${from}-${encodeURIComponent(pathOf(file))}`;
      return html`<div class="file">${folded(name, heading(file), html`<div class="lines">${lines}</div>`, from > 0 || !isBulk(file))}</div>`;
    }),
    next < rows.length && part(`diff-${id}-${next}`, more, `Show more: ${counted(rows.length - next, 'line')} left`),
  ];
}

const counts = (added: number, removed: number) =>
  html`<span class="good">+${added}</span> <span class="bad">−${removed}</span>`;

function heading(file: File): Part {
  const notes = [
    file.new ? 'new' : file.deleted ? 'deleted' : file.from !== file.to && `renamed from ${file.from}`,
    file.oldMode && file.newMode && file.oldMode !== file.newMode && `mode ${file.oldMode} to ${file.newMode}`,
    file.chunks.length === 0 && 'no lines of text',
  ];
  return html`<b>${named(pathOf(file))}</b> ${counts(file.additions, file.deletions)} <small>${notes.filter(Boolean).join(', ')}</small>`;
}

/** A line, and under it the findings that begin there. */
function lineOf(line: NonNullable<Row['line']>, findings: ReportedFinding[]): Part {
  const text = verbatim(cut(line.content.replace(/\r$/, ''), LINE_CHARS));
  if (!('type' in line) || line.content.startsWith('\\')) return html`<div class="hunk">${text}</div>`;
  const at =
    line.type === 'normal' ? { old: line.ln1, new: line.ln2 } : { [line.type === 'add' ? 'new' : 'old']: line.ln };
  const here = findings.filter(({ side, line }) => at[side ?? 'new'] === line);
  return html`<div class="${line.type}" data-line="${at.new ?? at.old}">${text}</div>${here.map((finding) => findingCard(finding))}`;
}
