import { rm } from 'node:fs/promises';
import type { Sink } from '../../lib/output.ts';
import type { TestReport, TestResult } from '../../rules/tests.ts';
import { codeOf, withFolder } from '../../sandbox/files.ts';
import type { ExecResult } from '../../sandbox/runner.ts';
import type { Copy } from '../../workspace/copy/copy.ts';
import { readCargo } from './cargo.ts';
import { echoOf } from './echo.ts';
import { BadReport, type Collected, reading } from './found.ts';
import { readGo } from './go.ts';
import { type Installed, install } from './install.ts';
import { type ByteLimit, newByteLimit, readLines } from './lines.ts';
import { type RunFiles, readLog } from './log.ts';
import { named } from './names.ts';
import { tapReader } from './tap.ts';
import { matching, readWritten } from './written.ts';

export interface ReportOptions {
  /** Where the command may write JUnit XML, from the top of the repository. */
  globs: string[];
  /** Runs at least these, and as few others as their runners allow. */
  only?: TestResult[];
  /** Masks secrets in the report. */
  redact?(text: string): string;
  signal?: AbortSignal;
  /** Is given all of the output. */
  log?: Sink;
}

/** These runners leave files of their own, since the sandbox may have nothing with which to parse them. */
const READERS = new Map([
  ['go test', readGo],
  ['cargo test', readCargo],
]);

async function readRunners({ files }: Copy, { folder, workspace }: Installed, limit: ByteLimit, collected: Collected) {
  await withFolder(folder, async (reports) => {
    for (const { id, runner } of await readLog(reports, limit, collected)) {
      const lines: RunFiles['lines'] = (ending, onLine) => readLines(reports.at(`${id}.${ending}`), limit, onLine);
      await reading(collected, `of ${runner}`, () => READERS.get(runner)?.({ lines, workspace, files }, collected));
    }
  }).catch((error) => {
    throw ['ENOENT', 'ENOTDIR', 'ELOOP', 'EACCES'].includes(codeOf(error)) ? new BadReport('is missing') : error;
  });
}

/** Runs a command once, as it is. There is no `report` if it started no test runner. */
export async function runReported(
  copy: Copy,
  command: string,
  { globs, only, redact = (text) => text, signal, log }: ReportOptions,
): Promise<ExecResult & { report?: TestReport }> {
  const installed = install(copy, only);
  const collected: Collected = { runners: new Set(), tests: [], faults: [] };
  const limit = newByteLimit();
  const tap = tapReader();
  const sink: Sink = { add: (chunk) => [tap, log].map((each) => each?.add(chunk)) };
  try {
    const before = globs.length > 0 ? await copy.files((root) => matching(root, globs)) : undefined;
    const result = await copy.exec(installed.prelude + command, { signal, sink, services: 'required' });
    if (result.serviceFailed) return result;
    await reading(collected, '', () => readRunners(copy, installed, limit, collected));
    await reading(collected, '', () => tap.end(collected, echoOf(collected.tests)));
    if (before) {
      const search = { globs, before, limit, isEcho: echoOf(collected.tests) };
      await reading(collected, '', () => copy.files((root) => readWritten(root, search, collected)));
    }
    if (collected.runners.size === 0 && collected.faults.length === 0) return result;
    const fault = result.timedOut ? 'The check timed out, so its report may lack tests.' : collected.faults[0];
    const tests = named(collected.tests, installed.workspace, redact);
    return { ...result, report: { tests, ...(fault && { fault: redact(fault) }) } };
  } finally {
    await rm(installed.folder, { recursive: true, force: true }).catch(() => {});
  }
}
