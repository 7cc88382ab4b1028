import { BASE_STYLE } from '../../lib/page/style.ts';

export const STYLE = `${BASE_STYLE}
p, .none_found, .too_few_errors { color: var(--soft); }
.approval, .copies, .correlated { color: var(--red); }
.rejection { color: var(--blue); }
.total, .total > th { background: var(--wash); font-weight: 650; }
.wide { width: 18%; padding-inline: 16px; }
td.wide { padding-block: 0; }
.cases td, .cases th { vertical-align: top; }
.cases small, .stacked th small { display: block; }
.cases { table-layout: fixed; }
.plot { height: 33px; }
.now { stroke: var(--soft); stroke-dasharray: 3 3; }
.range { stroke: currentColor; stroke-width: 4; stroke-linecap: round; opacity: .4; }
@media (max-width: 820px) {
  td { width: calc(50% - 8px); }
  .wide { width: calc(50% - 8px); padding-inline: 6px; align-self: center; }
  .cases td, .stacked td:not(.figure, .wide) { width: 100%; }
  .figure { white-space: normal; }
}
`;
