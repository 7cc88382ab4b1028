import { html, type Part } from '../../lib/page/html.ts';
import { axis, columns } from '../../lib/page/plot.ts';
import { dollars } from '../../lib/text.ts';
import { outcomesOf, type Period } from '../../run/period.ts';
import { type Tone, toneOf } from './parts.ts';

export const DAY_MS = 86_400_000;
const MOST_LABELS = 5;

const LEGEND: [Tone, string][] = [
  ['good', 'delivered or approved'],
  ['bad', 'rejected or failed'],
  ['warn', 'stopped'],
  ['quiet', 'cancelled'],
  ['busy', 'running'],
];

/** Two plots over the same days. Runs that found nothing to do are left out. */
export function byDay(period: Period, spend: Map<string, number>, count: number): Part {
  const days = Array.from({ length: count }, (_, index) =>
    new Date(period.since.getTime() + index * DAY_MS).toISOString().slice(0, 10),
  );
  const sums = new Map(period.days.map((sum) => [sum.day, sum]));
  const outcomes = days.map((day) => {
    const { nothing_to_do: _, ...worked } = sums.get(day)?.outcomes ?? {};
    const runsOf = (tone: Tone) =>
      Object.entries(worked).reduce((sum, [outcome, runs]) => sum + (toneOf(outcome) === tone ? runs : 0), 0);
    const parts = LEGEND.map(([tone]) => ({ tone, value: runsOf(tone) })).filter(({ value }) => value > 0);
    return { label: `${day}: ${outcomesOf({ outcomes: worked }) || 'no runs'}`, parts };
  });
  const costs = days.map((day) => {
    const value = spend.get(day) ?? 0;
    return { label: `${day}: ${dollars(value)}`, parts: [{ value, tone: 'busy' }] };
  });
  const every = Math.ceil(count / MOST_LABELS);
  const dates = axis(
    days.flatMap((day, index) =>
      (count - 1 - index) % every ? [] : { share: (index + 0.5) / count, label: day.slice(5) },
    ),
  );
  const legend = LEGEND.filter(([tone]) => outcomes.some(({ parts }) => parts.some((part) => part.tone === tone))).map(
    ([tone, words]) => html`<small><span class="${tone}">■</span> ${words}</small> `,
  );
  return html`<div class="plots"><figure><figcaption>Runs a day</figcaption>${columns(outcomes, String)}${dates}${legend}</figure>
<figure><figcaption>Spend a day</figcaption>${columns(costs, dollars)}${dates}</figure></div>`;
}
