import { exhibitText } from '../../checks/text.ts';
import { html, named, outLink, type Part, prose } from '../../lib/page/html.ts';
import { counted } from '../../lib/text.ts';
import { NO_ITEM } from '../../rules/item.ts';
import type { RunReport } from '../../run/report.ts';
import { costOf, deliveryOf, objectionsOf, secondsBetween, spentBy, untoldDraftReasons } from '../../run/story.ts';
import { PRUNED } from '../../store/blobs.ts';
import { lastDiff } from './diff.ts';
import { findingCard } from './finding.ts';
import { type Page, workflowsPath } from './frame.ts';
import {
  badge,
  block,
  folded,
  lasting,
  part,
  partPage,
  type RunSource,
  runPath,
  said,
  section,
  targetLink,
  titleOf,
  toneOf,
  when,
} from './parts.ts';
import { review, voteRow } from './review.ts';
import { tests } from './tests.ts';
import { transcript } from './transcript.ts';

const ITEM_CHARS = 4000;
const BLOCKER_CHARS = 1500;
/** A longer stretch of the coder's turns is one line of the timeline. */
const MOST_TURNS = 4;

export async function runPage(source: RunSource): Promise<Page> {
  const { run } = source;
  const story = { Review: review(run), Diff: lastDiff(run), Tests: tests(run), Transcript: await transcript(source) };
  const facts = { Item: item(run), Cost: costs(run), Timeline: timeline(run) };
  const [main = [], aside = []] = [story, facts].map((contents) =>
    Object.entries(contents).flatMap(([title, content]) => {
      const made = section(title.toLowerCase(), title, content);
      return made ? { made, link: html`<a href="#${title.toLowerCase()}">${title}</a>` } : [];
    }),
  );
  const body = html`${heading(source)}${verdict(run)}<nav class="facts">${[...main, ...aside].map(({ link }) => link)}</nav>
<div class="split"><div>${main.map(({ made }) => made)}</div><aside>${aside.map(({ made }) => made)}</aside></div>`;
  return {
    title: `${run.outcome ?? 'running'}: ${titleOf(run)}`,
    body,
    everyMs: run.outcome ? undefined : 1500,
  };
}

function heading({ run, namespace }: RunSource): Part {
  const workflow = [run.workflowId, run.temporalRunId].map(encodeURIComponent).join('/');
  const facts = [
    html`${targetLink(run.target)} ${run.item !== NO_ITEM && run.item}`,
    html`${when(run.startedAt)} UTC`,
    lasting(run.startedAt, run.endedAt ?? new Date()),
    spentBy(run),
    html`run <code>${run.run}</code>`,
    run.pullRequest && outLink(run.pullRequest, 'Pull request'),
    namespace && html`<a href="${workflowsPath(namespace)}/${workflow}">This run in Temporal</a>`,
  ];
  return html`<h1>${prose(titleOf(run))}</h1><p class="facts">${facts.map((fact) => fact && html`<span>${fact}</span>`)}</p>`;
}

/** How the run ended and why, or what it waits for. */
function verdict(run: RunReport): Part {
  const { outcome, reason, draft, decisions } = run;
  const { ruling, votes = [], findings = [] } = objectionsOf(run) ?? {};
  const blockers = outcome === 'checks_failed' ? (run.evidence?.blockers ?? []) : [];
  const rounds = outcome === 'rejected' && decisions.length > 1 && ` after ${counted(decisions.length, 'round')}`;
  const title = html`${(outcome ?? 'running').replaceAll('_', ' ')}${draft && outcome && ' as a draft'}${rounds}`;
  const reasons = [
    said(outcome ? run.message : `It waits for ${run.waitingFor?.replace(/\.$/, '')}.`),
    said(ruling ?? null),
    votes.length > 0 && html`<ul class="votes">${votes.map((vote) => voteRow(vote))}</ul>`,
    findings.map((finding) => findingCard(finding)),
    blockers.map((blocker) => block(exhibitText(blocker), BLOCKER_CHARS)),
    untoldDraftReasons(run).map((why) => html`<p>${badge('draft', 'warn')} ${prose(why)}</p>`),
    said(deliveryOf(run)),
  ];
  return html`<section id="verdict" class="panel ${draft ? 'warn' : toneOf(outcome ?? 'running')}">
<h2>${title} <small>${reason}</small></h2>${reasons}</section>
${run.warnings.map((warning) => html`<p class="warning">${prose(warning)}</p>`)}`;
}

function item({ run, title, itemText, coder, base, baseBranch, workId }: RunReport): Part {
  const text = title === null || itemText === title ? '' : (itemText ?? PRUNED);
  return [
    text.length > ITEM_CHARS
      ? folded(
          'item-text',
          `Its text, ${Math.ceil(text.length / 1024)} KB`,
          part('item', runPath(run, '/item'), 'Show it'),
        )
      : said(text),
    html`<p class="quiet">For ${named(coder)}${base && html`, from ${baseBranch} at <code>${base.slice(0, 10)}</code>`}.
${workId && workId !== run && html`It goes on from the work of run <a href="${runPath(workId)}">${workId}</a>.`}</p>`,
  ];
}

export const itemPage = ({ run }: RunSource): Page =>
  partPage(run, 'The item', block(run.itemText ?? PRUNED, Infinity));

function costs(run: RunReport): Part {
  const rows = run.costs.map(
    (cost) =>
      html`<li><span>${named(cost.model)} <small>${cost.role}, ${counted(cost.calls, 'call')}</small></span><span>${costOf(cost)}</span></li>`,
  );
  return rows.length > 0 && html`<ul class="costs">${rows}<li><b>In all</b><b>${spentBy(run)}</b></li></ul>`;
}

function timeline({ timeline, startedAt }: RunReport): Part {
  const stretches: (typeof timeline)[] = [];
  for (const moment of timeline) {
    if (moment.kind === 'coder' && stretches.at(-1)?.[0]?.kind === 'coder') stretches.at(-1)?.push(moment);
    else stretches.push([moment]);
  }
  const row = ({ at, kind, message }: (typeof timeline)[number], before?: Part) =>
    html`<li><small>${secondsBetween(startedAt, at)}</small><div><b>${kind}</b> ${before}${prose(message)}</div></li>`;
  const rows = stretches.map((moments) =>
    moments.length > MOST_TURNS
      ? moments.slice(-1).map((last) => row(last, html`<a href="#transcript">${moments.length - 1} steps</a>, then: `))
      : moments.map((moment) => row(moment)),
  );
  return rows.length > 0 && html`<ol class="timeline">${rows}</ol>`;
}
