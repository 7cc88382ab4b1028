import { type Html, html, named, type Part, prose } from '../../lib/page/html.ts';
import type { RunReport } from '../../run/report.ts';
import { type ReportedVote, voteNotes } from '../../run/story.ts';
import { findingBody, findingLine } from './finding.ts';
import { address, badge, block, folded, part, runPath, said } from './parts.ts';

export const voteRow = ({ vote, seat, reason }: Pick<ReportedVote, 'vote' | 'seat' | 'reason'>, notes = ''): Html =>
  html`<li>${badge(vote)}<div><b>${named(seat)}</b> <small>${notes}</small>${said(reason)}</div></li>`;

/** Each round with its votes and findings, then what the challenger and the advisor said. */
export function review(run: RunReport): Part {
  const consults = run.advisor.map(({ model, trigger, verdict, failure, reply }, index) =>
    folded(
      `advice-${index}`,
      html`Advisor ${named(model)} (${trigger}): ${verdict}${failure && `, ${failure}`}`,
      block(reply),
    ),
  );
  return [
    run.decisions.map((decision) => round(run, decision)),
    run.undecided.slice(0, 1).map(({ round }) =>
      roundBox(
        round,
        html`<small>The gate has not ruled on it.</small>`,
        run.undecided.map((vote) => voteRow(vote)),
      ),
    ),
    run.challenges.map(
      ({ tree, sentence }) => html`<p>Challenger, on tree <code>${tree.slice(0, 10)}</code>: ${prose(sentence)}</p>`,
    ),
    consults,
  ];
}

function round(run: RunReport, { round, tree, outcome, message }: RunReport['decisions'][number]): Html {
  const votes = run.votes.filter((vote) => vote.round === round).map((vote) => voteRow(vote, voteNotes(vote, outcome)));
  const findings = run.findings
    .filter((finding) => finding.round === round)
    .map((finding, index) =>
      folded(`finding-${round}-${index}`, findingLine(finding), [block(finding.quote), findingBody(finding)]),
    );
  const isShownBelow = run.patch.diff !== null && run.patch.tree === tree;
  const patch = part(`round-${round}`, address(runPath(run.run, '/diff'), { round }), 'Show it');
  const rest = [findings, !isShownBelow && folded(`patch-${round}`, `The patch of round ${round}`, patch)];
  return roundBox(round, html`${badge(outcome)} <small>${message}</small>`, votes, rest);
}

const roundBox = (round: number, ruling: Html, votes: Html[], rest?: Part) =>
  html`<div class="round" id="round-${round}"><h3>Round ${round} ${ruling}</h3><ul class="votes">${votes}</ul>${rest}</div>`;
