import { type Html, html } from '../../lib/page/html.ts';
import { along, axis, grid } from '../../lib/page/plot.ts';
import type { Column } from '../../lib/page/table.ts';
import { percent, range } from '../report.ts';
import type { Rate } from '../statistics.ts';

const QUARTERS = grid('x', [0, 0.25, 0.5, 0.75, 1]);

/** A column of plots that run from 0 to 1. */
export function plotColumn(label: (tick: number) => string = percent): Column {
  return { title: '', style: 'wide', head: axis([0, 0.5, 1].map((share) => ({ share, label: label(share) }))) };
}

/** A rate as a dot on its interval, beside a dashed line at the rate to compare it with. */
export function interval(rate: Rate, tone: 'approval' | 'rejection', reference: number | null = null): Html {
  if (rate.rate === null) return html`<svg class="plot" aria-hidden="true">${QUARTERS}</svg>`;
  const mark =
    reference === null
      ? ''
      : html`<line class="now" x1="${along(reference)}" x2="${along(reference)}" y1="0" y2="100%"/>`;
  return html`<svg class="plot ${tone}" role="img" aria-label="${percent(rate.rate)}, from ${range(rate)}">${QUARTERS}${mark}
<line class="range" x1="${along(rate.low)}" x2="${along(rate.high)}" y1="50%" y2="50%"/>
<circle cx="${along(rate.rate)}" cy="50%" r="5"/></svg>`;
}

/** A value as a bar from 0. One below 0 has no bar. */
export function bar(value: number, tone: string): Html {
  const filled = html`<rect x="0" y="32%" width="${along(Math.max(0, value))}" height="36%" rx="2"/>`;
  return html`<svg class="plot ${tone}" aria-hidden="true">${QUARTERS}${filled}</svg>`;
}
