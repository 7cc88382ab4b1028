import { randomUUID } from 'node:crypto';
import { type Inspection, inspectPatch } from '../checks/inspect.ts';
import { exhibitsText, exhibitText } from '../checks/text.ts';
import { type Candidacy, tryPatch } from '../checks/trial.ts';
import { fence } from '../lib/fence.ts';
import { prompt } from '../lib/prompts.ts';
import { caseOf } from '../review/case.ts';
import { relatedCode } from '../review/related.ts';
import { requireFit } from '../review/request.ts';
import { newlyFlaky, passedChecks, stateOf } from '../rules/checks.ts';
import { judge } from '../rules/evidence.ts';
import { isRedItem } from '../rules/item.ts';
import { Stop } from '../rules/outcome.ts';
import type { Candidate } from '../rules/run.ts';
import { nameSome } from '../rules/tests.ts';
import { ensureStoredTree } from '../run/checkpoints.ts';
import { ensureConfirmed } from '../run/confirm.ts';
import { CHECK_RETURNS, guard } from '../run/guard.ts';
import { sendBack } from '../run/journal.ts';
import { progressOf, type Run, workOf } from '../run/run.ts';
import type { Verified, Work } from '../run/state.ts';
import { findVerified } from '../run/verified.ts';
import { recordChecks } from '../store/checks.ts';
import { readFlaky, recordFlaky } from '../store/flaky.ts';
import { type CheckPhase, verifications } from '../store/schema/index.ts';

const CARRIES_CONFIG = "The repository has a healgate.yaml. It was ignored: only the operator's config counts.";

/** Judges a candidate by all but the panel: the tamper guard, secrets, the checks and the proof. */
export async function verify(run: Run, candidate: Candidate): Promise<'proceed' | 'sent_back'> {
  const work = await workOf(run);
  let verified = await findVerified(run, candidate.tree);
  // A tree that the checks stopped is tried afresh each time that the coder hands it in: that may have been bad luck.
  if (!verified || (!passedChecks(verified) && verified.seq !== candidate.seq)) {
    await ensureStoredTree(await progressOf(run), candidate.seq);
    const inspection = await inspectPatch(run.project, {
      base: work.base,
      tree: candidate.tree,
      known: run.services.secrets(),
    });
    if (await guard(run, work, candidate, inspection)) return 'sent_back';
    verified = await check(run, work, candidate, inspection, verified);
  }

  const { blockers = [], shown } = verified.evidence ?? {};
  if (blockers.length > 0) {
    const red = blockers.map(({ command, summary }) => `\`${command}\` ${summary}`).join('; ');
    const text = prompt('feedback-checks', { output: exhibitsText(blockers) });
    if (await sendBack(run, candidate, { kind: 'checks', limit: CHECK_RETURNS, text, note: `Sent back: ${red}` }))
      return 'sent_back';
    throw new Stop('checks_red', `The coder claimed success, but ${red}.`);
  }
  if (verified.diff === '') throw new Stop('no_change', 'The coder changed nothing.');
  // Only the forge's CI can show the fix of an item that is red there alone.
  if (verified.proof === 'unproven' && !work.awaits) {
    const why = fence('finding', [verified.proofHow, ...(shown ? [exhibitText(shown)] : [])].join('\n\n'));
    const text = prompt(isRedItem(run.row.item, work) ? 'feedback-proof-red' : 'feedback-proof', { why });
    if (await sendBack(run, candidate, { kind: 'proof', limit: 1, text, note: 'Asked for proof of the fix' }))
      return 'sent_back';
    if (run.config.gate.proof === 'require') throw new Stop('unproven', `gate.proof is require. ${verified.proofHow}`);
  }
  requireFit(run.config, caseOf(work, verified));
  return 'proceed';
}

/** Reasons for a draft that lie in the patch's files and not in its results. */
function doubtsIn({ changedScripts, secrets }: Inspection, stale: string[]): string[] {
  const paths = (list: string[]) => nameSome(list.map((name) => ({ name })));
  return [
    changedScripts.length > 0 && `The patch changes ${paths(changedScripts)}, which a check runs.`,
    secrets.length > 0 &&
      `The patch adds a URL with a password to ${paths(secrets.map(({ path }) => path))}. See that it is made up.`,
    stale.length > 0 &&
      `Setup read ${paths(stale)} and cannot run again without the network, so the checks may have tested what it built from the base.`,
  ].flatMap((doubt) => doubt || []);
}

async function check(
  run: Run,
  work: Work,
  { seq, tree }: Candidate,
  inspection: Inspection,
  earlier?: Verified,
): Promise<Verified> {
  const {
    project,
    signal,
    record,
    row: { target, item },
  } = run;
  const { base, workId } = work;
  const { diff, files } = inspection;
  await ensureConfirmed(run, work);
  const { baseline } = work;
  const { redact } = run.services;
  const candidacy: Candidacy = {
    base,
    tree,
    baseline,
    signal,
    redact,
    files,
    item: isRedItem(item, work) ? { kind: 'red', excused: work.excused ?? {} } : { kind: 'task', text: work.text },
    flaky: await readFlaky(run.db, target),
    earlier: earlier?.checks,
  };
  // The search reads the whole tree, so it is not left until the checks are done.
  const search = relatedCode(project, { tree, files, known: run.services.secrets() });
  search.catch(() => {});
  const { trial, stale } = await tryPatch(project, candidacy);
  const { evidence, ...judged } = judge(trial);
  const related = judged.proof ? await search : '';
  const row = {
    ...judged,
    id: randomUUID(),
    seq,
    workId,
    tree,
    runId: run.id,
    unreadable: inspection.unreadable,
    evidence: { ...evidence, doubts: [...evidence.doubts, ...doubtsIn(inspection, stale)] },
    diffHash: record.text(diff),
    relatedHash: related ? record.text(related) : null,
    warnings: inspection.carriesConfig ? [CARRIES_CONFIG] : [],
  };
  record.insert(verifications, row);
  const phases = { candidate: trial.patch, base_tests: trial.baseTests, without_fix: trial.withoutFix };
  recordChecks(
    record,
    row.id,
    Object.entries(phases).flatMap(([phase, results]) =>
      results.map((result) => ({ phase: phase as CheckPhase, result })),
    ),
  );
  recordFlaky(record, { target, base }, newlyFlaky(baseline, trial.base));
  for (const warning of row.warnings) run.tell('warning', warning);
  run.tell('checks', trial.patch.map(stateOf).join('; '));
  if (judged.proof) run.tell('proof', `${judged.proof}: ${judged.proofHow}`);
  const verified = { ...row, diff, related, checks: trial.patch };
  run.state.verified.set(tree, verified);
  return verified;
}
