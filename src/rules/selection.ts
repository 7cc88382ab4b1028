import { minuteOf } from '../lib/text.ts';
import { type Ending, effectOf, outcomeOf, type Reason } from './outcome.ts';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
/** The wait after each failed attempt. One more failure escalates the item. */
const BACKOFF = [HOUR, 6 * HOUR];

/** Of runs in a row that end so: the first that makes the item wait, so that it holds up no other, and the one that is told. */
const SPELLS = { error: { waitsFrom: 1, toldAt: 3 }, inconclusive: { waitsFrom: 3, toldAt: 6 } };

export const NEEDS_HUMAN = 'needs-human';
export const needsHuman = (labels: string[] = []): boolean =>
  labels.some((label) => label.toLowerCase() === NEEDS_HUMAN);

/** An earlier run that worked on the item. */
interface PastRun {
  reason: Reason;
  /** The ending's first line, for a protected path. */
  message?: string;
  at: Date;
  configId: string;
  /** Whether its escalation was put on the issue as a label. */
  flagged: boolean;
}

export interface Standing {
  /** Why a person has to look, if one has to. */
  escalated?: string;
  notBefore?: Date;
  /** Set by the one run at which a spell of errors or missing seats is to be told to a person. Tries go on, since a mend needs no word. */
  failing?: string;
}

const isOwnBudget = ({ reason }: PastRun) => reason === 'run_budget' || reason === 'item_budget';

/** Where an item stands after its past runs, newest first. A changed config lifts what a config fault caused. */
export function standingOf(history: PastRun[], configId: string): Standing {
  const since = takeWhile(history, (run) => run.reason !== 'approved');
  const failures = since.filter((run) => effectOf(run.reason) === 'spent');
  const [last] = since;
  if (!last) return {};
  const after = (ms: number): Standing => ({ notBefore: new Date(last.at.getTime() + ms) });
  const outcome = outcomeOf(last.reason);
  const streak = takeWhile(since, (run) => outcomeOf(run.reason) === outcome);

  // After a failure that was put to a person, it is for the label to hold the item, and not for runs that use no attempt.
  const handedOver = failures[0]?.flagged && last !== failures[0];
  // No later try can do without the file, unless the config lifts its protection.
  if (last.reason === 'protected_path')
    return last.configId === configId
      ? { escalated: (last.message ?? 'the fix needs a protected path').replace(/\.$/, '') }
      : {};
  if (failures.length > BACKOFF.length && !handedOver) {
    return { escalated: `${failures.length} attempts failed, the last with ${failures[0]?.reason}` };
  }
  if (last === failures[0]) return after(BACKOFF[failures.length - 1] ?? 0);
  if (outcome === 'inconclusive' && last.at.getTime() - (streak.at(-1) ?? last).at.getTime() >= DAY) {
    return { escalated: 'the panel has been inconclusive for a day' };
  }
  if (last.reason === 'mended') return { escalated: 'the base has been mended meanwhile, so the item can be closed' };
  if (last.reason === 'operator' || last.reason === 'terminated') return after(HOUR);
  if (last.configId !== configId) return {};
  // One stop for the day's budget may be down to other runs' reservations. A second in a row waits for the next day.
  if (last.reason === 'day_budget' && since[1]?.reason === 'day_budget') return after(DAY - (last.at.getTime() % DAY));
  // The work is kept and a changed budget goes on at once. Under the same one, tries are spaced as failed attempts are.
  if (isOwnBudget(last)) {
    const stops = since.filter((run) => isOwnBudget(run) && run.configId === configId).length;
    const wait = BACKOFF[stops - 1];
    return wait ? after(wait) : { escalated: `${stops} runs stopped for money, the last with ${last.reason}` };
  }
  if (outcome === 'refused') return { escalated: `the last run was refused with ${last.reason}` };
  if (outcome !== 'error' && outcome !== 'inconclusive') return {};
  const { waitsFrom, toldAt } = SPELLS[outcome];
  const wait =
    streak.length < waitsFrom ? {} : after(Math.min(5 * MINUTE * 2 ** (streak.length - waitsFrom), 6 * HOUR));
  if (streak.length !== toldAt) return wait;
  return { ...wait, failing: `${toldAt} runs in a row ended as ${outcome}, the last with ${last.reason}` };
}

