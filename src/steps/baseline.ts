import { protectedMatcher } from '../checks/paths.ts';
import { redExhibits } from '../checks/text.ts';
import { contains } from '../git/history.ts';
import { patchBetween } from '../git/patch.ts';
import { sha256 } from '../lib/hash.ts';
import { prompt } from '../lib/prompts.ts';
import { stateOf, type TestNames } from '../rules/checks.ts';
import { outside, type RedCheck } from '../rules/failures.ts';
import { LIMITS } from '../rules/limits.ts';
import { effectOf, Stop } from '../rules/outcome.ts';
import { panelWarnings } from '../rules/panel.ts';
import { nameSome } from '../rules/tests.ts';
import { type Base, ensureBase, recipeOf, redSinceFor, takesLong } from '../run/base-checks.ts';
import { openEarly } from '../run/checkpoints.ts';
import { beginConfirming } from '../run/confirm.ts';
import type { Run } from '../run/run.ts';
import { startOf } from '../run/start.ts';
import { requireOpenTarget } from '../selection/admit.ts';
import { type Assignment, assignmentOf, notesFor } from '../selection/assignment.ts';
import { readText } from '../store/blobs.ts';
import { recordCheckpoint } from '../store/journal.ts';
import { findBrief, findLastWork, isWhole, type LastWork } from '../store/runs.ts';
import { briefs } from '../store/schema/index.ts';

const NO_SANDBOX = 'The config sets `sandbox: none`: model-written code ran unconfined.';

/** Makes sure that the item may be worked on, checks the base, and fixes what the run works on. */
export async function baseline(run: Run): Promise<void> {
  if (await findBrief(run.db, run.id)) return;
  const { db, row, target, config, project, record } = run;
  await Promise.all([requireOpenTarget(run), project.sandbox()]);
  const [tip, latest] = await Promise.all([project.resolveBase(run.signal), findLastWork(db, row)]);
  const assignment = await assignmentOf(run, tip, latest?.halfDelivered ?? false);
  const { head, given, revision, isTip } = assignment;
  const last = (latest?.brief.pullId ?? undefined) === revision?.pullId ? latest : undefined;
  const hint = row.hintHash ? [`From the operator:\n${await readText(db, row.hintHash)}`] : [];
  const wishes = [...assignment.wishes, ...hint];
  const withWishes = (text: string) => [text, ...wishes].join('\n\n');
  if (Buffer.byteLength(withWishes(given?.text ?? '')) > LIMITS.item) {
    throw new Stop('item_too_large', `The item's text is over the limit of ${LIMITS.item / 1024} KB.`);
  }

  const fingerprint = fingerprintOf(run, assignment, wishes);
  const warnings = [...panelWarnings(config), ...(config.sandbox === 'none' ? [NO_SANDBOX] : [])];
  for (const warning of warnings) run.tell('warning', warning);
  if (last && (await canTakeUp(run, last, fingerprint, head.commit))) {
    record.insert(briefs, { ...last.brief, runId: run.id, warnings, at: undefined });
    run.tell('baseline', `Going on from the stored work of run ${last.brief.runId}`);
    return;
  }

  const carried = last?.reason === 'branch_moved' ? last.brief : undefined;
  if (!revision && !carried) openEarly(run.state.coder, project, head.commit, run.signal);
  const redSince = isTip ? redSinceFor(row.trigger, row.startedAt) : new Date(0);
  const base = await ensureBase(run, head, redSince, { testsOf: 'all', isTip, willDo: given ? () => true : takesLong });
  await project.ensureCommit(base.commit);
  const failure = (await assignment.failureOn?.(base)) ?? null;
  const excused = failure && !assignment.awaits ? outside(base.results, failure) : null;
  const { title, text } = given ?? redAssignment(base, failure ?? [], excused ?? {});
  const [start, notes] = await Promise.all([
    startOf(run, base.commit, revision, carried),
    notesFor(run, assignment, latest),
  ]);
  const guarded = start?.conflicts.filter(protectedMatcher(target, new Set())) ?? [];
  if (guarded.length > 0)
    throw new Stop('protected_path', `The conflict is in a protected path: ${guarded.slice(0, 20).join(', ')}`);

  const safe = run.services.redact(withWishes(text));
  const brief = {
    runId: run.id,
    workId: run.id,
    fingerprint,
    warnings,
    excused,
    failure,
    branch: base.branch,
    base: base.commit,
    baselineId: base.baselineId,
    labelled: assignment.labelled ?? false,
    awaits: assignment.awaits ?? null,
    pullId: revision?.pullId ?? null,
    start: start ? { parents: start.parents, conflicts: start.conflicts } : null,
    title: run.services.redact(title).slice(0, 200),
    textHash: record.text(safe),
    notesHash: notes ? record.text(notes) : null,
  };
  if (start)
    recordCheckpoint(record, run.id, {
      seq: 0,
      tree: start.tree,
      patch: await patchBetween(project, base.commit, start.tree),
    });
  record.insert(briefs, brief);
  run.tell('baseline', `On ${base.branch} at ${base.commit.slice(0, 10)}: ${base.results.map(stateOf).join('; ')}`);
  run.state.work = { ...brief, text: safe, baseline: base.results, confirmed: base.confirmed };
  void beginConfirming(run, run.state.work, isTip);
}

/** A digest of all that the work answers. */
function fingerprintOf(run: Run, { given, head, revision, jobs = [] }: Assignment, wishes: string[]): string {
  const { model, engine } = run.config.coder;
  const { protect, tests, fix } = run.target;
  const asked = [...wishes, ...(revision?.parents ?? []), ...jobs.map(({ name }) => name)];
  return sha256(
    JSON.stringify([given?.text, model, engine, recipeOf(run), protect, tests, head.branch, ...asked, ...fix]),
  );
}

function redAssignment({ results, branch }: Base, failure: RedCheck[], excused: TestNames) {
  const red = redExhibits(results, excused).map(({ command, tests }) => ({ command: `\`${command}\``, tests }));
  if (failure.length === 0 || red.length === 0) throw new Stop('gone', `No check is red on ${branch} any more.`);
  const checks = red.map(({ command, tests }) => (tests.length > 0 ? `${command} (${nameSome(tests)})` : command));
  return {
    title: `Fix failing ${red.map(({ command }) => command).join(', ')}`,
    text: prompt('item-red-check', { checks: checks.join(', '), branch }),
  };
}

/** Stored work is taken up while it answers the same item on a base that the branch still contains. */
async function canTakeUp(run: Run, last: LastWork, fingerprint: string, head: string): Promise<boolean> {
  const { brief, reason } = last;
  // A revision whose push was refused must not keep a newer request from being met.
  const gaveWay = reason === 'forge_refused' && brief.pullId !== null;
  if (last.halfDelivered && effectOf(reason) !== 'spent' && !gaveWay) return true;
  if (effectOf(reason) !== 'kept' || reason === 'branch_moved' || brief.fingerprint !== fingerprint) return false;
  if (!(await isWhole(run.db, brief.workId))) return false;
  if (brief.base === head) return true;
  return reason !== 'dry_run' && (await contains(run.project, head, brief.base));
}
