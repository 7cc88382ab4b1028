// `diff`, `status` and `--task-file`, on real runs with scripted models.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readTaskFile } from '../../src/cli/task-file.ts';
import { packagePath } from '../../src/lib/paths.ts';
import { readReport } from '../../src/run/report.ts';
import { held, until } from '../support/fleet.ts';
import { openLab } from '../support/harness.ts';
import { BUGGY, bash, CODER, DONE, FAIL, FIX, PANEL, PASS } from '../support/scripts.ts';

const lab = await openLab();
const holding = (text) => expect.stringContaining(text);
const piped = (args, input) =>
  execFileSync(process.execPath, [packagePath('dist', 'healgate.js'), ...args], {
    env: lab.env,
    input,
    stdio: 'pipe',
    maxBuffer: 1 << 26,
  });

/** The tree that the patch makes of the repository's base. */
function applied(repo, ...args) {
  execFileSync('git', ['apply', '--index'], { cwd: repo.path, input: piped(['diff', ...args]), stdio: 'pipe' });
  const tree = repo.git('write-tree');
  repo.git('reset', '--hard');
  return tree;
}
const treesOf = async (run) =>
  (await lab.sql('select tree from audit.decisions where run_id = $1 order by round', run)).map(({ tree }) => tree);

describe('diff', () => {
  test("gives each round's patch of a rejected run, byte for byte", async () => {
    const odd = String.raw`printf '\0\377\1' > logo.bin; printf 'caf\351\r\n' > old.txt; chmod +x src/sum.js; mv a.txt 'b é.txt'`;
    const scene = await lab.scene({
      files: { ...BUGGY, 'a.txt': 'moved\n', 'old.txt': 'cafe\r\n' },
      parts: { coder: [FIX, DONE, bash(odd), DONE], gpt: FAIL, gemini: FAIL },
      config: { gate: { rounds: 2 } },
    });
    const { run, outcome } = await scene.run();
    expect(outcome).toBe('rejected');
    expect([applied(scene.repo, run, '--round', '1'), applied(scene.repo, run)]).toEqual(await treesOf(run));
    expect(await lab.cli(['diff', run, '--round', '3'])).toMatchObject({
      code: 1,
      stdout: '',
      stderr: holding('no round 3'),
    });
    expect((await lab.cli(['show', run])).stdout).toMatch(/Ending.*gpt-5\.5: fail\. Strings are joined/s);
  });

  test('gives back the unchanged lines that were too long to store', async () => {
    const long = `${'x'.repeat(600_000)}\n`;
    const scene = await lab.scene({
      files: { ...BUGGY, 'data.txt': `${long}one\n${long}` },
      parts: { coder: [FIX, bash('sed -i s/^one/two/ data.txt'), DONE] },
    });
    const { run } = await scene.run();
    expect([applied(scene.repo, run)]).toEqual(await treesOf(run));
  });

  test('gives a patch with a secret only when asked to, and says when there is none', async () => {
    const token = ['ghp', 'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'].join('_');
    const [leaked, idle] = await Promise.all(
      [[bash(`echo ${token} > src/a.txt`), DONE], [DONE]].map(async (coder) =>
        (await lab.scene({ parts: { coder } })).run(),
      ),
    );
    expect(await lab.cli(['diff', leaked.run])).toMatchObject({
      code: 1,
      stdout: '',
      stderr: holding('--with-secret'),
    });
    expect(await lab.cli(['diff', leaked.run, '--with-secret'])).toMatchObject({ code: 0, stdout: holding(token) });
    expect(await lab.cli(['diff', idle.run])).toMatchObject({ code: 1, stdout: '', stderr: holding('has no patch') });
  });
});

