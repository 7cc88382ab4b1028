import parseDuration from 'parse-duration';
import { z } from 'zod';
import { PERSONAS, SEVERITIES } from '../rules/types.ts';

const text = z.string().trim().min(1);
const count = z.int().min(1);
const usd = z.number().min(0);
const duration = text.refine((value) => (parseDuration(value) ?? 0) > 0, 'must be a duration such as 90s or 15m');

/** Milliseconds in a duration that the schema has accepted. */
export function millis(value: string): number {
  return parseDuration(value) ?? 0;
}

/** A model name alone is short for `{ model: NAME }`. */
function orName<T extends z.ZodType>(schema: T) {
  return z.preprocess((value) => (typeof value === 'string' ? { model: value } : value), schema);
}

const reviewer = orName(z.strictObject({ model: text, persona: z.enum(PERSONAS).optional() }));

const target = z.strictObject({
  name: text,
  repo: text,
  base: text.optional(),
  forge: z
    .strictObject({
      kind: z.enum(['github', 'gitea']),
      apiUrl: text.optional(),
      tokenEnv: text.optional(),
      app: z.strictObject({ id: z.coerce.string(), privateKeyEnv: text }).optional(),
    })
    .optional(),
  setup: text.optional(),
  checks: z.array(text).default([]),
  timeout: duration.default('15m'),
  env: z.record(z.string(), z.coerce.string()).default({}),
  setupEnv: z.array(text).default([]),
  mounts: z.array(text).default([]),
  label: text.default('self-heal'),
  every: text.default('15m'),
  protect: z.array(text).default([]),
  tests: z.array(text).optional(),
});

export const configSchema = z.strictObject({
  coder: orName(
    z.strictObject({
      model: text,
      engine: z.enum(['builtin', 'claude-code', 'codex', 'gemini']).default('builtin'),
      maxTurns: count.default(100),
      timeout: duration.default('1h'),
    }),
  ),
  panel: z.array(reviewer),
  targets: z.array(target),
  gate: z
    .strictObject({
      vendors: count.default(2),
      veto: z.enum([...SEVERITIES, 'off']).default('critical'),
      attempts: count.default(3),
      rounds: count.default(3),
      proof: z.enum(['prefer', 'require']).default('prefer'),
    })
    .prefault({}),
  budget: z
    .strictObject({
      runUsd: usd.default(5),
      itemUsd: usd.default(15),
      dayUsd: usd.default(50),
      openPullRequests: count.default(5),
    })
    .prefault({}),
  advisor: z
    .strictObject({
      model: text.optional(),
      maxReviews: count.default(1),
      trigger: z.union([z.literal('no_tool_call'), z.strictObject({ pattern: z.string() })]).default('no_tool_call'),
      minToolResults: z.int().min(0).default(0),
      stallTurns: z.int().min(0).default(0),
      transcriptMaxChars: z.int().min(256).default(200_000),
      maxTokens: count.default(2048),
      temperature: z.number().min(0).optional(),
      systemPrompt: text.optional(),
      redoPrefix: text.optional(),
      failOpen: z.boolean().default(true),
    })
    .prefault({}),
  council: z
    .strictObject({
      agents: z.array(reviewer).default([]),
      corroboration: z.boolean().default(true),
      maxComments: count.default(20),
      falsifier: text.optional(),
    })
    .prefault({}),
  providers: z
    .record(
      z.string(),
      z.strictObject({
        api: z.enum(['openai-chat', 'openai-responses', 'anthropic', 'google']).optional(),
        baseUrl: text.optional(),
        apiKeyEnv: text.optional(),
        concurrency: count.optional(),
        timeout: duration.optional(),
      }),
    )
    .default({}),
  models: z
    .record(
      z.string(),
      z.strictObject({
        is: text.optional(),
        vendor: text.optional(),
        price: z.strictObject({ input: usd, output: usd }).optional(),
        contextTokens: count.optional(),
      }),
    )
    .default({}),
  sandbox: z.enum(['bubblewrap', 'none']).default('bubblewrap'),
  notify: z.strictObject({ urlEnv: text }).optional(),
  retention: duration.optional(),
});

export type Config = z.output<typeof configSchema>;
export type Target = Config['targets'][number];
