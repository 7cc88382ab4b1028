import { z } from 'zod';
import type { Config } from '../../config/schema.ts';
import { html, outLink, type Part, prose } from '../../lib/page/html.ts';
import { cards, figureColumn, table } from '../../lib/page/table.ts';
import { counted, dollars } from '../../lib/text.ts';
import { OUTCOMES } from '../../rules/outcome.ts';
import { knownTarget, type Period, readPeriod } from '../../run/period.ts';
import { type Need, readStatus, type Status, spendSentences, trySettings } from '../../run/status.ts';
import { spentBy } from '../../run/story.ts';
import type { Database } from '../../store/database.ts';
import { readDailySpend, readLatestRuns } from '../../store/overview.ts';
import { byDay, DAY_MS } from './days.ts';
import type { Page } from './frame.ts';
import {
  address,
  badge,
  block,
  folded,
  lasting,
  runPath,
  section,
  targetLink,
  titleOf,
  toneOf,
  when,
} from './parts.ts';

const PERIODS = [1, 7, 14, 30, 90];
const USUAL_DAYS = 14;
const LATEST = 25;
/** A list shows this many rows, and up to `MOST_ROWS` more once it is unfolded. */
const FIRST_ROWS = 10;
const MOST_ROWS = 200;
const OUTPUT_CHARS = 500;

export const overviewQuery = z.object({
  target: z
    .string()
    .regex(/^\P{Cc}*$/u)
    .optional(),
  outcome: z.enum(OUTCOMES).optional(),
  days: z.coerce.number().int().min(1).max(366).optional(),
});
type Query = z.infer<typeof overviewQuery>;

export async function overviewPage(db: Database, config: () => Config | undefined, asked: Query): Promise<Page> {
  const settings = trySettings(config);
  const target = asked.target ? await knownTarget(db, settings.config, asked.target) : undefined;
  const query = { ...asked, target };
  const { outcome, days = USUAL_DAYS } = query;
  const since = new Date((Math.floor(Date.now() / DAY_MS) - days + 1) * DAY_MS);
  const [status, period, spend, runs] = await Promise.all([
    readStatus(db, settings, target),
    readPeriod(db, since, target),
    readDailySpend(db, since, target),
    readLatestRuns(db, { target, since, outcome: outcome ?? 'worked' }, outcome ? MOST_ROWS : LATEST),
  ]);
  const choices = PERIODS.map(
    (choice) =>
      html`<a href="${address('/', { ...query, days: choice })}#days" aria-current="${String(choice === days)}">${choice === 1 ? 'Today' : `${choice} days`}</a>`,
  );
  const body = html`<h1>${target ?? 'Overview'}</h1>
<p>${badge(status.state, status.state === 'running' ? 'good' : undefined)} ${prose(status.reason)}</p>
${status.warnings.map((warning) => html`<p class="warning">${prose(warning)}</p>`)}
${section('needs', 'Needs a person', status.needsHuman.length > 0 ? needs(status.needsHuman) : html`<p class="quiet">Nothing does.</p>`)}
${section('running', 'In progress', running(status))}
${section('days', html`Spend and outcomes <nav>${choices}</nav>`, totals(status, period), byDay(period, spend, days))}
${section('runs', outcome ? `Runs that ended as ${outcome}` : 'Latest runs', latest(runs))}
${section('outcomes', 'Runs by target', byTarget(period, query))}
${section('targets', 'Targets', targets(status))}
${section('skips', 'Passed over by the last sweep', skips(status))}
<p class="foot"><small>Times and days are UTC.</small></p>`;
  const count = status.needsHuman.length;
  return { title: `${count > 0 ? `(${count}) ` : ''}${target ?? 'Overview'}`, body, everyMs: 5000 };
}

function allOf<T>(all: T[], render: (some: T[]) => Part): Part {
  const left = all.length - MOST_ROWS;
  return [
    render(all.slice(0, MOST_ROWS)),
    left > 0 && html`<p class="quiet">${left} more are in <code>healgate status</code>.</p>`,
  ];
}

/** The first of a list, and the rest behind a fold. */
function foldedList<T>(id: string, all: T[], render: (some: T[]) => Part): Part {
  const [first, rest] = [all.slice(0, FIRST_ROWS), all.slice(FIRST_ROWS)];
  return [first.length > 0 && render(first), rest.length > 0 && folded(id, `${rest.length} more`, allOf(rest, render))];
}

