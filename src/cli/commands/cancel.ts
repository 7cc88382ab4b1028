import { newBatch } from '../../audit/batch.ts';
import { findResult } from '../../audit/endings.ts';
import { runNamed } from '../../audit/lookup.ts';
import { liveQueues } from '../../audit/presence.ts';
import { withTemporal } from '../../service/temporal.ts';
import { endFromOutside, findQueue } from '../../sweep/orphans.ts';
import { resultLines } from '../heal-now.ts';
import type { Options } from '../options.ts';
import { remark, report } from '../output.ts';
import { operator, withSession } from '../session.ts';

export async function cancel(name: string, options: Options): Promise<void> {
  await withSession({ needs: 'all' }, async ({ db, stack }) => {
    const run = await runNamed(db, name);
    if (await findResult(db, run.id)) {
      remark('The run had already ended.');
    } else {
      const batch = newBatch(db);
      batch.event({
        runId: run.id,
        target: run.target,
        kind: 'cancel',
        message: 'Asked to cancel the run',
        ...operator(),
      });
      await batch.commit();
      await withTemporal(stack.temporal, async (temporal) => {
        const queue = await findQueue(temporal, run);
        if (!queue || !(await liveQueues(db)).includes(queue)) {
          return endFromOutside({ db, temporal }, run, {
            reason: 'operator',
            message: 'An operator cancelled the run while it had no worker.',
          });
        }
        const handle = temporal.workflow.getHandle(run.workflowId, run.temporalRunId);
        await handle.cancel();
        await handle.result();
      });
    }
    const result = await findResult(db, run.id);
    if (result) report(options, result, resultLines);
  });
}
