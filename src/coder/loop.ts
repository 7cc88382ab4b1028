import { millis } from '../config/schema.ts';
import type { Run, Work } from '../heal/run.ts';
import { toolMessage } from '../models/messages.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { advisorSendsBack } from './advisor.ts';
import { ensureDesk, saveDesk, saveDeskIfDue } from './desk.ts';
import type { Entry, Journal } from './journal.ts';
import { gaveUp, outOfTime, outOfTurns } from './stops.ts';
import { createThinker } from './think.ts';
import { runTool } from './tools/index.ts';
import { turnOf } from './turn.ts';

/**
 * The built-in coder. The journal's last entry alone says what comes next, so the loop goes on after a crash from
 * wherever it was.
 */
export async function runLoop(run: Run, work: Work, journal: Journal): Promise<void> {
  const { coder } = run.config;
  const deadline = Date.now() + millis(coder.timeout);
  const think = createThinker(run, work, journal);
  const desk = await ensureDesk(run, journal.entries.length, replay);

  for (;;) {
    const last = journal.last();
    if (last?.kind !== 'reply') {
      if ((journal.counts.reply ?? 0) >= coder.maxTurns) throw outOfTurns(coder);
      if (Date.now() >= deadline) throw outOfTime(coder);
      await think();
      continue;
    }
    const turn = turnOf(last.messages);
    if (await advisorSendsBack(run, work, journal, turn)) continue;
    if (turn.toolCalls.length === 0) break;

    const results = await useTools(desk.workspace, last);
    const entry = journal.append('results', [toolMessage(results)], '');
    stopIfGivenUp(results);
    await saveDeskIfDue(run, desk, entry.seq);
  }
  await saveDesk(run, desk, journal.entries.length + 1);
  journal.append('done', [], 'The coder says it is done');

  async function useTools(workspace: Workspace, reply: Entry) {
    const results = [];
    for (const call of turnOf(reply.messages).toolCalls) {
      const timeoutMs = Math.max(1000, Math.min(millis(run.target.timeout), deadline - Date.now()));
      const result = await runTool(workspace, call, { signal: run.signal, timeoutMs });
      results.push({ ...result, id: call.id, name: call.name, output: run.services.redact(result.output) });
    }
    return results;
  }

  /** Runs again the tool calls made since the checkpoint. They have no network, so that is safe and costs nothing. */
  async function replay(workspace: Workspace, from: number): Promise<void> {
    for (const entry of journal.entries.slice(from)) {
      if (entry.kind === 'reply' && journal.entries[entry.seq]?.kind === 'results')
        stopIfGivenUp(await useTools(workspace, entry));
    }
  }
}

function stopIfGivenUp(results: { gaveUp?: string }[]): void {
  const reason = results.find((result) => result.gaveUp !== undefined)?.gaveUp;
  if (reason !== undefined) throw gaveUp(reason);
}
