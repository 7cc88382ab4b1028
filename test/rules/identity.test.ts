import { describe, expect, it } from 'vitest';
import { checkPin, identify, mayBeSame } from '../../src/rules/identity.ts';
import { cases } from './support.ts';

const known = cases('model-identity');
const rows = (text: string) =>
  text
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/ +/));

const SAME = rows(`
  claude-3-5-haiku-latest anthropic/claude-3.5-haiku:beta bedrock/eu.anthropic.claude-3-5-haiku-20241022-v1:0
  claude-opus-5 CLAUDE-OPUS-5 claude-opus-5[1m] openrouter/anthropic/claude-opus-5-fast lab/prod-claude-opus-5
  claude-opus-4-6 bedrock/arn:aws:bedrock:us-east-1:1:inference-profile/us-gov.anthropic.claude-opus-4-6-v1:0
  claude-quill-7-1 openrouter/anthropic/claude-7.1-quill-20280101 vertex_ai/claude-quill-7-1@20280102
  gemini-2.0-flash models/gemini-2.0-flash-001 google/gemini-flash-2.0 publishers/google/models/gemini-2.0-flash-exp
  gpt-3.5-turbo azure/gpt-35-turbo gpt-3.5-turbo-0613
  gpt-4.1 azure/gpt-41
  gpt-oss-120b gpt-oss-120b-mxfp4-00001-of-00003.gguf
  llama-3.3-70b snowflake-llama-3.3-70b unsloth/Llama-3.3-70B-Instruct-unsloth-bnb-4bit
  qwen3-coder-30b unsloth/Qwen3-Coder-30B-A3B-Instruct-1M-GGUF mlx-community/Qwen3-Coder-30B-A3B-Instruct-4bit-DWQ
  minimax-m2.5 MiniMax-M2.5-Lightning MiniMaxAI/MiniMax-M2.5-TEE
  o3-mini openrouter/openai/o3-mini-high o3-mini-2025-01-31
  gpt-oss-120b bedrock/openai.gpt-oss-120b-1:0 ollama/gpt-oss:120b-cloud hf/openai/gpt-oss-120b:cerebras
  groq/llama-3.3-70b-versatile bedrock/us.meta.llama3-3-70b-instruct-v1:0 ollama/llama3.3 ollama/llama3.3:70b-instruct-q4_K_M
  llama-3.3-70b databricks-meta-llama-3-3-70b-instruct Meta-Llama-3_3-70B-Instruct llama-v3p3-70b-instruct
  llama-3.3-70b together/meta-llama/Llama-3.3-70B-Instruct-Turbo @cf/meta/llama-3.3-70b-instruct-fp8-fast
  llama-4-maverick meta-llama/Llama-4-Maverick-17B-128E-Instruct-FP8 llama4-maverick-instruct-basic
  qwen3-32b cerebras/qwen-3-32b ollama/hf.co/unsloth/Qwen3-32B-GGUF:UD-Q4_K_XL mlx-community/Qwen3-32B-4bit
  ollama/qwen3-coder ollama/qwen3-coder:30b ollama/qwen3-coder:latest
  moonshot/kimi-k2.6 fireworks_ai/accounts/fireworks/models/kimi-k2p6 databricks-kimi-k2-6 ollama/kimi-k2.6:cloud
  deepseek-v3.1 openrouter/deepseek/deepseek-chat-v3.1 deepseek-v3p1
  deepseek-r1 bedrock/us.deepseek.r1-v1:0 DeepSeek-R1-0528
  glm-4.7 cerebras/zai-glm-4.7 bedrock/zai.glm-4.7 zai-org/GLM-4.7-FP8
  command-a azure/cohere-command-a command-a-03-2025
  mistral-nemo open-mistral-nemo Mistral-Nemo-Instruct-2407
  grok-4-1-fast-reasoning x-ai/grok-4.1-fast:free`);

const DIFFERENT = rows(`
  grok-4.2 grok-4.20
  qwen3-1.7b qwen3.1-7b
  glm-4.5 glm-4.5v
  glm-5 glm-5-turbo
  gpt-4 gpt-4-turbo
  command-r command-r-plus
  mistral-small mistral-medium
  phi-4 phi-4-reasoning
  kimi-k2 kimi-k2-thinking
  lab/model-v1 lab/model-v2
  lab/reviewer lab/reviewer-1`);

