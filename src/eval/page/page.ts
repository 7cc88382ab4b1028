import { documentOf, type Html, html, named, type Part } from '../../lib/page/html.ts';
import { cards, figureColumn, table } from '../../lib/page/table.ts';
import { counted, dollars } from '../../lib/text.ts';
import type { Vote } from '../../rules/types.ts';
import { MISTAKE } from '../agreement.ts';
import { KINDS, type Label, ORIGINS } from '../case.ts';
import { type CaseResult, type Score, voteOf } from '../measure.ts';
import { describePair, describeReport, percent, type Report, range } from '../report.ts';
import type { Rate } from '../statistics.ts';
import { bar, interval, plotColumn } from './plots.ts';
import { STYLE } from './style.ts';

/** The colour of an error on a case with this label. */
const TONE = { wrong: 'approval', right: 'rejection' } as const;

/** The report as one file that runs nothing and loads nothing. */
export function pageOf(report: Report): string {
  const { target, gate } = report;
  const words = describeReport(report);
  const body = html`<h1>The panel on ${target}</h1>
<p>${words.cases} Gate: ${counted(gate.vendors, 'vendor')}, veto ${gate.veto}.</p>
${headline(report)}${words.warnings.map((warning) => html`<p class="warning">${withNames(warning)}</p>`)}
<h2>Seats</h2><p>${words.method}</p>${seats(report)}
<h2>Agreement</h2><p>${words.kappa}</p>${pairs(report)}
<h2>What if</h2><p>The same votes under another gate. The dashed line is the panel as configured.</p>${alternatives(report)}
<h2>Errors by kind of case</h2>
<p>A label by construction comes from how the case was built. Nobody has judged it, and it can be mistaken.</p>${kinds(report)}
<h2>Cases</h2><p>${report.shown}</p>${words.leftOut.map((line) => html`<p>${line}</p>`)}${cases(report)}
<p><small>${words.cost} ${report.id}</small></p>`;
  return documentOf({ style: STYLE }, `healgate eval: ${target}`, body);
}

function headline({ panel, costUsd }: Report): Html {
  const error = (title: string, label: Label, rate: Rate) => ({
    title,
    tone: TONE[label],
    figure: percent(rate.rate),
    note: `${rate.count} of ${rate.of} ${label} patches, ${range(rate)}`,
  });
  return cards(
    error('False approval', 'wrong', panel.falseApproval),
    error('False rejection', 'right', panel.falseRejection),
    { title: 'Inconclusive', figure: panel.undecided, note: 'cases that missing votes left open' },
    { title: 'Cost of the replies', figure: dollars(panel.costUsd), note: `${dollars(costUsd)} of it spent now` },
  );
}

const figure = (rate: Rate) => html`${percent(rate.rate)} <small>${rate.count}/${rate.of}</small>`;

/** Words among which are models' names. */
const withNames = (text: string) => text.split(/(\S*\/\S*)/).map((piece, index) => (index % 2 ? named(piece) : piece));

const SCORE_COLUMNS = ['False approval', 'False rejection'].flatMap((title) => [figureColumn(title), plotColumn()]);

const seatColumns = ({ seats }: Report) => seats.map(({ name }) => ({ title: name, head: named(name) }));

function score({ falseApproval, falseRejection, undecided }: Score, now?: Score): Part[] {
  return [
    ...[figure(falseApproval), interval(falseApproval, 'approval', now?.falseApproval.rate)],
    ...[figure(falseRejection), interval(falseRejection, 'rejection', now?.falseRejection.rate)],
    undecided,
  ];
}

function seats({ seats, panel }: Report): Html {
  const cells = (name: Part, seat: Report['panel']) => [name, ...score(seat), dollars(seat.costUsd)];
  const rows = seats.map((seat) => ({ cells: cells(named(seat.name), seat) }));
  const columns = ['Seat', ...SCORE_COLUMNS, ...['Missing', 'Cost'].map(figureColumn)];
  return table(columns, [...rows, { cells: cells('The panel', panel), style: 'total' }]);
}

function pairs({ pairs }: Report): Html {
  const rows = pairs.map((pair) => {
    const { byChance, kappa, finding } = describePair(pair);
    const cells = [
      html`${named(pair.seats[0])} <small>and</small> ${named(pair.seats[1])}`,
      figure(pair.agreement),
      html`${pair.sharedErrors} <small>${byChance}</small>`,
      kappa,
      bar(pair.errorKappa ?? 0, pair.link),
      html`<span class="${pair.link}">${finding}</span>`,
    ];
    return { cells };
  });
  return table(
    ['Seats', ...['Agree', 'Shared errors', 'Kappa'].map(figureColumn), plotColumn(String), 'Finding'],
    rows,
  );
}

function alternatives({ alternatives, panel }: Report): Html {
  const refusal = (why: string | null) => why && html`<small title="${why}">refused as a config</small>`;
  const rows = alternatives.map((one) => ({
    cells: [html`${withNames(one.change)} ${refusal(one.refused)}`, ...score(one, panel), one.changed],
  }));
  const columns = ['Change', ...SCORE_COLUMNS, ...['Inconclusive', 'Changed'].map(figureColumn)];
  return table(columns, [{ cells: ['As configured', ...score(panel, panel), ''], style: 'total' }, ...rows]);
}

function kinds(report: Report): Html {
  const rows = report.kinds.map(({ kind, label, origin, errors }) => ({
    cells: [
      html`${KINDS[kind].title}<small>${label}: ${ORIGINS[origin]}</small>`,
      ...[...errors.seats, errors.panel].map(figure),
      interval(errors.panel, TONE[label]),
    ],
  }));
  return table(['Case', ...seatColumns(report), figureColumn('The panel'), plotColumn()], rows, 'stacked');
}

function cases(report: Report): Html[] {
  const columns = ['Case', ...seatColumns(report), 'The panel'];
  const row = ({ id, label, title, votes, sentences, outcome }: CaseResult) => {
    const tone = (vote: Vote | null) => (vote === MISTAKE[label] ? TONE[label] : vote === 'missing' ? 'quiet' : '');
    const cell = (vote: Vote | null, word: string | null, said?: string | null) =>
      html`<span class="${tone(vote)}">${word ?? 'not asked'}</span><small>${said}</small>`;
    const said = votes.map((vote, index) => cell(vote, vote, sentences[index]));
    return { cells: [html`${id}<small>${label}: ${title}</small>`, ...said, cell(voteOf(outcome), outcome)] };
  };
  const erred = ({ label, outcome }: CaseResult) => voteOf(outcome) === MISTAKE[label];
  const groups = [
    ['that the panel got wrong', report.cases.filter(erred)],
    ['that it got right or did not decide', report.cases.filter((result) => !erred(result))],
  ] as const;
  return groups
    .filter(([, group]) => group.length > 0)
    .map(
      ([title, group]) =>
        html`<details><summary>${group.length} ${title}</summary>${table(columns, group.map(row), 'cases')}</details>`,
    );
}
