export const OUTCOMES = [
  'delivered',
  'approved',
  'nothing_to_do',
  'gave_up',
  'checks_failed',
  'rejected',
  'inconclusive',
  'refused',
  'over_budget',
  'cancelled',
  'error',
] as const;
export type Outcome = (typeof OUTCOMES)[number];

/**
 * What an ending means for its item. `spent`: an attempt is used up and the next run starts afresh.
 * `kept`: no attempt is used, and the next run goes on from the stored work. `closed`: neither.
 */
type Effect = 'spent' | 'kept' | 'closed';

/** Every way in which a run can end. */
const REASONS = {
  approved: ['delivered', 'closed'],
  dry_run: ['approved', 'kept'],

  idle: ['nothing_to_do', 'closed'],
  untrusted: ['nothing_to_do', 'closed'],
  trust_unknown: ['nothing_to_do', 'kept'],
  claimed: ['nothing_to_do', 'closed'],
  covered: ['nothing_to_do', 'closed'],
  declined: ['nothing_to_do', 'closed'],
  backing_off: ['nothing_to_do', 'closed'],
  needs_human: ['nothing_to_do', 'closed'],
  base_red: ['nothing_to_do', 'closed'],
  watch_only: ['nothing_to_do', 'closed'],
  flaky: ['nothing_to_do', 'closed'],
  never_green: ['nothing_to_do', 'closed'],
  ci_red: ['nothing_to_do', 'closed'],
  fork: ['nothing_to_do', 'closed'],
  gone: ['nothing_to_do', 'closed'],
  too_many_open: ['nothing_to_do', 'kept'],
  paused: ['nothing_to_do', 'kept'],

  coder_gave_up: ['gave_up', 'spent'],
  no_change: ['gave_up', 'spent'],
  turn_limit: ['gave_up', 'spent'],
  time_limit: ['gave_up', 'spent'],

  checks_red: ['checks_failed', 'spent'],

  veto: ['rejected', 'spent'],
  too_few_passes: ['rejected', 'spent'],
  too_few_vendors: ['rejected', 'spent'],
  unchanged_tree: ['rejected', 'spent'],

  seats_missing: ['inconclusive', 'kept'],

  no_seats: ['refused', 'closed'],
  bad_panel: ['refused', 'closed'],
  self_review: ['refused', 'closed'],
  coder_mismatch: ['refused', 'closed'],
  coder_refused: ['refused', 'kept'],
  no_sandbox: ['refused', 'closed'],
  unsupported_repository: ['refused', 'closed'],
  item_too_large: ['refused', 'spent'],
  protected_path: ['refused', 'spent'],
  diff_too_large: ['refused', 'spent'],
  secret_in_diff: ['refused', 'spent'],
  copied_mask: ['refused', 'spent'],
  unproven: ['refused', 'spent'],
  not_approved: ['refused', 'closed'],
  branch_taken: ['refused', 'spent'],

  run_budget: ['over_budget', 'kept'],
  item_budget: ['over_budget', 'kept'],
  day_budget: ['over_budget', 'kept'],

  operator: ['cancelled', 'closed'],
  withdrawn: ['cancelled', 'closed'],
  mended: ['cancelled', 'closed'],
  terminated: ['cancelled', 'closed'],
  suspended: ['cancelled', 'kept'],
  branch_moved: ['cancelled', 'kept'],

  bad_config: ['error', 'kept'],
  bad_repository: ['error', 'kept'],
  setup_failed: ['error', 'kept'],
  broken_check: ['error', 'kept'],
  coder_unavailable: ['error', 'kept'],
  engine_failed: ['error', 'kept'],
  advisor_unavailable: ['error', 'kept'],
  forge_refused: ['error', 'kept'],
  abandoned: ['error', 'kept'],
  outage: ['error', 'kept'],
} as const satisfies Record<string, readonly [Outcome, Effect]>;

export type Reason = keyof typeof REASONS;

export interface Ending {
  reason: Reason;
  /** One or two sentences for people. */
  message: string;
}

export function outcomeOf(reason: Reason): Outcome {
  return REASONS[reason][0];
}

export function effectOf(reason: Reason): Effect {
  return REASONS[reason][1];
}

/** Ends a run with a named reason. It is never retried; any other error is taken for an outage, and is. */
export class Stop extends Error {
  override name = 'Stop';
  readonly reason: Reason;

  constructor(reason: Reason, message: string) {
    super(message);
    this.reason = reason;
  }
}
