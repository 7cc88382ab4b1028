import { SCOPE, spentUsd } from '../audit/spend.ts';
import { openJournal } from '../coder/journal.ts';
import { failing } from '../coder/opening.ts';
import { turnOf } from '../coder/turn.ts';
import type { Story } from '../forge/story.ts';
import type { Hearing } from '../review/hearing.ts';
import type { Run } from './run.ts';

/** What the commit and the pull request tell a person about an approved run. */
export async function storyOf(run: Run, hearing: Hearing, digest: string): Promise<Story> {
  const { work, verified, ballots, decision, findings } = hearing;
  const [journal, costUsd] = await Promise.all([openJournal(run), spentUsd(run.db, SCOPE.run(run.id))]);
  const lastWords = journal.conversation.findLast((message) => message.role === 'assistant');
  const red = failing(work.baseline).map(({ command, output }) => `$ ${command}\n${output}`);
  return {
    run: run.id,
    item: { title: work.title, issue: run.row.issue ?? undefined },
    wrong: run.row.item.startsWith('check:') ? red.join('\n') : work.text,
    summary: turnOf(lastWords ? [lastWords] : []).text,
    coder: run.row.coder,
    proof: verified.proof ?? 'unproven',
    proofHow: verified.proofHow,
    checks: verified.checks,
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
    warnings: [...work.warnings, ...verified.warnings],
    draftReasons: hearing.draftReasons,
    findings: findings.filter(({ status }) => status === 'shown').map(({ group }) => group),
    findingsCut: findings.filter(({ status }) => status === 'cut').length,
    costUsd,
    digest,
  };
}
