import { type Html, html, type Part } from './html.ts';

export interface Column {
  /** On a narrow screen each row is a block, and this labels its cell. */
  title: string;
  /** What the table's head has instead of the title. */
  head?: Html;
  style?: string;
}

export interface Row {
  /** The first names the row. */
  cells: Part[];
  style?: string;
}

export const figureColumn = (title: string): Column => ({ title, style: 'figure' });

export function table(titles: (string | Column)[], rows: Row[], style = ''): Html {
  const columns = titles.map((title): Column => (typeof title === 'string' ? { title } : title));
  const heads = columns.map(({ title, head, style }) => html`<th class="${style}">${head ?? title}</th>`);
  const cell = (content: Part, index: number) =>
    index === 0
      ? html`<th scope="row">${content}</th>`
      : html`<td class="${columns[index]?.style}" data-title="${columns[index]?.title}">${content}</td>`;
  const body = rows.map((row) => html`<tr class="${row.style}">${row.cells.map(cell)}</tr>`);
  return html`<div class="scroll"><table class="${style}"><thead><tr>${heads}</tr></thead><tbody>${body}</tbody></table></div>`;
}

export function cards(...all: { title: string; figure: Part; note?: Part; tone?: string }[]): Html {
  const each = all.map(
    ({ title, figure, note, tone }) => html`<div>${title}<b class="${tone}">${figure}</b><small>${note}</small></div>`,
  );
  return html`<div class="cards">${each}</div>`;
}
