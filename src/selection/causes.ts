import type { CiJob } from '../forge/forge.ts';
import type { Item } from '../rules/item.ts';
import { type Cause, pending } from '../rules/revisions.ts';
import { type ItemFacts, needsHuman } from '../rules/selection.ts';
import type { TargetContext } from '../run/target.ts';
import { readCauses } from '../store/causes.ts';

/** A cause, with the words that a person gave it or the job that is red. */
export interface LiveCause extends Cause {
  text?: string;
  job?: CiJob;
  /** Epoch milliseconds, for a request. */
  at?: number;
}

const NOUNS = { review: 'the review', command: 'the comment', label: 'the label' };

export async function requestsOn(
  { forge }: TargetContext,
  number: number,
  isPull: boolean,
  { withLabels = true } = {},
): Promise<LiveCause[]> {
  const requests = await forge.readRequests({ number, isPull, withLabels });
  return requests.map(({ id, kind, author, text, at }) => ({
    id,
    kind,
    number,
    text,
    at,
    summary: `${NOUNS[kind]} by ${author}`,
  }));
}

/**
 * What people have asked for on an item's issue or pull request that no run has settled. A label that is older than the
 * last run is the one that set it off.
 */
export async function askedOn(context: TargetContext, item: Item, facts: ItemFacts, known?: LiveCause[]) {
  const number = item.pull ?? item.issue;
  if (number === undefined) return { causes: [], asked: false };
  const [requests, past] = await Promise.all([
    known ?? requestsOn(context, number, item.pull !== undefined),
    readCauses(context.db, context.target.name, item.key),
  ]);
  // The label that an issue came with does not overrule a person who holds it back.
  const lastRun = facts.history[0]?.at.getTime() ?? (needsHuman(facts.labels) ? Number.POSITIVE_INFINITY : 0);
  // A forge tells the time in whole seconds.
  const closedAt = (facts.pull?.closedAt ?? 0) - 1000;
  const isFresh = ({ kind, at = 0 }: LiveCause) =>
    kind === 'command' || (kind === 'label' && at >= closedAt && (past.length > 0 || at > lastRun));
  const open = pending(requests.filter(isFresh), past);
  // Labels are noted even when they are old, so that a later run can tell a new one by its id.
  const old = past.length > 0 ? [] : requests.filter((request) => request.kind === 'label' && !isFresh(request));
  return { asked: open.asked, causes: [...old, ...open.causes] };
}

/** The jobs that are red on a head, apart from those that are red on one of its bases too. */
export async function redJobs(
  { forge }: TargetContext,
  jobs: CiJob[],
  bases: string[],
  awaited: string[] = [],
): Promise<CiJob[]> {
  const red = jobs.filter(({ state }) => state === 'red');
  if (red.length === 0) return [];
  const below = (await Promise.all([...new Set(bases)].map((base) => forge.ciOf(base)))).flat();
  return red.filter(
    ({ name }) => awaited.includes(name) || !below.some((job) => job.name === name && job.state === 'red'),
  );
}
