// Release 0.1.0 asked seats for a verdict in prose, which no installed code can read.
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import type { Reading } from '../review/reading.ts';
import { stamp } from '../rules/anchor.ts';
import { type Finding, SEVERITIES } from '../rules/types.ts';
import { MAX_FINDINGS, readFindings } from '../rules/verdict-findings.ts';
import { answerIn, objectWithin } from '../rules/verdict-reply.ts';

/** The hash of that release's instructions to a seat. A call's hash is part of the record's digest. */
export const PROSE_INSTRUCTIONS = 'b0c544f7b0b326c06d14f8a51946e3a67d3d61d87d394ffbf8337405bbbd8e53';

/** That release never asked for `mustChange`, so a reply that has it is read again whatever its call claims. */
export function isProse(systemHash: string, reply: string): boolean {
  return systemHash === PROSE_INSTRUCTIONS && !reply.includes('"mustChange"');
}

const wellFormed = z.object({
  path: z.string(),
  quote: z.string(),
  title: z.string().min(1),
  severity: z.enum(SEVERITIES),
  confidence: z.number().min(0).max(1),
});

const weightOf = ({ severity, confidence, anchor }: Finding) => ({ severity, confidence, anchor });

/** Whether a stored reading goes against what the form of its reply shows: its verdict word, or a finding's weight. */
export function contradicts(stored: Reading, reply: { text: string; finish: string }, diff: string): boolean {
  const answer = answerIn(reply.text);
  if (stored.vote !== 'fail' && /^[*#\s]*FAIL\**[.:]/.test(answer)) return true;
  if (stored.vote === 'missing') return false;
  if (!new RegExp(stored.vote, 'i').test(reply.text)) return true;
  if (stored.vote === 'pass' && reply.finish !== 'stop') return true;
  const listed = [objectWithin(answer).object?.findings].flat().slice(0, MAX_FINDINGS);
  const given = readFindings(
    listed.filter((one) => wellFormed.safeParse(one).success),
    stored.vote,
  );
  return stamp('', given, diff).some(
    (one) => !stored.findings.some((kept) => isDeepStrictEqual(weightOf(kept), weightOf(one))),
  );
}
