import { CancellationScope, sleep, workflowInfo } from '@temporalio/workflow';
import type { Admission, Candidate, Closing, Plan, RunResult } from '../src/rules/run.ts';
import { type Details, dropCopiedAttributes, openDetails } from './details.ts';
import { closingOf, endsTheRun } from './failures.ts';
import { quick, shared } from './steps.ts';
import { type PinnedWorker, pinToWorker } from './worker.ts';

/** Heals one item. However it ends, the ending is recorded and the claim released. */
export async function heal(input: unknown): Promise<RunResult> {
  const { workflowId, runId, parent } = workflowInfo();
  dropCopiedAttributes();
  const admission = await CancellationScope.nonCancellable(() =>
    quick.accept(input, { workflowId, runId, scheduled: parent !== undefined }),
  );
  const details = openDetails(admission);
  const closing = await work(admission, details).catch(closingOf);

  return CancellationScope.nonCancellable(async () => {
    const { result, announce } = await quick.finish(admission.ticket, closing);
    details.finish(result);
    // The run's record is whole without the status comment and the webhook.
    if (announce) await shared('Report the outcome').announce(result.run).catch(closingOf);
    return result;
  });
}

async function work(admission: Admission, details: Details): Promise<Closing> {
  const { ticket } = admission;
  ticket.item ??= await shared('Select an item').select(ticket);
  details.start(ticket.item.key);
  const plan = await quick.claim({ ...ticket, item: ticket.item });
  const worker = pinToWorker(admission, details);

  await worker.step('Baseline', (on, lease) => on.baseline(lease));
  for (;;) {
    const candidate = await worker.step('Code', (on, lease) => on.code(lease));
    const verified = await worker.step('Verify', (on, lease) => on.verify(lease, candidate));
    if (verified === 'sent_back') continue;

    await quick.independence(worker.lease());
    if (plan.challenger) await worker.step('Challenge', (on, lease) => on.challenge(lease, candidate)).catch(goOn);
    await panel(worker, candidate, plan.reviewers);
    if (plan.falsifier) await worker.step('Falsify findings', (on, lease) => on.falsify(lease, candidate));

    const ruling = await quick.gate(worker.lease(), candidate);
    if (ruling.next === 'end') return ruling.ending;
    if (ruling.next === 'deliver') return worker.finalStep('Deliver', (on, lease) => on.deliver(lease, candidate));
  }
}

/** For a step that the run can do without. */
function goOn(error: unknown): void {
  if (endsTheRun(error)) throw error;
}

/** Waits for every reviewer, so that no paid answer is dropped. One that cannot be run is left missing. */
async function panel(worker: PinnedWorker, candidate: Candidate, reviewers: Plan['reviewers']): Promise<void> {
  const ask = async ({ key, name }: Plan['reviewers'][number]) => {
    for (;;) {
      const answer = await worker.step(`Review by ${name}`, (on, lease) => on.review(lease, candidate, key), key);
      if (answer.retryInMs === undefined) return;
      await sleep(answer.retryInMs, { summary: `Wait to ask ${name} again` });
    }
  };
  for (const asked of await Promise.allSettled(reviewers.map(ask))) {
    if (asked.status === 'rejected') goOn(asked.reason);
  }
}
