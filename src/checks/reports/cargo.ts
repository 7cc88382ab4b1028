import { posix } from 'node:path';
import { plain } from '../../lib/text.ts';
import { addTest, BadReport, type Collected, extended, type Found, unfinished } from './found.ts';
import type { RunFiles } from './log.ts';

const STATUSES: Record<string, Found['status']> = { ok: 'passed', failed: 'failed', ignored: 'skipped' };

/** Collects what libtest prints below `---- NAME stdout ----`. */
function failures() {
  const messages = new Map<string, string>();
  let current: string | undefined;
  function read(line: string): void {
    const name = /^---- (.+) stdout ----$/.exec(line)?.[1];
    if (name || /^(failures|successes):$/.test(line)) current = name;
    else if (current) messages.set(current, extended(messages.get(current), `${line}\n`));
  }
  return { messages, read };
}

/** A line of the list that cargo-binary.sh keeps. */
async function readBinary(run: RunFiles, listed: string, collected: Collected): Promise<void> {
  const [id = '', folder = '', source = ''] = listed.split('\t');
  if (!/^\d+$/.test(id)) throw new BadReport('is malformed');
  const { messages, read } = failures();
  let hasEnded = false;
  await run.lines(`${id}.output`, (line) => {
    read(line);
    hasEnded ||= plain(line).startsWith('test result: ');
  });
  if (!hasEnded) collected.faults.push(unfinished('cargo test'));
  const inline = !source.startsWith(`${folder}/tests/`);
  // A reason may come between the status and the name, and may have several lines.
  let status: Found['status'] | undefined;
  const entries: Found[] = [];
  await run.lines(`${id}.log`, (line) => {
    const [, word = '', hasReason] = /^(ok|failed|ignored)(:)? /.exec(line) ?? [];
    if (!word && status) entries.pop();
    else status = STATUSES[word];
    if (!status) return;
    const name = line.slice(line.lastIndexOf(' ') + 1);
    const message = messages.get(name) ?? (hasReason && line);
    addTest(
      { tests: entries },
      { group: source, file: inline ? folder : source, inline, path: [name], status, message },
    );
  });
  for (const entry of entries) addTest(collected, entry);
}

/** Doctests and compile errors, which no test binary reports. */
async function readOutput(run: RunFiles, collected: Collected): Promise<void> {
  let folder = '';
  await run.lines('manifest', (line) => {
    folder = posix.dirname(line);
  });
  const { messages, read } = failures();
  const doctests: { name: string; file: string; item: string; line: number; result: string }[] = [];
  let errors: string | undefined;
  await run.lines('output', (coloured) => {
    const text = plain(coloured.slice(0, 4000));
    read(text);
    const [, name, file = '', item = '', line, result = ''] =
      /^test ((\S+) - (?:(.+) )?\(line (\d+)\))(?: - [a-z ]+)? \.\.\. (\w+)/.exec(text) ?? [];
    if (name) doctests.push({ name, file, item, line: Number(line), result });
    // One crate that does not compile stops every test of the workspace.
    if (text.startsWith('error: could not compile `'))
      addTest(collected, { file: folder, inline: true, path: [], status: 'error', message: errors });
    else if (errors || text.startsWith('error')) errors = extended(errors, `${text}\n`);
  });
  // They end in any order, and those of one item are numbered in the order of the file.
  for (const { name, file, item, result } of doctests.sort((a, b) => a.line - b.line)) {
    const message = messages.get(name);
    const status = message?.includes("Couldn't compile the test.")
      ? 'error'
      : (STATUSES[result.toLowerCase()] ?? 'error');
    addTest(collected, {
      file: posix.resolve(folder, file),
      inline: true,
      path: [`${item} (doctest)`],
      status,
      message,
    });
  }
}

export async function readCargo(run: RunFiles, collected: Collected): Promise<void> {
  const binaries: string[] = [];
  await run.lines('binaries', (line) => binaries.push(line));
  for (const binary of binaries) await readBinary(run, binary, collected);
  await readOutput(run, collected);
}
