// What models are asked to answer with. Only keywords that every vendor takes: no bounds, unions or optional fields.
import type { JSONSchema7 } from '@ai-sdk/provider';
import { SEVERITIES } from './types.ts';

const text: JSONSchema7 = { type: 'string' };
const oneOf = (...values: string[]): JSONSchema7 => ({ type: 'string', enum: values });
const listOf = (items: JSONSchema7): JSONSchema7 => ({ type: 'array', items });
const record = (properties: Record<string, JSONSchema7>): JSONSchema7 => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});

const finding = record({
  path: text,
  quote: text,
  rule: text,
  title: text,
  body: text,
  severity: oneOf(...SEVERITIES),
  confidence: { type: 'number' },
});

/** The verdict comes last, after its grounds, also on a server that sorts the keys. */
export const VERDICT_SCHEMA = record({
  findings: listOf(finding),
  mustChange: listOf(text),
  reason: text,
  verdict: oneOf('PASS', 'FAIL'),
});

export const STRIKES_SCHEMA = record({ strike: listOf(record({ id: { type: 'integer' }, reason: text })) });
