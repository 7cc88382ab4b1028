import type { Evidence } from '../rules/evidence.ts';
import type { CheckResult, FindingGroup, Pin, Proof, Vote } from '../rules/types.ts';

export interface SummarySeat {
  name: string;
  vendor: string | null;
  vote: Vote;
  /** The seat's own sentence, or why it is missing. */
  sentence: string;
  pin?: Pin;
}

/** What an approved run has to tell. Every text in it is taken for untrusted. */
export interface Summary {
  run: string;
  item: { title: string; issue?: number; kind: 'issue' | 'task' | 'red' };
  /** A text such as `fix: {title}`, from the target's settings. */
  titleForm?: string;
  /** For a commit that is added to an open pull request: which revision it is. Each cause is a phrase such as "a review by ann". */
  revision?: { number: number; causes: string[] };
  /** What was wrong: the item's text, or the failing output. */
  wrong: string;
  /** The coder's last words. */
  account: string;
  /** The fix commands and the model that wrote the patch. */
  authors: string[];
  proof: Proof;
  /** One sentence on how the proof was had, or why there is none. */
  proofHow: string;
  checks: CheckResult[];
  evidence?: Evidence | null;
  seats: SummarySeat[];
  /** Passes that the gate asks for. */
  required: number;
  warnings: string[];
  /** Empty unless the delivery is a draft. */
  draftReasons: string[];
  /** Ranked, and already cut to those that are shown. */
  findings: FindingGroup[];
  findingsCut: number;
  costUsd: number;
  /** The digest of the run's record. */
  digest: string;
}
