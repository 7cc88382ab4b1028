import { setCurrentDetails, upsertSearchAttributes } from '@temporalio/workflow';
import type { Admission, RunResult } from '../activities/contract.ts';
import type { Vote } from '../src/rules/types.ts';

export type Board = ReturnType<typeof openBoard>;

const code = (text: string) => `\`${text.replace(/[`|\s]+/g, ' ')}\``;

/** What the Temporal UI shows of a run: live Markdown details and search attributes. */
export function openBoard({ ticket }: Admission) {
  const votes = new Map<string, Vote>();
  let headline = 'Starting';
  let costUsd = 0;
  let link = '';

  function show(): void {
    const rows = [...votes].map(([seat, vote]) => `| ${seat} | **${vote}** |`);
    const facts = [`Run ${code(ticket.run)}`, code(ticket.target), code(ticket.item?.key ?? 'no item')];
    setCurrentDetails(
      [
        `### ${headline}`,
        `${facts.join(' · ')} · $${costUsd.toFixed(2)}`,
        link,
        rows.length > 0 ? ['| Round | Reviewer | Vote |', '|---|---|---|', ...rows].join('\n') : '',
      ]
        .filter(Boolean)
        .join('\n\n'),
    );
  }

  function index(attributes: Record<string, string>): void {
    upsertSearchAttributes(
      Object.entries(attributes).map(([name, value]) => ({ key: { name, type: 'KEYWORD' }, value })),
    );
  }

  show();
  return {
    start(item: string): void {
      index({ HealgateTarget: ticket.target, HealgateItem: item });
    },
    stage(name: string): void {
      headline = `Stage: ${name}`;
      show();
    },
    vote(round: number, seat: string, vote: Vote): void {
      votes.set(`${round} | ${code(seat)}`, vote);
      show();
    },
    spent(total: { costUsd: number }): void {
      costUsd = total.costUsd;
      show();
    },
    finish(result: RunResult): void {
      headline = `Outcome: ${result.outcome}${result.draft ? ' as a draft' : ''} (${code(result.reason)})`;
      costUsd = result.costUsd;
      if (result.branch) link = `Branch ${code(result.branch)}`;
      if (result.pullRequest) link = `[Pull request](<${encodeURI(result.pullRequest)}>)`;
      index({ HealgateTarget: ticket.target, HealgateOutcome: result.outcome });
      show();
    },
  };
}
