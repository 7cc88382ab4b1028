import { describe, expect, it } from 'vitest';
import { heldTurnText, patternError, triggerFor } from '../../src/rules/advisor.ts';
import { configWith } from './support.ts';

function trigger(settings: object, history: string[], turn: object) {
  const { advisor } = configWith({ advisor: { model: 'o3', ...settings } });
  const consults = history.map((entry) => entry.split(' ')).map(([trigger, verdict]) => ({ trigger, verdict }));
  return triggerFor(advisor, consults, { text: 'Done.', hasToolCalls: false, turn: 5, toolResults: 2, ...turn });
}

const working = { hasToolCalls: true };
const down = (count: number) => Array(count).fill('no_tool_call unavailable');

describe('the advisor', () => {
  it.each([
    ['sees a turn without a tool call', {}, [], {}, 'no_tool_call'],
    ['is off without a model', { model: undefined }, [], {}, undefined],
    ['lets a working coder be', {}, [], working, undefined],
    ['waits for enough tool results', { minToolResults: 3 }, [], {}, undefined],
    ['searches any turn for its pattern', { trigger: { pattern: '(?i)ONE\\b' } }, [], working, 'pattern'],
    ['with a pattern ignores other endings', { trigger: { pattern: 'finished' } }, [], {}, undefined],
    ['stops when the budget is spent', {}, ['no_tool_call approve'], {}, undefined],
    ['counts a reservation as spent', {}, ['no_tool_call pending'], {}, undefined],
    ['refunds failures', {}, down(2), {}, 'no_tool_call'],
    ['is not asked after three failures', { maxReviews: 9 }, down(3), {}, undefined],
    ['waits for the stall checkpoint', { stallTurns: 6 }, [], working, undefined],
    ['checks a stall at or after its turn', { stallTurns: 4 }, [], working, 'stall'],
    ['prefers a trigger on the same turn', { stallTurns: 5 }, [], {}, 'no_tool_call'],
    ['checks a stall once', { stallTurns: 5, maxReviews: 3 }, ['stall redo'], working, undefined],
    ['pays for a stall from the same budget', { stallTurns: 5 }, ['no_tool_call redo'], working, undefined],
    ['re-arms the checkpoint after a failure', { stallTurns: 5 }, ['stall unavailable'], working, 'stall'],
    [
      'cannot be hung by a pattern',
      { trigger: { pattern: '(a+)+$' } },
      [],
      { text: `${'a'.repeat(9999)}!` },
      undefined,
    ],
  ])('%s', (_, settings, history, turn, expected) => expect(trigger(settings, history, turn)).toBe(expected));

  it('refuses a pattern that is blank or not RE2', () => {
    expect(['(', '(?=a)', '(a)\\1', ''].map(patternError)).toEqual(Array(4).fill(expect.stringMatching(/^must/)));
    expect(patternError('(?i)task (is )?complete')).toBeUndefined();
  });

  it("is shown a turn's text, else its labelled reasoning, else a placeholder", () => {
    expect(heldTurnText({ text: 'Done.', reasoning: 'Hmm.' })).toBe('Done.');
    expect(heldTurnText({ text: ' ', reasoning: 'Hmm.' })).toMatch(/reasoning.*\nHmm\.$/);
    expect(heldTurnText({ text: '', reasoning: '\n' })).toBe('(This turn had no text.)');
  });
});
