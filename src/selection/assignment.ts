// Judges a run's item again under its claim, since the world may have moved after it was selected, and says what the work is.

import type { CiJob } from '../forge/forge.ts';
import { prompt } from '../lib/prompts.ts';
import { failureIn, type RedCheck } from '../rules/failures.ts';
import { type Item, isRedItem, issueItem, pullItem } from '../rules/item.ts';
import { effectOf, Stop } from '../rules/outcome.ts';
import { type Cause, isAsked } from '../rules/revisions.ts';
import { NEEDS_HUMAN, needsHuman } from '../rules/selection.ts';
import { whyNot } from '../run/answers.ts';
import { type Base, ensureBase } from '../run/base-checks.ts';
import type { Run } from '../run/run.ts';
import { findText, readText } from '../store/blobs.ts';
import { readCauses, recordCauses } from '../store/causes.ts';
import { readItemFacts } from '../store/items.ts';
import { type KnownPull, readPulls } from '../store/pulls.ts';
import type { LastWork } from '../store/runs.ts';
import { holdOf, pullRequestCap, readIssue } from './admit.ts';
import { askedOn, type LiveCause, requestsOn } from './causes.ts';
import { redOf, withoutMerged } from './others.ts';
import { followEnded, followOpen } from './pull-requests.ts';
import { ciItems, redItems } from './red.ts';
import { type Revision, revisionOf } from './revisions.ts';

const MOST_LOGS = 3;

/** What a run is to work on. Where it mends what is red, that is known only once its base has been checked. */
export interface Assignment {
  head: { branch: string; commit: string };
  /** Whether `head` is the tip of the target's own base. */
  isTip: boolean;
  /** Absent for what the checks find red. */
  given?: { title: string; text: string };
  /** What people have asked for besides. */
  wishes: string[];
  failureOn?(base: Base): Promise<RedCheck[]>;
  labelled?: boolean;
  jobs?: CiJob[];
  awaits?: string[];
  revision?: Revision & { pullId: string };
}

type Head = Assignment['head'];

async function requireFree(run: Run, tip: Head, halfDelivered: boolean, item: Item, labels?: string[]): Promise<void> {
  const { db, row, forge } = run;
  const scheduled = row.trigger === 'schedule';
  const readFacts = async () => (await readItemFacts(db, row.target, [row.item], run.id))(row.item);
  let facts = await readFacts();
  if (facts.pull?.state === 'open') facts = await followOpen(run, tip.commit, row.item).then(readFacts);
  const capped = !row.dryRun && !halfDelivered && (scheduled || forge.kind !== 'local');
  if (capped && !scheduled) await followEnded(run, tip.commit);
  const { asked, causes } = await askedOn(run, item, { ...facts, labels });
  const hold =
    holdOf(run, { ...(item.pull ? withoutMerged(facts) : facts), labels }, asked || !scheduled) ??
    (capped ? await pullRequestCap(run, run.id) : undefined);
  if (hold) throw new Stop(hold.reason, hold.message);
  await takeOn(run, causes);
  // Left on, the label would hold the item if this run is cut short.
  if (asked && row.issue !== null && !row.dryRun && needsHuman(labels)) await forge.removeLabel(row.issue, NEEDS_HUMAN);
}

/** From here on an error makes the item wait, like any other: the request has been seen. */
async function takeOn(run: Run, causes: Cause[]): Promise<void> {
  if (run.row.dryRun) return;
  recordCauses(run.record, run.id, causes);
  await run.record.commit();
}

async function ofIssue(run: Run, tip: Head, halfDelivered: boolean, number: number): Promise<Assignment> {
  const issue = await run.forge.findIssue(number);
  if (!(issue?.open && (issue.labelled || run.row.trigger === 'operator'))) {
    throw new Stop('gone', `Issue ${number} is closed, has lost its label, or does not exist.`);
  }
  await requireFree(run, tip, halfDelivered, issueItem(number), issue.labels);
  const reading = await readIssue(run, number, halfDelivered);
  if ('reason' in reading) throw new Stop(reading.reason, reading.message);
  return {
    head: tip,
    isTip: true,
    given: { title: issue.title, text: reading.text },
    wishes: [],
    labelled: issue.labelled,
  };
}

function ofJobs(head: Head, jobs: CiJob[]): Pick<Assignment, 'given' | 'jobs' | 'awaits'> {
  const awaits = jobs.map(({ name }) => name);
  const checks = awaits.map((name) => `\`${name}\``).join(', ');
  return {
    jobs,
    awaits,
    given: { title: `Fix failing ${checks} in CI`, text: prompt('item-red-ci', { checks, branch: head.branch }) },
  };
}

async function ofCi(run: Run, tip: Head): Promise<Assignment> {
  const jobs = await run.forge.ciOf(tip.commit);
  const own = (await ciItems(run, jobs, run.id)).find(({ item }) => item.key === run.row.item);
  if (!own) throw new Stop('gone', `CI is not red on ${tip.branch} any more.`);
  const red = jobs.filter(({ name }) => own.failure.some(({ command }) => command === name));
  return { head: tip, isTip: true, wishes: [], ...ofJobs(tip, red), failureOn: async () => own.failure };
}

