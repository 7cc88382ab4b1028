import type { Database } from '../store/database.ts';
import { readJudgedPulls } from '../store/pulls.ts';
import { type CaseSet, labelled } from './case.ts';

const MOST_DELIVERIES = 100;

/** The newest deliveries that people merged or reverted. A pull request can be closed for any reason, so none is used. */
export async function deliveredCases(db: Database, target: string): Promise<CaseSet> {
  const rows = await readJudgedPulls(db, target, MOST_DELIVERIES);

  const set: CaseSet = { cases: [], leftOut: [] };
  for (const { pull, commit, item, diff, ...notes } of rows) {
    const id = `run ${pull.runId}`;
    if (pull.head !== commit) set.leftOut.push({ id, why: 'it gained commits before the merge' });
    else if (item === null || diff === null) set.leftOut.push({ id, why: 'retention has dropped its text' });
    else set.cases.push(labelled(id, pull.state === 'merged' ? 'merged' : 'reverted', item, { diff, ...notes }));
  }
  return set;
}
