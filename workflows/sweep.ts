import { ActivityFailure, ApplicationFailure, ParentClosePolicy, startChild } from '@temporalio/workflow';
import { describeItem, healWorkflowId, type SweepResult } from '../src/rules/run.ts';
import { heal } from './heal.ts';
import { shared } from './steps.ts';

/** Looks at one target and starts at most one heal, which it does not wait for. */
export async function sweep(input: unknown): Promise<SweepResult> {
  const found = await shared('Survey the target').survey(input).catch(plainly);
  const { target, item } = found;
  if (!item) return found;
  const { dryRun } = input as { dryRun?: boolean };
  try {
    await startChild(heal, {
      args: [{ target, ...(item.pull ? { pull: item.pull } : { issue: item.issue }), dryRun }],
      workflowId: healWorkflowId(target, dryRun ? `${item.key}/dry-run` : item.key),
      parentClosePolicy: ParentClosePolicy.ABANDON,
      staticSummary: `Heal ${describeItem(item.key)} of \`${target}\``,
      // Temporal's default is 3, which an operator's runs keep; a higher number waits longer.
      priority: { priorityKey: 4, fairnessKey: target },
    });
    return found;
  } catch (error) {
    if (!(error instanceof Error) || error.name !== 'WorkflowExecutionAlreadyStartedError') throw error;
    return { target, item, reason: 'claimed', message: 'Another run is working on it.' };
  }
}

/** The Temporal UI leads with the outermost failure, which would be "Activity task failed". */
function plainly(error: unknown): never {
  throw error instanceof ActivityFailure && error.cause instanceof ApplicationFailure ? error.cause : error;
}
