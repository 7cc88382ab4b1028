import { type Client, WorkflowExecutionAlreadyStartedError } from '@temporalio/client';
import type { Config } from '../config/schema.ts';
import { issueItem, pullItem, runIdOf, taskItem } from '../rules/item.ts';
import { describeItem, healWorkflowId, TASK_QUEUE } from '../rules/run.ts';
import { ABANDONED, endFromOutside, findQueue } from '../run/orphans.ts';
import { activeRuns } from '../store/claims.ts';
import { createSnapshots } from '../store/configs.ts';
import type { Database } from '../store/database.ts';
import { recordSolo } from '../store/events.ts';
import { soloQueueOf } from '../store/presence.ts';
import { type Request, storeRequest } from '../store/requests.ts';
import { code } from './details-text.ts';
import { requireOneNamespace } from './namespace.ts';

export interface Wish extends Omit<Request, 'configId'> {
  config: Config;
  /** Whether a running service can do the work. One on another machine cannot reach a path on this one. */
  mayJoin: boolean;
}

/**
 * Starts a heal, or finds the one that the same wish started before. If `isUnserved`, nobody polls its queue, which
 * holds this run alone, and the caller is to serve it.
 */
export async function launch(access: { db: Database; temporal: Client }, { config, mayJoin, ...wish }: Wish) {
  const { db, temporal } = access;
  const [{ queues }, { configId }] = await Promise.all([
    requireOneNamespace(access),
    createSnapshots(db).ensure(config),
  ]);
  const { id, taskHash, issue, pull, target, dryRun } = await storeRequest(db, { ...wish, configId });
  const item = pull ? pullItem(pull).key : issue ? issueItem(issue).key : taskHash ? taskItem(taskHash).key : 'next';
  const workflowId = healWorkflowId(target, dryRun ? `${item}/dry-run` : item);
  const serviceUp = queues.includes(TASK_QUEUE);

  // A run of a service that is down shares its queue with others' work, so it is taken up by a new run.
  if (!serviceUp && (await findQueue(temporal, { workflowId })) === TASK_QUEUE) {
    const run = (await activeRuns(db, target)).find((active) => active.workflowId === workflowId);
    await (run ? endFromOutside(access, run, ABANDONED) : temporal.workflow.getHandle(workflowId).terminate());
  }

  const soloQueue = soloQueueOf(workflowId);
  const options = {
    workflowId,
    taskQueue: serviceUp && mayJoin ? TASK_QUEUE : soloQueue,
    args: [{ request: id }],
    staticSummary: `Heal ${describeItem(item)} of ${code(target)}`,
  };
  const { runId, taskQueue } = await temporal.workflow.start('heal', options).then(
    ({ firstExecutionRunId }) => ({ runId: firstExecutionRunId, taskQueue: options.taskQueue }),
    (error) => {
      if (!(error instanceof WorkflowExecutionAlreadyStartedError)) throw error;
      return temporal.workflow.getHandle(workflowId).describe();
    },
  );
  const handle = temporal.workflow.getHandle(workflowId, runId);
  const run = runIdOf(runId);
  const isUnserved = taskQueue === soloQueue && !queues.includes(soloQueue);
  if (isUnserved) await recordSolo(db, { runId: run, target, actor: wish.actor, origin: wish.origin });
  return { handle, run, queue: taskQueue, isUnserved };
}
