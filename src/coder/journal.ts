import { and, eq, gt } from 'drizzle-orm';
import type { Candidate } from '../../activities/contract.ts';
import { blobs, type EntryKind, type Feedback, journal } from '../audit/schema/index.ts';
import { type Run, workOf } from '../heal/run.ts';
import type { Reply } from '../models/call.ts';
import { type Message, userMessage } from '../models/messages.ts';
import { prompt } from '../prompts.ts';
import { describeTurn } from './turn.ts';

export interface Entry {
  seq: number;
  kind: EntryKind;
  messages: Message[];
  bytes: number;
  callId: string | null;
}

/** The coder's append-only record, with the conversation that it adds up to. */
interface Pages {
  entries: Entry[];
  conversation: Message[];
  conversationBytes: number;
  counts: Partial<Record<EntryKind, number>>;
}

export interface Journal extends Readonly<Pages> {
  last(): Entry | undefined;
  /** Gathers an entry in the run's record, which the caller commits before acting on it. */
  append(kind: EntryKind, messages: Message[], note: string, callId?: string): Entry;
}

/** Reads only the entries that this worker has not seen. */
export async function openJournal(run: Run): Promise<Journal> {
  const { workId } = await workOf(run);
  const pages = await run.cache.once<Pages>('journal', async () => ({
    entries: [],
    conversation: [],
    conversationBytes: 0,
    counts: {},
  }));
  const unseen = await run.db
    .select({ seq: journal.seq, kind: journal.kind, callId: journal.callId, body: blobs.body })
    .from(journal)
    .innerJoin(blobs, eq(blobs.hash, journal.messagesHash))
    .where(and(eq(journal.workId, workId), gt(journal.seq, pages.entries.length)))
    .orderBy(journal.seq);
  for (const { body, ...entry } of unseen) {
    if (entry.seq > pages.entries.length)
      add(pages, { ...entry, messages: JSON.parse(body), bytes: Buffer.byteLength(body) });
  }
  // Another worker has moved the work on, so the workspace and the advisor's budget here are stale.
  if (unseen.some((entry) => entry.kind === 'results' || entry.kind === 'done'))
    await Promise.all(['desk', 'consults', 'measured'].map(run.cache.forget));

  return Object.assign(pages, {
    last: () => pages.entries.at(-1),
    append(kind: EntryKind, messages: Message[], note: string, callId?: string): Entry {
      const body = JSON.stringify(messages);
      const entry = {
        seq: pages.entries.length + 1,
        kind,
        messages,
        bytes: Buffer.byteLength(body),
        callId: callId ?? null,
      };
      const row = { workId, runId: run.id, seq: entry.seq, kind, callId, messagesHash: run.record.text(body) };
      run.record.insert(journal, { ...row, note: note.replace(/\s+/g, ' ').slice(0, 160) });
      add(pages, entry);
      return entry;
    },
  });
}

function add(pages: Pages, entry: Entry): void {
  if (entry.kind === 'opening') Object.assign(pages, { conversation: [], conversationBytes: 0 });
  const previous = pages.entries.at(-1);
  if (entry.kind === 'redo' && previous?.kind === 'reply') {
    pages.conversation.pop();
    pages.conversationBytes -= previous.bytes;
  }
  pages.entries.push(entry);
  pages.conversation.push(...entry.messages);
  pages.conversationBytes += entry.bytes;
  pages.counts[entry.kind] = (pages.counts[entry.kind] ?? 0) + 1;
}

/**
 * Sends a candidate back to the coder, unless that has been done `limit` times for this cause already (in this round,
 * for red checks). Says whether it was sent; a repeat gives the same answer.
 */
export async function sendBack(
  run: Run,
  candidate: Candidate,
  feedback: { kind: Feedback; limit: number; text: string; note: string },
): Promise<boolean> {
  const book = await openJournal(run);
  const before = book.entries.slice(0, candidate.seq);
  const from = feedback.kind === 'checks' ? before.findLastIndex((entry) => entry.kind === 'panel') + 1 : 0;
  if (before.slice(from).filter((entry) => entry.kind === feedback.kind).length >= feedback.limit) return false;
  if (book.entries.length === candidate.seq) book.append(feedback.kind, [userMessage(feedback.text)], feedback.note);
  return true;
}

/** Gathers a turn of the coder. One that was cut off has no tool calls, and must not read as a claim to be done. */
export function appendReply(book: Journal, reply: Reply, callId: string): void {
  book.append('reply', [reply.message], describeTurn(reply), callId);
  if (reply.finish === 'length') book.append('cut_off', [userMessage(prompt('coder-cut-off'))], 'The turn was cut off');
}
