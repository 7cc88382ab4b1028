import { redExhibits } from '../checks/text.ts';
import { withoutColour } from '../lib/text.ts';
import type { Exhibit } from '../rules/evidence.ts';
import type { CheckResult, Finding } from '../rules/types.ts';
import type { Verified, Work } from '../run/state.ts';

const GAP = '[…]';

type Checked = 'diff' | 'related' | 'checks' | 'evidence' | 'proof' | 'proofHow' | 'changedTests' | 'unreadable';

/** All that a reviewer is shown. It holds nothing of the coder's own account, or of another reviewer's answer. */
export interface Case extends Pick<Verified, Checked> {
  item: string;
  baseline: CheckResult[];
  /** What fails without the fix. */
  failures: Exhibit[];
  /** The challenger's tests that the patch fails. */
  challenged: Finding[];
}

/** Most of a failing log tells of what passed, and the same command prints those lines when it is green. */
function withoutPassing(run: Exhibit, checks: CheckResult[]): Exhibit {
  const green = checks.find(({ command, status }) => command === run.command && status === 'green');
  const passing = new Set(withoutColour(green?.output ?? '').split('\n'));
  const lines = run.output.split('\n').flatMap((line) => (line.trim() ? (passing.has(line) ? GAP : line) : []));
  return { ...run, output: lines.filter((line, at) => line !== GAP || lines[at - 1] !== GAP).join('\n') };
}

export function caseOf(work: Work, verified: Verified, challenged: Finding[] = []): Case {
  const { diff, related, checks, evidence, proof, proofHow, changedTests, unreadable } = verified;
  const runs = evidence?.shown ? [evidence.shown] : redExhibits(work.baseline, work.excused ?? {});
  // An unproven patch can rest on a run that passed.
  const failures = runs
    .filter(({ exitCode, tests }) => exitCode !== 0 || tests.length > 0)
    .map((run) => withoutPassing(run, checks));
  return {
    item: work.text,
    baseline: work.baseline,
    failures,
    challenged,
    diff,
    related,
    checks,
    evidence,
    proof,
    proofHow,
    changedTests,
    unreadable,
  };
}
