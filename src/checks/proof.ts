// The runs that a proof takes: of the base's tests with the patch, and of the patch without its fix.

import { extname } from 'node:path';
import { statusIn, withRerun } from '../rules/checks.ts';
import { baseFormFailures, baseFormQuestions, type TestQuestion, withoutFixQuestions } from '../rules/proof.ts';
import type { Trial } from '../rules/trial.ts';
import type { CheckResult } from '../rules/types.ts';
import type { Project } from '../workspace/project.ts';
import { type Ahead, resultsIfAllPass } from './ahead.ts';
import type { ChangedFile } from './inspect.ts';
import { type SortedPatch, sortPatch } from './parts.ts';
import { isSelectedByName } from './reports/only.ts';
import { RETRY, type Repeats, rerun } from './run.ts';
import { reportedFiles, testMatcher } from './test-files.ts';

/** A test that proves a patch must come out the same each time, or a flaky one would prove anything. */
const CONFIRM: Repeats = { most: 2, patienceMs: 2000 };

const treeWithBaseTests = (sorted: SortedPatch) => sorted.treeWith(['code', 'data']);

function treeWithoutFix(sorted: SortedPatch, { item, parts }: Trial) {
  // Beside changed code, data is taken for what the tests expect. Alone, it is the fix.
  const data = parts.some(({ kind }) => kind === 'code') ? (['data'] as const) : [];
  return sorted.treeWith(item.kind === 'task' ? ['tests', 'support', ...data] : [...data]);
}

/** Plans the runs that `runProof` will ask for if the patch passes, and if its new files among the tests hold tests. */
export async function planProof(
  project: Project,
  ahead: Ahead,
  { base, tree, files }: { base: string; tree: string; files: ChangedFile[] },
  facts: Omit<Trial, 'parts' | 'patch'>,
): Promise<void> {
  const known = reportedFiles(facts.base);
  const [isTest, kinds] = [testMatcher(project.target, known), new Set(known.map((path) => extname(path)))];
  const added = files.filter(({ status, path }) => status === 'added' && isTest(path) && kinds.has(extname(path)));
  const sorted = await sortPatch(project, { base, files, reported: [...known, ...added.map(({ path }) => path)] });
  if (sorted.parts.length === 0) return;
  const trial = { ...facts, parts: sorted.parts, patch: resultsIfAllPass(facts.base, sorted.parts) };

  const lacksNames =
    trial.item.kind === 'task' && trial.parts.some(({ kind, path }) => kind === 'tests' && isSelectedByName(path));
  const [withoutFix, inBaseForm] = [lacksNames ? [] : withoutFixQuestions(trial), baseFormQuestions(trial)];
  const other = withoutFix.length > 0 ? await treeWithoutFix(sorted, trial) : undefined;
  ahead.plan(other, withoutFix);
  if (inBaseForm.length > 0) ahead.plan(await treeWithBaseTests(sorted), inBaseForm);
  const proving = withoutFix.filter(({ tests }) => tests);
  for (let round = 0; round < CONFIRM.most; round++) for (const each of [other, tree]) ahead.plan(each, proving);
}

/** Adds the proof's runs to the trial of `tree`. */
export async function runProof(ahead: Ahead, trial: Trial, sorted: SortedPatch, tree: string): Promise<void> {
  const inBaseForm = baseFormQuestions(trial);
  if (inBaseForm.length > 0) {
    const ask = ahead.askOn(await treeWithBaseTests(sorted));
    const open = (baseTests: CheckResult[]) => baseFormFailures({ ...trial, baseTests }).filter(({ tests }) => tests);
    trial.baseTests = await rerun(ask, await ask(inBaseForm), open, RETRY);
  }

  const only = withoutFixQuestions(trial);
  if (only.length === 0) return;
  const other = await treeWithoutFix(sorted, trial);
  const first = await ahead.askOn(other)(only);
  const proving = only.flatMap(({ command, tests = [] }): TestQuestion[] => {
    const without = statusIn(first.find((result) => result.command === command));
    const failed = tests.filter((test) => without(test) === 'failed' || without(test) === 'error');
    return failed.length > 0 ? [{ command, tests: failed }] : [];
  });
  [trial.withoutFix, trial.patch] = await Promise.all([
    rerun(ahead.askOn(other), first, () => proving, CONFIRM),
    rerun(ahead.askOn(tree), trial.patch, () => proving, CONFIRM),
  ]);
  if (other) return;
  // That was the base itself, so what passed there is flaky.
  trial.base = trial.base.map((check) => {
    const again = trial.withoutFix.find(({ command }) => command === check.command);
    return again ? withRerun(check, again) : check;
  });
}
