import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { withLock } from '../../src/lib/claims.ts';
import { ensureProgram } from '../../src/service/stack/programs.ts';

let folder;
let env;

const script = (name, body) =>
  fs.writeFileSync(join(folder, name), `#!/bin/sh\nPATH=/usr/bin:/bin\n${body}\n`, { mode: 0o755 });

/** A scripted micromamba, which logs its last argument and puts `body` in the prefix as `name`. */
const micromamba = (name, body = '') =>
  script(
    'micromamba',
    `for last; do :; done; echo "$last" >> ${folder}/calls; mkdir -p "$5/bin"
     printf '#!/bin/sh\\n${body}\\n' > "$5/bin/${name}"; chmod +x "$5/bin/${name}"`,
  );

beforeEach(() => {
  folder = fs.mkdtempSync(join(tmpdir(), 'healgate-programs-'));
  env = { PATH: folder, XDG_CACHE_HOME: join(folder, 'cache') };
});
afterEach(() => fs.rmSync(folder, { recursive: true }));

test('the real bubblewrap is found or installed', async () => {
  expect(execFileSync(await ensureProgram('bwrap'), ['--version'], { encoding: 'utf8' })).toMatch(/^bubblewrap \d/);
});

test("the machine's own program is used", async () => {
  script('temporal', '');
  expect(await ensureProgram('temporal', { env })).toBe(join(folder, 'temporal'));
});

test('a missing program is installed once, with progress, however many ask', async () => {
  micromamba('temporal');
  const lines = [];
  const ask = () => ensureProgram('temporal', { env, progress: (line) => lines.push(line) });
  const paths = [...(await Promise.all([ask(), ask(), ask()])), await ask()];
  expect(new Set(paths)).toEqual(new Set([join(folder, 'cache/healgate/temporal/bin/temporal')]));
  expect(fs.readFileSync(join(folder, 'calls'), 'utf8')).toBe('temporalio-cli\n');
  expect(lines[0]).toContain('Installing temporal');
});

test('an install that failed half way is reported, and done again', async () => {
  script('micromamba', 'mkdir -p "$5/bin"; touch "$5/bin/gitea"; echo no network >&2; exit 1');
  await expect(ensureProgram('gitea', { env })).rejects.toThrow(/Could not install gitea.*no network/);
  micromamba('gitea', 'echo whole');
  expect(execFileSync(await ensureProgram('gitea', { env }), { encoding: 'utf8' })).toBe('whole\n');
});

test('without micromamba, the error gives the command to run', async () => {
  await expect(ensureProgram('bwrap', { env })).rejects.toThrow('`sudo apt-get install bubblewrap`');
});

test.each([
  ['is replaced by a newer one', 'exit 0', 'cache/healgate/bwrap/bin/bwrap'],
  ['is kept if the newer one may not run', 'exit 1', 'bwrap'],
  ['is kept without micromamba', undefined, 'bwrap'],
])('a bubblewrap without overlays %s', async (_name, newer, expected) => {
  script('bwrap', 'echo --ro-bind');
  if (newer) micromamba('bwrap', newer);
  expect(await ensureProgram('bwrap', { env })).toBe(join(folder, expected));
});

test('where no bubblewrap may run, ours is the one to allow', async () => {
  script('bwrap', 'exit 1');
  micromamba('bwrap', 'exit 1');
  expect(await ensureProgram('bwrap', { env })).toBe(join(folder, 'cache/healgate/bwrap/bin/bwrap'));
});

test("a lock has one holder at a time, and a dead process's claim does not count", async () => {
  fs.mkdirSync(join(folder, 'lock'));
  fs.writeFileSync(join(folder, 'lock', `${process.pid}_earlier_x`), '');
  let inside = 0;
  const work = async () => {
    inside++;
    await sleep(2);
    return inside--;
  };
  const seen = await Promise.all(Array.from({ length: 10 }, () => withLock(join(folder, 'lock'), work)));
  expect(seen).toEqual(Array(10).fill(1));
});
