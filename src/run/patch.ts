import { findSecrets } from '../checks/secrets.ts';
import { spelledOut } from '../git/diff.ts';
import { redactor } from '../lib/redact.ts';
import type { Database } from '../store/database.ts';
import { findStoredPatch, type StoredPatch } from '../store/patches.ts';

/** `checked` got as far as the checks, and `unchecked` is the workspace as it was last saved. */
export type Patch =
  { state: 'checked' | 'unchecked'; diff: string; tree: string } | { state: 'none' | 'pruned' | 'secret'; diff: null };

export const PATCH_NOTES: Record<Patch['state'], string> = {
  checked: '',
  unchecked: 'The workspace as last saved. It was neither checked nor reviewed.',
  none: 'No change was stored.',
  pruned: 'Retention has dropped it.',
  secret: "It carries a secret, so neither it nor the coder's turns are shown.",
};

interface Wanted {
  /** The patch that this round reviewed, instead of the last. */
  round?: number;
  /** Values that must not be shown. */
  secrets: string[];
}

/** A run's patch as people read it. */
export async function readPatch(db: Database, runId: string, { round, secrets }: Wanted): Promise<Patch> {
  const row = await findStoredPatch(db, runId, 'diff', round);
  if (await holdsSecret(row, secrets)) return { state: 'secret', diff: null };
  if (!row || row.body === '') return { state: 'none', diff: null };
  if (row.body === null) return { state: 'pruned', diff: null };
  const { checked, body, tree } = row;
  // As in a checked diff, nothing may hide or reorder the code.
  const diff = checked ? body : textOf(body).split('\n').map(spelledOut).join('\n');
  return { state: checked ? 'checked' : 'unchecked', diff: redactor(secrets)(diff), tree };
}

const textOf = (base64: string) => Buffer.from(base64, 'base64').toString();

/** One that the guard has not passed is searched here. */
async function holdsSecret(row: StoredPatch | undefined, secrets: string[]): Promise<boolean> {
  if (!row || row.stopped || row.checked || !row.body) return row?.stopped ?? false;
  const lines = textOf(row.body).split('\n');
  const side = (sign: string) => lines.flatMap((line) => (line[0] === sign ? line.slice(1) : [])).join('\n');
  return (await findSecrets([{ path: 'patch', added: side('+'), removed: side('-') }], secrets)).length > 0;
}

/** Says why a run has no patch to give. */
export class NoPatch extends Error {}

export type PatchFile = Awaited<ReturnType<typeof readPatchFile>>;

/** A run's patch byte for byte, as git wrote it. */
export async function readPatchFile(db: Database, runId: string, wanted: Wanted & { withSecret?: boolean }) {
  const { round, secrets, withSecret } = wanted;
  const row = await findStoredPatch(db, runId, 'patch', round);
  if (!row && round) throw new NoPatch(`Run ${runId} has no round ${round}.`);
  if (!row || row.body === '') throw new NoPatch(`Run ${runId} has no patch. ${PATCH_NOTES.none}`);
  if (row.body === null) throw new NoPatch(`Run ${runId} has its patch no longer. ${PATCH_NOTES.pruned}`);
  if (!withSecret && (await holdsSecret(row, secrets)))
    throw new NoPatch(`The patch of run ${runId} carries a secret. \`--with-secret\` gives it all the same.`);
  return {
    base: row.base,
    note: PATCH_NOTES[row.checked ? 'checked' : 'unchecked'],
    bytes: Buffer.from(row.body, 'base64'),
  };
}
