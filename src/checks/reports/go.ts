import { posix } from 'node:path';
import { z } from 'zod';
import { bytesOf, raw } from '../../git/trees.ts';
import { parseJson } from '../../lib/json.ts';
import { type Folder, readPlain } from '../../sandbox/files.ts';
import { addTest, BadReport, type Collected, extended, type Found, MAX_REPORT_BYTES, unfinished } from './found.ts';
import type { RunFiles } from './log.ts';
import { inRepository } from './names.ts';
import { listing } from './tree.ts';

const eventSchema = z.object({
  Action: z.string(),
  Package: z.string().optional(),
  /** Stands for `Package` in what the compiler says. */
  ImportPath: z.string().default(''),
  FailedBuild: z.string().optional(),
  Test: z.string().optional(),
  Output: z.string().default(''),
});

type Outcome = Partial<Pick<Found, 'status' | 'message'>>;

interface Package extends Outcome {
  tests: Map<string, Outcome>;
  /** A test binary prints PASS or FAIL last, unless it dies. */
  saidVerdict?: boolean;
}

const STATUSES: Record<string, Found['status']> = { pass: 'passed', fail: 'failed', skip: 'skipped' };
const isRed = ({ status }: Outcome) => status !== 'passed' && status !== 'skipped';

async function readPackages(run: RunFiles): Promise<Map<string, Package>> {
  const packages = new Map<string, Package>();
  const compiler = new Map<string, string>();
  await run.lines('json', (line) => {
    // Before Go 1.24 a package that does not build is told in text.
    const unbuilt = /^FAIL\s+(\S+) \[\w+ failed\]/.exec(line)?.[1];
    if (unbuilt) packages.set(unbuilt, { tests: new Map(), status: 'failed', message: line });
    if (!line.startsWith('{')) return;
    const event = eventSchema.safeParse(parseJson(line)).data;
    if (!event) throw new BadReport('is malformed');
    const { Action, Package, ImportPath, FailedBuild, Test, Output } = event;
    if (Package === undefined) return void compiler.set(ImportPath, extended(compiler.get(ImportPath), Output));
    const own: Package = packages.get(Package) ?? { tests: new Map() };
    packages.set(Package, own);
    if (Test?.startsWith('Benchmark')) return;
    const outcome: Outcome = Test ? (own.tests.get(Test) ?? {}) : own;
    if (Test) own.tests.set(Test, outcome);
    else if (/^(PASS|FAIL)\n/.test(Output)) own.saidVerdict = true;
    if (FailedBuild) own.message = compiler.get(FailedBuild);
    if (!/^ *(=== |--- )/.test(Output)) outcome.message = extended(outcome.message, Output);
    // With -count a test runs several times, and one failure counts.
    if (outcome.status !== 'failed') outcome.status = STATUSES[Action] ?? outcome.status;
  });
  return packages;
}

function parentsOf(name: string): string[] {
  return [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index));
}

/** A test that failed though none of its subtests did passes its failure on to them. */
function leavesOf(tests: Map<string, Outcome>): [string, Outcome][] {
  const all = [...tests];
  const above = (keep: (outcome: Outcome) => boolean) =>
    new Set(all.flatMap(([name, outcome]) => (keep(outcome) ? parentsOf(name) : [])));
  const [parents, explained, active] = [above(() => true), above(isRed), above(({ status }) => status !== 'skipped')];
  return all.flatMap(([name, outcome]): [string, Outcome][] => {
    if (parents.has(name)) return isRed(outcome) && !active.has(name) ? [[name, outcome]] : [];
    const blamed = parentsOf(name).map((parent) => (explained.has(parent) ? undefined : tests.get(parent)));
    return [[name, (outcome.status === 'passed' && blamed.find((parent) => parent && isRed(parent))) || outcome]];
  });
}

/** The file that declares each test function of a package. */
function declarations(root: Folder, path: string): Map<string, string> {
  const files = new Map<string, string>();
  listing(root, raw(path), (entries, folder) => {
    for (const { name } of entries.filter((entry) => entry.isFile() && entry.name.endsWith('_test.go'))) {
      const source = readPlain(folder.at(name), MAX_REPORT_BYTES).toString();
      for (const [, test = ''] of source.matchAll(/^func\s+([\p{L}\p{N}_]+)\s*\(/gmu)) {
        if (!files.has(test)) files.set(test, posix.join(path, bytesOf(name).toString()));
      }
    }
  });
  return files;
}

export async function readGo(run: RunFiles, collected: Collected): Promise<void> {
  const packages = await readPackages(run);
  const folders = new Map<string, string>();
  const noteFolder = (line: string) => {
    const [name = '', folder] = line.split('\t');
    if (folder && !folders.has(name)) folders.set(name, folder);
  };
  // A run that was killed has not listed them, and has its fault already.
  await run.lines('folders', noteFolder).catch((error) => {
    if (!(error instanceof BadReport)) throw error;
  });

  for (const [group, own] of packages) {
    const folder = inRepository(run.workspace, folders.get(group) ?? folders.get('') ?? '') ?? '';
    const files = await run.files((root) => declarations(root, folder));
    const leaves = leavesOf(own.tests);
    for (const [name, { status = 'error', message }] of leaves) {
      const [test = '', ...below] = name.split('/');
      const file = files.get(test);
      const path = below.length > 0 ? [test, below.join('/')] : [test];
      addTest(collected, { group, file: file ?? folder, inline: !file, path, status, message });
    }
    if (own.status === 'failed' && !leaves.some(([, outcome]) => isRed(outcome))) {
      addTest(collected, { group, file: folder, inline: true, path: [], status: 'error', message: own.message });
    }
    if (!own.status || (leaves.length > 0 && !own.saidVerdict)) collected.faults.push(unfinished('go test'));
  }
}
