import { RE2JS } from 're2js';
import { messageOf } from '../lib/errors.ts';
import type { AdvisorSettings } from './settings.ts';

export type Trigger = 'no_tool_call' | 'pattern' | 'stall';

export interface Consult {
  trigger: Trigger;
  /** `pending` is reserved and not yet answered; `unavailable` is an error or an unreadable reply. */
  verdict: 'approve' | 'redo' | 'unavailable' | 'pending';
}

interface HeldTurn {
  /** Visible text only. */
  text: string;
  hasToolCalls: boolean;
  /** Coder turns so far, this one included. */
  turn: number;
  toolResults: number;
}

const MAX_FAILURES = 3;

/** Why the advisor should see this turn, if it should. */
export function triggerFor(advisor: AdvisorSettings, consults: Consult[], held: HeldTurn): Trigger | undefined {
  // A consult that failed is not counted, and leaves the stall's checkpoint still to come.
  const spent = consults.filter(({ verdict }) => verdict !== 'unavailable');
  const failures = consults.length - spent.length;
  if (!advisor.model || spent.length >= advisor.maxReviews || failures >= MAX_FAILURES) return undefined;
  if (advisor.trigger === 'no_tool_call') {
    if (!held.hasToolCalls && held.toolResults >= advisor.minToolResults) return 'no_tool_call';
  } else if (RE2JS.compile(advisor.trigger.pattern).test(held.text)) {
    return 'pattern';
  }
  const isStalled = advisor.stallTurns > 0 && held.turn >= advisor.stallTurns;
  return isStalled && !spent.some(({ trigger }) => trigger === 'stall') ? 'stall' : undefined;
}

/** Patterns are RE2, which matches in linear time. */
export function patternError(pattern: string): string | undefined {
  if (!pattern.trim()) return 'must not be blank';
  try {
    RE2JS.compile(pattern);
    return undefined;
  } catch (error) {
    return `must be an RE2 regular expression, without look-around or back-references (${messageOf(error)})`;
  }
}

/** The held turn as the advisor sees it and as the transcript keeps it. Never empty. */
export function heldTurnText({ text, reasoning }: { text?: string; reasoning?: string }): string {
  if (text?.trim()) return text;
  if (reasoning?.trim()) return `(This turn had no visible text. Its reasoning was:)\n${reasoning}`;
  return '(This turn had no text.)';
}