export interface ItemFacts {
  claimedBy?: string;
  /** The item's latest delivery, unless a run has been made since it was closed. */
  pull?: { state: 'open' | 'merged' | 'closed' | 'reverted'; where: string; closedAt?: number | null };
  history: PastRun[];
  /** The labels, for an item that is one. */
  labels?: string[];
  spentUsd: number;
}

interface Asker {
  /** A person has asked for this item, which overrides its backoff, its escalation and an earlier decline. */
  insists: boolean;
  now: Date;
  configId: string;
  itemUsd: number;
}

const AGAIN = '`healgate run`, or `/healgate` on its issue, asks again.';

/** Why the item may not be worked on now, if there is a reason. */
export function holdOn({ claimedBy, pull, history, labels, spentUsd }: ItemFacts, asker: Asker): Ending | undefined {
  if (claimedBy) return { reason: 'claimed', message: `Run ${claimedBy} is working on it.` };
  if (pull?.state === 'open') return { reason: 'covered', message: `A fix is waiting in ${pull.where}.` };
  if (asker.insists) return undefined;
  if (pull?.state === 'closed')
    return { reason: 'declined', message: `A person closed ${pull.where} without merging it. ${AGAIN}` };
  if (pull?.state === 'merged') return { reason: 'covered', message: `A fix was merged from ${pull.where}. ${AGAIN}` };
  if (pull?.state === 'reverted') return { reason: 'declined', message: `A person reverted ${pull.where}. ${AGAIN}` };

  const { escalated, notBefore } = standingOf(history, asker.configId);
  if (needsHuman(labels)) return { reason: 'needs_human', message: `It has the label ${NEEDS_HUMAN}.` };
  // A person who takes the label off asks for one more attempt.
  if (escalated && !history[0]?.flagged) return { reason: 'needs_human', message: `It needs a person: ${escalated}.` };
  if (notBefore && notBefore > asker.now) return { reason: 'backing_off', message: dueText(notBefore) };
  if (spentUsd >= asker.itemUsd) return { reason: 'item_budget', message: 'It has used up budget.itemUsd.' };
  return undefined;
}

export function dueText(notBefore: Date): string {
  return `The next try is due after ${minuteOf(notBefore)} UTC.`;
}

/**
 * Whether a target may start a scheduled run today. Money for one run is left for each target that has waited
 * longer, so targets take turns when the day's budget is short.
 */
export function hasTurn(budget: { runUsd: number; dayUsd: number }, spentUsd: number, waitingAhead: number): boolean {
  const oneRun = Math.min(budget.runUsd, budget.dayUsd);
  return budget.dayUsd - spentUsd >= oneRun * (waitingAhead + 1);
}

/** The word that `audit.skips` has for a reason. */
export function skipReason(reason: Reason): string {
  if (reason === 'trust_unknown') return 'unknown';
  return outcomeOf(reason) === 'over_budget' ? 'over_budget' : reason;
}

function takeWhile<T>(items: T[], holds: (item: T) => boolean): T[] {
  const end = items.findIndex((item) => !holds(item));
  return end === -1 ? items : items.slice(0, end);
}

const CALLS_FOR_A_PERSON: string[] = [
  'needs_human',
  'never_green',
  'ci_red',
  'item_budget',
  'too_many_open',
  'watch_only',
] satisfies Reason[];

/** Whether work that is held for this reason stays held until a person acts, without a person having chosen that. */
export function needsPerson(reason: Reason): boolean {
  return CALLS_FOR_A_PERSON.includes(reason) || ['error', 'refused'].includes(outcomeOf(reason));
}

/** The runs, newest first, that a later one can still go on from. */
export const sinceLastSettled = (history: PastRun[]): PastRun[] =>
  takeWhile(history, ({ reason }) => effectOf(reason) === 'kept');

/** Other errors may pass by themselves. A forge that has said no this often in a row will say so again. */
export const keepsBeingRefused = (history: PastRun[]): boolean =>
  takeWhile(history, ({ reason }) => reason === 'forge_refused').length >= SPELLS.error.toldAt;
