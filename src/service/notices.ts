import pRetry from 'p-retry';
import { events } from '../audit/schema/index.ts';
import { messageOf } from '../errors.ts';
import { notify } from '../forge/notify.ts';
import type { Place } from '../heal/place.ts';
import { stableUuid } from '../rules/hash.ts';

/** Posts to the webhook at most once for a key, across workers. A webhook that is down holds nothing up. */
export async function notifyOnce(
  { db, config, services, target, record }: Place,
  key: string,
  text: string,
): Promise<void> {
  if (!config.notify) return;
  const event = {
    id: stableUuid(`notice ${key}`),
    target: target.name,
    kind: 'notice',
    message: text,
    actor: 'healgate',
    origin: 'webhook',
  };
  const won = await db.insert(events).values(event).onConflictDoNothing().returning({ id: events.id });
  if (won.length === 0) return;
  try {
    const url = services.env[config.notify.urlEnv];
    if (!url) throw new Error(`${config.notify.urlEnv} is not set`);
    await pRetry(() => notify(url, text), { retries: 2 });
  } catch (error) {
    record.event({ target: target.name, kind: 'notice_failed', message: services.redact(messageOf(error)) });
    await record.commit();
  }
}

export function notifyOfBudget(place: Place): Promise<void> {
  const day = new Date().toISOString().slice(0, 10);
  const text = `healgate has used up its budget of $${place.config.budget.dayUsd} for ${day}. Work that it cannot pay for goes on after midnight UTC.`;
  return notifyOnce(place, `budget ${day}`, text);
}
