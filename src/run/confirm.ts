// What is red on the base gets its second run while the coder works.

import { unlessAborted } from '../lib/jobs.ts';
import { failing, flakyOf, namesTests } from '../rules/checks.ts';
import { persistsIn } from '../rules/failures.ts';
import { isRedItem } from '../rules/item.ts';
import { Stop } from '../rules/outcome.ts';
import { nameSome } from '../rules/tests.ts';
import type { CheckResult } from '../rules/types.ts';
import { findBaselineState } from '../store/checks.ts';
import { ensureBase } from './base-checks.ts';
import type { Run } from './run.ts';
import type { Work } from './state.ts';

async function confirm(run: Run, work: Work, isTip: boolean): Promise<CheckResult[]> {
  const { state, row } = run;
  if (failing(work.baseline).length === 0 && work.baseline.some(namesTests)) return work.baseline;
  const { confirmed, readReports } = await findBaselineState(run.db, work.baselineId);
  if (confirmed && readReports) return work.baseline;
  const head = { branch: work.branch, commit: work.base };
  // A base from before reports were read is checked anew, or a patch could lose its tests unseen.
  const { results } = await ensureBase({ ...run, signal: state.dropped.signal }, head, new Date(0), {
    testsOf: 'all',
    isTip,
  });
  work.baseline = results;
  if (!isRedItem(row.item, work) || !work.failure || persistsIn(results, work.failure)) return results;
  const tests = results.flatMap(flakyOf);
  const what = nameSome(tests.length > 0 ? tests : work.failure.map(({ command }) => ({ name: command })));
  throw new Stop('flaky', `${what} was red on ${work.branch} once and green on a re-run.`);
}

/** Begins the second run, if one is due. It outlives the step. `isTip` says that the base has just been seen as the tip. */
export function beginConfirming(run: Run, work: Work, isTip = false): Promise<CheckResult[]> {
  const { state } = run;
  if (!state.baseline) {
    state.baseline = confirm(run, work, isTip);
    state.baseline.catch((error) => {
      if (error instanceof Stop) state.stop = error;
      else state.baseline = undefined;
    });
  }
  return state.baseline;
}

/** The base's results after it. Stops a run whose item has turned out to be flaky. */
export function confirmedBaseline(run: Run, work: Work): Promise<CheckResult[]> {
  return unlessAborted(beginConfirming(run, work), run.signal);
}
