import { findCheckpoint, recordCheckpoint } from '../audit/checkpoints.ts';
import { Stop } from '../errors.ts';
import { type Run, workOf } from '../heal/run.ts';
import { openWorkspace, type Workspace } from '../workspace/workspace.ts';

/** Tool calls since the last checkpoint are replayed after a crash, so one a second is enough. */
const CHECKPOINT_MS = 1000;

/** The coder's workspace, and how far the database's copy of it is behind. */
export interface Desk {
  workspace: Workspace;
  savedAt: number;
}

/** Rebuilds a tree in this worker's mirror from the base and the patch stored at or before a journal entry. */
export function ensureStoredTree(run: Run, seq: number): Promise<{ seq: number; tree?: string }> {
  return run.cache.once(`tree ${seq}`, async () => {
    const { workId, base } = await workOf(run);
    const stored = await findCheckpoint(run.db, workId, seq);
    if (!stored) return { seq: 0 };
    const tree = await run.repository.ensureTree(base, stored.patch);
    if (tree !== stored.tree) throw new Stop('not_approved', `The stored patch does not rebuild tree ${stored.tree}.`);
    return { seq: stored.seq, tree };
  });
}

/** Begins to open the workspace for new work, while the base is still being checked. */
export function prepareDesk(run: Run, base: string): void {
  const open = () => openWorkspace(run.repository, { base, signal: run.signal });
  run.cache.once(`workspace ${base}`, open, (workspace) => workspace.close()).catch(() => {});
}

/** The run's workspace on this worker. A new one starts from the last checkpoint, and `catchUp` does the rest. */
export function ensureDesk(
  run: Run,
  seq: number,
  catchUp: (workspace: Workspace, from: number) => Promise<void>,
): Promise<Desk> {
  const open = async (): Promise<Desk> => {
    const { base } = await workOf(run);
    const stored = await ensureStoredTree(run, seq);
    const early = stored.tree ? undefined : await run.cache.take<Workspace>(`workspace ${base}`);
    const workspace = early ?? (await openWorkspace(run.repository, { base, tree: stored.tree, signal: run.signal }));
    try {
      await catchUp(workspace, stored.seq);
    } catch (error) {
      await workspace.close();
      throw error;
    }
    return { workspace, savedAt: Date.now() };
  };
  return run.cache.once('desk', open, (desk) => desk.workspace.close());
}

/** Gathers the workspace's state as of a journal entry, and gives its tree. */
export async function saveDesk(run: Run, desk: Desk, seq: number): Promise<string> {
  const { tree, patch } = await desk.workspace.snapshot();
  recordCheckpoint(run.record, (await workOf(run)).workId, { seq, tree, patch });
  await run.cache.once(`tree ${seq}`, async () => ({ seq, tree }));
  desk.savedAt = Date.now();
  return tree;
}

/** A checkpoint on the way. A workspace that is too large just now may yet be tidied, so that ends nothing. */
export async function saveDeskIfDue(run: Run, desk: Desk, seq: number): Promise<void> {
  if (Date.now() - desk.savedAt < CHECKPOINT_MS) return;
  try {
    await saveDesk(run, desk, seq);
  } catch (error) {
    if (!(error instanceof Stop)) throw error;
  }
}
