import { and, eq, lte, type SQL } from 'drizzle-orm';
import type { Database } from '../audit/database.ts';
import { calls, settlements } from '../audit/schema/index.ts';
import { SCOPE, spentUsd } from '../audit/spend.ts';
import type { Config } from '../config/schema.ts';
import { Stop } from '../errors.ts';
import { authorOnPanel } from '../rules/panel.ts';
import { type Run, workOf } from './run.ts';

/** Every model that was asked for, or served, any turn of the coder, or any turn up to a time. */
export async function readAuthors(db: Database, workId: string, until?: SQL) {
  const rows = await db
    .selectDistinct({ model: calls.model, served: settlements.served, pin: settlements.pin })
    .from(calls)
    .leftJoin(settlements, eq(settlements.callId, calls.id))
    .where(and(eq(calls.workId, workId), eq(calls.role, 'coder'), until && lte(calls.at, until)));
  return {
    names: [...new Set(rows.flatMap(({ model, served }) => (served ? [model, served] : [model])))],
    impostor: rows.find((row) => row.pin === 'mismatch')?.served ?? undefined,
  };
}

/** The ending for a coder's turn that another model served. */
export function mismatchStop(config: Config, served: string): Stop {
  const seat = authorOnPanel([served], config);
  const said = `The coder is pinned to ${config.coder.model}, but ${served.slice(0, 100)} served one of its turns`;
  return seat
    ? new Stop('self_review', `${said}, and that is the seat ${seat.name}.`)
    : new Stop('coder_mismatch', `${said}.`);
}

/** The second look, after coding: who really wrote the patch, against who will judge it. */
export async function independence(run: Run): Promise<{ costUsd: number }> {
  const { workId } = await workOf(run);
  const [authors, costUsd] = await Promise.all([readAuthors(run.db, workId), spentUsd(run.db, SCOPE.run(run.id))]);
  const seat = authorOnPanel(authors.names, run.config);
  if (seat) throw new Stop('self_review', `The seat ${seat.name} served a turn of the coder.`);
  if (authors.impostor) throw mismatchStop(run.config, authors.impostor);
  run.tell('independence', `No author of the patch (${authors.names.join(', ')}) is on the panel`);
  return { costUsd };
}
