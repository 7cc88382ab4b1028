import { millis } from '../../config/cadence.ts';
import { loadConfig } from '../../config/load.ts';
import { cut } from '../../lib/cut.ts';
import { UsageError } from '../../lib/errors.ts';
import { counted, dollars, minuteOf, plain } from '../../lib/text.ts';
import { knownTarget, outcomesOf, type Period, readPeriod } from '../../run/period.ts';
import { readStatus, spendSentences, trySettings } from '../../run/status.ts';
import { spentBy } from '../../run/story.ts';
import { readLatestRuns } from '../../store/overview.ts';
import { connectHint } from '../../store/reader.ts';
import { linkLines } from '../link.ts';
import { type Options, optionalConfigFile } from '../options.ts';
import { paint, report } from '../output.ts';
import { withSession } from '../session.ts';
import { table } from '../table.ts';

/** How many runs are listed: without `--since`, with it, and with `--json` as well. */
const MOST = { latest: 10, period: 100, json: 10_000 };

const MESSAGE_CHARS = 400;

export default async function status(name: string | undefined, options: Options & { since?: string }): Promise<void> {
  const since = options.since === undefined ? undefined : timeOf(options.since.trim());
  const file = optionalConfigFile(options);
  const settings = trySettings(() => (file ? loadConfig(file) : undefined));
  const value = await withSession({}, async ({ db, stack, home }) => {
    const target = name === undefined ? undefined : await knownTarget(db, settings.config, name);
    const [now, period, runs, connect] = await Promise.all([
      readStatus(db, settings, target),
      since && readPeriod(db, since, target),
      readLatestRuns(db, { target, since }, !since ? MOST.latest : options.json ? MOST.json : MOST.period),
      connectHint(db, stack.databaseUrl, home),
    ]);
    return { ...now, period, runs, connect };
  });
  const { period, runs } = value;
  report(options, value, () => [
    `${paint('bold', value.state)}: ${plain(value.reason)}`,
    ...spendSentences(value),
    ...value.warnings.map((warning) => paint('yellow', plain(`Warning: ${warning}`))),
    ...section('Targets', value.targets),
    ...section(
      'Needs a person',
      value.needsHuman.map(({ target, item, message }) => ({ target, item, message: cut(message, MESSAGE_CHARS) })),
    ),
    ...section('Passed over by the last sweep', value.skips ?? [], ['item', 'reason', 'message']),
    ...section(
      'In progress',
      value.running.map((run) => ({ ...run, cost: spentBy(run), 'waits for': run.waitingFor })),
      ['run', 'started', 'target', 'item', 'cost', 'waits for'],
    ),
    ...(period ? periodLines(period) : []),
    ...section(
      period && period.runs > runs.length ? `The latest ${runs.length} of them` : 'Latest runs',
      runs.map(({ costUsd, title, ...run }) => ({
        ...run,
        outcome: run.outcome ?? 'running',
        cost: costUsd === null ? '' : spentBy({ ...run, costUsd }),
        title,
      })),
    ),
    '',
    plain(`Read-only SQL: ${value.connect}`),
    ...linkLines('/'),
  ]);
}

const section = (title: string, rows: object[], columns?: string[]) =>
  rows.length > 0 ? ['', paint('bold', title), ...table(rows as Record<string, unknown>[], columns)] : [];

/** A duration back from now, or the start of a UTC day. */
function timeOf(since: string): Date {
  const ago = millis(since);
  if (ago > 0) return new Date(Math.max(0, Date.now() - ago));
  const day = new Date(`${since}T00:00:00Z`);
  if (day.toJSON()?.slice(0, 10) === since) return day;
  throw new UsageError('--since takes a duration with a unit, such as 3d or 12h, or a UTC day such as 2026-01-31.');
}

function periodLines(period: Period): string[] {
  const since = `Since ${minuteOf(period.since)} UTC`;
  if (period.runs === 0) return ['', paint('bold', `${since}: no run has started.`)];
  return section(
    `${since}: ${counted(period.runs, 'run')} for ${dollars(period.costUsd)} (${outcomesOf(period)})`,
    period.targets.map((sum) => ({ ...sum, cost: dollars(sum.costUsd), outcomes: outcomesOf(sum) })),
    ['target', 'runs', 'cost', 'outcomes'],
  );
}
