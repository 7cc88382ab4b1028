import type { CheckResult, Proof } from '../rules/types.ts';

/** All that a reviewer is shown. It holds nothing of the coder's own account, or of another reviewer's answer. */
export interface Case {
  item: string;
  diff: string;
  baseline: CheckResult[];
  checks: CheckResult[];
  proof: Proof | null;
  proofHow: string;
  changedTests: string[];
  unreadable: string[];
}

export function caseOf(
  work: { text: string; baseline: CheckResult[] },
  verified: Omit<Case, 'item' | 'baseline'>,
): Case {
  const { diff, checks, proof, proofHow, changedTests, unreadable } = verified;
  return { item: work.text, baseline: work.baseline, diff, checks, proof, proofHow, changedTests, unreadable };
}
