import { expect, test } from 'vitest';
import { contextTokens, outputTokens } from '../../src/models/price.ts';
import { routeFor } from '../../src/models/route.ts';

const route = (name) => routeFor(name, { providers: {}, models: {} }, {});

test("a model has its context on its maker's own API too", () => {
  expect(contextTokens(route('google/gemini-3.1-pro-preview'), {})).toBe(1_048_576);
});

test.each([
  [{}, 12_000],
  [{ maxOutputTokens: 8192 }, 8192],
  [{ contextTokens: 16_000 }, 4000],
])('the output asked for fits a model with %j', (entry, tokens) => {
  expect(outputTokens(route('ollama/house'), { 'ollama/house': entry }, 12_000)).toBe(tokens);
});
