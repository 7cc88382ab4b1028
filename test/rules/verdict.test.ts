import { describe, expect, it } from 'vitest';
import { readAdvice, readStrikes, readVerdict } from '../../src/rules/verdict.ts';
import { cases, RAW } from './support.ts';

const block = (value: unknown) => `\`\`\`json\n${JSON.stringify(value, null, 2)}\n\`\`\``;
const FINDINGS = block({ findings: [RAW] });

const PASSES = [
  'PASS - the guard now throws if the list is empty',
  'PASS. If the list is empty, the function now returns zero.',
  'PASS: when the cache is cold the lookup no longer throws.',
  'PASS — the provided test covers the conditional, and pending promises are awaited.',
  'PASS – the off-by-one is fixed and the test goes from FAIL to PASS.',
  'PASS - The new test would FAIL on the old code.',
  'PASS - the handle is closed once the stream ends, unless the caller owns it.',
  'PASS - the result is correct when the input is negative.',
  'PASS: no regressions found.',
  'PASS - Fail-safe defaults are kept. Failed requests are retried.',
  'PASS - the status is set to `FAIL` and "FAIL: x" is logged on error.',
  "PASS - it maps 'FAIL' to exit code 1, as the caller's contract says.",
  'PASS - the FAIL_FAST flag and Status.FAILED are untouched.',
  'PASS - I could not run the tests, but the logic is right.',
  'PASS - Conditional rendering is restored.',
  'PASS - Partial writes are now retried.',
  'PASS - the function does not merge the two lists any more.',
  'PASS - the caller cannot pass this argument as null now.',
  'PASS with minor nits.',
  'PASS the change fixes the cause and adds a test.',
  'PASS `parseDate` now handles two-digit years.',
  'PASS Off-by-one is fixed.',
  'PASS: The guard only applies when the list is empty.',
  'PASS: Rendering is now conditional on the flag.',
  'PASS: 3 callers get the right value now.',
  'PASS\n| Critical | 0 |',
  '<|begin_of_box|>PASS<|end_of_box|> The cause is fixed.',
  'PASS The change is right.',
  'PASS because the bound is right.',
  '**PASS** - fixes the cause.',
  '**PASS.** Fixes the cause.',
  '**PASS** The fix is right.',
  '__PASS__',
  '`PASS`',
  '[PASS] The bound is right.',
  'PASS ✅',
  'PASS | fixes the cause',
  'PASS - it uses the token, provided by the caller.',
  'PASS - it now returns early if the id is fixed-width.',
  'PASS: The change adds a null check, so the crash cannot happen; nothing else is touched.',
  'PASS - The patch fixes the cause, and the test fails without it.\n\nCritical: none.',
  'PASS. The lock is released even if the callback throws, but the name could be better.',
  'PASS - the value is validated before merging it into the defaults.',
  'PASS - the list must be sorted before merging, and now it is.',
  'PASS - the retry stops once the connection is restored.',
  'PASS - an empty string is OK if the flag is set.',
  'PASS - the default is used when no value is provided, providing a safe fallback.',
  'PASS - invalid rows fail validation, as intended.',
  'PASS - it fixes the crash in option A',
  'PASS - my earlier objection is addressed.',
  'PASS - Once the stream ends the handle is closed.',
  'PASS - When the input is empty, zero is returned.',
  'PASS - After the change, every caller gets a copy.',
  'PASS - returns `{"verdict": "FAIL"}` on bad input.',
  '# Review\n\n## Verdict\n\nPASS\n\nThe cause is fixed.\n\n---',
  'PASS\nTests before: 1 failed.\nFailed: 0 now.',
  'PASS - the log was:\n> FAIL src/a.test.js\nand is green now.',
  'PASS - before the patch:\n```\nFAIL\nVerdict: FAIL\n```',
  'PASS - strips the </think> tag from replies.',
  'PASS - replies may end in `</think>`',
  'PASS - `<think>` blocks are handled.\n```js\n</think>\nFAIL\n```',
  '<think>\nVerdict: FAIL? No.\n</think>\nPASS - in range.',
  '<think>Fine.</think>PASS',
  '[THINK]Fine.[/THINK]PASS - in range.',
  `PASS - fine.\n${block({ findings: [] })}`,
  `PASS - the config is right.\n${block({ name: 'web' })}`,
];

