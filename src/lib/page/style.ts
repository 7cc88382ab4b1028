/** What all pages share: colours, text, cards, tables and plots. */
export const BASE_STYLE = `
:root { color-scheme: light dark; --ink: #1b2230; --soft: #5b6577; --line: #dfe3ea; --paper: #fff; --wash: #f4f6f9;
  --red: #c2361f; --blue: #1f62c2; --green: #17753c; --amber: #946200; --warning: #fff3d6; }
@media (prefers-color-scheme: dark) {
  :root { --ink: #e7eaf0; --soft: #9ba5b7; --line: #303848; --paper: #12161e; --wash: #1b212c;
    --red: #ff8a75; --blue: #7fb2ff; --green: #62cf8b; --amber: #e8b84a; --warning: #3a2f12; }
}
* { box-sizing: border-box; }
body { margin: 0 auto; max-width: 1120px; padding: 36px 28px 64px; background: var(--paper); color: var(--ink);
  font: 15px/1.5 system-ui, sans-serif; font-variant-numeric: tabular-nums; overflow-wrap: break-word; }
h1 { margin: 0 0 4px; font-size: 26px; line-height: 1.25; }
h2 { margin: 36px 0 2px; font-size: 18px; }
p { margin: 0 0 10px; }
small { color: var(--soft); font-size: 12.5px; font-weight: 400; }
summary { cursor: pointer; margin: 10px 0; }
.name > span { display: inline-block; max-width: 100%; text-decoration: inherit; }
.quiet { color: var(--soft); }
.cards { display: grid; grid-template-columns: repeat(auto-fit, minmax(150px, 1fr)); gap: 12px; margin: 20px 0 12px; }
.cards div { padding: 14px 16px; border-radius: 8px; background: var(--wash); }
.cards b { display: block; font-size: 32px; line-height: 1.25; }
p.warning { padding: 9px 16px; margin-bottom: 6px; border-radius: 8px; background: var(--warning); color: var(--ink); }
.scroll { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: 14px; }
tr { border-bottom: 1px solid var(--line); }
th, td { padding: 6px 10px; text-align: left; }
thead th { color: var(--soft); font-size: 12.5px; vertical-align: bottom; }
tbody th { font-weight: 400; }
.figure { text-align: right; white-space: nowrap; }
svg { display: block; width: 100%; overflow: visible; fill: currentColor; }
.axis { height: 14px; font-size: 11px; font-weight: 400; text-anchor: middle; }
.columns { height: 110px; margin: 22px 0 4px; font-size: 11px; }
.grid { stroke: var(--line); }
@media (max-width: 820px) {
  body { padding: 18px 14px 48px; }
  h1 { font-size: 21px; }
  .cards b { font-size: 24px; }
  thead { display: none; }
  table, tbody { display: block; }
  tr { display: flex; flex-wrap: wrap; gap: 2px 16px; padding: 9px 0; }
  tbody th, td { padding: 0; max-width: 100%; }
  tbody th { width: 100%; font-weight: 600; }
  td:empty { display: none; }
  td::before { content: attr(data-title); display: block; color: var(--soft); font-size: 12px; font-weight: 400; }
  .figure { text-align: left; }
}
`;
