import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { stamp } from '../../src/rules/anchor.ts';
import { makeRepo } from '../support/repo.ts';
import { RAW } from './support.ts';

const moved = 'one\ntwo\nthree\nfour\nfive\nsix\n';
const repo = makeRepo({
  'src/sum.js': 'done();\nfunction sum(a, b) {\n  check(a);\n  return a + b;\n}\n',
  'gone.sql': '-- keep\n++i;',
  'old name.txt': moved,
});
repo.commit({
  'src/sum.js': 'done();\nfunction sum(a, b) {\n  return a - b;\n\n  done();\n}\n',
  'gone.sql': null,
  'old name.txt': null,
  'docs/naïve name.txt': `${moved}seven\n`,
  'a/crlf.js': 'first();\r\n\tsecond();\r\n',
  'say "hi".js': 'hi();\n',
});
const diff = execFileSync('git', ['-c', 'core.quotePath=false', 'diff-tree', '-p', '-M', 'HEAD~', 'HEAD'], {
  cwd: repo.path,
  encoding: 'utf8',
});
rmSync(repo.path, { recursive: true });

const stamped = (overrides, text = diff) => stamp('seat', [{ ...RAW, ...overrides }], text)[0];

describe('a quote', () => {
  it.each([
    ['src/sum.js', 'return a - b;', 'src/sum.js new 3-3'],
    ['b/src/sum.js', '+  return a-b;', 'src/sum.js new 3-3'],
    ['./src/sum.js:3', '`a - b`', 'src/sum.js new 3-3'],
    ['sum.js', 'return a - b;\ndone();', 'src/sum.js new 3-5'],
    ['src/sum.js', '-  return a + b;\n+  return a - b;', 'src/sum.js new 3-3'],
    ['src/sum.js', 'return a - b;\n...\n}', 'src/sum.js new 3-3'],
    ['src/sum.js', 'function sum(a, b) {\n  done();', 'src/sum.js new 2-2'],
    ['src/sum.js', 'return a - b; ... done();', 'src/sum.js new 3-3'],
    ['src/sum.js', 'return a - b;\\n  done();', 'src/sum.js new 3-3'],
    ['src/sum.js', 'done();', 'src/sum.js new 5-5'],
    ['src/sum.js', 'function sum', 'src/sum.js new 2-2'],
    ['a/src/sum.js', '-  check(a);', 'src/sum.js old 3-3'],
    ['gone.sql', '-- keep\n++i;', 'gone.sql old 1-2'],
    ['old name.txt', 'seven', 'docs/naïve name.txt new 7-7'],
    ['a/crlf.js', 'first();\n  second();', 'a/crlf.js new 1-2'],
    ['say "hi".js', 'hi();', 'say "hi".js new 1-1'],
  ])('in %s of %j is placed at %s', (given, quote, expected) => {
    const { path, anchor } = stamped({ path: given, quote });
    expect(`${path} ${anchor?.side} ${anchor?.start}-${anchor?.end}`).toBe(expected);
  });

  it.each([
    { quote: 'invented()' },
    { quote: 'return a - b;\nfake();' },
    { quote: ' ' },
    { path: 'elsewhere.js' },
    { path: '' },
  ])('that cannot be placed is kept, unanchored: %j', (overrides) =>
    expect(stamped(overrides)).toMatchObject({ ...RAW, ...overrides, reviewer: 'seat', anchor: null }),
  );

  it('is placed in a megabyte of near misses', () => {
    const lines = 340_000;
    const big = `--- /dev/null\n+++ b/src/sum.js\n@@ -0,0 +1,${lines + 1} @@\n${'+x\n'.repeat(lines)}+y\n`;
    expect(stamped({ quote: `${'x\n'.repeat(9)}y` }, big).anchor).toMatchObject({ end: lines + 1 });
  });
});

describe('a fingerprint', () => {
  const { fingerprint } = stamped({});

  it('ignores wording, spelling and where the lines have moved', () => {
    expect(stamped({ path: 'b/src/sum.js', quote: '+return a-b;', title: 'x' }).fingerprint).toBe(fingerprint);
    expect(stamped({}, diff.replace('+1,6 @@', '+41,6 @@'))).toMatchObject({ fingerprint, anchor: { start: 43 } });
  });

  it.each([{ path: 'b.js' }, { rule: 'other' }, { quote: 'done();' }])('changes with %j', (overrides) => {
    expect(stamped(overrides).fingerprint).not.toBe(fingerprint);
  });
});
