import type { Message } from '../models/messages.ts';
import type { Consult } from '../rules/advisor.ts';
import type { Stop } from '../rules/outcome.ts';
import type { CheckResult } from '../rules/types.ts';
import type { Program } from '../sandbox/sandbox.ts';
import type { Verification } from '../store/checks.ts';
import type { Brief, RunRow } from '../store/runs.ts';
import type { EntryKind } from '../store/schema/index.ts';
import type { Workspace } from '../workspace/workspace.ts';

export interface JournalEntry {
  seq: number;
  kind: EntryKind;
  messages: Message[];
  bytes: number;
  callId: string | null;
}

/** The coder's append-only record, with the conversation that it adds up to. */
export interface JournalPages {
  entries: JournalEntry[];
  conversation: Message[];
  conversationBytes: number;
  counts: Partial<Record<EntryKind, number>>;
}

/** What the run works on, fixed by its baseline step. */
export interface Work extends Omit<Brief, 'at'> {
  text: string;
  baseline: CheckResult[];
  /** False if the work began when what is red on the base had run only once. */
  confirmed: boolean;
}

/** A tree with what the checks made of it. */
export interface Verified extends Omit<Verification, 'at'> {
  diff: string;
  /** Excerpts of other code that bears on the change. */
  related: string;
  checks: CheckResult[];
}

/** The tree that was stored at or before a journal entry. There is none before the first checkpoint. */
export interface StoredTree {
  seq: number;
  tree?: string;
}

export interface CoderState {
  pages: JournalPages;
  /** By journal entry. Each is in this worker's mirror. */
  trees: Map<number, StoredTree>;
  /** A workspace that was opened while the base was still being checked. */
  early?: { base: string; workspace: Promise<Workspace | undefined> };
  open?: { workspace: Workspace; savedAt: number };
  consults?: (Consult & { seq: number | null })[];
  /** The provider's own count for the start of the conversation. */
  measured?: { tokens: number; bytes: number };
  /** The coding CLI, once it has been found to run. */
  program?: Program;
}

/** What a worker remembers of one run between steps. All of it can be rebuilt from the database. */
export interface RunState {
  row?: RunRow;
  work?: Work;
  /** The second run of what is red on the base. */
  confirming?: Promise<void>;
  /** Why no further call may be paid for. */
  stop?: Stop;
  /** Ends what goes on between steps. */
  dropped: AbortController;
  /** By tree. */
  verified: Map<string, Verified>;
  coder: CoderState;
}

export function newCoderState(): CoderState {
  return { pages: { entries: [], conversation: [], conversationBytes: 0, counts: {} }, trees: new Map() };
}

export async function closeWorkspaces(state: CoderState): Promise<void> {
  const { early, open } = state;
  state.early = state.open = undefined;
  await Promise.allSettled([early?.workspace.then((workspace) => workspace?.close()), open?.workspace.close()]);
}

/** The states of the runs on one worker. */
export function createStates() {
  const states = new Map<string, RunState>();

  function of(run: string): RunState {
    const state = states.get(run) ?? { dropped: new AbortController(), verified: new Map(), coder: newCoderState() };
    states.set(run, state);
    return state;
  }

  async function drop(run: string, state = states.get(run)): Promise<void> {
    if (states.get(run) === state) states.delete(run);
    state?.dropped.abort();
    if (state) await closeWorkspaces(state.coder);
  }

  /** A step that outlives its run's state must still have what it opened closed. */
  async function using<T>(run: string, step: () => Promise<T>): Promise<T> {
    const state = of(run);
    try {
      return await step();
    } finally {
      if (states.get(run) !== state) await drop(run, state);
    }
  }

  return { of, using, drop: (run: string) => drop(run), runs: () => [...states.keys()] };
}
