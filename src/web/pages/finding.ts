import { type Html, html, named, type Part, prose } from '../../lib/page/html.ts';
import { fateOf, placeOf, type ReportedFinding, sourceOf } from '../../run/story.ts';
import { badge, said, toneOf } from './parts.ts';

export function findingLine(finding: ReportedFinding): Html {
  const fate = fateOf(finding);
  return html`${badge(finding.severity, fate ? 'quiet' : undefined)} <b>${prose(finding.title)}</b>
<small>${named(placeOf(finding))}${fate && ` [${fate}]`}</small>`;
}

export const findingBody = (finding: ReportedFinding): Part => [
  said(finding.body),
  html`<small>${sourceOf(finding)}</small>`,
];

export const findingCard = (finding: ReportedFinding): Html =>
  html`<div class="finding ${fateOf(finding) ? 'quiet' : toneOf(finding.severity)}"><div>${findingLine(finding)}</div>${findingBody(finding)}</div>`;
