import { reviewersOf } from '../review/reviewers.ts';
import type { Item } from '../rules/item.ts';
import { Stop } from '../rules/outcome.ts';
import type { Plan, Ticket } from '../rules/run.ts';
import { closeOrphans } from '../run/orphans.ts';
import { preflight } from '../run/preflight.ts';
import { openRecord } from '../run/record.ts';
import type { Services } from '../run/services.ts';
import { newBatch } from '../store/batch.ts';
import { ensureClaim, recordSelected } from '../store/claims.ts';

/** Opens the run's record and takes its item, which one run at a time can hold. */
export async function claim(services: Services, ticket: Ticket & { item: Item }): Promise<Plan> {
  const { config } = await services.snapshots.read(ticket.configId);
  const batch = newBatch(services.db);
  const row = openRecord(batch, ticket, config);
  recordSelected(batch, row);
  await batch.commit();
  preflight(config, services.env);

  const take = () => ensureClaim(services.db, { target: row.target, item: row.item, runId: row.id });
  let holder = await take();
  if (holder !== row.id) holder = await closeOrphans(services, row.target).then(take);
  if (holder !== row.id) throw new Stop('claimed', `Run ${holder} is working on it.`);
  services.states.of(row.id).row = row;
  return {
    reviewers: reviewersOf(config).map(({ key, name }) => ({ key, name })),
    falsifier: config.council.falsifier !== undefined,
    challenger: config.council.challenger !== undefined,
  };
}
