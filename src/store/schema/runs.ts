// Facts about runs. A column that ends in `Hash` names a row of `blobs`.

import { sql } from 'drizzle-orm';
import { boolean, date, index, integer, json, primaryKey, text, uuid } from 'drizzle-orm/pg-core';
import type { Config } from '../../config/schema.ts';
import type { TestNames } from '../../rules/checks.ts';
import type { RedCheck } from '../../rules/failures.ts';
import type { Outcome, Reason } from '../../rules/outcome.ts';
import type { Cause } from '../../rules/revisions.ts';
import { healgate, moment, now, usd } from './columns.ts';

/** Bulky text, stored once under its SHA-256. Retention drops rows by `usedOn`. */
export const blobs = healgate.table(
  'blobs',
  {
    hash: text().primaryKey(),
    body: text().notNull(),
    usedOn: date().notNull().default(sql`current_date`),
  },
  (t) => [index().on(t.usedOn)],
);

export const configs = healgate.table('configs', {
  id: text().primaryKey(),
  body: json().$type<Config>().notNull(),
  at: now(),
});

export const runs = healgate.table(
  'runs',
  {
    id: text().primaryKey(),
    target: text().notNull(),
    item: text().notNull(),
    issue: integer(),
    pull: integer(),
    taskHash: text(),
    hintHash: text(),
    configId: text().notNull(),
    coder: text().notNull(),
    trigger: text().$type<'operator' | 'schedule'>().notNull(),
    dryRun: boolean().notNull(),
    workflowId: text().notNull(),
    temporalRunId: text().notNull(),
    startedAt: moment().notNull(),
  },
  (t) => [index().on(t.target, t.item, t.startedAt), index().on(t.item), index().on(t.startedAt)],
);

/** What a run works on. Runs that go on from one another share a `workId`: the id of the first. */
export const briefs = healgate.table(
  'briefs',
  {
    runId: text().primaryKey(),
    workId: text().notNull(),
    /** Of the item's text, the coder and the target's commands: stored work is taken up only while it is the same. */
    fingerprint: text().notNull(),
    title: text().notNull(),
    textHash: text().notNull(),
    labelled: boolean().notNull(),
    branch: text().notNull(),
    base: text().notNull(),
    baselineId: uuid().notNull(),
    warnings: json().$type<string[]>().notNull(),
    /** For a red item: the failing tests that are not part of it. */
    excused: json().$type<TestNames>(),
    /** For a red item: what it is. */
    failure: json().$type<RedCheck[]>(),
    /** Jobs of the forge's CI that have to turn green on the fix. */
    awaits: text().array(),
    /** For a revision: the `workId` of its pull request. */
    pullId: text(),
    /** Where the work does not start from the base: what its commit follows, and the files that start with a conflict. */
    start: json().$type<{ parents: string[]; conflicts: string[] }>(),
    /** Untrusted text for the coder alone: CI logs, and what stopped the last attempt. */
    notesHash: text(),
    at: now(),
  },
  (t) => [index().on(t.workId), index().on(t.baselineId)],
);

export const endings = healgate.table('endings', {
  runId: text().primaryKey(),
  outcome: text().$type<Outcome>().notNull(),
  reason: text().$type<Reason>().notNull(),
  message: text().notNull(),
  costUsd: usd().notNull(),
  at: now(),
});

/** Written before the push, so that a repeat builds the same commit. */
export const deliveries = healgate.table(
  'deliveries',
  {
    workId: text().primaryKey(),
    runId: text().notNull(),
    tree: text().notNull(),
    branch: text().notNull(),
    commit: text().notNull(),
    message: text().notNull(),
    committedAt: moment().notNull(),
    draftReasons: json().$type<string[]>().notNull(),
    /** The digest of each part of the record; the commit's trailer is the digest of these. */
    parts: json().$type<Record<string, string>>().notNull(),
  },
  (t) => [index().on(t.runId)],
);

export const skips = healgate.table(
  'skips',
  {
    id: uuid().primaryKey(),
    target: text().notNull(),
    item: text(),
    reason: text().notNull(),
    message: text().notNull(),
    at: now(),
  },
  (t) => [index().on(t.target, t.item, t.at), index().on(t.item)],
);

export const events = healgate.table(
  'events',
  {
    id: uuid().primaryKey(),
    runId: text(),
    target: text(),
    kind: text().notNull(),
    message: text().notNull(),
    actor: text().notNull(),
    origin: text().notNull(),
    at: now(),
  },
  (t) => [index().on(t.runId, t.at), index().on(t.target, t.at)],
);

/** Each delivery that reached its pull request, the first included. */
export const revisions = healgate.table(
  'revisions',
  {
    workId: text().primaryKey(),
    pullId: text().notNull(),
    runId: text().notNull(),
    at: now(),
  },
  (t) => [index().on(t.pullId, t.at)],
);

/** What each run set out to answer. */
export const causes = healgate.table(
  'causes',
  {
    runId: text().notNull(),
    id: text().notNull(),
    kind: text().$type<Cause['kind']>().notNull(),
    number: integer().notNull(),
    summary: text().notNull(),
    head: text(),
    at: now(),
  },
  (t) => [primaryKey({ columns: [t.runId, t.id] })],
);
