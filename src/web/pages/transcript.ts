import { UsageError } from '../../lib/errors.ts';
import { html, type Part } from '../../lib/page/html.ts';
import { redactor } from '../../lib/redact.ts';
import type { Message } from '../../models/messages.ts';
import { PATCH_NOTES } from '../../run/patch.ts';
import { PRUNED } from '../../store/blobs.ts';
import { readTranscript, type TranscriptEntry } from '../../store/transcript.ts';
import type { Page } from './frame.ts';
import { badge, block, folded, part, partPage, type RunSource, runPath } from './parts.ts';

/** What the run's page carries. Any other turn is fetched when it is opened. */
const INLINE = { eachBytes: 12_000, allBytes: 120_000 };
const TEXT_CHARS = 300_000;

type Piece = Exclude<Message['content'], string>[number];
type Redact = (text: string) => string;

/** An entry, with the results of its tool calls. */
function turnsOf(entries: TranscriptEntry[]) {
  return entries.flatMap((entry, index) => {
    const next = entries[index + 1];
    if (entry.kind === 'results') return [];
    return { ...entry, entries: next?.kind === 'results' ? [entry, next] : [entry] };
  });
}

export async function transcript({ db, run, secrets }: RunSource): Promise<Part> {
  if (run.patch.state === 'secret') return html`<p class="quiet">Withheld, since the patch carries a secret.</p>`;
  const redact = redactor(secrets);
  let replies = 0;
  return turnsOf(await readTranscript(db, run.run, INLINE)).map(({ seq, kind, note, entries }) => {
    const label =
      kind === 'reply'
        ? html`<small>${++replies}</small>`
        : badge(kind, ['opening', 'done'].includes(kind) ? 'quiet' : 'warn');
    const summary = html`${label} ${redact(note) || (kind === 'opening' && 'What the coder was asked')}`;
    if (kind === 'done') return html`<p class="turn">${summary}</p>`;
    const content = entries.every(({ stored, body }) => body !== null || !stored)
      ? messagesOf(entries, redact)
      : part(`turn-${entries.at(-1)?.seq}`, runPath(run.run, `/turns/${seq}`), 'Show it');
    return html`<div class="turn">${folded(`turn-${seq}`, summary, content)}</div>`;
  });
}

export async function turnPage({ db, run, secrets }: RunSource, seq: number): Promise<Page> {
  if (run.patch.state === 'secret') throw new UsageError(PATCH_NOTES.secret);
  const turn = turnsOf(await readTranscript(db, run.run, { seq })).find((one) => one.seq === seq);
  if (!turn) throw new UsageError(`The transcript of run ${run.run} has no such turn.`);
  return partPage(run, 'A turn of the coder', messagesOf(turn.entries, redactor(secrets)));
}

function messagesOf(entries: TranscriptEntry[], redact: Redact): Part {
  if (entries.every(({ body }) => body === null)) return block(PRUNED);
  const text = (label: string, value: unknown): Part => {
    const shown = block(redact(typeof value === 'string' ? value : (JSON.stringify(value) ?? '')), TEXT_CHARS);
    return shown && [html`<small>${label}</small>`, shown];
  };
  return entries.map(({ body }) =>
    body === null
      ? block(PRUNED)
      : (JSON.parse(body) as Message[]).map(({ role, content }) =>
          typeof content === 'string' ? text(role, content) : content.map((piece) => pieceOf(piece, role, text)),
        ),
  );
}

function pieceOf(piece: Piece, role: string, text: (label: string, value: unknown) => Part): Part {
  switch (piece.type) {
    case 'text':
      return text(role === 'assistant' ? 'said' : 'was told', piece.text);
    case 'reasoning':
      return text('reasoning', piece.text);
    case 'tool-call':
      return typeof piece.input === 'object' && piece.input
        ? Object.entries(piece.input).map(([field, value]) => text(`${piece.toolName}: ${field}`, value))
        : text(piece.toolName, piece.input);
    case 'tool-result':
      return text(`result of ${piece.toolName}`, 'value' in piece.output ? piece.output.value : piece.output);
    default:
      return html`<small>${piece.type}</small>`;
  }
}
