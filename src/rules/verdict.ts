import { z } from 'zod';
import { type RawFinding, SEVERITIES, type Vote } from './types.ts';
import { type Block, parseJson, parseReply } from './verdict-reply.ts';
import { readStance, type Vocabulary } from './verdict-stance.ts';

const SEAT: Vocabulary = { yes: 'PASS', no: 'FAIL', yesForms: 'PASS', noForms: 'FAILED|FAILS|FAIL' };
const ADVISOR: Vocabulary = { yes: 'APPROVE', no: 'REDO', yesForms: 'APPROVED|APPROVE', noForms: 'REDO' };

const SENTENCE_CHARS = 1000;
/** More than fit in a reviewer's output allowance. A longer list counts as one that does not parse. */
const MAX_FINDINGS = 1000;

/** A grave finding written out in prose, where no veto could see it. */
const PROSE_FINDING =
  /\bseverity[*"']{0,3}: ?[*"' ]{0,4}critical\b|^[-*#\d. []{0,9}critical[*\]]{0,3}:(?![* ]{0,4}none)/i;

const optionalText = z
  .string()
  .nullish()
  .transform((text) => text ?? '');

const findingSchema = z.object({
  path: z.string(),
  quote: z.string(),
  rule: optionalText,
  title: z.string(),
  body: optionalText,
  severity: z.string().trim().toLowerCase().pipe(z.enum(SEVERITIES)),
  confidence: z.number().min(0).max(1),
});
const findingsSchema = z.object({ findings: z.array(z.unknown()) });
const strikesSchema = z.object({ strike: z.array(z.object({ id: z.int().min(0), reason: z.string().trim().min(1) })) });

/** Every finding that parses, and whether anything that was meant as one did not. */
function readFindings(blocks: Block[]): { findings: RawFinding[]; sound: boolean } {
  const findings: RawFinding[] = [];
  let sound = true;
  for (const { language, text } of blocks) {
    const meant = /^(?:findings:|- |[[{])/.test(text.trim()) && /\b(?:findings|severity)["']?\s{0,9}:/i.test(text);
    if (!meant && !language.startsWith('json')) continue;
    const value = parseJson(text);
    if (!meant && value !== undefined) continue;
    const list = Array.isArray(value) ? value : findingsSchema.safeParse(value).data?.findings;
    if (!list) sound = false;
    if (list && list.length > MAX_FINDINGS) sound = false;
    for (const entry of list?.slice(0, MAX_FINDINGS) ?? []) {
      const finding = findingSchema.safeParse(entry).data;
      if (finding) findings.push(finding);
      else sound = false;
    }
  }
  return { findings, sound };
}

/** A seat's vote. For `missing` the sentence says why; findings that parse are kept whatever the vote. */
export function readVerdict(reply: string): { vote: Vote; sentence: string; findings: RawFinding[] } {
  const parsed = parseReply(reply);
  const { says, sentence: whole } = readStance(parsed, SEAT);
  const { findings, sound } = readFindings(parsed.blocks);
  const sentence = whole.slice(0, SENTENCE_CHARS).toWellFormed();
  if (says === 'no') return { vote: 'fail', sentence, findings };
  if (says === 'unclear') return { vote: 'missing', sentence, findings };
  if (!sound || parsed.prose.some((line) => PROSE_FINDING.test(line)))
    return { vote: 'missing', sentence: 'The PASS came with findings that do not parse.', findings };
  return { vote: 'pass', sentence, findings };
}

/** The advisor's verdict, read as strictly as a seat's. Only a REDO has a plan: the reply without that word. */
export function readAdvice(reply: string): { verdict: 'approve' | 'redo' | 'unreadable'; plan: string } {
  const parsed = parseReply(reply);
  const { says, sentence } = readStance(parsed, ADVISOR);
  if (says !== 'no') return { verdict: says === 'yes' ? 'approve' : 'unreadable', plan: '' };
  const plan = parsed.text
    .replace(/^\W{0,24}(?:verdict\W{0,24})?redo\b[*_`]{0,3} ?[-–—:.,!]{0,2}[*_]{0,3}/i, '')
    .trim();
  return { verdict: 'redo', plan: plan || sentence };
}

/** The falsifier's strikes, or undefined unless the reply holds exactly one well-formed list. */
export function readStrikes(reply: string): { id: number; reason: string }[] | undefined {
  const { blocks, ending } = parseReply(reply);
  const [list, ...others] = blocks.filter((block) => block.text.includes('"strike"'));
  if (!list || others.length > 0 || ending === 'open') return undefined;
  return strikesSchema.safeParse(parseJson(list.text)).data?.strike;
}
