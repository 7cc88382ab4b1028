import { redactor } from '../lib/redact.ts';
import type { Database } from '../store/database.ts';
import { readTimeline } from '../store/events.ts';
import { liveQueues } from '../store/presence.ts';
import { readRunFacts } from '../store/run-report.ts';
import { readPatch } from './patch.ts';
import { readWaits } from './waiting.ts';

export type RunReport = Awaited<ReturnType<typeof readReport>>;

/** All that the record says of one run. `secrets` are values that must not be shown. */
export async function readReport(db: Database, runId: string, secrets: string[] = []) {
  const [{ head, lists }, patch, moments] = await Promise.all([
    readRunFacts(db, runId),
    readPatch(db, runId, { secrets }),
    readTimeline(db, runId),
  ]);
  const redact = redactor(secrets);
  // What the coder typed or the advisor quoted can hold the secret that the patch does.
  const withheld = patch.state === 'secret';
  const timeline = moments
    .filter(({ kind }) => !(withheld && kind === 'coder'))
    .map(({ at, kind, message }) => ({ at, kind, message: redact(message) }));
  const advisor = lists.advisor.map((consult) => (withheld ? { ...consult, reply: null } : consult));
  const [wait] = head.outcome ? [] : await readWaits(db, [{ ...head, id: runId }], await liveQueues(db));
  const waitingFor = wait?.waitingFor ?? null;
  return { ...head, warnings: head.warnings ?? [], ...lists, advisor, timeline, patch, waitingFor };
}
