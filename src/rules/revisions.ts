// When a pull request is revised.

/** What sets off a run: something that a person asked for, or something that went wrong with a pull request. */
export interface Cause {
  /** Unique within a target. */
  id: string;
  kind: 'review' | 'command' | 'label' | 'operator' | 'ci' | 'conflict';
  /** The issue or pull request on which it is answered. */
  number: number;
  /** Such as "the review by ada". It is plain text from the forge. */
  summary: string;
  /** The commit that is at fault, unless a person asked. */
  head?: string | null;
}

/** A cause that a run has taken on. It is `settled` once that has ended in a way that no later run goes on from. */
export interface PastCause extends Cause {
  runId: string;
  settled: boolean;
}

const MOST_UNASKED = 3;

export const isAsked = ({ kind }: Cause): boolean => kind !== 'ci' && kind !== 'conflict';

/** The causes that still call for a run, and whether one of them is a person's that no run has yet seen. */
export function pending<T extends Cause>(causes: T[], past: PastCause[]): { causes: T[]; asked: boolean } {
  const seen = new Set(past.map(({ id }) => id));
  const settled = new Set(past.flatMap(({ id, settled }) => (settled ? id : [])));
  const open = causes.filter(({ id }) => !settled.has(id));
  return { causes: open, asked: open.some((cause) => isAsked(cause) && !seen.has(cause.id)) };
}

/** Another red job or a newer base is no reason to try a head again. */
const isSameSpot = (one: Cause, other: Cause) => one.kind === other.kind && one.head === other.head;

type NextRevision<T> = { causes: T[]; asked: boolean } | { stuck: string } | undefined;

/** What to do about all that is now open or wrong on a pull request. `past` is oldest first. */
export function nextRevision<T extends Cause>(causes: T[], past: PastCause[]): NextRevision<T> {
  const open = pending(causes, past);
  const faults = causes.filter((cause) => !isAsked(cause));
  const wrong = faults.map(({ summary }) => summary).join(' and ');
  // A fault that an earlier revision could not mend is still there for the next one that a person asks for.
  if (open.causes.some(isAsked)) return { ...open, causes: [...open.causes.filter(isAsked), ...faults] };
  if (open.causes.length === 0) return wrong ? { stuck: `healgate could not mend ${wrong}` } : undefined;
  const askedIn = past.findLast(isAsked)?.runId;
  const since = past.slice(past.findLastIndex(({ runId }) => runId === askedIn) + 1);
  const unasked = new Set(since.flatMap(({ runId, settled }) => (settled ? runId : [])));
  const isTried = (cause: Cause) => since.some((old) => old.settled && isSameSpot(old, cause));
  if (open.causes.every(isTried)) return { stuck: `healgate could not mend ${wrong}` };
  if (unasked.size < MOST_UNASKED) return { ...open, causes: faults };
  return { stuck: `${MOST_UNASKED} revisions that nobody asked for have not ended ${wrong}` };
}
