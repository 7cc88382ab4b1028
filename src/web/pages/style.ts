import { BASE_STYLE } from '../../lib/page/style.ts';

export const STYLE = `${BASE_STYLE}
body { max-width: 1280px; padding-top: 0; }
header { display: flex; gap: 20px; padding: 12px 0; margin-bottom: 22px; border-bottom: 1px solid var(--line); }
header a { color: var(--soft); }
header b { color: var(--ink); }
a { color: var(--blue); text-decoration: none; }
a:hover, p a, .panel li > a { text-decoration: underline; }
h2 { margin: 28px 0 8px; }
h1 code { font-size: .85em; }
h3 { margin: 0 0 6px; font-size: 15px; }
h2 nav { display: inline-flex; gap: 12px; margin-left: 12px; font-size: 13px; font-weight: 400; }
[aria-current=true] { color: var(--ink); font-weight: 650; }
ul, ol, figure { margin: 0; padding: 0; list-style: none; }
code, pre, .lines { font: 12.5px/1.55 ui-monospace, SFMono-Regular, Menlo, Consolas, monospace; }
pre { margin: 2px 0 8px; padding: 8px 10px; max-height: 480px; overflow: auto; border-radius: 6px; background: var(--wash);
  white-space: pre-wrap; }
input, button { font: inherit; padding: 4px 10px; margin: 10px 0; max-width: 100%; }
summary { margin: 0; padding: 4px 0; }
details > :not(summary) { margin-left: 16px; }
code, small, b, .name { unicode-bidi: isolate; }
.said { white-space: pre-wrap; overflow: hidden; }
.foot { margin-top: 28px; }
#stale { position: fixed; inset: auto 14px 8px; z-index: 1; }

.good { --tone: var(--green); } .bad { --tone: var(--red); } .warn { --tone: var(--amber); }
.busy { --tone: var(--blue); } .quiet { --tone: var(--soft); }
:is(span, b, rect):is(.good, .bad, .warn, .busy), a.badge { color: var(--tone); }
.badge { display: inline-block; padding: 0 8px; border-radius: 10px; font-size: 12.5px; font-weight: 600; white-space: nowrap;
  background: color-mix(in srgb, var(--tone) 12%, var(--paper)); }
.panel { margin: 14px 0; padding: 12px 16px 8px; border-radius: 8px; border-left: 4px solid var(--tone); color: var(--ink);
  background: color-mix(in srgb, var(--tone) 7%, var(--paper)); }
.panel h2 { margin: 0 0 4px; color: var(--tone); font-size: 20px; }
.panel h2::first-letter { text-transform: uppercase; }
ul.panel { margin: 0 0 6px; padding-block: 2px; font-size: 14px; }
ul.panel > li { padding: 8px 0; }
ul.panel > li + li { border-top: 1px solid var(--line); }

.cards { margin-top: 10px; }
.cards div { padding: 10px 16px; }
.cards b { font-size: 24px; }
.plots { display: grid; grid-template-columns: 1fr 1fr; gap: 16px 40px; }
figcaption { font-size: 14px; font-weight: 600; }
figure svg { color: var(--soft); }
figure small { margin-right: 8px; white-space: nowrap; }
tbody th, td { overflow-wrap: anywhere; }
td:has(> a:only-child) { overflow-wrap: break-word; }

.facts { display: flex; flex-wrap: wrap; gap: 0 18px; color: var(--soft); font-size: 14px; }
.facts > span { max-width: 100%; }
.split { display: grid; grid-template-columns: minmax(0, 1fr) 340px; gap: 0 36px; margin-top: -10px; }
aside { font-size: 13.5px; }
.round { padding: 10px 14px 6px; margin-bottom: 10px; border: 1px solid var(--line); border-radius: 8px; font-size: 14px; }
.votes > li { display: grid; grid-template-columns: 66px minmax(0, 1fr); gap: 8px; align-items: baseline; padding: 3px 0; }
.votes .badge { text-align: center; padding: 0; }
.votes p, .finding p { margin: 0; }
.finding { margin: 8px 0; padding: 8px 12px; border: 1px solid var(--tone); border-radius: 6px; background: var(--paper);
  font: 14px/1.5 system-ui, sans-serif; }
.names { margin-bottom: 6px; font-size: 13.5px; }
#tests summary, .turn { font-size: 14px; }
.costs li { display: flex; justify-content: space-between; gap: 12px; padding: 3px 0; border-bottom: 1px solid var(--line); }
.costs small { display: block; }
.costs li > * { min-width: 0; }
.costs li > :last-child { flex-shrink: 0; max-width: 45%; text-align: right; }
.timeline li { display: grid; grid-template-columns: 54px minmax(0, 1fr); gap: 10px; padding: 2px 0; color: var(--soft); }
.timeline small { text-align: right; white-space: nowrap; }
.timeline b { color: var(--ink); font-weight: 600; }
.turn { margin: 0; border-bottom: 1px solid var(--line); }
p.turn { padding: 4px 0 4px 15px; }
.turn summary { overflow: hidden; white-space: nowrap; text-overflow: ellipsis; }
.turn details small { display: block; }
.turn details summary small { display: inline; }
.part > a { display: block; padding: 8px 0; }

.file { margin-bottom: 10px; border: 1px solid var(--line); border-radius: 8px; overflow: hidden; }
.file summary { padding: 6px 12px; background: var(--wash); font-size: 13.5px; }
.file .lines { margin: 0; tab-size: 4; }
.lines > :not(.finding) { position: relative; padding: 0 10px 0 56px; white-space: pre-wrap; overflow-wrap: anywhere; }
.lines > [data-line]::before { content: attr(data-line); position: absolute; left: 0; width: 46px; text-align: right;
  color: var(--soft); }
.lines .finding { margin: 6px 10px 8px 56px; }
.add { background: color-mix(in srgb, var(--green) 15%, var(--paper)); }
.del { background: color-mix(in srgb, var(--red) 15%, var(--paper)); }
.hunk { color: var(--soft); background: color-mix(in srgb, var(--blue) 7%, var(--paper)); }

@media (max-width: 1000px) { .split { grid-template-columns: minmax(0, 1fr); } }
@media (max-width: 820px) {
  .plots { grid-template-columns: 1fr; }
  h2 nav { display: flex; margin: 4px 0; }
  .runs td::before { display: none; }
  .votes > li { grid-template-columns: 58px minmax(0, 1fr); gap: 6px; }
  .round { padding-inline: 10px; }
  .lines > :not(.finding) { padding-left: 44px; font-size: 12px; }
  .lines > [data-line]::before { width: 38px; }
  .panel { padding-inline: 12px; }
  .lines .finding { margin-inline: 8px; }
  details > :not(summary) { margin-left: 0; }
}
`;
