import { bytesOf, changesBetween } from '../git/trees.ts';
import { Stop } from '../rules/outcome.ts';
import { findCheckpoint, recordCheckpoint } from '../store/journal.ts';
import type { Project } from '../workspace/project.ts';
import { openWorkspace, type Workspace } from '../workspace/workspace.ts';
import { type Progress, progressOf, type Run } from './run.ts';
import type { CoderState, StoredTree, Work } from './state.ts';

/** Tool calls since the last checkpoint are replayed after a crash, so one a second is enough. */
const CHECKPOINT_MS = 1000;

/** Rebuilds a tree in this worker's mirror from the base and the patch stored at or before a journal entry. */
export async function ensureStoredTree(
  { db, project, workId, base, state }: Progress,
  seq: number,
): Promise<StoredTree> {
  const known = state.trees.get(seq);
  if (known) return known;
  const stored = await findCheckpoint(db, workId, seq);
  if (!stored) return { seq: 0 };
  const tree = await project.ensureTree(base, stored.patch);
  if (tree !== stored.tree) throw new Stop('not_approved', `The stored patch does not rebuild tree ${stored.tree}.`);
  state.trees.set(seq, { seq: stored.seq, tree });
  return { seq: stored.seq, tree };
}

/** Begins to open the workspace for new work, while the base is still being checked. */
export function openEarly(state: CoderState, project: Project, base: string, signal: AbortSignal): void {
  state.early ??= { base, workspace: openWorkspace(project, { base, signal }).catch(() => undefined) };
}

/** The workspace on this worker. A new one starts from the last checkpoint, and `catchUp` does the rest. */
export async function ensureWorkspace(
  progress: Progress,
  catchUp: (workspace: Workspace, from: number) => Promise<void> = async () => {},
): Promise<Workspace> {
  const { project, base, signal, state } = progress;
  if (state.open) return state.open.workspace;
  const { seq, tree = progress.start } = await ensureStoredTree(progress, state.pages.entries.length);
  const early = !tree && state.early?.base === base ? await state.early.workspace : undefined;
  if (early) state.early = undefined;
  const workspace = early ?? (await openWorkspace(project, { base, tree, signal }));
  try {
    await catchUp(workspace, seq);
  } catch (error) {
    await workspace.close();
    throw error;
  }
  state.open = { workspace, savedAt: Date.now() };
  return workspace;
}

/** Gathers the workspace's state as of a journal entry. */
export async function saveCheckpoint(
  { record, workId, state }: Progress,
  seq: number,
  take: 'snapshot' | 'snapshotIfSmall' = 'snapshot',
): Promise<void> {
  const { open } = state;
  if (!open) throw new Error('The workspace is closed.');
  const snapshot = await open.workspace[take]();
  if (!snapshot) return;
  recordCheckpoint(record, workId, { seq, ...snapshot });
  if (!state.trees.has(seq)) state.trees.set(seq, { seq, tree: snapshot.tree });
  open.savedAt = Date.now();
}

/** A checkpoint on the way. */
export async function saveCheckpointIfDue(progress: Progress, afterMs = CHECKPOINT_MS): Promise<void> {
  const { open, pages } = progress.state;
  if (open && Date.now() - open.savedAt < afterMs) return;
  await saveCheckpoint(progress, pages.entries.length, 'snapshotIfSmall');
}

/** Tells the paths that this work has changed from those that were changed on its branch before, perhaps by people. */
export async function ownChanges(run: Run, { start }: Work, tree: string): Promise<(path: string) => boolean> {
  const from = start && (await ensureStoredTree(await progressOf(run), 0)).tree;
  if (!from) return () => true;
  const changed = new Set(
    (await changesBetween(run.project.mirror, from, tree)).map(({ path }) => bytesOf(path).toString()),
  );
  return (path) => changed.has(path);
}
