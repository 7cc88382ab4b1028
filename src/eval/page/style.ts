export const STYLE = `
:root { color-scheme: light dark; --ink: #1b2230; --soft: #5b6577; --line: #dfe3ea; --paper: #fff; --wash: #f4f6f9;
  --approval: #c2361f; --rejection: #1f62c2; --warning: #fff3d6; }
@media (prefers-color-scheme: dark) {
  :root { --ink: #e7eaf0; --soft: #9ba5b7; --line: #303848; --paper: #12161e; --wash: #1b212c;
    --approval: #ff8a75; --rejection: #7fb2ff; --warning: #3a2f12; }
}
* { box-sizing: border-box; }
body { margin: 0 auto; max-width: 1120px; padding: 36px 28px 64px; background: var(--paper); color: var(--ink);
  font: 15px/1.5 system-ui, sans-serif; font-variant-numeric: tabular-nums; overflow-wrap: anywhere; }
h1 { margin: 0 0 4px; font-size: 26px; }
h2 { margin: 36px 0 2px; font-size: 18px; }
p { margin: 0 0 10px; color: var(--soft); }
small { color: var(--soft); font-size: 12.5px; font-weight: 400; }
summary { cursor: pointer; margin: 10px 0; }
.cards { display: grid; grid-template-columns: repeat(auto-fit, minmax(220px, 1fr)); gap: 12px; margin: 20px 0 12px; }
.cards div { padding: 14px 16px; border-radius: 8px; background: var(--wash); }
.cards b { display: block; font-size: 32px; line-height: 1.25; }
.warning { padding: 9px 16px; margin-bottom: 6px; border-radius: 8px; background: var(--warning); color: var(--ink); }
.approval, .copies, .correlated { color: var(--approval); }
.rejection { color: var(--rejection); }
.none_found, .too_few_errors, .quiet { color: var(--soft); }
.scroll { overflow-x: auto; }
table { width: 100%; min-width: 820px; border-collapse: collapse; font-size: 14px; }
th, td { padding: 0 10px; height: 34px; border-bottom: 1px solid var(--line); text-align: left; }
thead th { padding-block: 6px 4px; color: var(--soft); font-size: 12.5px; vertical-align: bottom; }
tbody th { font-weight: 400; }
.total > *, .total > th { background: var(--wash); font-weight: 650; }
.figure { text-align: right; white-space: nowrap; }
.wide { width: 18%; padding-inline: 16px; }
.cases td, .cases th { padding-block: 6px; vertical-align: top; }
.cases small, .stacked small { display: block; }
.cases { table-layout: fixed; }
.stacked tbody th { padding-block: 5px; }
svg { display: block; width: 100%; overflow: visible; fill: currentColor; }
.plot { height: 33px; }
.axis { height: 14px; font-size: 11px; font-weight: 400; text-anchor: middle; }
.grid { stroke: var(--line); }
.now { stroke: var(--soft); stroke-dasharray: 3 3; }
.range { stroke: currentColor; stroke-width: 4; stroke-linecap: round; opacity: .4; }
`;
