import type { CiJob } from '../forge/forge.ts';
import { failureIn, type RedCheck, shareFailure } from '../rules/failures.ts';
import { type Item, type RedKind, redItem } from '../rules/item.ts';
import type { ItemFacts } from '../rules/selection.ts';
import { excusedIn } from '../rules/trial.ts';
import type { CheckResult } from '../rules/types.ts';
import type { Base } from '../run/base-checks.ts';
import type { TargetContext } from '../run/target.ts';
import { jobName, readCheckStates, recordCheckStates } from '../store/check-states.ts';
import { readItemFacts, readRedItems } from '../store/items.ts';

export interface RedItem {
  item: Item;
  failure: RedCheck[];
  facts: ItemFacts;
  /** A command of it that has never been seen green, unless one of its tests has. */
  neverGreen?: string;
}

type OnRecord = Pick<TargetContext, 'db' | 'target'>;
type CheckState = Awaited<ReturnType<typeof readCheckStates>>[number];

/** Gives each part of what is red its item. `stateOf` says since when a part has been red. */
async function itemsFor(
  { db, target }: OnRecord,
  kind: RedKind,
  red: RedCheck[],
  stateOf: (command: string) => CheckState | undefined,
  self?: string,
  base?: string,
): Promise<RedItem[]> {
  const sinceOf = ({ command }: RedCheck) => stateOf(command)?.redSince ?? new Date(0);
  const [first] = red.toSorted((a, b) => sinceOf(a).getTime() - sinceOf(b).getTime());
  if (!first) return [];
  const past = await readRedItems(db, target.name, kind, sinceOf(first));
  let fresh = redItem(kind, first.command, sinceOf(first));
  for (let earlier = 1; past.some(({ key }) => key === fresh.key); earlier++)
    fresh = redItem(kind, first.command, sinceOf(first), earlier);
  const factsOf = await readItemFacts(
    db,
    target.name,
    [fresh, ...past].map(({ key }) => key),
    self,
  );
  const isNeverGreen = ({ command, byExit, signs }: RedCheck) => {
    const { seenGreen, alwaysFailed } = stateOf(command) ?? {};
    const old = new Set(alwaysFailed ?? signs);
    return !seenGreen && (byExit || signs.every((name) => old.has(name)));
  };
  return shareFailure(
    red,
    past.map((item) => ({ ...item, sameBase: item.base === base, facts: factsOf(item.key) })),
  ).map(({ key = fresh.key, failure }) => ({
    item: { key },
    failure,
    facts: factsOf(key),
    neverGreen: failure.find(isNeverGreen)?.command,
  }));
}

async function statesOf({ db, target }: OnRecord) {
  return new Map((await readCheckStates(db, target.name)).map((state) => [state.command, state]));
}

/** The items that the checks make of a base. `self` is a run whose own claim is no obstacle. */
export async function redItems(
  context: OnRecord,
  { results, commit }: Pick<Base, 'results' | 'commit'>,
  self?: string,
): Promise<RedItem[]> {
  if (!results.some(({ status }) => status === 'red')) return [];
  const states = await statesOf(context);
  const alwaysFailed = Object.fromEntries([...states].map(([command, state]) => [command, state.alwaysFailed ?? []]));
  const red = failureIn(results, excusedIn(results, alwaysFailed));
  return itemsFor(context, 'check', red, (command) => states.get(command), self, commit);
}

/** The items that the jobs named in `ci` make of a base, with those jobs. It notes since when each has been red. */
export async function ciItems(context: TargetContext, jobs: CiJob[], self?: string): Promise<RedItem[]> {
  const { record, target } = context;
  const named = jobs.filter(
    ({ name, state }) => state !== 'pending' && target.ci.some((each) => isJobNamed(name, each)),
  );
  if (named.length === 0) return [];
  const asChecks = named.map(
    ({ name, state }): CheckResult => ({
      command: jobName(name),
      status: state === 'red' ? 'red' : 'green',
      exitCode: null,
      output: '',
      ms: 0,
    }),
  );
  recordCheckStates(record, target.name, asChecks);
  await record.commit();
  const red = named
    .filter(({ state }) => state === 'red')
    .map(({ name }) => ({ command: name, byExit: true, signs: [] }));
  const states = await statesOf(context);
  const items = await itemsFor(context, 'ci', red, (name) => states.get(jobName(name)), self);
  // The operator has named these jobs, which says that they can be green.
  return items.map((item) => ({ ...item, neverGreen: undefined }));
}

/** `test` also names `ci / test` and the jobs of its matrix, such as `test (20)`. */
function isJobNamed(job: string, name: string): boolean {
  const own = job.slice(job.lastIndexOf(' / ') + 1).replace(/^\/ /, '');
  return [job, own].some((form) =>
    [form, form.replace(/ \(.*\)$/, '')].some((each) => each.toLowerCase() === name.toLowerCase()),
  );
}
