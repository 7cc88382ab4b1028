// Facts about the coder's work and the checks on it.

import { boolean, index, integer, json, primaryKey, text, uniqueIndex, uuid } from 'drizzle-orm/pg-core';
import type { Evidence } from '../../rules/evidence.ts';
import type { CheckStatus, Proof } from '../../rules/types.ts';
import { healgate, now } from './columns.ts';

/** Why the coder was sent back to work. */
export type Feedback = 'checks' | 'protected' | 'proof' | 'panel' | 'cut_off';

/**
 * `opening` starts a conversation, `redo` takes the place of the reply before it, and `done` claims that a tree is
 * finished. The rest add to the conversation; `fix` says that the target's fix commands have changed files.
 */
export type EntryKind = 'opening' | 'reply' | 'results' | 'redo' | 'fix' | 'done' | Feedback;

export const journal = healgate.table(
  'journal',
  {
    workId: text().notNull(),
    seq: integer().notNull(),
    runId: text().notNull(),
    kind: text().$type<EntryKind>().notNull(),
    /** A JSON array of messages, as they are sent. */
    messagesHash: text().notNull(),
    callId: uuid(),
    note: text().notNull(),
    at: now(),
  },
  (t) => [primaryKey({ columns: [t.workId, t.seq] })],
);

/** The workspace as it stood after journal entry `seq`. */
export const checkpoints = healgate.table(
  'checkpoints',
  {
    workId: text().notNull(),
    seq: integer().notNull(),
    tree: text().notNull(),
    /** In base64, since a patch need not be text. */
    patchHash: text().notNull(),
    at: now(),
  },
  (t) => [primaryKey({ columns: [t.workId, t.seq] })],
);

export const baselines = healgate.table(
  'baselines',
  {
    id: uuid().primaryKey(),
    target: text().notNull(),
    base: text().notNull(),
    /** A digest of the commands and their environment. */
    recipe: text().notNull(),
    /** False while what is red has run only once. Its second run makes a row of its own. */
    confirmed: boolean().notNull().default(true),
    at: now(),
  },
  (t) => [index().on(t.target, t.base, t.at)],
);

/** A tree that got as far as the checks. `proof` is null when they stopped it, and it may then be tried again. */
export const verifications = healgate.table(
  'verifications',
  {
    id: uuid().notNull(),
    /** The journal entry that claimed the tree. Like `evidence`, it is null in records of 0.1.0. */
    seq: integer(),
    workId: text().notNull(),
    tree: text().notNull(),
    runId: text().notNull(),
    diffHash: text().notNull(),
    proof: text().$type<Proof>(),
    proofHow: text().notNull(),
    changedTests: json().$type<string[]>().notNull(),
    unreadable: json().$type<string[]>().notNull(),
    warnings: json().$type<string[]>().notNull(),
    evidence: json().$type<Evidence>(),
    /** Code elsewhere that bears on the change, as the seats are shown it. Null if there is none. */
    relatedHash: text(),
    at: now(),
  },
  (t) => [uniqueIndex().on(t.id), index().on(t.workId, t.tree), index().on(t.runId)],
);

export type CheckPhase = 'baseline' | 'candidate' | 'base_tests' | 'without_fix';

export const checks = healgate.table(
  'checks',
  {
    /** The id of a baseline or of a verification. */
    setId: uuid().notNull(),
    position: integer().notNull(),
    phase: text().$type<CheckPhase>().notNull(),
    command: text().notNull(),
    status: text().$type<CheckStatus>().notNull(),
    exitCode: integer(),
    outputHash: text().notNull(),
    ms: integer().notNull(),
    /** Each names a JSON array of tests. Null without a report. */
    testHashes: text().array(),
    reportFault: text(),
    /** The totals in words, and the first of the tests that failed, which outlast retention. */
    basis: text(),
    failing: text().array(),
  },
  (t) => [primaryKey({ columns: [t.setId, t.position] })],
);
