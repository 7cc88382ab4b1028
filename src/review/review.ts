import type { Candidate } from '../../activities/contract.ts';
import { readAnswers, readEarlierAnswers, type StoredAnswer } from '../audit/answers.ts';
import { answers } from '../audit/schema/index.ts';
import { Stop } from '../errors.ts';
import { meterOf, panelShareUsd } from '../heal/meter.ts';
import { type Run, workOf } from '../heal/run.ts';
import { verifiedOf } from '../heal/verified.ts';
import { ask } from '../models/metered.ts';
import { retryDelay } from '../rules/retry.ts';
import type { Vote } from '../rules/types.ts';
import { caseOf } from './case.ts';
import { describeFinding } from './feedback.ts';
import { readAnswer, UNUSABLE } from './reading.ts';
import { nextTry, reviewRequest } from './request.ts';
import { reviewersOf } from './reviewers.ts';
import { countedAnswer } from './tally.ts';

/** One try of one reviewer, unless it has answered for this tree or has no tries left. */
export async function review(run: Run, candidate: Candidate, key: string): Promise<{ vote: Vote; retryInMs?: number }> {
  const { config, db } = run;
  const { tree, round } = candidate;
  const reviewer = reviewersOf(config).find((known) => known.key === key);
  if (!reviewer) throw new Error(`The run has no reviewer ${key}`);
  const [work, verified] = await Promise.all([workOf(run), verifiedOf(run, tree)]);
  const subject = { target: run.row.target, item: run.row.item, base: work.base, tree };

  const past = (await readAnswers(db, subject)).filter((answer) => answer.reviewer === key);
  const counted = countedAnswer(past)?.vote ?? 'missing';
  const tries = past.filter((answer) => answer.runId === run.id);
  const unusable = past.filter((answer) => UNUSABLE.includes(answer.failure ?? '')).length;
  if (counted !== 'missing' || tries.at(-1)?.final) return { vote: counted };
  if (unusable >= config.gate.attempts) {
    const mend = 'To ask again, raise gate.attempts or choose another model.';
    run.tell('warning', `${reviewer.name} has used up its tries at this patch with unusable replies. ${mend}`);
    return { vote: 'missing' };
  }

  const earlier = round > 1 ? await readEarlierAnswers(db, work.workId, key, round) : [];
  const request = reviewRequest(caseOf(work, verified), reviewer.persona, earlier.flatMap(objectionsIn).join('\n\n'));
  const receipt = await ask(meterOf(run, work), {
    ...nextTry(request, reviewer.model, config, past),
    role: reviewer.role,
    model: reviewer.model,
    spareUsd: reviewer.role === 'agent' ? panelShareUsd(config) : 0,
  }).catch((error) => {
    // The run goes on without an agent that it cannot pay for. A seat's retry is left to the next run's budget,
    // since ending over budget would throw away the patch and the other votes.
    const spared =
      error instanceof Stop && (reviewer.role === 'agent' || (tries.length > 0 && error.reason === 'run_budget'));
    if (!spared) throw error;
    run.tell('review', `${reviewer.name} was not asked: ${error.message}`);
  });
  if (!receipt) return { vote: 'missing' };

  const { callId, answer } = receipt;
  const reading = readAnswer(answer, reviewer.name, verified.diff);
  const failure =
    answer.kind === 'failure' ? answer : { retry: reading.vote === 'missing' && unusable + 1 < config.gate.attempts };
  const retryInMs = retryDelay(failure, tries.length + 1, config.gate.attempts);
  const { served, pin } = answer;
  run.record.insert(answers, {
    ...subject,
    ...reading,
    callId,
    runId: run.id,
    round,
    reviewer: key,
    served,
    pin,
    final: retryInMs === undefined,
  });
  run.tell(
    'review',
    `${reviewer.name}: ${reading.vote}${reading.failure ? ` (${reading.failure})` : ''}. ${reading.sentence}`.slice(
      0,
      400,
    ),
  );
  return { vote: reading.vote, retryInMs };
}

function objectionsIn({ vote, sentence, findings }: StoredAnswer): string[] {
  return [...(vote === 'fail' ? [`FAIL: ${sentence}`] : []), ...findings.map(describeFinding)];
}
