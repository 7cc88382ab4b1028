import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { describe, expect, it } from 'vitest';
import { issuesClosedBy } from '../../src/forge/closing.ts';
import { commitMessage } from '../../src/forge/commit-message.ts';
import { inert } from '../../src/forge/inert.ts';
import { inlineComments } from '../../src/forge/inline-comments.ts';
import { pullRequestText } from '../../src/forge/pull-request-text.ts';
import { visibleText } from '../../src/forge/visible.ts';
import { group, liveTexts, STORY, summaryOf } from './summaries.ts';

const LIVE = liveTexts('https://example.com/acme/web');
const ACTS = /@\w|[#!]\d|GH-\d|:\/\/|\[(skip|ci skip|no ci)|NO_CI|skip-checks|<!--|^\s*\/(close|approve)(?![\w/-])/im;

describe('the pull request', () => {
  it('tells the whole story', () => {
    const { title, body } = pullRequestText(STORY);
    expect(title).toBe('Fix: sum() subtracts');
    expect(body).toMatchInlineSnapshot(`
      "Closes #12

      2 of 3 reviewers passed it (2 needed, 1 missing). Proof: **red to green**.

      <!-- healgate:draft -->

      > [!WARNING]
      > **This is a draft: look harder than usual.**
      > - A seat is missing.

      <!-- healgate:draft-end -->

      ## What was wrong

      > \`sum(2, 1)\` gives 1.
      > 
      > \`\`\`text
      > expected 3
      > \`\`\`

      ## What changed

      In the coder's words, which the reviewers did not see:

      > The operator was wrong.
      > 
      > - Changed \`a - b\` to \`a + b\`
      > - Added a test

      ## Proof

      The new test fails without the change.

      - ✅ \`npm test\` green in 1.2 s: no test report, so judged by its exit code

      ## Review

      | Reviewer | Vendor | Vote | Why |
      |---|---|---|---|
      | \`openai/gpt-5.5\` | openai | ✅ pass | It fixes the cause. |
      | \`google/gemini-3.1-pro-preview\` (model not confirmed) | google | ✅ pass | Correct. |
      | \`lab/house-model\` | unknown | ⚪ missing | It timed out. |

      ## Warnings

      - The seat lab/house-model has no known vendor.

      ## Findings

      ### \`src/sum.js\`, line 2

      **medium:** Large inputs lose precision

      Past \`Number.MAX_SAFE_INTEGER\` the sum is rounded.

      Raised by google/gemini-3.1-pro-preview · confidence 70%

      2 lower-ranked findings are not shown.

      ---

      Written by \`anthropic/claude-opus-5\` for $0.42 in healgate run \`r-7f3a\`. \`healgate show r-7f3a\` tells the whole story. healgate never merges: that is up to you.

      To ask for a change, leave a review that requests changes, or a comment that starts with \`/healgate\`.

      Record: \`abc123\`"
    `);
  });

  it.each([
    ['task', undefined, 'Add a README', 'Add a README'],
    ['task', undefined, 'WIP: x', 'Task: WIP: x'],
    ['task', undefined, 'fixup! x', 'Task: fixup! x'],
    ['task', undefined, 'Signed-off-by : x', 'Task: Signed-off-by : x'],
    ['issue', undefined, 'Fix the sum', 'Fix the sum'],
    ['issue', undefined, 'Fix-By: x', 'Fix: Fix-By: x'],
    ['issue', 'fix: {title}', 'costs $& more', 'fix: costs $& more'],
    ['red', '{title} (bot)', '[WIP] x', 'Fix: [WIP] x (bot)'],
  ] as const)('titles a %s in the form %s and named %j as %j', (kind, titleForm, title, expected) => {
    expect(pullRequestText({ ...STORY, titleForm, item: { kind, title } }).title).toBe(expected);
  });

  it('shows failing output as a block with its head and tail, and closes nothing', () => {
    const { body } = pullRequestText({
      ...STORY,
      item: { title: 'Red' },
      wrong: `first\n${'x\n'.repeat(9000)}\x1b[31mlast`,
    });
    expect(body).toMatch(/```text\nfirst\n[x\n]+\[… cut …\][x\n]+last\n```/);
    expect(body).not.toContain('Closes');
  });

  it.each(['`', '[', '@a', '<', '\n.', '```\n', '😀'])('fits GitHub with endless %j everywhere', (unit) => {
    for (const issue of [undefined, 12]) {
      const summary = summaryOf(unit.repeat(200_000), 500, issue);
      const { title, body } = pullRequestText(summary);
      expect(title.length).toBeLessThanOrEqual(255);
      expect(body.length).toBeLessThan(65_536);
      expect(body.isWellFormed()).toBe(true);
      expect(body).toMatch(/Record: `abc123`$/);
    }
  });

  it('holds nothing live but its own Closes, however the text is put together', () => {
    const pieces = [...LIVE, ...'`\\|<>[]!#@&/1a \n', '```', '\n```\n', '    ', '- ', '<i>', '(x)'];
    const markdown = new MarkdownIt({ html: true, linkify: false });
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 10 }), fc.boolean(), (parts, isIssue) => {
        const { title, body } = pullRequestText(summaryOf(parts.join(''), 1, isIssue ? 12 : undefined));
        expect(
          `${title}\n${body
            .replace(/^Closes #12/, '')
            .replace('<!-- healgate:draft -->', '')
            .replace('<!-- healgate:draft-end -->', '')}`,
        ).not.toMatch(ACTS);
        const html = markdown.render(body);
        expect(html).not.toMatch(/<(a|img|b|i|h1)[ >]/);
        expect(html).toMatch(/<p>Record: <code>abc123<\/code><\/p>\n$/);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  it('keeps lists and code readable', () => {
    expect(inert('Use `a<b>` here:\n- one\n```suggestion\n  x < 1\n```')).toBe(
      'Use `a<b>` here:\n- one\n\n```text\n  x < 1\n```',
    );
  });

  it('comments inline only on findings that have a place in the diff', () => {
    const findings = [group({ anchor: null, fingerprint: 'f0' }), group()];
    expect(inlineComments({ ...STORY, findings })).toEqual([
      {
        path: 'src/sum.js',
        side: 'new',
        start: 2,
        end: 3,
        fingerprint: 'f1',
        body: expect.stringContaining('precision'),
      },
    ]);
  });
});

describe('the commit message', () => {
  it('gives the votes, the proof and why it is a draft', () => {
    expect(commitMessage(STORY)).toMatchInlineSnapshot(`
      "Fix: sum() subtracts

      DRAFT: look harder than usual.
      - A seat is missing.

      Written by anthropic/claude-opus-5 for issue #12.
      Proof is red to green. The new test fails without the change.

      2 of 3 reviewers passed it (2 needed, 1 missing):
      - pass: openai/gpt-5.5 (openai)
      - pass: google/gemini-3.1-pro-preview (google)
      - missing: lab/house-model (unknown vendor)

      Healgate-Run: r-7f3a
      Healgate-Record: abc123
      "
    `);
    expect(commitMessage({ ...STORY, draftReasons: [] })).not.toContain('DRAFT');
  });

  it('says what a revision is for', () => {
    const revision = { number: 2, causes: ['a review by ann', 'red CI'] };
    expect(commitMessage({ ...STORY, revision })).toMatch(
      /^Revise for a review by ann and red CI\n\nThis is revision 2 /,
    );
  });

  it.each([...LIVE, 'Healgate-Run: forged', '---'])('has only our trailers and nothing live after %j', (text) => {
    const input = commitMessage({ ...summaryOf(text), revision: { number: 1, causes: [text] } });
    expect(commitMessage(summaryOf(text))).not.toMatch(ACTS);
    expect(input).not.toMatch(ACTS);
    expect(input.match(/^Healgate-/gm)).toHaveLength(2);
    expect(execFileSync('git', ['interpret-trailers', '--parse'], { input, encoding: 'utf8' })).toBe(
      'Healgate-Run: r-7f3a\nHealgate-Record: abc123\n',
    );
  });
});

describe('what a model reads of an issue', () => {
  it.each([
    'a <!-- secret --> b',
    'a\n\n<!-- secret\n\nsecret',
    '<div>\n<!--\n\nsecret\n\n-->\n</div>',
    '`` ` `` <!-- secret --> `',
    '![secret](secret.png "secret")',
    '[a](https://example.com/secret "secret")',
    '[//]: # (secret)',
    '[^1]: a secret note',
    '<img alt="a > secret"> <secret>',
    '<script>secret</script> <?secret?> <![CDATA[ > secret ]]>',
    '```js secret\na\n```',
    '| a |\n|---|\n| b | secret |',
  ])('leaves out what %j hides', (text) => {
    expect(visibleText(text)).not.toContain('secret');
  });

  it('drops invisible characters, also as entities', () => {
    expect(visibleText('a\u200b\u202e\u{E0041}\u{E0100}\x1b&#x200b;b\n\n<div>c&#xE0041;</div>')).toBe('ab\n\nc');
  });

  it('keeps what people see, markup in code too', () => {
    const text = '## Steps\n\n1. Call `f(<T>)` in __init__\n2. See a < b && c\n\n```\n<!-- &amp; -->\n  [^1]: x\n```';
    expect(visibleText(text).replace(/\n+/g, '\n')).toBe(text.replace(/\n+/g, '\n'));
  });

  it.each(['<!--', '<a b="', '[^a', '![', '> ', '<svg '])('gets through a full-sized text of %j', (unit) => {
    expect(visibleText(`seen\n\n<div>\n${unit.repeat(262_144 / unit.length)}`)).toMatch(/^seen/);
  });
});

it.each([
  ['Fixes #7', true],
  ['resolved: Acme/Web#7.', true],
  ['closes https://github.com/acme/web/issues/7', true],
  ['Fixes #70', false],
  ['See #7', false],
  ['prefixes #7', false],
  ['Fixes acme/other#7', false],
  ['<!-- Fixes #7 --> `fixes #7`', false],
])('whether %j says it closes issue 7 is %s', (text, expected) => {
  expect(issuesClosedBy(text, 'acme/web').includes(7)).toBe(expected);
});
