import { millis } from '../../config/schema.ts';
import { Stop } from '../../errors.ts';
import type { Run, Work } from '../../heal/run.ts';
import type { Reply } from '../../models/call.ts';
import { cut } from '../../rules/cut.ts';
import { effectOf } from '../../rules/outcome.ts';
import { advisorSendsBack } from '../advisor.ts';
import { ensureDesk, saveDesk } from '../desk.ts';
import { appendReply, type Journal } from '../journal.ts';
import { gaveUp, itemTooLarge, refusedItem, unavailable } from '../stops.ts';
import { turnOf } from '../turn.ts';
import { ENGINES, type Installed, requireEngine } from './installed.ts';
import { runStint, type Stint } from './stint.ts';
import { type Bench, checkpoint } from './turns.ts';

/** The journal has the turns already. An ending that blames the CLI keeps more of its output. */
const OUTPUT_CHARS = 2000;
/** A CLI has no `give_up` tool, so the coder is told to begin its last message with this. */
const GIVES_UP = /^[\s*#]*GIVE UP:\**/;

/**
 * An external CLI as the coder. Each stint is a fresh run of it that is told what the journal holds, so the work goes
 * on after feedback or a crash in one and the same way.
 */
export async function runEngine(run: Run, work: Work, journal: Journal, name: keyof typeof ENGINES): Promise<void> {
  const { site, env } = run.services;
  const installed = await run.cache.once('engine', () => requireEngine(ENGINES[name], run.config, site, env));
  const deadline = Date.now() + millis(run.config.coder.timeout);
  const desk = await ensureDesk(run, journal.entries.length, async () => {});
  const bench = { run, work, journal, desk, failures: 0 };

  for (;;) {
    const last = journal.last();
    const turn = last?.kind === 'reply' ? turnOf(last.messages) : undefined;
    if (!turn || turn.toolCalls.length > 0) await workOnce(bench, installed, deadline);
    else if (GIVES_UP.test(turn.text)) throw gaveUp(turn.text.replace(GIVES_UP, '').trim());
    else if (!(await advisorSendsBack(run, work, journal, turn))) break;
  }
  await saveDesk(run, desk, journal.entries.length + 1);
  journal.append('done', [], 'The coder says it is done');
}

/** Runs one stint and journals the coder's last words. However it ends, the CLI's output is kept. */
async function workOnce(bench: Bench, installed: Installed, deadline: number): Promise<void> {
  const { run, journal } = bench;
  const { title } = installed.engine;
  run.tell('engine', `${title} ${installed.version} starts`);
  await run.record.commit();
  const stint = await runStint(bench, installed, deadline);
  for (const what of stint.refusals) run.tell('relay', `Not forwarded: ${what}`);
  if (stint.output) run.tell('engine_output', cut(stint.output, OUTPUT_CHARS));
  // Not every CLI asks again after a reply that broke off. The next stint does.
  if (!stint.cutShort && stint.last?.answer.kind === 'failure' && stint.last.answer.retry) return;
  try {
    const { reply, callId } = lastWords(run, journal, title, stint);
    appendReply(journal, reply, callId);
    await checkpoint(bench);
  } catch (error) {
    const goesOn = error instanceof Stop ? effectOf(error.reason) === 'kept' : run.services.draining.aborted;
    if (goesOn && journal.last()?.kind === 'reply') await checkpoint(bench);
    throw error;
  } finally {
    await run.record.commit();
  }
}

/** The relay, and not the CLI's output, is the witness of what the coder said. Throws if it had no last words. */
function lastWords(run: Run, journal: Journal, title: string, stint: Stint): { reply: Reply; callId: string } {
  const { last, exitCode, cutShort, refusals, output } = stint;
  const failed = (what: string) => {
    const refused = refusals.map((each) => ` The relay did not forward ${each}.`).join('');
    return new Stop('engine_failed', `${what}${refused}\n${output}`.trim());
  };
  if (cutShort)
    throw cutShort instanceof Stop && cutShort.reason === 'engine_failed' ? failed(cutShort.message) : cutShort;

  if (last?.answer.kind === 'failure' && last.answer.failure === 'context_overflow' && !journal.counts.reply) {
    throw itemTooLarge(run.config.coder);
  }
  if (last?.answer.kind === 'failure') throw unavailable(run.config.coder, last.answer);
  if (last?.answer.kind === 'reply') {
    const { answer: reply, callId } = last;
    if (reply.finish === 'refusal') throw refusedItem(reply.text);
    if (reply.toolCalls.length === 0 && (exitCode === 0 || reply.finish === 'length')) return { reply, callId };
  }
  throw failed(
    `${title} ${exitCode === null ? 'was killed' : `exited with code ${exitCode}`} before the coder was done.`,
  );
}
