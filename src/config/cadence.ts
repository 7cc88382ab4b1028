import { CronPattern } from 'croner';
import parseDuration from 'parse-duration';

type Cadence = { kind: 'never' } | { kind: 'interval'; ms: number } | { kind: 'cron'; line: string };

/** Milliseconds in a duration, or 0 if it is none. Every number needs a unit: the parser would read `15` as 15 ms. */
export function millis(value: string): number {
  const parts = value.length <= 64 ? value.match(/\d+(?:\.\d+)?\s*[a-z]+\s*/gi) : null;
  if (parts?.join('') !== value) return 0;
  const amounts = parts.map((part) => parseDuration(part) ?? Number.NaN);
  return amounts.includes(Number.NaN) ? 0 : amounts.reduce((sum, amount) => sum + amount);
}

const NAMES = [
  ...'january february march april may june july august september october november december'.split(' '),
  ...'sunday monday tuesday wednesday thursday friday saturday'.split(' '),
];
/** A value or a range, and a step. The parser also knows `L`, `W`, `#`, `?` and `fri-sun`, which Temporal does not. */
const CRON_PART = /^(?:\*|(?:sun|0+)-sun|(?:\d+|[a-z]{3})(?:-(?!sun)(?:\d+|[a-z]{3}))?)(?:\/[1-9]\d?)?$/;

/** Temporal takes a name at any length from three letters, and the parser at three only. */
const abbreviated = (word: string) => (NAMES.some((name) => name.startsWith(word)) ? word.slice(0, 3) : '?');

/** Five fields or a shorthand, after an optional time zone: the part of Temporal's cron syntax that crontab shares. */
function isCron(words: string[]): boolean {
  const timeZone = /^(?:CRON_)?TZ=(.+)/.exec(words[0] ?? '')?.[1];
  const line = words.slice(timeZone ? 1 : 0).join(' ');
  const fields = line.toLowerCase().replace(/[a-z]+/g, abbreviated);
  try {
    if (timeZone) new Intl.DateTimeFormat('en', { timeZone });
    if (/^@(hourly|daily|weekly|monthly|yearly)$/.test(line)) return true;
    // Without the steps, since Temporal takes one that is longer than its field.
    new CronPattern(fields.replace(/\/\d+/g, ''), undefined, { mode: '5-part' });
    return fields.split(/[ ,]/).every((part) => CRON_PART.test(part));
  } catch {
    return false;
  }
}

export const isSwept = ({ every }: { every: string }): boolean => every.toLowerCase() !== 'never';

export function readCadence(every: string): Cadence | undefined {
  if (!isSwept({ every })) return { kind: 'never' };
  const ms = millis(every);
  // Temporal refuses an interval under a second.
  if (ms >= 1000) return { kind: 'interval', ms };
  const words = every.split(/\s+/);
  return isCron(words) ? { kind: 'cron', line: words.join(' ') } : undefined;
}

/** The meaning of an `every` that the schema has accepted. */
export function cadenceOf(every: string): Cadence {
  const cadence = readCadence(every);
  if (!cadence) throw new Error(`Not a cadence: ${every}`);
  return cadence;
}
