import type { Candidate } from '../../activities/contract.ts';
import { type Run, workOf } from '../heal/run.ts';
import { userMessage } from '../models/messages.ts';
import { ensureStoredTree } from './desk.ts';
import { openJournal } from './journal.ts';
import { runLoop } from './loop.ts';
import { openingText } from './opening.ts';

/** Has the coder work until it claims to be done. Stored work that is already at that point costs no call. */
export async function code(run: Run): Promise<Candidate> {
  const work = await workOf(run);
  const journal = await openJournal(run);
  if (journal.entries.length === 0) {
    journal.append('opening', [userMessage(await openingText(run, work))], `${run.config.coder.model} gets the item`);
  }
  if (journal.last()?.kind !== 'done') {
    const { engine } = run.config.coder;
    if (engine === 'builtin') await runLoop(run, work, journal);
    else await (await import('./engines/loop.ts')).runEngine(run, work, journal, engine);
  }

  const seq = journal.entries.length;
  const { tree } = await ensureStoredTree(run, seq);
  if (!tree) throw new Error(`Journal entry ${seq} has no checkpoint`);
  return { seq, tree, round: (journal.counts.panel ?? 0) + 1 };
}
