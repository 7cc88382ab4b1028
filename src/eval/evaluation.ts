import { apiKeyFor, routeFor } from '../models/route.ts';
import { isOpen } from '../review/seat.ts';
import { SCOPE, spentUsd } from '../store/spend.ts';
import { askAll, type Evaluator } from './asking.ts';
import { type LeftOut, SHOWN } from './case.ts';
import { measure } from './measure.ts';
import { estimateOf, type Question } from './questions.ts';
import type { Report } from './report.ts';

/** A missing key is an error for a new question. One that met an outage before can stay as it was recorded. */
function isAskable({ config, env }: Evaluator, question: Question): boolean {
  if (!isOpen(config, question.tries)) return false;
  try {
    apiKeyFor(routeFor(question.seat.name, config), env);
    return true;
  } catch (error) {
    if (question.tries.length === 0) throw error;
    return false;
  }
}

/** Asks what the record does not answer, as far as the budget goes, and reports on all that is then known. */
export async function runEvaluation(
  evaluator: Evaluator,
  { questions, leftOut, offline }: { questions: Question[]; leftOut: LeftOut[]; offline: boolean },
): Promise<Report> {
  const { id, target, db, config } = evaluator;
  const { vendors, veto, attempts } = config.gate;
  const estimate = estimateOf(config, questions);
  const stopped = await askAll(
    evaluator,
    offline ? [] : questions.filter((question) => isAskable(evaluator, question)),
  );
  return {
    id,
    target,
    gate: { vendors, veto, attempts },
    shown: SHOWN,
    estimate,
    stopped: stopped ?? null,
    misses: questions.filter(({ tries }) => tries.length === 0).length,
    costUsd: await spentUsd(db, SCOPE.run(id)),
    ...measure(config, questions),
    leftOut,
  };
}