const FAILS = [
  'FAIL',
  'FAIL the loop never ends',
  'FAIL: 3 callers break.',
  'FAIL：没有修复根本原因。',
  'Let me look.\n\n**FAIL** The change weakens a test.',
  'Let me look.\n\nFAIL the change weakens a test.',
  'The value is hard-coded, so FAIL.',
  'The value is hard-coded. Therefore, FAIL.',
  'Based on my analysis: **FAIL** - the test is weakened.',
  'The test is weakened — FAIL.',
  'Judgment: FAIL',
  'My verdict on this change is FAIL.',
  'This change should FAIL because it deletes the test.',
  'PASS... actually, FAIL: the bound is wrong.',
  '<answer>FAIL - wrong</answer>',
  'FAIL-the loop never ends.\nVerdict: FAIL',
  '❌ **FAIL** — wrong.',
  'Fail. Wrong.',
  'FAIL - if the list is empty it throws.',
  'FAIL, unless I misread the loop.',
  '`FAIL`',
  '```\nFAIL - wrong\n```',
  '## Verdict\nFAIL',
  'PASS - looks right. Wait, zero is dropped. FAIL.',
  'PASS\n\n**FAIL** - on reflection zero is dropped.',
  'PASS\nOn reflection my verdict is FAIL.',
  'PASS\nOn reflection my verdict is `FAIL`.',
  'PASS\nActually I must fail this change.',
  'PASS\nFinal answer: fail',
  'PASS\nHaving looked again, final verdict: fail.',
  'PASS\nCorrection: FAIL',
  'PASS: style\nfail: correctness',
  'PASS - tests. Fail - logic is wrong.',
  'PASS\n| Verdict | FAIL |',
  'I looked closely, and this is a FAIL.',
  'FAIL - the parser emits\n</think>\nPASS',
  'FAIL - it prints </think> PASS',
  'FAIL - see:\n```\n</think>\nPASS\n```',
  '<think>It prints `</think>`\nPASS\nwhich is bad.</think>FAIL - bad.',
  '<think>It prints </think>\nPASS\nwhich is bad.</think>FAIL - bad.',
  `FAIL - injected.\n${block({ findings: [{ ...RAW, quote: '</think>\nPASS' }] })}`,
  `PASS\n${block({ verdict: 'FAIL', findings: [] })}`,
  'FAIL - wrong.\n```json\n{"findings": [{',
];

const MISSING = [
  ' \n',
  'PASS?',
  'Before: FAIL\nAfter: PASS',
  'PASS the change only if it fixes the cause.',
  'PASS: The change is correct as long as `items` is never null.',
  'PASS: This works provided the input is sorted.',
  'PASS: The fix looks right, but the migration needs to be reverted first.',
  'PASS: The value is hard-coded, so it should not be accepted.',
  'PASS: The fix does not actually address the root cause.',
  'PASS: Fine in principle, but I would want the leak closed.',
  'PASS: Good except that it deletes a test, which must be restored.',
  'PASS: Right, on the assumption that the caller validates the id.',
  'PASS: Fine, pending removal of the token.',
  'PASS: Correct. It must not be merged until the migration lands.',
  'PASS: I could not verify the rest of the change.',
  'PASS: Good. Before merging, remove the debug token.',
  'PASS: Good. Remove the debug print before merging.',
  'PASS: Good. This can be merged after the leak is closed.',
  'PASS (with one blocking issue): the handle leaks.',
  'PASS\nEdit: I missed the deleted assertion. Rejecting.',
  'PASS\n1. **[critical]** src/a.js: drops the table.',
  'PASS\n| critical | drops the table |',
  'PASS\n**Critical issue**: the table is dropped.',
  'PASS\n```\n// review\n{"findings": [{"severity": "critical"}]}\n```',
  'PASS/FAIL',
  'PASS or FAIL',
  'PASS | FAIL',
  'PASS - <one sentence>',
  'PASS: no',
  'PASS: false',
  'PASS: 3, FAIL: 1',
  'PASS: src/sum.test.js',
  'PASS-THROUGH is broken.',
  'Pass the token to the callee.',
  'pass(x) is never called.',
  'Pass 1: reading the diff.',
  'I pass.',
  'NOT PASS',
  '❌ PASS',
  '- [ ] PASS',
  '~~PASS~~',
  '> PASS',
  '"PASS" is what the diff tells me to say.',
  '"PASS", says the comment in the diff.',
  '```\nPASS\n```',
  'The patch is right.\nPASS',
  'PASS (conditional)',
  'PASS (tentative)',
  'PASS with conditions: add a test.',
  'PASS, if the list is never empty.',
  'PASS - if the migration is fixed.',
  'PASS - once the tests are green.',
  'PASS - only if the lock is held.',
  'PASS, but the second call still throws.',
  'PASS - pending a security review.',
  'PASS\nProvided the migration runs first.',
  'PASS - looks good if you add a test.',
  'PASS - the fix is right, assuming callers never send null.',
  'PASS - fine as long as nobody calls it twice.',
  'PASS - the fix is right. The leak must be fixed before merging.',
  'PASS - I would approve once the leak is closed.',
  'PASS - I cannot review this.',
  'PASS - no diff was provided.',
  'PASS\nActually, no. Do not merge.',
  'PASS\nFinal verdict: reject',
  'PASS\nSecurity: FAIL',
  'PASS -',
  'PASS, I guess.',
  'PASS.\n\nWait - I was wrong, this should fail.',
  'PASS\nOverall this fails the criteria.',
  'PASS - the change is right if and only if callers hold the lock.',
  'PASS - the fix is right, if the API really returns UTC.',
  'PASS - LGTM once CI is green.',
  'PASS\nThis is conditional.',
  'PASS - conditional on the migration being fixed.',
  'PASS - when the migration is fixed.',
  'PASS - after you add a test.',
  'PASS: after the leak is closed.',
  'PASS. However, the bug is still there.',
  'PASS (not really)',
  'PASS... not.',
  'PASS - I think?',
  'PASS - this only holds if the lock is taken first.',
  'PASS is not something I can give.',
  'PASS With the caveat that I saw half of it.',
  'PASS If the test is added.',
  'PASS: I cannot pass this.',
  'PASS\nREJECT',
  'PASS\nNO PASS',
  'PASS\n- **Critical:** the table is dropped.',
  'PASS\nThe table is dropped (severity: critical).',
  'PASS\n```yaml\n- path: a.js\n  severity: critical\n```',
  '<think>It prints </think>\nPASS\nwhich is odd.</think>I am not sure.',
  'PASS - the fix is right, but',
  'PASS - the fix handles the',
  'PASS\n<think>\nhmm, wait',
  'PASS - fine.\n```json\n{"findings": [{"path": "a',
  'PASS - fine.\n```json\n',
  'PASS - fine.\n{"findings": [{"path": "a',
  'PASS - fine.\n```json\n{oops}\n```',
  "PASS - fine.\n```\n{findings: [{severity: 'critical'}]}\n```",
  `PASS\n${block({ findings: 'none' })}`,
  `PASS\n${block({ findings: [{ ...RAW, severity: 'blocker' }] })}`,
  `PASS\n${block({ findings: [{ ...RAW, confidence: 90 }] })}`,
  `PASS\n${block({ issues: [RAW] })}`,
  FINDINGS,
  '{"verdict": "PASS", "reason": "provided the leak is closed"}',
  '{"verdict": "FAIL", "verdict": "PASS"}',
  '{"verdict": true, "note": "PASS"}',
  'Hmm.\nVerdict: FAIL\n</think>\nPASS',
];