async function ofOthers(run: Run, tip: Head, halfDelivered: boolean, number: number): Promise<Assignment> {
  const pull = await run.forge.findPull(number);
  const insists = run.row.trigger === 'operator';
  if (pull?.state !== 'open' || !(pull.labelled || insists)) {
    throw new Stop('gone', `Pull request ${number} is closed, has lost its label, or does not exist.`);
  }
  const requests = pull.fork ? [] : await requestsOn(run, number, true);
  const trusted = insists || requests.some(({ kind }) => kind === 'label');
  if (!pull.fork && trusted) await requireFree(run, tip, halfDelivered, pullItem(number));
  const red = await redOf(run, pull, trusted, await ensureBase(run, tip, new Date(0)));
  if ('reason' in red) throw new Stop(red.reason, red.message);
  const head = { branch: pull.branch, commit: pull.head };
  const wishes = requests.filter(({ kind }) => kind === 'command').map(wishOf);
  return {
    head,
    isTip: false,
    wishes,
    ...(red.jobs.length > 0 ? ofJobs(head, red.jobs) : { failureOn: async () => red.failure }),
  };
}

const wishOf = ({ summary, text }: LiveCause) => `From ${summary}:\n${text || 'Look at it again.'}`;

async function ofRevision(run: Run, tip: Head, known: KnownPull, number: number): Promise<Assignment> {
  const { db, row } = run;
  const open = (await followOpen(run, tip.commit, row.item)).open.find(({ facts }) => facts.number === number);
  if (!open) throw new Stop('gone', `Pull request ${number} is not open.`);
  const operator: LiveCause = { id: `operator ${run.id}`, kind: 'operator', number, summary: "an operator's request" };
  const past = await readCauses(db, row.target, row.item);
  const revision = await revisionOf(run, open, past, row.trigger === 'operator' ? [operator] : []);
  if (!revision || 'stuck' in revision) throw new Stop('gone', `Nothing is to be done on ${open.facts.url} any more.`);
  await takeOn(run, revision.causes);
  const { brief } = known;
  const { failure, excused, title } = brief;
  const isRed = isRedItem(row.item, { excused });
  return {
    head: { branch: open.facts.base, commit: revision.base },
    isTip: false,
    given: { title, text: (await findText(db, brief.textHash)) ?? title },
    wishes: [
      ...revision.unmet.map(
        (cause) =>
          `Not done at an earlier try. It stands unless a newer request asks for something else instead. ${wishOf(cause)}`,
      ),
      ...revision.causes.flatMap((cause) => (isAsked(cause) && cause.kind !== 'operator' ? wishOf(cause) : [])),
    ],
    failureOn: isRed ? async ({ results }) => failure ?? failureIn(results) : undefined,
    jobs: revision.causes.flatMap(({ job }) => job ?? []),
    awaits: brief.awaits ?? undefined,
    revision: { ...revision, pullId: known.pull.workId },
  };
}

export async function assignmentOf(run: Run, tip: Head, halfDelivered: boolean): Promise<Assignment> {
  const { db, row } = run;
  if (row.pull !== null) {
    const [known] = await readPulls(db, { target: row.target, number: row.pull });
    return known ? ofRevision(run, tip, known, row.pull) : ofOthers(run, tip, halfDelivered, row.pull);
  }
  if (row.issue !== null) return ofIssue(run, tip, halfDelivered, row.issue);
  await requireFree(run, tip, halfDelivered, { key: row.item });
  if (row.item.startsWith('ci:')) return ofCi(run, tip);
  const text = row.taskHash && (await readText(db, row.taskHash));
  if (text) return { head: tip, isTip: true, wishes: [], given: { title: text.split(/\r?\n/, 1)[0] ?? '', text } };
  const failureOn = async (base: Base) =>
    (await redItems(run, base, run.id)).find(({ item }) => item.key === row.item)?.failure ?? [];
  return { head: tip, isTip: true, wishes: [], failureOn };
}

/** What the coder may learn from, and must not take orders from: the logs of red jobs, and what stopped the last run. */
export async function notesFor(run: Run, { jobs = [] }: Assignment, last: LastWork | undefined): Promise<string> {
  const logs = await Promise.all(
    jobs
      .slice(0, MOST_LOGS)
      .map(
        async (job) =>
          `The check ${job.name} is red in CI. From its log:\n${(await run.forge.readCiLog(job)) || '(none)'}`,
      ),
  );
  const failed = last && effectOf(last.reason) === 'spent' ? await whyNot(run.db, last.brief.runId) : [];
  const earlier = failed.length > 0 ? [`The last attempt failed:\n${failed.join('\n')}`] : [];
  return run.services.redact([...logs, ...earlier].join('\n\n'));
}
