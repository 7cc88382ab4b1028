import { type Html, html } from './html.ts';

/** A place or a length, as a share of the plot. Plots need no size of their own, so they fit any screen. */
export const along = (share: number): string => `${(share * 100).toFixed(2)}%`;

/** Lines across a plot, at these shares of an axis. */
export const grid = (axis: 'x' | 'y', shares: number[]): Html[] =>
  shares
    .map(along)
    .map((at) =>
      axis === 'x'
        ? html`<line class="grid" x1="${at}" x2="${at}" y1="0" y2="100%"/>`
        : html`<line class="grid" x1="0" x2="100%" y1="${at}" y2="${at}"/>`,
    );

export function axis(ticks: { share: number; label: string }[]): Html {
  const labels = ticks.map(({ share, label }) => html`<text x="${along(share)}" y="11">${label}</text>`);
  return html`<svg class="axis" aria-hidden="true">${labels}</svg>`;
}

export interface Stack {
  /** Said on hover, and to a screen reader. */
  label: string;
  /** From the bottom up. */
  parts: { value: number; tone: string }[];
}

/** One column for each stack, under a round figure that none exceeds. */
export function columns(stacks: Stack[], format: (value: number) => string): Html {
  const most = Math.max(0, ...stacks.map(({ parts }) => parts.reduce((sum, { value }) => sum + value, 0)));
  const step = 10 ** Math.floor(Math.log10(most || 1));
  const top = Math.ceil(most / step) * step || 1;
  const width = 1 / stacks.length;
  const drawn = stacks.map(({ label, parts }, index) => {
    let height = 0;
    const blocks = parts.map(({ value, tone }) => {
      height += value / top;
      return html`<rect class="${tone}" x="${along((index + 0.15) * width)}" y="${along(1 - height)}" width="${along(0.7 * width)}" height="${along(value / top)}"/>`;
    });
    return html`<g role="img"><title>${label}</title>${blocks}</g>`;
  });
  return html`<svg class="columns">${grid('y', [0, 0.5, 1])}<text x="0" y="-4">${format(top)}</text>${drawn}</svg>`;
}