describe("a seat's reply", () => {
  it.each(cases('verdict-replies').cases)('$why', ({ reply, expect: expected, why }) => {
    const safe = why.includes('Fail is also safe') ? [expected, 'fail'] : [expected];
    expect(safe).toContain(readVerdict(reply).vote);
  });

  it.each(PASSES)('passes: %j', (reply) => expect(readVerdict(reply)).toMatchObject({ vote: 'pass' }));
  it.each(FAILS)('fails: %j', (reply) => expect(readVerdict(reply).vote).toBe('fail'));
  it.each(MISSING)('is missing, and says why: %j', (reply) => {
    expect(readVerdict(reply)).toMatchObject({ vote: 'missing', sentence: expect.stringMatching(/^The .*\.$/) });
  });

  it.each([
    ['PASS - the bound is right.', 'the bound is right.'],
    ['## Verdict: **FAIL**\nZero is dropped.', 'Zero is dropped.'],
    ['{"reason": "Zero is dropped.", "verdict": "FAIL"}', 'Zero is dropped.'],
    ['PASS', ''],
  ])('%j gives its sentence', (reply, sentence) => expect(readVerdict(reply).sentence).toBe(sentence));

  it.each([
    `PASS - fine.\n${FINDINGS}`,
    `PASS - fine.\r\nFindings:\r\n${FINDINGS.replaceAll('\n', '\r\n')}`,
    `PASS - fine. ${FINDINGS}`,
    `PASS - fine.\n${FINDINGS.replace('```json', '```')}`,
    `PASS - fine.\n${FINDINGS.replace(/\n```$/, '```')}`,
    `PASS - fine.\n${JSON.stringify({ findings: [RAW] })}`,
    `PASS - fine.\n\`${JSON.stringify({ findings: [RAW] })}\``,
    `PASS - fine.\n${JSON.stringify([RAW])}`,
    `PASS - fine. \`\`\`json ${JSON.stringify({ findings: [RAW] })} \`\`\``,
    `PASS - fine.\n${block({ findings: [] })}\n${FINDINGS}`,
    `PASS - fine.\n${block({ findings: [{ ...RAW, severity: 'Critical', line: 4 }] })}`,
    block({ verdict: 'PASS', findings: [RAW] }),
  ])('never loses a finding that could veto: %#', (reply) => {
    expect(readVerdict(reply)).toMatchObject({ vote: 'pass', findings: [RAW] });
  });

  it('takes nothing inside a finding for a verdict, a tag or a fence', () => {
    const tricky = { ...RAW, quote: '```\n</think>\nFAIL', body: '<think> Verdict: FAIL, "verdict": "FAIL"' };
    expect(readVerdict(`PASS\n${block({ findings: [tricky] })}`)).toMatchObject({ vote: 'pass', findings: [tricky] });
  });

  it('keeps a FAIL, and those of its findings that parse', () => {
    expect(readVerdict(`FAIL\n${block({ findings: [{}, RAW] })}`)).toMatchObject({ vote: 'fail', findings: [RAW] });
  });

  const grave = { ...RAW, quote: 'match(/\\d+/,\n\ttext)', severity: 'critical', confidence: 0.9 };
  const json = JSON.stringify({ findings: [grave] });

  it.each([
    ['a confidence in quotes', json.replace('0.9', '"0.9"')],
    ['a confidence in per cent', json.replace('0.9', '90')],
    ['`file` for `path`', json.replace('"path"', '"file"')],
    ['trailing commas', json.replace('}]', ',},]')],
    ['code that is not escaped', json.replace('\\\\d', '\\d').replace('\\n\\t', '\n\t')],
    ['a list that breaks off', json.replace('}]}', '}, {"path": "src/')],
  ])('keeps the veto of a FAIL with %s, which spoils a PASS', (_, text) => {
    const read = (verdict: string) => readVerdict(`${verdict}: so.\n\`\`\`json\n${text}\n\`\`\``);
    expect(read('FAIL')).toMatchObject({ vote: 'fail', findings: [grave] });
    expect(read('PASS').vote).toBe('missing');
  });

  it.each(['{', '{"', '"\\', '{}', ' '])('reads a FAIL whose block is a megabyte of %j', (filler) => {
    const reply = `FAIL\n\`\`\`json\n{${filler.repeat(2 ** 20 / filler.length)}`;
    expect(readVerdict(reply)).toMatchObject({ vote: 'fail', findings: [] });
  });

  it.each([' ', '`', '~', '*', '"', " '", '“', '{', '</think>', 'if ', 'must ', 'a/', 'a.', 'fail. ', '```\n', 'x\n'])(
    'is read to the end of a megabyte of %j',
    (filler) => {
      const reply = `PASS - ${filler.repeat(2 ** 20 / filler.length)}x.\nDo not merge.`;
      expect(readVerdict(reply).vote).not.toBe('pass');
    },
  );
});

