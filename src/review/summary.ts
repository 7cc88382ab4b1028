import { exhibitText, redExhibits } from '../checks/text.ts';
import type { Summary } from '../forge/summary.ts';
import { turnOf } from '../models/turn.ts';
import { isRedItem } from '../rules/item.ts';
import type { JournalPages } from '../run/state.ts';
import type { RunRow } from '../store/runs.ts';
import type { Round } from './round.ts';

/** What the commit and the pull request tell a person about an approved run. */
export function summaryOf(
  row: RunRow,
  reviewed: Round,
  facts: { journal: JournalPages; fix: string[]; costUsd: number; digest: string },
): Summary {
  const { work, verified, ballots, decision, findings, challenge } = reviewed;
  const {
    journal: { conversation, counts },
    fix,
    costUsd,
    digest,
  } = facts;
  const lastWords = conversation.findLast((message) => message.role === 'assistant');
  const red = redExhibits(work.baseline, work.excused ?? {}).map(exhibitText);
  return {
    run: row.id,
    item: {
      title: work.title,
      issue: row.issue ?? undefined,
      kind: row.issue ? 'issue' : row.item.startsWith('task:') ? 'task' : 'red',
    },
    wrong: isRedItem(row.item, work) ? red.join('\n') : work.text,
    account: turnOf(lastWords ? [lastWords] : []).text,
    authors: [...(counts.fix ? fix : []), ...(counts.fix && !counts.reply ? [] : [row.coder])],
    proof: verified.proof ?? 'unproven',
    proofHow: verified.proofHow,
    checks: verified.checks,
    evidence: verified.evidence,
    seats: ballots.map(({ seat, vote, sentence, failure, pin }) => ({
      name: seat.name,
      vendor: seat.vendor,
      vote,
      // A seat that did not answer has no model to confirm.
      pin: vote === 'missing' && pin === 'unreported' ? undefined : pin,
      // A provider's error can name an account or a host, which is not for a public page.
      sentence: failure && failure !== 'unreadable' && failure !== 'mismatch' ? `No answer (${failure}).` : sentence,
    })),
    required: decision.required,
    warnings: [...work.warnings, ...verified.warnings, ...(challenge?.finished === false ? [challenge.sentence] : [])],
    draftReasons: reviewed.draftReasons,
    findings: findings.filter(({ status }) => status === 'shown').map(({ group }) => group),
    findingsCut: findings.filter(({ status }) => status === 'cut').length,
    costUsd,
    digest,
  };
}
