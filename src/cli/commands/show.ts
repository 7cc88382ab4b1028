import { exhibitText } from '../../checks/text.ts';
import { secretValues } from '../../lib/redact.ts';
import { oneLine, plain } from '../../lib/text.ts';
import { listsOf } from '../../rules/evidence.ts';
import { PATCH_NOTES, type Patch } from '../../run/patch.ts';
import { type RunReport, readReport } from '../../run/report.ts';
import {
  costOf,
  deliveryOf,
  fateOf,
  objectionsOf,
  PHASES,
  placeOf,
  secondsBetween,
  sourceOf,
  spentBy,
  untoldDraftReasons,
  voteNotes,
} from '../../run/story.ts';
import { runNamed } from '../../store/runs.ts';
import { diffLines } from '../diff-lines.ts';
import { linkLines } from '../link.ts';
import type { Options } from '../options.ts';
import { paint, report } from '../output.ts';
import { momentLine } from '../progress.ts';
import { withSession } from '../session.ts';
import { table } from '../table.ts';

const COLOURS = { pass: 'green', fail: 'red', missing: 'yellow' } as const;
const ITEM_LINES = 20;
const OUTPUT_LINES = 12;

export default async function show(name: string, options: Options): Promise<void> {
  const run = await withSession({}, async ({ db, env }) =>
    readReport(db, (await runNamed(db, name)).id, secretValues(env, [])),
  );
  report(options, run, (value) => [reportLines(value).join('\n'), ...linkLines(`/runs/${value.run}`)]);
}

export function reportLines(run: RunReport): string[] {
  const sections: Record<string, string[]> = {
    Item: itemLines(run),
    Warnings: run.warnings.map((warning) => paint('yellow', oneLine(warning))),
    Timeline: run.timeline.map((moment) => `${since(run.startedAt, moment.at)} ${momentLine(moment, process.stdout)}`),
    Checks: checkLines(run),
    Proof: run.proof ? [oneLine(`${run.proof}: ${run.proofHow}`)] : [],
    Advisor: run.advisor.flatMap(({ model, trigger, verdict, failure, reply }) => [
      oneLine(`${model} (${trigger}): ${verdict}${failure ? `, ${failure}` : ''}`),
      ...quoted(reply),
    ]),
    Challenger: run.challenges.map(({ tree, sentence }) => oneLine(`Tree ${tree.slice(0, 10)}: ${sentence}`)),
    Votes: [
      ...voteLines(run),
      ...run.undecided.map(({ round, seat, vote, reason }) =>
        oneLine(`Round ${round}, not ruled on: ${vote} from ${seat}: ${reason}`),
      ),
    ],
    Findings: findingLines(run),
    Cost: costLines(run),
    Diff: patchLines(run.patch),
    Ending: endingLines(run),
  };
  return [
    paint('bold', oneLine(`Run ${run.run} on ${run.target}: ${run.outcome ?? 'running'}`)),
    ...Object.entries(sections).flatMap(([title, lines]) =>
      lines.length > 0 ? ['', paint('bold', title), ...lines.map((line) => `  ${line}`)] : [],
    ),
  ];
}

const linesOf = (text: string) => plain(text).trimEnd().split('\n');
const since = (start: Date, at: Date) => paint('dim', secondsBetween(start, at).padStart(8));

/** Others' words stand behind a bar, so that they cannot pass for a line of the report. */
function quoted(text: string | null): string[] {
  return text?.trim() ? linesOf(text).map((line) => `  ${paint('dim', '|')} ${line}`) : [];
}

function itemLines({ run, item, title, itemText, coder, baseBranch, base, workId, startedAt }: RunReport): string[] {
  const text = itemText === title ? [] : quoted(itemText);
  return [
    oneLine(title ? `${item}: ${title}` : item),
    ...text.slice(0, ITEM_LINES),
    ...(text.length > ITEM_LINES ? [`  ${text.length - ITEM_LINES} more lines are in --json.`] : []),
    oneLine(
      `Started ${startedAt.toISOString()}${base ? ` from ${baseBranch} at ${base.slice(0, 10)}` : ''}, for ${coder}`,
    ),
    ...(workId && workId !== run ? [`It goes on from the work of run ${workId}.`] : []),
  ];
}