describe('a name', () => {
  it.each([...known.same, ...SAME])('%s is one model under all its spellings', (first, ...others) => {
    const { canonical, vendor } = identify(first);
    for (const id of others) expect(identify(id)).toEqual({ id, canonical, vendor, router: false });
  });

  it.each([...known.different, ...DIFFERENT])('%s is not %s', (a, b) => {
    expect(identify(a).canonical).not.toBe(identify(b).canonical);
    expect(mayBeSame(a, b)).toBe(false);
  });

  it.each(
    Object.entries({
      ...known.vendor,
      'lab/house-model': null,
      'lab/team/house-model': null,
      'ollama/someone/house-model': null,
      'lab/gpt-neox-20b': null,
      'anthropic/quill-1': 'anthropic',
      'bedrock/us.amazon.comet-v1:0': 'amazon',
      'litellm/openai/claude-opus-5': 'anthropic',
      'google/claude-opus-5': 'anthropic',
      'huggingface/nvidia/Llama-3.3-70B-Instruct-FP8': 'meta',
      'lab/llama-3.1-nemotron-70b': 'nvidia',
      'openrouter/neversleep/llama-3-lumimaid-8b': 'neversleep',
      'openrouter/newcomer/first-1': 'newcomer',
    }),
  )('%s was made by %s', (name, vendor) => expect(identify(name).vendor).toBe(vendor));

  it.each([
    ['openrouter/auto', true],
    ['openrouter/openrouter/auto-beta', true],
    ['openrouter/openrouter/pareto-code', true],
    ['openrouter/@preset/mine', true],
    ['azure/model-router', true],
    ['openrouter/openrouter/owl-alpha', false],
    ['openrouter/gpt-5', false],
    ['zai/autoglm-phone-9b', false],
  ])('%s is a router: %s', (name, router) => expect(identify(name).router).toBe(router));

  it.each([
    ['openrouter/~anthropic/claude-opus-latest', 'claude-opus-5', true],
    ['openrouter/~anthropic/claude-sonnet-latest', 'claude-opus-5', false],
    ['anthropic/opus', 'claude-opus-5', true],
    ['openrouter/~openai/gpt-latest', 'gpt-5.6-sol', true],
    ['openrouter/~openai/gpt-latest', 'gpt-oss-20b', false],
    ['deepseek/deepseek-chat', 'deepseek/deepseek-reasoner', true],
    ['mistral-large-2512', 'bedrock/mistral.mistral-large-3-675b-instruct', true],
    ['ollama/gpt-oss', 'gpt-oss-20b', true],
  ])('%s may be %s: %s', (a, b, same) => expect([mayBeSame(a, b), mayBeSame(b, a)]).toEqual([same, same]));
});

describe("the operator's table", () => {
  it('names the model, whatever the case and spacing of its key, with or without the route', () => {
    const models = { ' Lab/House-Model ': { is: 'qwen3-coder-480b' } };
    const { canonical } = identify('ollama/qwen3-coder:480b');
    for (const name of ['lab/house-model', 'HOUSE-MODEL']) {
      expect(identify(name, models)).toMatchObject({ canonical, vendor: 'alibaba' });
    }
  });

  it.each([
    [' Qwen ', 'alibaba'],
    ['x-ai', 'xai'],
    ['Mistral AI', 'mistral'],
    ['Z.ai', 'zai'],
    ['Open AI', 'openai'],
    ['Google DeepMind', 'google'],
    ['Acme Works', 'acme-works'],
  ])('reads the vendor %s as %s', (vendor, expected) => {
    expect(identify('lab/x', { 'lab/x': { vendor } }).vendor).toBe(expected);
  });

  it('follows one entry to another, and survives a cycle', () => {
    expect(identify('a/x', { 'a/x': { is: 'b/y' }, 'b/y': { is: 'gpt-5' } }).canonical).toBe('gpt-5');
    expect(identify('a/x', { 'a/x': { is: 'b/y' }, 'b/y': { is: 'a/x' } }).vendor).toBeNull();
  });

  it("gives a router no vendor, and leaves a deployment's namesake alone", () => {
    expect(identify('openrouter/auto', { 'openrouter/auto': { vendor: 'openai' } }).vendor).toBeNull();
    expect(identify('gpt-5', { 'lab/gpt-5': { is: 'llama-3.3-70b' } }).vendor).toBe('openai');
  });
});

describe('a pin', () => {
  const models = { 'lab/house': { is: 'qwen3-coder-480b' } };

  it.each(
    rows(`
      openai/gpt-5.2 gpt-5.2-2025-12-11 confirmed
      openrouter/anthropic/claude-opus-4.5 anthropic/claude-4.5-opus-20251124 confirmed
      openrouter/~anthropic/claude-opus-latest anthropic/claude-opus-5 confirmed
      openrouter/~openai/gpt-latest openai/gpt-5.6-sol confirmed
      openrouter/~moonshotai/kimi-latest moonshotai/kimi-k2.6 confirmed
      google/gemini-flash-latest gemini-3-flash-preview confirmed
      mistral/mistral-large-latest mistral-large-2512 confirmed
      deepseek/deepseek-chat deepseek-v4-flash confirmed
      deepseek/deepseek-reasoner deepseek-r1 confirmed
      openrouter/auto openai/gpt-5 confirmed
      lab/house house confirmed
      lab/house Qwen/Qwen3-Coder-480B-A35B-Instruct confirmed
      openrouter/openrouter/auto openrouter/auto unreported
      deepseek/deepseek-v3.2 deepseek-chat unreported
      openai/gpt-5 gpt-5-mini-2025-08-07 mismatch
      anthropic/claude-opus-5 claude-opus-4-8 mismatch
      anthropic/claude-3-5-haiku-latest claude-haiku-4-5 mismatch
      openrouter/~anthropic/claude-opus-latest anthropic/claude-sonnet-5 mismatch
      google/gemini-flash-latest gemini-2.5-flash-lite mismatch
      deepseek/deepseek-chat deepseek-r1-distill-llama-70b mismatch
      openrouter/qwen/qwen3-coder qwen/qwen3-coder-30b-a3b-instruct mismatch
      lab/house gpt-5 mismatch`),
  )('on %s answered by %s is %s', (pin, served, expected) => {
    expect(checkPin(pin, served, { echoes: false, models })).toBe(expected);
  });

  it('is unreported when the name is absent or an echo, yet another model is a mismatch on any route', () => {
    const pin = (served, echoes) => checkPin('ollama/qwen3-coder', served, { echoes, models });
    expect([pin(undefined, false), pin(' ', false), pin('qwen3-coder', true)]).toEqual(Array(3).fill('unreported'));
    expect(pin('gemma3:27b', true)).toBe('mismatch');
    expect(pin('-1'.repeat(500_000), false)).toBe('mismatch');
  });
});
