import Table from 'cli-table3';
import type { describeMachine } from './machine.ts';
import type { Cpu } from './usage.ts';

export interface Row {
  name: string;
  unit: 'ms' | 's' | 'heals/s' | 'MB' | 'x' | 'requests';
  healgate: number;
  /** What the figure is the median of. */
  samples?: number[];
  /** Only a rival counts for the ratio. The others are there for scale. */
  alternatives?: { name: string; rival: boolean; value: number; samples: number[] }[];
  /** On the ratio to the fastest rival where the row has rivals, and otherwise on the figure. */
  target?: { under: number } | { atLeast: number };
}

export interface Measured {
  rows: Row[];
  cpu?: { side: string; msPerHeal: Cpu }[];
}

export interface Report {
  models: 'scripted';
  quick: boolean;
  profiled: boolean;
  loadAtStart: number;
  machine: Awaited<ReturnType<typeof describeMachine>>;
  rows: (Row & ReturnType<typeof judge> & { measure: string })[];
  cpu: { measure: string; side: string; msPerHeal: Cpu }[];
  failures: { measure: string; message: string }[];
}

export const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

export function median(values: number[]): number {
  const middle = values.toSorted((a, b) => a - b).slice((values.length - 1) >> 1, (values.length >> 1) + 1);
  return sum(middle) / middle.length;
}

export const medianOf = (samples: number[]) => ({ healgate: median(samples), samples });

/** `ratio` is how many times faster healgate is than its fastest rival. */
export function judge({ healgate, unit, alternatives = [], target }: Row, quick: boolean) {
  const ratios = alternatives
    .filter(({ rival }) => rival)
    .map(({ value }) => (unit === 'heals/s' ? healgate / value : value / healgate));
  const ratio = ratios.length > 0 ? Math.min(...ratios) : undefined;
  if (!target || quick) return { ratio };
  const figure = ratio ?? healgate;
  return { ratio, met: 'under' in target ? figure < target.under : figure >= target.atLeast };
}

function amount(value: number, unit: Row['unit']): string {
  const digits = value.toLocaleString(
    'en',
    value < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 },
  );
  return unit === 'x' ? digits + unit : `${digits} ${unit}`;
}

function targetOf({ target, ratio, unit }: Report['rows'][number]): string {
  if (!target) return '';
  const of = ratio === undefined ? unit : 'x';
  return 'under' in target ? `under ${amount(target.under, of)}` : `at least ${amount(target.atLeast, of)}`;
}

function grid(head: string[], rows: string[][]): string {
  const table = new Table({ head, style: { head: [], border: [], compact: true } });
  table.push(...rows);
  return table.toString();
}

export function render({ machine, rows, cpu, failures, quick, profiled, loadAtStart }: Report): string {
  const figures = rows.map((row) => [
    row.name,
    amount(row.healgate, row.unit),
    (row.alternatives ?? [])
      .map(({ name, rival, value }) => `${name} ${amount(value, row.unit)}`.replace(/.+/, rival ? '$&' : '($&)'))
      .join('\n'),
    row.ratio === undefined ? '' : amount(row.ratio, 'x'),
    targetOf(row),
    row.met === undefined ? '' : row.met ? 'met' : 'missed',
  ]);
  const costs = cpu.map(({ measure, side, msPerHeal }) => [
    `${measure}: ${side}`,
    ...Object.values(msPerHeal).map((ms) => ms.toFixed(0)),
  ]);
  const lines = [
    grid(['Measure', 'healgate', 'Alternatives', 'Ratio', 'Target', 'Result'], figures),
    rows.some(({ ratio }) => ratio) && 'A ratio is against the fastest alternative that is not in brackets.',
    cpu[0] && grid(['CPU ms a heal', ...Object.keys(cpu[0].msPerHeal)], costs),
    cpu[0] && "Children are the worker's, or the pipeline's. The machine's figure includes whatever else ran on it.",
    'The models are scripted. They answer at once, except in the measure `pace`.',
    quick && 'A quick run has small counts and sizes, so no target is judged.',
    profiled && 'The worker ran under the profiler, which slows it.',
    `${machine.cores} cores of ${machine.cpu}, ${machine.memoryGb} GB, Linux ${machine.kernel}, ${machine.fileSystem}; load ${loadAtStart.toFixed(1)} at the start`,
    Object.entries(machine.versions)
      .map((entry) => entry.join(' '))
      .join(', '),
    ...failures.map(({ measure, message }) => `FAILED ${measure}: ${message}`),
  ];
  return lines.filter(Boolean).join('\n');
}
