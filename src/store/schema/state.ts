// The tables that change. Each change that matters to people also leaves a fact in `events` or `skips`.
import { sql } from 'drizzle-orm';
import { boolean, index, integer, json, jsonb, primaryKey, text, uuid } from 'drizzle-orm/pg-core';
import { healgate, moment, now, usd } from './columns.ts';

/** The right to work on an item. A write counts only under the newest epoch of its lane. */
export const claims = healgate.table(
  'claims',
  {
    target: text().notNull(),
    item: text().notNull(),
    runId: text().notNull().unique(),
    epochs: jsonb().$type<Record<string, number>>().notNull().default({}),
    at: now(),
  },
  (t) => [primaryKey({ columns: [t.target, t.item] })],
);

/** Reserved and settled dollars, under `run:ID`, `item:TARGET:ITEM` and `day:DATE`. */
export const spend = healgate.table('spend', {
  scope: text().primaryKey(),
  usd: usd().notNull(),
});

/** What the command line asks for. A workflow's input carries only the id. `runId` is the first run that it gave. */
export const requests = healgate.table('requests', {
  id: uuid().primaryKey(),
  configId: text().notNull(),
  target: text().notNull(),
  issue: integer(),
  pull: integer(),
  taskHash: text(),
  hintHash: text(),
  dryRun: boolean().notNull(),
  actor: text().notNull(),
  origin: text().notNull(),
  runId: text(),
  /** Whether the target is a checkout that only this request's config has. */
  adHoc: boolean().notNull().default(false),
});

/** A target's name, or `*` for all. */
export const pauses = healgate.table('pauses', {
  target: text().primaryKey(),
  actor: text().notNull(),
  /** Whether the target's Schedule has shown this pause, so that a person can have lifted it there. */
  shown: boolean().notNull().default(false),
  at: now(),
});

/** What the last sweep of a target saw. */
export const sweeps = healgate.table('sweeps', {
  target: text().primaryKey(),
  reason: text().notNull(),
  message: text().notNull(),
  base: text(),
  skips: json().$type<{ item: string | null; reason: string; message: string }[]>().notNull(),
  /** Since when the target has had work that the day's budget could not pay for. */
  waitingSince: moment(),
  /** Since when `reason` has been the same. */
  since: moment(),
  at: now(),
});

export const checkStates = healgate.table(
  'check_states',
  {
    target: text().notNull(),
    command: text().notNull(),
    seenGreen: boolean().notNull(),
    /** When the check went red, which names its item until it is green again. */
    redSince: moment(),
    /** The tests that have failed on every base so far. Null until one has named its tests. */
    alwaysFailed: text().array(),
  },
  (t) => [primaryKey({ columns: [t.target, t.command] })],
);

/** When a test was last seen both ways on one base. */
export const flakyTests = healgate.table(
  'flaky_tests',
  {
    target: text().notNull(),
    command: text().notNull(),
    test: text().notNull(),
    base: text().notNull(),
    at: now(),
  },
  (t) => [primaryKey({ columns: [t.target, t.command, t.test] })],
);

/** The read-only role's login. It is kept here so that every machine finds the same one. */
export const readers = healgate.table('readers', {
  name: text().primaryKey(),
  password: text().notNull(),
});

export type PullState = 'open' | 'merged' | 'closed' | 'reverted';

/** A pull request's fate, under the work that opened it. Without a forge it is the branch's, and has no number. */
export const pulls = healgate.table(
  'pulls',
  {
    workId: text().primaryKey(),
    runId: text().notNull(),
    target: text().notNull(),
    item: text().notNull(),
    number: integer(),
    url: text(),
    state: text().$type<PullState>().notNull(),
    head: text().notNull(),
    ci: text().$type<'none' | 'pending' | 'green' | 'red'>().notNull(),
    /** Null until it has been seen on the forge. */
    draft: boolean(),
    /** The head that was last seen to conflict with the base. */
    conflictedHead: text(),
    mergeCommit: text(),
    openedAt: now(),
    closedAt: moment(),
  },
  (t) => [
    index().on(t.item, t.target),
    index().on(t.runId),
    index().on(t.target, t.state, t.closedAt),
    index('pulls_open').on(t.openedAt).where(sql`state = 'open'`),
  ],
);
