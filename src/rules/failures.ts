// Which red item a failure belongs to.

import { sha256 } from '../lib/hash.ts';
import { failuresOf, namesIn, type TestNames } from './checks.ts';
import type { Ending } from './outcome.ts';
import type { ItemFacts } from './selection.ts';
import type { CheckResult } from './types.ts';

/** One red check: its failing tests, or where it names none, digests of the lines that it printed. */
export interface RedCheck {
  command: string;
  byExit: boolean;
  signs: string[];
}

/** A red item of the current spell. Its `failure` is null until a run has read it, and in records of 0.1.0. */
interface PastRedItem {
  key: string;
  failure: RedCheck[] | null;
  /** Whether its last run was on the commit that is red now, so that other output is only noise. */
  sameBase?: boolean;
  facts: ItemFacts;
}

const MOST_LINES = 500;
/** Output that is never the same must not make new items for ever, so this many of a command's take in all that follow. */
const MOST_BY_OUTPUT = 3;
/** Lines that differ from run to run. */
const VOLATILE = /\/tmp\/|\b(?=[a-f]*\d)[\da-f]{7,}\b/;

function linesOf(output: string): string[] {
  const lines = output.split('\n').filter((line) => /\p{L}/u.test(line) && !VOLATILE.test(line));
  return [...new Set(lines.map((line) => sha256(line.replace(/[\d\s]+/g, '')).slice(0, 8)))].slice(0, MOST_LINES);
}

/** What is red, without the tests that are `excused`. */
export function failureIn(results: CheckResult[], excused: TestNames = {}): RedCheck[] {
  return results
    .filter(({ status }) => status === 'red')
    .flatMap((check) => {
      const { command, output } = check;
      const left = namesIn(excused, command);
      const tests = failuresOf(check).map(({ name }) => name);
      if (tests.length === 0) return { command, byExit: true, signs: linesOf(output) };
      const signs = tests.filter((name) => !left.has(name));
      return signs.length > 0 ? { command, byExit: false, signs } : [];
    });
}

/** The failing tests that are no part of a failure. */
export function outside(results: CheckResult[], failure: RedCheck[]): TestNames {
  return Object.fromEntries(
    results.map((check) => {
      const own = new Set(failure.find(({ command }) => command === check.command)?.signs);
      return [check.command, failuresOf(check).flatMap(({ name }) => (own.has(name) ? [] : name))];
    }),
  );
}

/** The part of one red check that an item has met before, and the rest. */
function split(
  red: RedCheck,
  { failure, facts, sameBase }: PastRedItem,
  isLast: boolean,
): [own: RedCheck[], rest: RedCheck[]] {
  if (!failure) return [[red], []];
  const known = failure.find(({ command, byExit }) => command === red.command && byExit === red.byExit);
  const signs = new Set(known?.signs);
  if (red.byExit) {
    // A second fix of the same command would only clash with the one that is on its way.
    const underWay = facts.claimedBy !== undefined || facts.pull?.state === 'open';
    return known && (underWay || sameBase || isLast || red.signs.every((sign) => signs.has(sign)))
      ? [[red], []]
      : [[], [red]];
  }
  const part = (met: boolean) =>
    [{ ...red, signs: red.signs.filter((sign) => signs.has(sign) === met) }].filter((each) => each.signs.length > 0);
  return [part(true), part(false)];
}

/**
 * Shares what is red among the items that have met it, oldest first. A different failure, or one that outlives a merged
 * fix, is left for a new item, which has no `key`.
 */
export function shareFailure(red: RedCheck[], past: PastRedItem[]): { key?: string; failure: RedCheck[] }[] {
  const items: { key?: string; failure: RedCheck[] }[] = [];
  let rest = red;
  const unmerged = past.filter(({ facts }) => facts.pull?.state !== 'merged');
  const lastFor = ({ command }: RedCheck) =>
    unmerged.filter(({ failure }) => failure?.some((old) => old.byExit && old.command === command))[MOST_BY_OUTPUT - 1];
  for (const item of unmerged) {
    const parts = rest.map((each) => split(each, item, item === lastFor(each)));
    items.push({ key: item.key, failure: parts.flatMap(([own]) => own) });
    rest = parts.flatMap(([, others]) => others);
  }
  return [...items, { failure: rest }].filter(({ failure }) => failure.length > 0);
}

/**
 * Which of the items that the checks find red is next. Issues wait only for one that is being worked on. Known failing
 * tests stop no other patch, so between that item's runs it takes a red exit code to hold them back.
 */
export function chooseRed<T extends { failure: RedCheck[]; hold?: Ending }>(
  items: T[],
): { chosen?: T; issuesWait: boolean } {
  const stopsAll = ({ failure }: T) => failure.some(({ byExit }) => byExit);
  const blocks = (item: T) =>
    item.hold?.reason === 'claimed' ||
    (stopsAll(item) && (item.hold?.reason === 'covered' || item.hold?.reason === 'backing_off'));
  const free = items.filter(({ hold }) => !hold);
  const chosen = free.find(stopsAll) ?? (items.some((item) => stopsAll(item) && blocks(item)) ? undefined : free[0]);
  return { chosen, issuesWait: chosen !== undefined || items.some(blocks) };
}

/** Whether any part of a failure is still red. */
export function persistsIn(results: CheckResult[], failure: RedCheck[]): boolean {
  return failureIn(results).some(({ command, byExit, signs }) =>
    failure.some((old) => {
      const before = new Set(old.signs);
      return old.command === command && (byExit || old.byExit || signs.some((sign) => before.has(sign)));
    }),
  );
}