function needs(all: Need[]): Part {
  const row = ({ target, item, reason, message, url, run }: Need) => {
    const [sentence = '', ...output] = message.split('\n');
    const links = [url && html` ${outLink(url, 'Pull request')}`, run && html` <a href="${runPath(run)}">Run</a>`];
    return html`<li><div><b>${targetLink(target)}</b> ${item} ${badge(reason, 'bad')}</div>${prose(sentence)}${links}${block(output.join('\n'), OUTPUT_CHARS)}</li>`;
  };
  return foldedList('more-needs', all, (some) => html`<ul class="panel bad">${some.map(row)}</ul>`);
}

const runLink = ({ run, title, item }: { run: string; title: string | null; item: string }) =>
  html`<a href="${runPath(run)}">${prose(titleOf({ title, item }))}</a> <small>${title && item}</small>`;

function running(status: Status): Part {
  const row = (run: Status['running'][number]) => ({
    cells: [
      runLink(run),
      targetLink(run.target),
      prose(run.waitingFor),
      lasting(run.started, new Date()),
      spentBy(run),
    ],
  });
  const columns = ['Run', 'Target', 'Waits for', ...['Time', 'Cost'].map(figureColumn)];
  return foldedList('more-running', status.running, (some) => table(columns, some.map(row)));
}

function totals(status: Status, { runs, outcomes, costUsd }: Period): Part {
  const [today = '', ...unconfirmed] = spendSentences(status);
  const worked = runs - (outcomes.nothing_to_do ?? 0);
  return [
    cards(
      { title: 'Runs', figure: worked },
      { title: 'Delivered', figure: outcomes.delivered ?? 0, tone: 'good' },
      { title: 'Rejected', figure: outcomes.rejected ?? 0, tone: 'bad' },
      { title: 'Cost of the runs', figure: dollars(costUsd) },
    ),
    html`<p class="quiet">${today}, on all targets. ${unconfirmed}</p>`,
  ];
}

function latest(runs: Awaited<ReturnType<typeof readLatestRuns>>): Part {
  const row = (run: (typeof runs)[number]) => ({
    cells: [
      runLink(run),
      targetLink(run.target),
      html`${badge(run.outcome ?? 'running')} <small>${run.outcome !== 'delivered' && run.reason}</small>`,
      when(run.started),
      spentBy({ ...run, costUsd: run.costUsd ?? 0 }),
    ],
  });
  if (runs.length === 0) return html`<p class="quiet">None in this time.</p>`;
  const columns = ['Run', 'Target', 'Outcome', ...['Started', 'Cost'].map(figureColumn)];
  return foldedList('more-runs', runs, (some) => table(columns, some.map(row), 'runs'));
}

function byTarget({ targets }: Period, { days }: Query): Part {
  const row = ({ target, outcomes, costUsd }: Period['targets'][number]) => {
    const counts = Object.entries(outcomes).map(([outcome, runs]) => {
      const href = address('/', { target, days, outcome: outcome === 'running' ? undefined : outcome });
      return html`<a class="badge ${toneOf(outcome)}" href="${href}#runs">${runs} ${outcome}</a> `;
    });
    return { cells: [targetLink(target), counts, dollars(costUsd)] };
  };
  const worked = targets.filter(({ runs, outcomes }) => runs > (outcomes.nothing_to_do ?? 0));
  return foldedList('more-outcomes', worked, (some) =>
    table(['Target', 'Outcomes', figureColumn('Cost')], some.map(row), 'runs'),
  );
}

/** Those that are idle, which most are, stay behind a fold. */
function targets(status: Status): Part {
  const rows = (some: Status['targets']) =>
    table(
      ['Target', 'State', 'Why'],
      some.map(({ target, state, detail }) => ({ cells: [targetLink(target), badge(state), prose(detail)] })),
      'runs',
    );
  if (status.targets.length === 1) return rows(status.targets);
  const idle = status.targets.filter(({ state }) => state === 'idle');
  const others = status.targets.filter(({ state }) => state !== 'idle');
  return [
    foldedList('more-targets', others, rows),
    idle.length > 0 && folded('idle', counted(idle.length, 'idle target'), allOf(idle, rows)),
  ];
}

function skips({ skips = [] }: Status): Part {
  const row = ({ item, reason, message }: (typeof skips)[number]) => ({
    cells: [item ?? 'The target', badge(reason), prose(message)],
  });
  return foldedList('more-skips', skips, (some) => table(['Item', 'Reason', 'Why'], some.map(row), 'runs'));
}
