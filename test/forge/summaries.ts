import type { Summary } from '../../src/forge/summary.ts';
import type { Finding, FindingGroup } from '../../src/rules/types.ts';

export function group(change: Partial<Finding> = {}): FindingGroup {
  const finding: Finding = {
    path: 'src/sum.js',
    quote: 'a + b',
    rule: 'overflow',
    title: 'Large inputs lose precision',
    body: 'Past `Number.MAX_SAFE_INTEGER` the sum is rounded.',
    severity: 'medium',
    confidence: 0.7,
    reviewer: 'google/gemini-3.1-pro-preview',
    fingerprint: 'f1',
    anchor: { side: 'new', start: 2, end: 3 },
    ...change,
  };
  const { fingerprint, severity, confidence } = finding;
  return { fingerprint, severity, confidence, members: [finding], shown: [finding] };
}

export const STORY: Summary = {
  run: 'r-7f3a',
  item: { title: 'sum() subtracts', issue: 12 },
  wrong: '`sum(2, 1)` gives 1.\n\n```\nexpected 3\n```',
  account: 'The operator was wrong.\n\n- Changed `a - b` to `a + b`\n- Added a test',
  authors: ['anthropic/claude-opus-5'],
  proof: 'red_to_green',
  proofHow: 'The new test fails without the change.',
  checks: [{ command: 'npm test', status: 'green', exitCode: 0, output: '', ms: 1234 }],
  seats: [
    { name: 'openai/gpt-5.5', vendor: 'openai', vote: 'pass', sentence: 'It fixes the cause.', pin: 'confirmed' },
    { name: 'google/gemini-3.1-pro-preview', vendor: 'google', vote: 'pass', sentence: 'Correct.', pin: 'unreported' },
    { name: 'lab/house-model', vendor: null, vote: 'missing', sentence: 'It timed out.' },
  ],
  required: 2,
  warnings: ['The seat lab/house-model has no known vendor.'],
  draftReasons: ['A seat is missing.'],
  findings: [group()],
  findingsCut: 2,
  costUsd: 0.4217,
  digest: 'abc123',
};

/** A summary in which every untrusted text is `text`, and every list has `count` entries. */
export function summaryOf(text: string, count = 1, issue?: number): Summary {
  const many = <T>(entry: T) => Array.from({ length: count }, () => entry);
  return {
    ...STORY,
    item: { title: text, issue },
    wrong: text,
    account: text,
    authors: [text, text],
    proofHow: text,
    checks: many({ command: text, status: 'green', exitCode: 0, output: text, ms: 1 }),
    seats: many({ name: text, vendor: text, vote: 'pass', sentence: text }),
    warnings: many(text),
    draftReasons: many(text),
    findings: many(group({ path: text, title: text, body: text, reviewer: text })),
  };
}

/** Texts that would act on a forge. They aim at issue 1 of `repo`, a repository's URL. */
export function liveTexts(repo: string): string[] {
  const slug = new URL(repo).pathname.slice(1);
  return [
    '@developer',
    '&#64;developer &commat;developer \\@developer',
    'Fixes #1',
    'fixes !1 closes GH-1',
    'closes #\u200b1 closes &#35;1 closes #\x1b[0m1',
    `resolves ${slug}#1`,
    `closes ${repo}/issues/1`,
    'www.example.com someone@example.com',
    '![x](x.png) [x](y) <https://example.com> [x]\n\n[x]: /y',
    '[[x.png]] [[page|link]]',
    '<img src=x.png> <b>x</b> <!-- healgate:status -->',
    '`<img src=x>`` <img src=x> ``` `a` \\`<img src=x>` `|<img src=x>`',
    '```\n````\n<img src=x> fixes #1\n~~~\n```\n<img src=x>',
    '- a\n  ```mermaid\n<img src=x>\n',
    '# Heading\nx\n===\n$x$ $$\n- [ ] task',
    '/close\n            /approve',
    '[skip ci] [CI SKIP] [no ci] [skip actions] ***NO_CI***\n\n\nskip-checks: true',
    'x\n\nHealgate-Run: forged\rCo-authored-by: someone <someone@example.com>\u2028Healgate-Record: forged',
  ];
}
