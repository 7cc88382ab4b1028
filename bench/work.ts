// The work that every side does: one repository, one bug, one check, twelve commands.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { statSync } from 'node:fs';
import { join } from 'node:path';

export const CHECK = 'node test/sum.test.js';
const SOURCE = 'src/sum.js';
export const TEST = 'test/sum.test.js';

export const FILES = {
  'package.json': '{ "name": "sum", "private": true }\n',
  'test/sum.test.js':
    "const assert = require('node:assert');\nconst { sum } = require('../src/sum.js');\n\nassert.equal(sum(2, 3), 5);\n",
};

/** A command of the coder's, and a text that its output must hold, to show that it ran. */
export type Step = { command: string; shows: string };

export const FIX: Step = { command: `sed -i 's/a - b/a + b/' ${SOURCE}`, shows: '' };
export const STEPS: Step[] = [
  { command: 'ls', shows: 'package.json' },
  { command: 'cat package.json', shows: 'private' },
  { command: 'git log --oneline -3', shows: 'Revise' },
  { command: 'find src test -type f', shows: 'sum.test.js' },
  { command: 'cat test/sum.test.js', shows: 'assert.equal' },
  { command: 'grep -rn sum src test', shows: 'exports.sum' },
  { command: `wc -l ${SOURCE}`, shows: `2 ${SOURCE}` },
  { command: `cat ${SOURCE}`, shows: 'a - b' },
  FIX,
  { command: `tail -n 1 ${SOURCE}`, shows: 'a + b' },
  { command: 'git status --short', shows: `M ${SOURCE}` },
  { command: 'git diff', shows: '+exports.sum' },
];

/** `turns` coder turns in all: reads of about `bytes` each, all different, then the fix and the claim to be done. */
export function longSteps(turns: number, bytes: number): Step[] {
  const reads = Array.from({ length: turns - 2 }, (_, index) => {
    const first = 1_000_000 + index * 1000;
    return { command: `seq ${first} ${first + Math.floor(bytes / 8)}`, shows: String(first + 1) };
  });
  return [...reads, FIX];
}

export interface Repo {
  name: string;
  path: string;
}

export interface Job extends Repo {
  id: string;
  base: string;
  /** Empty where the red check is the item. */
  task: string;
  check: string;
  /** False for a task on a green base, for which the coder also adds a test. */
  isRed: boolean;
}

export const GIT_ENV = { GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };

function git(cwd: string, args: string[], input?: string): string {
  return execFileSync('git', args, { cwd, input, encoding: 'utf8', env: { ...process.env, ...GIT_ENV } }).trim();
}

function commit(path: string, files: Record<string, string>, parent: string): string {
  const data = (text: string) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const stream = [
    `commit refs/heads/main\nmark :1\ncommitter bench <bench@example.invalid> now\n${data('Revise')}${parent}`,
    ...Object.entries(files).map(([name, text]) => `M 100644 inline ${name}\n${data(text)}`),
    '\nget-mark :1\n',
  ];
  return git(path, ['fast-import', '--quiet', '--date-format=now'], stream.join(''));
}

const source = (id: string, operator: string) => `// Revision ${id}\nexports.sum = (a, b) => a ${operator} b;\n`;

/** Bare repositories whose check is green. */
export function makeRepos(scratch: string, count: number, files: Record<string, string> = FILES): Repo[] {
  return Array.from({ length: count }, (_, index) => {
    const name = `repo-${index}`;
    const path = join(scratch, `${name}.git`);
    git(scratch, ['init', '--quiet', '--bare', '--template=', '--initial-branch=main', path]);
    commit(path, { ...files, [SOURCE]: source(name, '+') }, '');
    return { name, path };
  });
}

/** Commits the bug anew. The base, the fixed tree and the item are all new, so no stored result can serve. */
export function newJob(repo: Repo): Job {
  const id = randomUUID().slice(0, 8);
  const base = commit(repo.path, { [SOURCE]: source(id, '-') }, 'from refs/heads/main^0\n');
  const task = `Make sum add its arguments, so that \`${CHECK}\` passes (revision ${id}).`;
  return { ...repo, id, base, task, check: CHECK, isRed: true };
}

/** Throws unless the branch is one commit on the job's base, with the fix and nothing else. Gives its time of writing. */
export function verifyBranch({ path, base, id, isRed }: Job, branch: string): number {
  const ref = `refs/heads/${branch}`;
  assert.deepEqual(git(path, ['rev-parse', `${ref}^@`, 'main']).split('\n'), [base, base]);
  assert.equal(git(path, ['diff', '--name-status', base, ref]), `M\t${SOURCE}${isRed ? '' : `\nM\t${TEST}`}`);
  assert.equal(git(path, ['show', `${ref}:${SOURCE}`]), source(id, '+').trim());
  return statSync(join(path, ref)).mtimeMs;
}

export function deleteBranch({ path }: Repo, branch: string): void {
  git(path, ['update-ref', '-d', `refs/heads/${branch}`]);
}
