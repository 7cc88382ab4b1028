import type { Item } from '../rules/item.ts';
import { Stop } from '../rules/outcome.ts';
import type { Ticket } from '../rules/run.ts';
import { ensureBase, redSinceFor, takesLong } from '../run/base-checks.ts';
import { closeOrphans } from '../run/orphans.ts';
import { preflight } from '../run/preflight.ts';
import type { Services } from '../run/services.ts';
import { openTarget } from '../run/target.ts';
import { requireOpenTarget } from '../selection/admit.ts';
import { chooseItem, idleReason } from '../selection/items.ts';
import { followEnded } from '../selection/pull-requests.ts';

/** Picks the item for a run that was started without one. */
export async function select(services: Services, ticket: Ticket, signal: AbortSignal): Promise<Item> {
  const context = openTarget(services, await services.snapshots.read(ticket.configId), ticket.target, signal);
  preflight(context.config, services.env);
  await requireOpenTarget(context);
  const [head] = await Promise.all([context.project.resolveBase(signal), closeOrphans(services, ticket.target)]);
  await followEnded(context, head.commit);
  const redSince = redSinceFor(ticket.trigger, new Date(ticket.startedAt));
  const base = await ensureBase(context, head, redSince, { willDo: takesLong });
  const { item, skips } = await chooseItem(context, base, ticket.trigger);
  if (item) return item;
  const { reason, message } = idleReason(skips, base);
  throw new Stop(reason, message);
}
