import { percent, range } from '../report.ts';
import type { Rate } from '../statistics.ts';
import { type Html, html } from './html.ts';

const TICKS = [0, 0.25, 0.5, 0.75, 1];

const x = (share: number) => `${(share * 100).toFixed(2)}%`;

const grid = TICKS.map((tick) => html`<line class="grid" x1="${x(tick)}" x2="${x(tick)}" y1="0" y2="100%"/>`);

/** The labels for a column of plots that run from 0 to 1. */
export function axis(label: (tick: number) => string = percent): Html {
  const labels = [0, 0.5, 1].map((tick) => html`<text x="${x(tick)}" y="11">${label(tick)}</text>`);
  return html`<svg class="axis" aria-hidden="true">${labels}</svg>`;
}

/** A rate as a dot on its interval, beside a dashed line at the rate to compare it with. */
export function interval(rate: Rate, tone: 'approval' | 'rejection', reference: number | null = null): Html {
  if (rate.rate === null) return html`<svg class="plot" aria-hidden="true">${grid}</svg>`;
  const mark =
    reference === null ? '' : html`<line class="now" x1="${x(reference)}" x2="${x(reference)}" y1="0" y2="100%"/>`;
  return html`<svg class="plot ${tone}" role="img" aria-label="${percent(rate.rate)}, from ${range(rate)}">${grid}${mark}
<line class="range" x1="${x(rate.low)}" x2="${x(rate.high)}" y1="50%" y2="50%"/>
<circle cx="${x(rate.rate)}" cy="50%" r="5"/></svg>`;
}

/** A value as a bar from 0. One below 0 has no bar. */
export function bar(value: number, tone: string): Html {
  const filled = html`<rect x="0" y="32%" width="${x(Math.max(0, value))}" height="36%" rx="2"/>`;
  return html`<svg class="plot ${tone}" aria-hidden="true">${grid}${filled}</svg>`;
}
