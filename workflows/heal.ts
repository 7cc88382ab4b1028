import { CancellationScope, sleep, workflowInfo } from '@temporalio/workflow';
import type { Admission, Candidate, Closing, Reviewer, RunResult } from '../activities/contract.ts';
import { type Board, openBoard } from './board.ts';
import { closingOf, endsTheRun } from './failures.ts';
import { type Host, openHost } from './host.ts';
import { quick, shared } from './steps.ts';

/** Heals one item. However it ends, the ending is recorded and the claim released. */
export async function heal(input: unknown): Promise<RunResult> {
  const { workflowId, runId, parent } = workflowInfo();
  const admission = await CancellationScope.nonCancellable(() =>
    quick.accept(input, { workflowId, runId, scheduled: parent !== undefined }),
  );
  const board = openBoard(admission);
  const closing = await work(admission, board).catch(closingOf);

  return CancellationScope.nonCancellable(async () => {
    const { result, announce } = await quick.finish(admission.ticket, closing);
    board.finish(result);
    // The run's record is whole without the status comment and the webhook.
    if (announce) await shared('Report the outcome').announce(result.run).catch(closingOf);
    return result;
  });
}

async function work(admission: Admission, board: Board): Promise<Closing> {
  const { ticket } = admission;
  ticket.item ??= await shared('Select an item').select(ticket);
  board.start(ticket.item.key);
  const plan = await quick.claim({ ...ticket, item: ticket.item });
  const host = openHost(admission, board);

  await host.step('Baseline', (on, lease) => on.baseline(lease));
  for (;;) {
    const candidate = await host.step('Code', (on, lease) => on.code(lease));
    const verified = await host.step('Verify', (on, lease) => on.verify(lease, candidate));
    if (verified === 'sent_back') continue;

    board.spent(await quick.independence(host.lease()));
    await panel(host, board, candidate, plan.reviewers);
    if (plan.falsifier) await host.step('Falsify findings', (on, lease) => on.falsify(lease, candidate));

    const ruling = await quick.gate(host.lease(), candidate);
    board.spent(ruling);
    if (ruling.next === 'end') return ruling.ending;
    if (ruling.next === 'deliver') return host.finalStep('Deliver', (on, lease) => on.deliver(lease, candidate));
  }
}

/** Waits for every reviewer, so that no paid answer is dropped. One that cannot be run is left missing. */
async function panel(host: Host, board: Board, candidate: Candidate, reviewers: Reviewer[]): Promise<void> {
  const ask = async ({ key, name }: Reviewer) => {
    for (;;) {
      const answer = await host.step(`Review by ${name}`, (on, lease) => on.review(lease, candidate, key), key);
      board.vote(candidate.round, name, answer.vote);
      if (answer.retryInMs === undefined) return;
      await sleep(answer.retryInMs, { summary: `Wait to ask ${name} again` });
    }
  };
  for (const asked of await Promise.allSettled(reviewers.map(ask))) {
    if (asked.status === 'rejected' && endsTheRun(asked.reason)) throw asked.reason;
  }
}
