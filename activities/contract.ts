// What workflows and activities say to each other: ids and short verdicts, never content. Types only.
import type { Item } from '../src/rules/item.ts';
import type { Lease } from '../src/rules/lease.ts';
import type { Ending, Outcome, Reason } from '../src/rules/outcome.ts';
import type { Vote } from '../src/rules/types.ts';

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

export interface Reviewer {
  key: string;
  name: string;
}

export interface Plan {
  reviewers: Reviewer[];
  falsifier: boolean;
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

/** Short steps that need only the database. They run as local activities. */
export interface QuickSteps {
  accept(input: unknown, workflow: { workflowId: string; runId: string; scheduled: boolean }): Promise<Admission>;
  claim(ticket: Ticket & { item: Item }): Promise<Plan>;
  rehome(lease: Lease): Promise<string>;
  independence(lease: Lease): Promise<{ costUsd: number }>;
  gate(lease: Lease, candidate: Candidate): Promise<Ruling & { costUsd: number }>;
  finish(ticket: Ticket, closing: Closing): Promise<{ result: RunResult; announce: boolean }>;
}

/** Steps that run on the worker that has the run's workspace. */
export interface HostedSteps {
  baseline(lease: Lease): Promise<void>;
  code(lease: Lease): Promise<Candidate>;
  verify(lease: Lease, candidate: Candidate): Promise<'proceed' | 'sent_back'>;
  review(lease: Lease, candidate: Candidate, reviewer: string): Promise<{ vote: Vote; retryInMs?: number }>;
  falsify(lease: Lease, candidate: Candidate): Promise<void>;
  deliver(lease: Lease, candidate: Candidate): Promise<Ending>;
}

/** Steps that any worker can take. */
export interface SharedSteps {
  select(ticket: Ticket): Promise<Item>;
  survey(input: unknown): Promise<SweepResult>;
  announce(run: string): Promise<void>;
}
