// Counted, not timed: over the 30 coder requests of one heal, the leading bytes that each body has in common with the
// body before it, as a share of all their bytes. The first request repeats nothing, and nothing after a body's first
// changed byte counts, though a provider's cache may be kinder. Each command has 500 bytes of output.
import assert from 'node:assert/strict';
import { type Measured, type Row, sum } from '../report.ts';
import { type Bench, startService } from '../service.ts';
import { longSteps, makeRepos } from '../work.ts';

const TURNS = 30;
const CODERS = {
  anthropic: 'anthropic/claude-opus-5',
  'openai-responses': 'openai/gpt-5.4',
  'openai-chat': 'openrouter/qwen/qwen3-coder',
  google: 'google/gemini-3-flash-preview',
};

export async function prefix(bench: Bench): Promise<Measured> {
  const service = await startService(bench, makeRepos(bench.scratch, 1));
  const rows: Row[] = [];
  for (const [api, coder] of Object.entries(CODERS)) {
    service.configure({ coder });
    const trace = await service.trace(longSteps(TURNS, 500));
    for (const request of trace) assert.equal(request.api, api);
    const share = (100 * sum(trace.map(({ repeated }) => repeated))) / sum(trace.map(({ bytes }) => bytes));
    rows.push({ name: `Repeated prefix, ${TURNS} turns, ${api}`, unit: '%', healgate: share, target: { atLeast: 90 } });
  }
  await service.stop();
  return { rows };
}
