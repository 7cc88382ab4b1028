import { oneLine } from '../lib/text.ts';
import { repeat } from '../service/every.ts';
import type { Database } from '../store/database.ts';
import { readTimeline } from '../store/events.ts';
import { paint } from './output.ts';

const POLL_MS = 100;
/** Parallel steps commit out of order, so each look goes back a little. */
const OVERLAP_MS = 5000;
const FRAMES = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
/** What follows an event of each kind, for the long waits between events. */
const NEXT: Record<string, string> = {
  coder: 'coding and checking',
  feedback: 'coding and checking',
  independence: 'waiting for the panel',
  push: 'delivering',
};

export function momentLine({ kind, message }: { kind: string; message: string }, stream: NodeJS.WriteStream): string {
  return `${paint(kind === 'warning' ? 'yellow' : 'dim', kind.padEnd(12), stream)} ${oneLine(message)}`;
}

/** Prints a run's story on stderr as it is recorded, with a spinner on a terminal. Gives the function that ends it. */
export async function showProgress(db: Database, run: string): Promise<() => Promise<void>> {
  const { stderr } = process;
  const spinner = stderr.isTTY ? (await import('log-update')).createLogUpdate(stderr, { showCursor: true }) : undefined;
  const began = Date.now();
  const seen = new Set<string>();
  let frame = 0;
  let since = new Date(0);
  let stage = 'setting up and checking the base';

  async function catchUp(): Promise<void> {
    // The run outlives a database restart, and so does its progress.
    for (const moment of await readTimeline(db, run, since).catch(() => [])) {
      since = new Date(moment.at.getTime() - OVERLAP_MS);
      if (seen.has(moment.id) || moment.kind === 'ended') continue;
      seen.add(moment.id);
      stage = NEXT[moment.kind] ?? stage;
      spinner?.clear();
      stderr.write(`${momentLine(moment, stderr)}\n`);
    }
  }

  stderr.write(`${momentLine({ kind: 'run', message: `${run}, ${stage}` }, stderr)}\n`);
  const stop = repeat(POLL_MS, async () => {
    await catchUp();
    spinner?.(`${FRAMES[frame++ % FRAMES.length]} ${stage}, ${Math.round((Date.now() - began) / 1000)} s`);
  });
  return async () => {
    await stop();
    await catchUp();
    spinner?.clear();
  };
}
