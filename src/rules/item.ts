import { sha256 } from '../lib/hash.ts';

/** One thing to fix. Its key is stable, so claims, backoff and budgets follow it across runs. */
export interface Item {
  key: string;
  issue?: number;
  /** The pull request that is to be revised, or someone else's that is to be healed. */
  pull?: number;
}

/** What the record has for the item of a run that is still selecting one, or that ended without one. */
export const NO_ITEM = 'none';

export const issueItem = (issue: number): Item => ({ key: `issue:${issue}`, issue });

export const taskItem = (taskHash: string): Item => ({ key: `task:${taskHash.slice(0, 10)}` });

export const runIdOf = (temporalRunId: string): string => sha256(temporalRunId).slice(0, 14);

export const pullItem = (pull: number): Item => ({ key: `pull:${pull}`, pull });

/** `check` is red in healgate's own run, and `ci` on the forge alone. */
export type RedKind = 'check' | 'ci';

/** `earlier` counts the other items that this same spell of red has had. */
export function redItem(kind: RedKind, command: string, redSince: Date, earlier = 0): Item {
  return { key: `${kind}:${sha256(`${redSince.getTime()} ${command}${earlier ? ` ${earlier}` : ''}`).slice(0, 10)}` };
}

export const issueOf = (key: string): number | undefined =>
  key.startsWith('issue:') ? Number(key.slice('issue:'.length)) : undefined;

/** Whether the work is to mend what the checks find red on its base. */
export const isRedItem = (key: string, { excused }: { excused: unknown }): boolean =>
  key.startsWith('check:') || excused !== null;
