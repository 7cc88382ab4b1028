import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { configSchema } from '../../src/config/schema.ts';
import { type Finding, SEVERITIES } from '../../src/rules/types.ts';

export const SEEDED = { seed: 20, numRuns: 300 };

export const cases = (name: string) =>
  JSON.parse(readFileSync(new URL(`../cases/${name}.json`, import.meta.url), 'utf8'));

export const configWith = (overrides: object = {}) =>
  configSchema.parse({
    coder: 'anthropic/claude-opus-5',
    panel: ['openai/gpt-5.5', 'google/gemini-3.1-pro-preview', 'openrouter/deepseek/deepseek-v3.2'],
    targets: [],
    ...overrides,
  });

export const RAW = {
  path: 'src/sum.js',
  quote: 'return a - b;',
  rule: 'wrong-result',
  title: 'Subtracts',
  body: 'The sum is a difference.',
  severity: 'critical',
  confidence: 0.9,
} as const;

export const at = (start: number, end = start) => ({ side: 'new', start, end }) as const;

export const finding = (overrides: Partial<Finding> = {}): Finding => ({
  ...RAW,
  reviewer: 'a',
  fingerprint: 'f',
  anchor: at(10),
  ...overrides,
});

export const anyFinding = fc
  .record({
    path: fc.constantFrom('a.js', 'b.js'),
    title: fc.string(),
    fingerprint: fc.string(),
    severity: fc.constantFrom(...SEVERITIES),
    confidence: fc.oneof(fc.double({ min: 0, max: 1, noNaN: true }), fc.constantFrom(0.1, 0.5, 0.8, 0.995, 1)),
    anchor: fc.option(fc.integer({ min: 1, max: 15 }).map((line) => at(line))),
  })
  .map(finding);
