import PQueue from 'p-queue';
import { stuckText } from '../forge/status-text.ts';
import { memoized } from '../lib/memoized.ts';
import { type Item, issueOf } from '../rules/item.ts';
import { Stop } from '../rules/outcome.ts';
import { sinceLastSettled } from '../rules/selection.ts';
import { answerCauses, awaitsAnswer } from '../run/answers.ts';
import { escalate } from '../run/notices.ts';
import type { TargetContext } from '../run/target.ts';
import { readCauses } from '../store/causes.ts';
import { readItemFacts } from '../store/items.ts';
import { holdOf, type Selection, type Skip } from './admit.ts';
import type { OpenPull } from './pull-requests.ts';
import { revisionOf } from './revisions.ts';

const itemOf = ({ known }: OpenPull) => known.pull.item;

/** What each calls for, once the answers that are owed have been given. The bases that they share are read once. */
async function callsOf(context: TargetContext, pulls: OpenPull[]) {
  const { db, forge, project, target } = context;
  const read = () => readCauses(db, target.name, ...pulls.map(itemOf));
  let past = await read();
  const owed = new Set(past.filter(awaitsAnswer).map(({ item }) => item));
  for (const item of owed) await answerCauses(context, item);
  if (owed.size > 0) past = await read();

  const shared = {
    ...context,
    forge: { ...forge, ciOf: memoized(forge.ciOf) },
    project: { ...project, tipOf: memoized(project.tipOf) },
  };
  async function callOf(pull: OpenPull) {
    const own = past.filter(({ item }) => item === itemOf(pull));
    // What is wrong with one pull request's commits must not keep the others waiting.
    const next = await revisionOf(shared, pull, own).catch((error) => {
      if (!(error instanceof Stop) || error.reason === 'forge_refused') throw error;
      return { stuck: error.message.replace(/\.$/, '') };
    });
    return { pull, next };
  }
  const queue = new PQueue({ concurrency: 4 });
  const jobs = pulls.map((pull) => () => callOf(pull));
  return queue.addAll(jobs, { throwOnTimeout: true }).finally(() => queue.clear());
}

/** The first of these pull requests that is due for a revision. One that only a person can move on is told to one. */
export async function chooseRevision(context: TargetContext, open: OpenPull[]): Promise<Selection> {
  const { db, forge, target } = context;
  const skips: Skip[] = [];
  if (open.length === 0) return { skips };
  const factsOf = await readItemFacts(db, target.name, open.map(itemOf));
  const unclaimed = open.filter((pull) => !factsOf(itemOf(pull)).claimedBy);
  let chosen: Item | undefined;
  for (const { pull, next } of await callsOf(context, unclaimed)) {
    if (!next) continue;
    const item = itemOf(pull);
    const { number, url, head, branch } = pull.facts;
    if ('stuck' in next) {
      // A forge shows a pull request's old head for a moment after a push.
      if (head !== ((await context.project.tipOf(branch, context.signal)) ?? head)) continue;

      const message = `${url} needs a person: ${next.stuck}.`;
      skips.push({ item, reason: 'needs_human', message });
      await escalate(context, `${url} ${head}`, message);
      await forge.ensureReply(number, `stuck ${head}`, stuckText(next.stuck));
      continue;
    }
    // An attempt that failed has been answered, so only errors make the next one wait.
    const facts = factsOf(item);
    const hold = holdOf(context, { ...facts, pull: undefined, history: sinceLastSettled(facts.history) }, next.asked);
    if (hold) skips.push({ ...hold, item });
    else chosen ??= { key: item, issue: issueOf(item), pull: number };
  }
  return { item: chosen, skips };
}
