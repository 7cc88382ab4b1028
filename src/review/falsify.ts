import type { Candidate } from '../../activities/contract.ts';
import { strikes } from '../audit/schema/index.ts';
import { Stop } from '../errors.ts';
import { meterOf } from '../heal/meter.ts';
import type { Run } from '../heal/run.ts';
import { ask } from '../models/metered.ts';
import { prompt } from '../prompts.ts';
import { fence } from '../rules/fence.ts';
import { readStrikes } from '../rules/verdict.ts';
import { describeGroup } from './feedback.ts';
import { hear } from './hearing.ts';
import { reviewOutputTokens } from './request.ts';

/** Asks the falsifier, once, which merged findings the diff disproves. If it fails, all stand. */
export async function falsify(run: Run, { tree }: Candidate): Promise<void> {
  const model = run.config.council.falsifier;
  const { work, verified, groups, listId, falsified } = await hear(run, tree);
  if (!model || falsified || groups.length === 0) return;

  const list = groups.map((group, id) => `Finding ${id}\n${describeGroup(group)}`).join('\n\n');
  const receipt = await ask(meterOf(run, work), {
    role: 'falsifier',
    model,
    system: prompt('falsifier-system'),
    prompt: `${fence('diff', verified.diff)}\n\n${fence('findings', list)}`,
    maxOutputTokens: reviewOutputTokens(model, run.config),
  }).catch((error) => {
    if (!(error instanceof Stop)) throw error;
  });
  const answer = receipt?.answer;
  const whole = answer?.kind === 'reply' && answer.finish === 'stop' && answer.pin !== 'mismatch';
  const struck = whole ? readStrikes(answer.text)?.filter(({ id }) => groups[id] !== undefined) : undefined;
  if (receipt)
    run.record.insert(strikes, { workId: work.workId, request: listId, callId: receipt.callId, struck: struck ?? [] });
  run.tell(
    'falsifier',
    struck
      ? `${model} struck ${struck.length} of ${groups.length} findings`
      : `${model} gave no answer, so all findings stand`,
  );
}
