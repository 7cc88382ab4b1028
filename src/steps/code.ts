import { protectedMatcher } from '../checks/paths.ts';
import { tryFixes } from '../coder/fixes.ts';
import { ensureDone, openJob } from '../coder/job.ts';
import { runLoop } from '../coder/loop.ts';
import { openingText } from '../coder/opening.ts';
import type { Target } from '../config/schema.ts';
import { panelShareUsd } from '../review/request.ts';
import { isRedItem } from '../rules/item.ts';
import { effectOf, Stop } from '../rules/outcome.ts';
import type { Candidate } from '../rules/run.ts';
import { beginConfirming, ensureConfirmed } from '../run/confirm.ts';
import { meterOf } from '../run/meter.ts';
import { probeSeats, warnOfPrices } from '../run/preflight.ts';
import { progressOf, type Run, workOf } from '../run/run.ts';
import { findText } from '../store/blobs.ts';

/** Has the coder work until it claims to be done. Stored work that is already at that point costs no call. */
export async function code(run: Run): Promise<Candidate> {
  const { config, services, tell } = run;
  const [work, progress] = [await workOf(run), await progressOf(run)];
  const job = await openJob({
    ...progress,
    config,
    tell,
    actor: { ...config.coder, role: 'coder' },
    meter: meterOf(run, work),
    spareUsd: panelShareUsd(config),
    async opening() {
      const notes = work.notesHash ? await findText(run.db, work.notesHash) : undefined;
      return services.redact(await openingText(run.project, work, { isRed: isRedItem(run.row.item, work), notes }));
    },
    redact: services.redact,
    draining: services.draining,
  });
  const { engine } = config.coder;
  const done = await ensureDone(job, async () => {
    void beginConfirming(run, work);
    const isFirstTry = job.journal.entries.length === 1 && !work.start && !work.awaits;
    if (isFirstTry && work.failure && run.target.fix.length > 0 && (await tryFixes(job, work.baseline, work.failure)))
      return;
    warnOfPrices(run);
    if (!(job.journal.counts.done && job.journal.counts.reply)) await probeSeats(run, job.meter);
    // Not with the first reservation, which takes its whole batch down when a budget is short.
    await run.record.commit();
    return engine === 'builtin' ? runLoop(job) : (await import('../coder/engines/loop.ts')).runEngine(job, engine);
  }).catch(async (error) => {
    // The coder cannot mend what is only flaky, and that uses up no attempt.
    if (error instanceof Stop && effectOf(error.reason) === 'spent') await ensureConfirmed(run, work);
    throw overProtectedPath(error, run.target);
  });
  return { ...done, round: (job.journal.counts.panel ?? 0) + 1 };
}

/** A coder that gives up over a file which it may not touch would do so on every attempt. */
function overProtectedPath(error: unknown, target: Target): unknown {
  if (!(error instanceof Stop) || error.reason !== 'coder_gave_up') return error;
  const words = error.message.match(/[\w./@-]*[\w-]/g) ?? [];
  const paths = [...new Set(words)].filter(protectedMatcher(target, new Set())).slice(0, 5);
  return paths.length > 0
    ? new Stop('protected_path', `The coder gave up, naming a protected path: ${paths.join(', ')}\n${error.message}`)
    : error;
}
