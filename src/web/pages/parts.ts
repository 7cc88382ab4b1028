// Pieces that both pages are made of.

import { cut } from '../../lib/cut.ts';
import { type Html, html, type Part, prose, verbatim } from '../../lib/page/html.ts';
import { minuteOf } from '../../lib/text.ts';
import type { Outcome } from '../../rules/outcome.ts';
import { describeItem } from '../../rules/run.ts';
import type { CheckStatus, Severity, Vote } from '../../rules/types.ts';
import type { RunReport } from '../../run/report.ts';
import type { Database } from '../../store/database.ts';
import type { Page } from './frame.ts';

/** What a page of one run is made from. */
export interface RunSource {
  db: Database;
  run: RunReport;
  secrets: string[];
  namespace?: string;
  /** From the address: a round, the first row to show, and what to search for. */
  round?: number;
  from: number;
  q: string;
}

export type Tone = 'good' | 'bad' | 'warn' | 'busy' | 'quiet';

const TONES: Record<Outcome | 'running' | Vote | CheckStatus | Severity, Tone> & Record<string, Tone> = {
  delivered: 'good',
  approved: 'good',
  running: 'busy',
  nothing_to_do: 'quiet',
  cancelled: 'quiet',
  rejected: 'bad',
  checks_failed: 'bad',
  gave_up: 'bad',
  inconclusive: 'warn',
  refused: 'warn',
  over_budget: 'warn',
  error: 'warn',
  pass: 'good',
  fail: 'bad',
  missing: 'warn',
  green: 'good',
  red: 'bad',
  flaky: 'warn',
  broken: 'bad',
  critical: 'bad',
  high: 'bad',
  medium: 'warn',
  low: 'quiet',
  passed: 'good',
  failed: 'bad',
  working: 'busy',
  blocked: 'bad',
  waiting: 'warn',
  paused: 'warn',
  stopped: 'bad',
};

export const toneOf = (word: string): Tone => TONES[word] ?? 'quiet';

export const badge = (word: string, tone = toneOf(word)): Html => html`<span class="badge ${tone}">${word}</span>`;

export const when = (at: Date): Html => html`<time datetime="${at.toISOString()}">${minuteOf(at)}</time>`;

export function lasting(from: Date, to: Date): string {
  const seconds = Math.max(0, Math.round((to.getTime() - from.getTime()) / 1000));
  if (seconds < 120) return `${seconds} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** A path with the parameters that have a value. */
export function address(path: string, query: Record<string, string | number | undefined> = {}): string {
  const given = Object.entries(query).flatMap(([name, value]): [string, string][] =>
    value ? [[name, `${value}`]] : [],
  );
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

export const runPath = (run: string, rest = ''): string => `/runs/${encodeURIComponent(run)}${rest}`;

/** A run has no title until it has read its item. */
export const titleOf = ({ title, item }: { title: string | null; item: string }): string =>
  title ?? `Heal ${describeItem(item)}`;

export const targetLink = (target: string): Html => html`<a href="${address('/', { target })}">${target}</a>`;

/** Nothing if there is nothing to put in it. */
export function section(id: string, title: Part, ...content: Part[]): Part {
  const inside = html`${content}`;
  return inside.markup !== '' && html`<section id="${id}"><h2>${title}</h2>${inside}</section>`;
}

/** The id lets it stay open while the page changes around it. */
export const folded = (id: string, summary: Part, content: Part, open = false): Html =>
  html`<details id="${id}"${open && html` open`}><summary>${summary}</summary>${content}</details>`;

/** Stands for bulky content until it is clicked or its section is opened. A new `id` drops what was loaded. */
export const part = (id: string, href: string, label: string): Html =>
  html`<div class="part" id="part-${id}"><a href="${href}">${label}</a></div>`;

/** The page that a `part` links to. */
export function partPage(run: RunReport, heading: string, content: Part, above?: Part): Page {
  const body = html`<p><a href="${runPath(run.run)}">← ${titleOf(run)}</a></p><h1>${heading}</h1>${above}<div class="content">${content}</div>`;
  return { title: heading, body };
}

const BLOCK_CHARS = 20_000;

/** Others' words, as they wrote them. */
export const block = (text: string | null | undefined, most = BLOCK_CHARS): Part =>
  text?.trim() ? html`<pre><code>${verbatim(cut(text.trimEnd(), most))}</code></pre>` : '';

/** Others' sentences, which may run over lines. */
export const said = (text: string | null): Part =>
  text && html`<p class="said">${prose(cut(text.trim(), BLOCK_CHARS))}</p>`;
