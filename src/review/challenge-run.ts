import { inspectPatch } from '../checks/inspect.ts';
import { sortPatch } from '../checks/parts.ts';
import { runChecks, runOnce } from '../checks/run.ts';
import { reportedFiles, testMatcher } from '../checks/test-files.ts';
import { raw, readBlobs, writeTree } from '../git/trees.ts';
import type { Verified, Work } from '../run/state.ts';
import type { Project } from '../workspace/project.ts';
import { findingsOf, newFailures, type WrittenTest } from './challenge.ts';

interface Challenged {
  work: Work;
  verified: Verified;
  /** The challenger's copy as it left it. */
  left: string;
  reviewer: string;
  secrets: string[];
  redact(text: string): string;
  signal: AbortSignal;
}

/** Runs the tests that the challenger wrote, on the patch and on the base. Its other changes are only counted. */
export async function runChallenge(project: Project, challenged: Challenged) {
  const { work, verified, reviewer, redact, signal } = challenged;
  const { base } = work;
  const { written, edits, ignored } = await testsIn(project, challenged);
  const counts = { written: written.length, ignored };
  if (written.length === 0) return { ...counts, findings: [] };

  const patched = await project.commit({ base, tree: verified.tree, message: 'The patch', date: new Date(0) });
  const tree = await writeTree(project.mirror, patched, edits);
  const results = await runChecks(project, { base, tree, redact, signal });
  const failures = newFailures(written, verified.checks, results);
  if (failures.length === 0) return { ...counts, findings: [] };

  // The patch's own tests go along, since the challenger's may use their helpers.
  const { files } = await inspectPatch(project, { base, tree });
  const sorted = await sortPatch(project, { base, files, reported: reportedFiles([...work.baseline, ...results]) });
  const only = results.flatMap((result) => {
    const own = failures.filter(({ check }) => check === result);
    const tests = own.flatMap(({ test }) => test ?? []);
    return own.length > 0 ? { command: result.command, tests: tests.length > 0 ? tests : undefined } : [];
  });
  const onBase = await runOnce(project, {
    base,
    tree: await sorted.treeWith(['tests', 'support']),
    only,
    redact,
    signal,
  });
  return { ...counts, findings: findingsOf(reviewer, written, failures, onBase.results) };
}

async function testsIn(project: Project, { work, verified, left, secrets, redact }: Challenged) {
  const found = await inspectPatch(project, { base: verified.tree, tree: left, known: secrets });
  const barred = new Set([...found.protectedPaths, ...found.unreadable, ...found.secrets.map(({ path }) => path)]);
  const isTest = testMatcher(project.target, reportedFiles([...work.baseline, ...verified.checks]));
  // No runner has reported a new file yet, so its name has to do.
  const isNamedAsTest = testMatcher(project.target, []);
  const tests = found.files.flatMap(({ path, status, after, text }) => {
    const isKept = after && !barred.has(path) && (isTest(path) || (status === 'added' && isNamedAsTest(path)));
    return isKept ? { after, diff: status === 'modified' ? text : undefined } : [];
  });
  const blobs = await readBlobs(
    project.mirror,
    tests.map(({ after }) => after.id),
  );
  return {
    written: tests.map(
      ({ after, diff }, at): WrittenTest => ({ path: after.path, code: redact(diff ?? `${blobs[at]}`) }),
    ),
    edits: new Map(tests.map(({ after }) => [raw(after.path), after])),
    ignored: found.files.length - tests.length,
  };
}
