import { hash } from 'node:crypto';
import { plain } from '../text.ts';

/** Text that is already markup. Only this module makes it. */
export interface Html {
  markup: string;
}

/** `false`, null and undefined leave nothing. */
export type Part = string | number | false | null | undefined | Html | Part[];

const escaped = (text: string) => text.replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);

function markupOf(part: Part): string {
  if (part === false || part === null || part === undefined) return '';
  if (Array.isArray(part)) return part.map(markupOf).join('');
  if (typeof part === 'object') return part.markup;
  return escaped(plain(String(part)).replace(/\s+/g, ' '));
}

/** A template whose values stay text on one line, in an element or in a quoted attribute. */
export function html(strings: TemplateStringsArray, ...parts: Part[]): Html {
  return { markup: String.raw({ raw: strings }, ...parts.map(markupOf)) };
}

/** Text that keeps its lines and spaces. */
export const verbatim = (text: string): Html => ({ markup: escaped(plain(text)) });

/** Text whose spans in backticks are code. */
export const prose = (text: string): Part =>
  text.split(/`([^`\n]+)`/).map((piece, index) => (index % 2 ? html`<code>${piece}</code>` : verbatim(piece)));

/** A model's name or a path, which wraps after a slash before it does anywhere else. */
export const named = (name: string): Html =>
  html`<span class="name">${name.split(/(?<=\/)/).map((piece) => html`<span>${piece}</span>`)}</span>`;

/** A link to another site. An address that is not for the web stays text. */
export function outLink(url: string, label: Part = url): Html {
  const { protocol, href } = URL.parse(url) ?? {};
  if (protocol !== 'https:' && protocol !== 'http:') return html`${label}`;
  return html`<a href="${href}" rel="noreferrer">${label}</a>`;
}

export interface Shell {
  style: string;
  script?: string;
}

const allowed = (source: string) => `'sha256-${hash('sha256', source, 'base64')}'`;

/** Allows the shell's own style and script, and nothing else. Only with a script may a page ask its own server. */
export function policyOf({ style, script }: Shell): string {
  const active = script
    ? `script-src ${allowed(script)}; connect-src 'self'; form-action 'self'`
    : "form-action 'none'";
  return `default-src 'none'; style-src ${allowed(style)}; base-uri 'none'; ${active}`;
}

/** A whole page, which carries its policy. */
export function documentOf(shell: Shell, title: string, body: Html): string {
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policyOf(shell)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title><style>${{ markup: shell.style }}</style></head>
<body>${body}${shell.script && html`<script type="module">${{ markup: shell.script }}</script>`}</body></html>
`.markup;
}
