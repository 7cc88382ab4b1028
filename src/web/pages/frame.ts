import { documentOf, type Html, html, policyOf } from '../../lib/page/html.ts';
import { SCRIPT } from './script.ts';
import { STYLE } from './style.ts';

export interface Page {
  title: string;
  body: Html;
  /** The least time between two looks at the record, for a page that follows it. */
  everyMs?: number;
}

const SHELL = { style: STYLE, script: SCRIPT };

export const HEADERS = {
  'content-security-policy': `${policyOf(SHELL)}; frame-ancestors 'none'`,
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-store',
};

export const workflowsPath = (namespace: string): string => `/namespaces/${encodeURIComponent(namespace)}/workflows`;

export function frame({ title, body, everyMs }: Page, namespace?: string): string {
  const temporal = namespace && html`<a href="${workflowsPath(namespace)}">Temporal UI</a>`;
  const page = html`<header><a href="/"><b>healgate</b></a><a href="/">Overview</a>${temporal}</header>
<p id="stale" class="warning" role="status" hidden>healgate does not answer, so this page may be out of date.</p>
<main data-every="${everyMs}">${body}</main>`;
  return documentOf(SHELL, `${title} · healgate`, page);
}
