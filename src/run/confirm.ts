// What is red on the base gets its second run while the coder works.

import { unlessAborted } from '../lib/jobs.ts';
import { flakyOf } from '../rules/checks.ts';
import { persistsIn } from '../rules/failures.ts';
import { isRedItem } from '../rules/item.ts';
import { Stop } from '../rules/outcome.ts';
import { nameSome } from '../rules/tests.ts';
import { ensureBase } from './base-checks.ts';
import type { Run } from './run.ts';
import type { Work } from './state.ts';

async function confirm(run: Run, work: Work, isTip: boolean): Promise<void> {
  if (work.confirmed) return;
  const head = { branch: work.branch, commit: work.base };
  const context = { ...run, signal: run.state.dropped.signal };
  const { results } = await ensureBase(context, head, new Date(0), { testsOf: 'all', isTip });
  work.baseline = results;
  if (!isRedItem(run.row.item, work) || !work.failure || persistsIn(results, work.failure)) return;
  const tests = results.flatMap(flakyOf);
  const what = nameSome(tests.length > 0 ? tests : work.failure.map(({ command }) => ({ name: command })));
  throw new Stop('flaky', `${what} was red on ${work.branch} once and green on a re-run.`);
}

/** Begins the second run, if one is due. It outlives the step. `isTip` says that the base has just been seen as the tip. */
export function beginConfirming(run: Run, work: Work, isTip = false): Promise<void> {
  const { state } = run;
  if (!state.confirming) {
    state.confirming = confirm(run, work, isTip);
    state.confirming.catch((error) => {
      if (error instanceof Stop) state.stop = error;
      else state.confirming = undefined;
    });
  }
  return state.confirming;
}

/** Waits until `work` has the base's results after it. Stops a run whose item has turned out to be flaky. */
export const ensureConfirmed = (run: Run, work: Work) => unlessAborted(beginConfirming(run, work), run.signal);
