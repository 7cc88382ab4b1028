// The steps, as workflows call them. Types only.

import type { Item } from '../src/rules/item.ts';
import type { Ending } from '../src/rules/outcome.ts';
import type {
  Admission,
  Candidate,
  Closing,
  Lease,
  Plan,
  Ruling,
  RunResult,
  SweepResult,
  Ticket,
} from '../src/rules/run.ts';
import type { Vote } from '../src/rules/types.ts';

/** Short steps that need only the database. They run as local activities. */
export interface QuickSteps {
  accept(input: unknown, workflow: { workflowId: string; runId: string; scheduled: boolean }): Promise<Admission>;
  claim(ticket: Ticket & { item: Item }): Promise<Plan>;
  rehome(lease: Lease): Promise<string>;
  independence(lease: Lease): Promise<void>;
  gate(lease: Lease, candidate: Candidate): Promise<Ruling>;
  finish(ticket: Ticket, closing: Closing): Promise<{ result: RunResult; announce: boolean }>;
}

/** Steps that run on the worker that has the run's workspace. */
export interface HostedSteps {
  baseline(lease: Lease): Promise<void>;
  code(lease: Lease): Promise<Candidate>;
  verify(lease: Lease, candidate: Candidate): Promise<'proceed' | 'sent_back'>;
  challenge(lease: Lease, candidate: Candidate): Promise<void>;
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
