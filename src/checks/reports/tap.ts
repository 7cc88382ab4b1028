import type { Sink } from '../../lib/output.ts';
import { addTest, type Collected, extended, type Found, MAX_TESTS, tooMany, unfinished } from './found.ts';
import { lineSink } from './lines.ts';

const POINT = /^( *)(not )?ok(?: +(\d+))?(?: +-)?(?: +(.*))?$/;
const PLAN = /^1\.\.(\d+) *(#.*)?$/;
const DIRECTIVE = /(?:^|\s)# *(skip|todo|time=|timeout after)/i;
const DEEPEST = 32;

interface Document {
  /** The tests at each depth of subtests that no test above has yet claimed. */
  levels: Found[][];
  points: number;
  planned?: number;
  hasVersion: boolean;
  /** tape prints a comment for each test, then a point for each of its assertions. */
  heading?: { title: string; test?: Found };
  /** What diagnostics are about. */
  last?: Found;
  inYaml?: boolean;
  isNodeTest?: boolean;
  bailed?: boolean;
}

function foundOf(isOk: boolean, text: string): Found {
  const directive = DIRECTIVE.exec(text);
  const kind = directive?.[1]?.toLowerCase();
  const title = text
    .slice(0, directive?.index)
    .replace(/ in \d+(ms|sec)$/, '')
    .replace(/\\([#\\])/g, '$1');
  const failure = kind === 'timeout after' ? 'error' : 'failed';
  const status = kind === 'skip' || kind === 'todo' ? 'skipped' : isOk ? 'passed' : failure;
  return { file: '', path: [title.replace(/ \{$/, '').trim() || 'unnamed'], status };
}

function addPoint(document: Document, depth: number, point: Found): void {
  const { levels, heading } = document;
  const below = levels.splice(depth + 1).flat();
  while (levels.length <= depth) levels.push([]);
  const level = levels[depth] ?? [];
  if (depth === 0) document.points += 1;
  document.last = point;
  if (heading && below.length === 0 && depth === 0) {
    if (!heading.test) {
      heading.test = { ...point, path: [heading.title] };
      level.push(heading.test);
    }
    if (point.status === 'failed' || heading.test.status === 'skipped') heading.test.status = point.status;
    if (point.status === 'failed') heading.test.message = extended(heading.test.message, `${point.path[0]}\n`);
    document.last = point.status === 'failed' ? heading.test : undefined;
    return;
  }
  for (const test of below) {
    test.path.unshift(...point.path);
    level.push(test);
  }
  const isExplained = below.some(({ status }) => status === 'failed' || status === 'error');
  if (below.length === 0) level.push(point);
  else if (point.status === 'failed' && !isExplained) level.push(Object.assign(point, { status: 'error' }));
}

function addDiagnostic({ last }: Document, text: string): void {
  if (last?.status === 'failed' || last?.status === 'error') last.message = extended(last.message, `${text}\n`);
}

function addComment(document: Document, text: string): void {
  const isFirst = document.hasVersion && document.points === 0 && document.planned === undefined;
  if (text.startsWith('Subtest')) document.heading = undefined;
  else if (document.heading || (isFirst && document.levels.length === 0)) document.heading = { title: text };
  else addDiagnostic(document, text);
}

/** node-tap runs each file as a subtest of that name. */
function withFile(test: Found): Found {
  const [first = '', ...path] = test.path;
  return /^\S+\.[cm]?[jt]sx?$/.test(first)
    ? { ...test, file: first, path, status: path.length === 0 && test.status === 'failed' ? 'error' : test.status }
    : test;
}

/** Reads TAP from a command's output, which may hold several documents among other text. */
export function tapReader(): Sink & { end(collected: Collected, isEcho: (tests: Found[]) => boolean): void } {
  const documents: Document[] = [];
  let points = 0;
  const begin = (hasVersion = false) => {
    const document: Document = { levels: [], points: 0, hasVersion };
    if (documents.at(-1)?.levels.length === 0 && !documents.at(-1)?.planned) documents.pop();
    documents.push(document);
    return document;
  };

  const lines = lineSink((whole) => {
    if (points > MAX_TESTS || documents.length > MAX_TESTS) return;
    const line = whole.slice(0, 4000).trimEnd();
    const current = documents.at(-1);
    const open = current && current.points !== current.planned ? current : undefined;
    if (line.startsWith('TAP version ')) return void begin(true);
    if (current && /^ +(---|\.\.\.)$/.test(line)) return void Object.assign(current, { inYaml: line.endsWith('-') });
    if (current?.inYaml && /^( |$)/.test(line)) {
      current.isNodeTest ||= /^ +duration_ms: /.test(line);
      return addDiagnostic(current, line.trim());
    }
    const plan = PLAN.exec(line)?.[1];
    if (plan)
      return void Object.assign(current && current.planned === undefined ? current : begin(), {
        planned: Number(plan),
      });
    const [isPoint, indent = '', not, number, text = ''] = POINT.exec(line) ?? [];
    const startsAnew = !indent && number === '1' && (!open || open.points > 0);
    const document = isPoint && (startsAnew ? begin() : (open ?? (number && !indent ? current : undefined)));
    if (document) {
      points += 1;
      document.inYaml = false;
      addPoint(document, Math.min(indent.length >> 2, DEEPEST), foundOf(!not, text));
    } else if (current && line.startsWith('# ')) addComment(current, line.slice(2));
    else if (open && line.startsWith('Bail out!')) open.bailed = true;
  });

  return {
    add: lines.add,
    end(collected, isEcho) {
      lines.end();
      const others = new Set(collected.runners);
      for (const { levels, points, planned, hasVersion, isNodeTest, heading, bailed } of documents) {
        const tests = levels.flat();
        // A line such as "ok 1" alone may be anything.
        if (!hasVersion && planned === undefined) continue;
        if (heading ? others.has('tape') : others.size > 0 && (isNodeTest || tests.length === 0 || isEcho(tests)))
          continue;
        collected.runners.add('TAP');
        for (const test of tests) addTest(collected, withFile(test));
        if (bailed || points !== planned) collected.faults.push(unfinished('A TAP producer'));
      }
      if (points > MAX_TESTS) throw tooMany();
    },
  };
}
