import { z } from 'zod';
import type { RawFinding, Vote } from './types.ts';
import { readFindings } from './verdict-findings.ts';
import { parseJson, parseReply } from './verdict-reply.ts';
import { readStance, type Vocabulary } from './verdict-stance.ts';

const SEAT: Vocabulary = { yes: 'PASS', no: 'FAIL', yesForms: 'PASS', noForms: 'FAILED|FAILS|FAIL' };
const ADVISOR: Vocabulary = { yes: 'APPROVE', no: 'REDO', yesForms: 'APPROVED|APPROVE', noForms: 'REDO' };

const SENTENCE_CHARS = 1000;

const strikesSchema = z.object({ strike: z.array(z.object({ id: z.int().min(0), reason: z.string().trim().min(1) })) });

/** A seat's vote. For `missing` the sentence says why; findings that parse are kept whatever the vote. */
export function readVerdict(reply: string): { vote: Vote; sentence: string; findings: RawFinding[] } {
  const parsed = parseReply(reply);
  const { says, sentence: whole } = readStance(parsed, SEAT);
  const { findings, sound } = readFindings(parsed);
  const sentence = whole.slice(0, SENTENCE_CHARS).toWellFormed();
  if (says === 'no') return { vote: 'fail', sentence, findings };
  if (says === 'unclear') return { vote: 'missing', sentence, findings };
  if (!sound) return { vote: 'missing', sentence: 'The PASS came with findings that do not parse.', findings };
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
