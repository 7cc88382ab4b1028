import PQueue from 'p-queue';
import { isSwept } from '../config/cadence.ts';
import { causeOf } from '../lib/errors.ts';
import type { Services } from '../run/services.ts';
import { openTarget } from '../run/target.ts';
import { chooseRevision } from '../selection/next-revision.ts';
import { followInTurn } from '../selection/pull-requests.ts';
import { findPause } from '../store/pauses.ts';
import { targetsWithOpenPulls } from '../store/pulls.ts';
import { scheduleIdOf } from './schedules.ts';

/** Looks at the open pull requests of the targets that are swept, and has a target swept now if one is due for a revision. */
export async function watchPulls(services: Services, turn = 0): Promise<void> {
  const { db, temporal, log, draining } = services;
  const names = new Set(await targetsWithOpenPulls(db));
  if (names.size === 0) return;
  const snapshot = await services.snapshots.ensure(services.config());

  async function watch(name: string): Promise<void> {
    if (await findPause(db, name)) return;
    const context = openTarget(services, snapshot, name, draining);
    const { open } = await followInTurn(context, (await context.project.resolveBase(draining)).commit, turn);
    if ((await chooseRevision(context, open)).item)
      await temporal.schedule.getHandle(scheduleIdOf(name)).trigger('SKIP');
  }

  const queue = new PQueue({ concurrency: 4 });
  for (const { name } of snapshot.config.targets.filter(isSwept)) {
    // The target's next sweep meets the same fault, and records it.
    if (names.has(name)) queue.add(() => watch(name).catch((error) => log.warn({ target: name }, causeOf(error))));
  }
  await queue.onIdle();
}