function checkLines({ checks, evidence }: RunReport): string[] {
  const results = checks.flatMap(({ phase, command, status, ms, output, basis, failing }) => [
    `${paint(status === 'green' ? 'green' : 'red', status.padEnd(6))} ${oneLine(`${command}, ${PHASES[phase]} (${ms} ms): ${basis}`)}`,
    ...failing.slice(0, OUTPUT_LINES).map((name) => `  ✗ ${oneLine(name)}`),
    ...(status === 'green' || failing.length > 0 ? [] : quoted(output).slice(-OUTPUT_LINES)),
  ]);
  const lists = listsOf(evidence).map(({ label, names, more }) =>
    oneLine(`${label}: ${names.join(', ')}${more > 0 ? ` and ${more} more` : ''}`),
  );
  return [
    ...results,
    ...lists,
    ...(evidence?.blockers ?? []).flatMap((blocker) => quoted(exhibitText({ ...blocker, output: '' }))),
  ];
}

/** Each round's ruling, and under it every seat with its own sentence. */
function voteLines({ decisions, votes }: Pick<RunReport, 'decisions' | 'votes'>): string[] {
  return decisions.flatMap(({ round, outcome, message }) => [
    oneLine(`Round ${round}: ${outcome}. ${message}`),
    ...votes
      .filter((vote) => vote.round === round)
      .map(
        (vote) =>
          `  ${paint(COLOURS[vote.vote], vote.vote.padEnd(7))} ${oneLine(`${vote.seat} (${voteNotes(vote, outcome)}): ${vote.reason}`)}`,
      ),
  ]);
}

function findingLines({ findings }: RunReport): string[] {
  return findings.flatMap((finding, index) => {
    const { round, rank, severity, title, body } = finding;
    const before = findings[index - 1];
    const place = before?.round === round && before.rank === rank ? '  also' : `Round ${round}, #${rank}`;
    const fate = fateOf(finding) && ` [${fateOf(finding)}]`;
    const said = `[${severity}] ${placeOf(finding)}: ${title} (${sourceOf(finding)})${fate}`;
    return [`${place} ${oneLine(said)}`, ...quoted(body)];
  });
}

function costLines({ costs }: RunReport): string[] {
  const rows = costs.map((cost) => ({ ...cost, cost: costOf(cost) }));
  return rows.length > 0 ? table(rows, ['role', 'model', 'calls', 'cost']) : [];
}

function patchLines({ state, diff }: Patch): string[] {
  return [...(PATCH_NOTES[state] ? [PATCH_NOTES[state]] : []), ...(diff === null ? [] : diffLines(diff))];
}

function endingLines(run: RunReport): string[] {
  const { outcome, reason, message, draft, waitingFor } = run;
  if (!outcome) return [`None yet, and ${spentBy(run)} spent so far.`, oneLine(`It waits for ${waitingFor}`)];
  const { ruling, votes = [], findings = [] } = objectionsOf(run) ?? {};
  const sentences = [
    ruling,
    ...votes.map(({ seat, vote, reason }) => `${seat}: ${vote}. ${reason}`),
    ...findings.map((finding) => `[${finding.severity}] ${placeOf(finding)}: ${finding.title}`),
    ...untoldDraftReasons(run).map((why) => `Draft: ${why}`),
    deliveryOf(run),
  ];
  return [
    `${outcome}${draft ? ' as a draft' : ''} (${reason}), ${spentBy(run)}`,
    ...quoted(message),
    ...sentences.flatMap((sentence) => (sentence ? oneLine(sentence) : [])),
  ];
}
