import { z } from 'zod';
import { parseJson } from '../../lib/json.ts';
import type { Folder } from '../../sandbox/files.ts';
import type { Runner } from '../../sandbox/runner.ts';
import { addTest, BadReport, type Collected, unfinished } from './found.ts';
import { type ByteLimit, readLines } from './lines.ts';

/** One line of the log that all reporters of a check append to. A `run` is one process of one runner. */
const recordSchema = z.object({
  run: z.string().regex(/^[\w-]{1,64}$/),
  begin: z.string().max(40).optional(),
  test: z
    .object({
      file: z.string(),
      path: z.array(z.string()),
      inline: z.boolean().optional(),
      status: z.enum(['passed', 'failed', 'error', 'skipped']),
      message: z.string().optional(),
    })
    .optional(),
  end: z.literal(true).optional(),
});

interface Run {
  id: string;
  runner: string;
}

/** Adds the log's tests, and returns its runs in the order in which they began. */
export async function readLog(folder: Folder, limit: ByteLimit, collected: Collected): Promise<Run[]> {
  const runs: Run[] = [];
  const open = new Map<string, string>();
  let isMalformed = false;
  await readLines(folder.at('log'), limit, (line) => {
    // A runner may be killed in the middle of a line, and others write on after it.
    if (isMalformed && !line.startsWith('{"run"')) return;
    const record = recordSchema.safeParse(parseJson(line)).data;
    if (record?.begin) {
      runs.push({ id: record.run, runner: record.begin });
      open.set(record.run, record.begin);
      collected.runners.add(record.begin);
    } else if (!record || !open.has(record.run)) isMalformed = true;
    else if (record.test) addTest(collected, record.test);
    else if (record.end) open.delete(record.run);
  });
  if (isMalformed) throw new BadReport('is malformed');
  for (const runner of new Set(open.values())) collected.faults.push(unfinished(runner));
  return runs;
}

/** What a reader of a runner's own files is given. */
export interface RunFiles {
  /** Streams the file that the run left under this ending. */
  lines(ending: string, onLine: (line: string) => void): Promise<void>;
  workspace: string;
  files: Runner['files'];
}