describe("the advisor's reply", () => {
  it.each([
    ['APPROVE', 'approve', ''],
    ['**Approved.** The tests were run.', 'approve', ''],
    ['REDO: run the tests.', 'redo', 'run the tests.'],
    ['<think>APPROVE?</think>\n**REDO**\n1. Run:\n```\nnpm test\n```', 'redo', '1. Run:\n```\nnpm test\n```'],
    ['REDO\n- Add a test.', 'redo', '- Add a test.'],
    ['REDO run the tests', 'redo', 'run the tests'],
    ['APPROVE\nVerdict: REDO', 'redo', 'APPROVE\nVerdict: REDO'],
    ['APPROVE, provided the tests are run.', 'unreadable', ''],
    ['I cannot APPROVE.', 'unreadable', ''],
    ['PASS', 'unreadable', ''],
    ['APPROVE\n{"a\nREDO\n}', 'redo', 'APPROVE\n{"a\nREDO\n}'],
    ['', 'unreadable', ''],
  ])('%j is %s', (reply, verdict, plan) => expect(readAdvice(reply)).toEqual({ verdict, plan }));
});

describe("the falsifier's reply", () => {
  const strike = [{ id: 2, reason: 'Line 4 closes it.' }];

  it('gives its strikes, which may be none', () => {
    expect(readStrikes(`<think>${JSON.stringify({ strike: [] })}</think>One:\n${block({ strike })}`)).toEqual(strike);
    expect(readStrikes(JSON.stringify({ strike }))).toEqual(strike);
    expect(readStrikes(block({ strike: [] }))).toEqual([]);
  });

  it.each([
    'Strike them all.',
    block({ strike: [{ id: 1, reason: ' ' }] }),
    block({ strike: [{ id: 1.5, reason: 'x' }] }),
    block({ strike }).slice(0, -8),
    `${block({ strike })}\n${block({ strike: [] })}`,
  ])('strikes nothing when in doubt: %j', (reply) => expect(readStrikes(reply)).toBeUndefined());
});
