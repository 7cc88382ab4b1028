import { z } from 'zod';
import type { Api } from '../config/providers.ts';
import { lenient } from '../lib/json.ts';

export interface Usage {
  /** All input tokens, cached ones included. */
  input: number;
  cacheRead: number;
  cacheWrite: number;
  /** All output tokens, reasoning included. */
  output: number;
  reasoning: number;
}

export const NO_USAGE: Usage = { input: 0, cacheRead: 0, cacheWrite: 0, output: 0, reasoning: 0 };

/** What a raw response says of itself. */
export interface ReportedUsage {
  served: string | undefined;
  usage: Usage;
  /** A gateway's own figure for the call. */
  gatewayUsd?: number;
}

const tokens = z.int32().min(0).catch(0);
const model = lenient(z.string().trim().min(1));
const usd = lenient(z.number().min(0));
const inputDetails = lenient(z.object({ cached_tokens: tokens, cache_write_tokens: tokens }));
const outputDetails = lenient(z.object({ reasoning_tokens: tokens }));

const anthropic = z
  .object({
    input_tokens: tokens,
    cache_read_input_tokens: tokens,
    cache_creation_input_tokens: tokens,
    output_tokens: tokens,
  })
  .transform((raw) => ({
    usage: {
      input: raw.input_tokens + raw.cache_read_input_tokens + raw.cache_creation_input_tokens,
      cacheRead: raw.cache_read_input_tokens,
      cacheWrite: raw.cache_creation_input_tokens,
      output: raw.output_tokens,
      reasoning: 0,
    },
  }));

/** Chat and Responses count alike, under different names. */
const openAi = z
  .object({
    prompt_tokens: tokens,
    prompt_tokens_details: inputDetails,
    prompt_cache_hit_tokens: tokens,
    completion_tokens: tokens,
    completion_tokens_details: outputDetails,
    input_tokens: tokens,
    input_tokens_details: inputDetails,
    output_tokens: tokens,
    output_tokens_details: outputDetails,
    total_tokens: tokens,
    cost: usd,
    is_byok: lenient(z.boolean()),
    cost_details: lenient(z.object({ upstream_inference_cost: usd })),
  })
  .transform((raw) => {
    const input = raw.prompt_tokens || raw.input_tokens;
    const cache = raw.prompt_tokens_details ?? raw.input_tokens_details;
    // With the operator's own upstream key, OpenRouter's `cost` is only its fee.
    const upstream = raw.is_byok ? raw.cost_details?.upstream_inference_cost : 0;
    return {
      usage: {
        input,
        cacheRead: cache?.cached_tokens || raw.prompt_cache_hit_tokens,
        cacheWrite: cache?.cache_write_tokens ?? 0,
        // Some servers count reasoning in the total only.
        output: Math.max(raw.completion_tokens || raw.output_tokens, input && raw.total_tokens - input),
        reasoning: (raw.completion_tokens_details ?? raw.output_tokens_details)?.reasoning_tokens ?? 0,
      },
      gatewayUsd: raw.cost === undefined || upstream === undefined ? undefined : raw.cost + upstream,
    };
  });

const google = z
  .object({
    promptTokenCount: tokens,
    cachedContentTokenCount: tokens,
    candidatesTokenCount: tokens,
    thoughtsTokenCount: tokens,
  })
  .transform((raw) => ({
    usage: {
      input: raw.promptTokenCount,
      cacheRead: raw.cachedContentTokenCount,
      cacheWrite: 0,
      output: raw.candidatesTokenCount + raw.thoughtsTokenCount,
      reasoning: raw.thoughtsTokenCount,
    },
  }));

const envelope = z.looseObject({ model, modelVersion: model }).catch({});
const COUNTS = { anthropic, google, 'openai-chat': openAi, 'openai-responses': openAi };

/** Reads any parsed response body, a failure's too. The SDK cannot be asked: it fills in the requested model. */
export function readUsage(api: Api, body: unknown): ReportedUsage {
  const raw = envelope.parse(body);
  const [served, counts] = api === 'google' ? [raw.modelVersion, raw.usageMetadata] : [raw.model, raw.usage];
  return { served, usage: NO_USAGE, ...COUNTS[api].safeParse(counts).data };
}
