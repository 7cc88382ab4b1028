// What the steps of a run hand to each other through workflow history: ids and short verdicts, never content.

import type { Item } from './item.ts';
import type { Ending, Outcome, Reason } from './outcome.ts';

/** The last line of a run. `detailHash` names the whole message when history has only its first line. */
export interface Closing extends Ending {
  detailHash?: string;
}

/** A validated request, tied to a config snapshot. */
export interface Ticket {
  run: string;
  configId: string;
  target: string;
  /** Absent until selection, when the operator named none. */
  item?: Item;
  taskHash?: string;
  hintHash?: string;
  dryRun: boolean;
  trigger: 'operator' | 'schedule';
  actor: string;
  origin: string;
  workflowId: string;
  temporalRunId: string;
  startedAt: string;
}

export interface Admission {
  ticket: Ticket;
  /** The task queue of the worker that will keep the workspace. */
  host: string;
  stepTimeoutMs: number;
}

/** All that a workflow says of itself. The rest of its details come from the record. */
export interface Whereabouts {
  run: string;
  target: string;
  stage: string;
}

export interface Plan {
  reviewers: { key: string; name: string }[];
  falsifier: boolean;
  /** Absent in histories of 0.1.0. */
  challenger?: boolean;
}

/** A tree that the coder says is finished, at entry `seq` of its journal. */
export interface Candidate {
  seq: number;
  tree: string;
  round: number;
}

export type Ruling = { next: 'revise' } | { next: 'deliver' } | { next: 'end'; ending: Ending };

export interface RunResult {
  run: string;
  outcome: Outcome;
  reason: Reason;
  message: string;
  draft: boolean;
  branch: string | null;
  commit: string | null;
  pullRequest: string | null;
  costUsd: number;
}

export interface SweepResult {
  target: string;
  item?: Item;
  reason: Reason | 'started';
  message: string;
}

/**
 * The right to write to a run's record. Each retry of a step raises its lane's epoch, so a worker that wakes up late
 * holds a lease that the database no longer honours. Reviewers work side by side, each in a lane of its own.
 */
export interface Lease {
  run: string;
  lane: string;
  epoch: number;
}

export const TASK_QUEUE = 'healgate';

/** Starts for one item share an id, so Temporal itself turns most duplicates away. The claim stops the rest. */
export const healWorkflowId = (target: string, item: string): string => `heal/${target}/${item}`;

/** An item in words, without its hash and with nothing that a person or a repository wrote. */
export function describeItem(key: string): string {
  const [kind = '', number] = key.split(':');
  const words: Record<string, string> = {
    issue: `issue ${number}`,
    pull: `pull request ${number}`,
    task: 'a task',
    check: 'a red check',
    ci: 'a red CI job',
  };
  return words[kind] ?? 'the next item';
}
