import parseDuration from 'parse-duration';

type Cadence = { kind: 'never' } | { kind: 'interval'; ms: number } | { kind: 'cron'; line: string };

/** Milliseconds in a duration, or 0 if it is none. Every number needs a unit: the parser would read `15` as 15 ms. */
export function millis(value: string): number {
  const parts = value.length <= 64 ? value.match(/\d+(?:\.\d+)?\s*[a-z]+\s*/gi) : null;
  if (parts?.join('') !== value) return 0;
  const amounts = parts.map((part) => parseDuration(part) ?? Number.NaN);
  return amounts.includes(Number.NaN) ? 0 : amounts.reduce((sum, amount) => sum + amount);
}

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const DAYS = 'sunday monday tuesday wednesday thursday friday saturday'.split(' ');
const FIELDS = [
  { min: 0, max: 59, names: [] },
  { min: 0, max: 23, names: [] },
  { min: 1, max: 31, names: [] },
  { min: 1, max: 12, names: MONTHS },
  { min: 0, max: 7, names: DAYS },
];

function isCronField(field: string, { min, max, names }: { min: number; max: number; names: string[] }): boolean {
  const numberOf = (word: string) =>
    /^\d+$/.test(word) ? Number(word) : min + names.findIndex((name) => word.length >= 3 && name.startsWith(word));
  return field.split(',').every((part) => {
    const match = /^(?:\*|(\w+)(?:-(\w+))?)(?:\/[1-9]\d?)?$/.exec(part.toLowerCase());
    if (!match?.[1]) return match !== null;
    const [from, to] = [numberOf(match[1]), numberOf(match[2] ?? match[1])];
    return min <= from && from <= to && to <= max;
  });
}

function isTimeZone(timeZone: string): boolean {
  try {
    new Intl.DateTimeFormat('en', { timeZone });
    return true;
  } catch {
    return false;
  }
}

/** Five fields or a shorthand, after an optional time zone: the part of Temporal's cron syntax that crontab shares. */
function isCron(words: string[]): boolean {
  const zone = /^(?:CRON_)?TZ=(.+)/.exec(words[0] ?? '')?.[1];
  if (zone && !isTimeZone(zone)) return false;
  const fields = words.slice(zone ? 1 : 0);
  if (/^@(hourly|daily|weekly|monthly|yearly)$/.test(fields.join(' '))) return true;
  return fields.length === FIELDS.length && FIELDS.every((range, index) => isCronField(fields[index] ?? '', range));
}

export function readCadence(every: string): Cadence | undefined {
  if (every.toLowerCase() === 'never') return { kind: 'never' };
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
