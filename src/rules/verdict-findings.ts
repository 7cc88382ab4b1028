import { z } from 'zod';
import { type RawFinding, SEVERITIES } from './types.ts';

/** More than fit in a reviewer's output allowance. */
export const MAX_FINDINGS = 1000;

/** What stands in for a weight that cannot be read, so that a slip neither takes a FAIL's veto nor gives a PASS one. */
const UNREAD = { fail: { severity: 'critical', confidence: 1 }, pass: { severity: 'low', confidence: 0 } } as const;

const text = z.string().catch('');
const figure = z.union([z.number(), z.string().transform(Number.parseFloat)]);
/** A figure between 1 and 10 has no known scale. */
const percent = z.number().gt(10).max(100);

const findingSchema = z.object({
  path: text,
  file: text,
  quote: text,
  rule: text,
  title: text,
  body: text,
  severity: z.string().trim().toLowerCase().pipe(z.enum(SEVERITIES)).optional().catch(undefined),
  confidence: figure
    .pipe(z.union([z.number().min(0).max(1), percent.transform((value) => value / 100)]))
    .optional()
    .catch(undefined),
});

/** Each finding that says anything, whatever slips it or its neighbours hold. */
export function readFindings(list: unknown, vote: 'pass' | 'fail'): RawFinding[] {
  return [list]
    .flat()
    .slice(0, MAX_FINDINGS)
    .flatMap((entry) => {
      const found = findingSchema.safeParse(typeof entry === 'string' ? { title: entry } : entry).data;
      if (!found || !(found.title || found.body || found.quote)) return [];
      const { file, severity = UNREAD[vote].severity, confidence = UNREAD[vote].confidence, ...texts } = found;
      return { ...texts, path: texts.path || file, severity, confidence };
    });
}