describe('status', () => {
  const waitOf = async (run) => (await readReport(lab.db, run)).waitingFor;

  test('keeps to a target and a time, and says what a run waits for', async () => {
    const seat = held(PASS);
    const scene = await lab.scene({ parts: { gpt: seat.part } });
    const status = (...args) => lab.cli(['status', '--config', scene.configFile(), ...args]);
    const { run, handle } = await scene.launch();
    await until(async () => expect(await waitOf(run)).toBe(`an answer from ${PANEL[0]} (seat)`));
    expect((await status(scene.name.toUpperCase())).stdout).toMatch(
      new RegExp(`In progress\\n.*\\n${run} .*an answer from ${PANEL[0]}`),
    );
    const idle = await lab.scene();
    expect((await lab.cli(['status', idle.name, '--config', idle.configFile(), '--json'])).json()).toMatchObject({
      reason: expect.stringMatching(/^1 worker, [1-9]\d* runs? in progress/),
      running: [],
    });
    seat.release();
    await handle.result();

    expect((await status(scene.name, '--since', '3d', '--json')).json()).toMatchObject({
      runs: [{ run }],
      period: { runs: 1, outcomes: { delivered: 1 }, targets: [{ target: scene.name }] },
    });
    expect((await status('--since', '2020-01-01')).stdout).toMatch(/Since 2020-01-01 00:00 UTC: \d+ runs? for \$/);
    expect((await status('--since', '2999-01-01', '--json')).json()).toMatchObject({ runs: [], period: { runs: 0 } });
    const skips = [{ item: 'issue:7', reason: 'untrusted', message: 'A stranger wrote it.' }];
    await lab.sql(
      `insert into healgate.sweeps (target, reason, message, skips) values ($1, 'idle', '', $2)`,
      scene.name,
      JSON.stringify(skips),
    );
    expect((await status(scene.name)).stdout).toMatch(/Passed over.*issue:7 +untrusted +A stranger/s);
    expect(await status('--since', '3')).toMatchObject({ code: 2, stderr: holding('such as 3d') });
    expect(await status('nope')).toMatchObject({ code: 2, stderr: holding('No target is named "nope"') });
  });

  test('names the model whose failure or whose full provider holds a run up', async () => {
    const limited = await lab.scene({ parts: { coder: { status: 429, headers: { 'retry-after': '50' } } } });
    const retrying = await limited.launch();
    await until(async () => expect(await waitOf(retrying.run)).toMatch(`another try of ${CODER}: rate`));
    await retrying.handle.cancel();

    const turn = held(DONE);
    const full = await lab.scene({ parts: { coder: turn.part } });
    full.config.providers.anthropic.concurrency = 1;
    await full.launch({ task: 'The first.' });
    await turn.reached;
    const queued = await full.launch({ task: 'The second.' });
    await until(async () => expect(await waitOf(queued.run)).toMatch('providers.anthropic.concurrency'));
    turn.release();
    await queued.handle.result();
  });
});

describe('--task-file', () => {
  const fileOf = (content) => {
    const file = join(lab.home, 'task.txt');
    writeFileSync(file, content);
    return file;
  };

  test('takes 250 KB from stdin', async () => {
    const task = `Make the sum add.\n${'A line of the log, in the café.\n'.repeat(7800)}The end.`;
    const scene = await lab.scene({ config: { budget: { runUsd: 100, itemUsd: 100 } } });
    const started = lab.start(['run', scene.name, '--config', scene.configFile(), '--task-file', '-', '--json'], {
      input: task,
    });
    const { run, outcome } = (await started.ended).json();
    expect([outcome, (await readReport(lab.db, run)).itemText]).toEqual(['delivered', task]);
  });

  test('reads the same task however it was saved, and names what is wrong with a file', async () => {
    const task = 'Mend the café.\n\nIt is shut.';
    const windows = `\ufeff${task.replaceAll('\n', '\r\n')}\r\n`;
    for (const content of [task, windows, Buffer.from(windows, 'utf16le'), Buffer.from(windows, 'utf16le').swap16()])
      expect(await readTaskFile(fileOf(content))).toBe(task);
    await expect(readTaskFile(fileOf(Buffer.from(task, 'latin1')))).rejects.toThrow('not UTF-8');
    await expect(readTaskFile(fileOf(' \n'))).rejects.toThrow('is empty');
    await expect(readTaskFile(fileOf('x'.repeat(3_000_000)))).rejects.toThrow('over the limit of 256 KB');
    await expect(readTaskFile(join(lab.home, 'absent'))).rejects.toThrow('Cannot read the task');
  });
});
