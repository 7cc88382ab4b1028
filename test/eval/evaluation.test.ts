import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { evalLines } from '../../src/cli/eval-lines.ts';
import { runEvaluation } from '../../src/eval/evaluation.ts';
import { folderCases } from '../../src/eval/folder.ts';
import { gatherCases } from '../../src/eval/gather.ts';
import { pageOf } from '../../src/eval/page/page.ts';
import { questionsOf } from '../../src/eval/questions.ts';
import { newBatch } from '../../src/store/batch.ts';
import { recordedCalls } from '../../src/store/calls.ts';
import { setPaused } from '../../src/store/pauses.ts';
import { briefs, deliveries, pulls, verifications } from '../../src/store/schema/index.ts';
import { openLab } from '../support/harness.ts';
import { makeRepo } from '../support/repo.ts';
import { BUGGY, DOWN, FAIL, HEALTHY, PANEL, PASS, verdictOf, withFindings } from '../support/scripts.ts';
import { erring, numberedCases, numberOf, patchOf, writeFolder } from './support.ts';

const lab = await openLab({ worker: false });
const FAIR = erring('', 0, 0);

/** A panel and a folder of cases whose requests no other test has made. */
async function bench({ count = 4, files = undefined, parts = {}, config = {} } = {}) {
  const scene = await lab.scene({ parts, config, target: { repo: '/nowhere' } });
  const folder = folderCases(writeFolder(lab.home, files ?? numberedCases(count, `The sum is off in ${scene.name}.`)));
  async function evaluate({
    offline = false,
    env = lab.env,
    interrupted = new AbortController().signal,
    ...change
  } = {}) {
    const { db, home } = lab;
    const config = { ...scene.config, ...change };
    const { cases, leftOut } = await gatherCases({ db, home, env, config, target: config.targets[0], folder });
    const asker = { id: `eval-${randomUUID()}`, target: scene.name, db, config, env, interrupted, onProgress() {} };
    return runEvaluation(asker, { questions: await questionsOf(db, config, cases), leftOut, offline });
  }
  return { ...scene, evaluate };
}

const counts = ({ falseApproval, falseRejection, undecided }) =>
  `${falseApproval.count}/${falseApproval.of} ${falseRejection.count}/${falseRejection.of} ${undecided}`;

test('recovers the error rates of scripted seats, and finds the two that are copies', async () => {
  const rates = [
    [0.3, 0.1],
    [0.05, 0.25],
    [0.3, 0.1],
  ];
  const parts = {
    gpt: erring('twin', ...rates[0]),
    gemini: erring('own', ...rates[1]),
    deepseek: erring('twin', ...rates[2]),
  };
  const report = await (await bench({ count: 120, parts })).evaluate();

  report.seats.forEach(({ falseApproval, falseRejection }, seat) => {
    [falseApproval, falseRejection].forEach(({ low, high, of }, kind) => {
      expect([of, low < rates[seat][kind], rates[seat][kind] < high]).toEqual([60, true, true]);
    });
  });
  const passed = (label) => (call) => numberOf(call) % 2 === label && parts.gpt(call).includes('"PASS"');
  const asked = Array.from({ length: 120 }, (_, index) => ({ messages: [{ text: `b; // ${index}` }] }));
  expect(counts(report.seats[0])).toBe(
    `${asked.filter(passed(1)).length}/60 ${60 - asked.filter(passed(0)).length}/60 0`,
  );
  expect(report.pairs.map(({ link }) => link)).toEqual(['none_found', 'copies', 'none_found']);
  expect(report.pairs[1].seats).toEqual([PANEL[0], PANEL[2]]);
  expect(counts(report.panel)).toBe(counts(report.seats[0]));
  expect(evalLines(report).join('\n')).toContain(`${PANEL[0]} and ${PANEL[2]} make the same errors`);
});

test('says what each gate setting and each dropped seat would have changed', async () => {
  const doubtful = (call) => (numberOf(call) % 2 ? withFindings(FAIL, { quote: 'a * b', severity: 'high' }) : PASS);
  const report = await (await bench({ parts: { gemini: doubtful } })).evaluate();
  expect(counts(report.panel)).toBe('2/2 0/2 0');
  expect(Object.fromEntries(report.alternatives.map((one) => [one.change, `${counts(one)} ${one.changed}`]))).toEqual({
    'gate.vendors: 1': '2/2 0/2 0 0',
    'gate.vendors: 3': '0/2 0/2 0 2',
    'gate.veto: off': '2/2 0/2 0 0',
    'gate.veto: high': '0/2 0/2 0 2',
    'gate.veto: medium': '0/2 0/2 0 2',
    'gate.veto: low': '0/2 0/2 0 2',
    [`without ${PANEL[0]}`]: '0/2 0/2 0 2',
    [`without ${PANEL[1]}`]: '2/2 0/2 0 0',
    [`without ${PANEL[2]}`]: '0/2 0/2 0 2',
  });
});

test('marks a change that would leave a panel which healgate refuses', async () => {
  const report = await (await bench({ count: 1, config: { panel: PANEL.slice(0, 2) } })).evaluate();
  expect(report.alternatives.filter(({ refused }) => refused).map(({ change }) => change)).toEqual(
    PANEL.slice(0, 2).map((seat) => `without ${seat}`),
  );
});

describe('a missing answer', () => {
  test('is neither an approval nor a rejection, after gate.attempts tries', async () => {
    const scene = await bench({
      parts: { gpt: FAIR, gemini: 'Hard to say.', deepseek: DOWN },
      config: { gate: { attempts: 2 } },
    });
    const report = await scene.evaluate();
    expect([...report.seats, report.panel].map(counts)).toEqual(['0/2 0/2 0', '0/0 0/0 4', '0/0 0/0 4', '0/0 0/0 4']);
    expect(['gpt', 'gemini', 'deepseek'].map((seat) => scene.calls(seat).length)).toEqual([4, 8, 8]);

    expect((await scene.evaluate({ env: {} })).cases).toEqual(report.cases);
    Object.assign(scene.parts, { gemini: FAIR, deepseek: FAIR });
    const later = await scene.evaluate();
    expect(later.seats.map(({ undecided }) => undecided)).toEqual([0, 4, 0]);
  });

  test('is what a reply from another model counts as, when recorded too', async () => {
    const parts = { gpt: { text: PASS, servedBy: 'gpt-4o-mini' }, gemini: { text: PASS, finish: 'length' } };
    const scene = await bench({ count: 1, parts, config: { gate: { attempts: 1 } } });
    for (const offline of [false, true])
      expect((await scene.evaluate({ offline })).cases[0].votes).toEqual(['missing', 'missing', 'pass']);
  });
});

describe('recorded replies', () => {
  test('make a re-run free, with no key', async () => {
    const scene = await bench({ parts: { gpt: FAIR } });
    const [first, again] = [await scene.evaluate(), await scene.evaluate({ env: {} })];
    expect(first.costUsd).toBeGreaterThan(0);
    expect(first.costUsd).toBeLessThan(first.estimate.atMostUsd);
    expect(again).toMatchObject({ costUsd: 0, misses: 0, cases: first.cases, estimate: { recorded: 12, toAsk: 0 } });
    expect(again.panel.costUsd).toBeCloseTo(first.costUsd, 6);
    expect(scene.calls()).toHaveLength(12);
  });

  test('do not answer a changed prompt: offline, that is a reported miss', async () => {
    const scene = await bench();
    await scene.evaluate();
    const panel = scene.config.panel.with(0, { model: PANEL[0], persona: 'adversary' });
    const report = await scene.evaluate({ offline: true, panel });
    expect([...report.seats, report.panel].map(counts)).toEqual(['0/0 0/0 0', '2/2 0/2 0', '2/2 0/2 0', '0/0 0/0 0']);
    expect(evalLines(report).join('\n')).toContain("Not measured: 4 requests, so the panel's figures leave out 4 of 4");
    expect(scene.calls()).toHaveLength(12);
  });

  test('are found through an index', async () => {
    const { sql, params } = recordedCalls(lab.db, ['eval-a', 'eval-b']).toSQL();
    const client = await lab.db.$client.connect();
    await client.query('set enable_seqscan = off');
    const plan = await client.query(`explain ${sql}`, params).finally(() => client.release(true));
    expect(JSON.stringify(plan.rows)).toMatch(/Index Cond: \(+work_id = ANY/);
  });
});

describe('spending', () => {
  const priced = { models: Object.fromEntries(PANEL.map((seat) => [seat, { price: { input: 0, output: 10 } }])) };
  const dear = { text: PASS, usage: { output: 10_000 } };
  const parts = { gpt: dear, gemini: dear, deepseek: dear };

  test('stops at budget.runUsd and no sooner, reports what was measured, and goes on next time', async () => {
    const scene = await bench({ parts, config: { ...priced, budget: { runUsd: 0.75 } } });
    const report = await scene.evaluate();
    expect(report).toMatchObject({ costUsd: 0.7, misses: 5, stopped: { reason: 'run_budget' } });
    expect(report.panel.notAsked).toBeGreaterThanOrEqual(2);
    expect(evalLines(report).join('\n')).toMatch(/Not measured: 5 requests.*budget\.runUsd/);
    expect(await scene.evaluate()).toMatchObject({ costUsd: 0.5, misses: 0, stopped: null });
  });

  test('stops at budget.dayUsd', async () => {
    const scene = await bench({ parts, config: priced });
    const report = await scene.evaluate({ budget: { ...scene.config.budget, dayUsd: 0.1 } });
    expect(report).toMatchObject({ costUsd: 0, misses: 12, stopped: { reason: 'day_budget' } });
  });

  test('does not begin on a paused target, after an interrupt, or without a key', async () => {
    const scene = await bench();
    await expect(scene.evaluate({ env: {} })).rejects.toThrow('needs an API key');
    expect((await scene.evaluate({ interrupted: AbortSignal.abort() })).stopped.reason).toBe('operator');
    await setPaused(lab.db, scene.name, true, { actor: 'test', origin: 'test' });
    expect((await scene.evaluate()).stopped.reason).toBe('suspended');
    expect(scene.calls()).toEqual([]);
  });
});

describe('cases', () => {
  test('reach a seat without their label or name, and differ only in the diff', async () => {
    const scene = await bench({ count: 2 });
    await scene.evaluate();
    const prompts = scene.calls('gpt').map(({ system, messages }) => system + messages[0].text);
    const [first, second] = prompts.map((text) => text.replace(/a . b; \/\/ \d/, '').replace(/[\da-f]{8,}/g, ''));
    expect(first).toBe(second);
    expect(first).not.toMatch(/right\/|wrong\/|Proof:/);
  });

  test('are left out when they hold a secret anywhere, repeat another or do not fit', async () => {
    const key = lab.env.HEALGATE_SCRIPTED_KEY;
    const patches = {
      fine: patchOf('fine'),
      repeat: patchOf('fine'),
      removed: patchOf('gone').replace('a - b', `"ghp_${'aB3dE6'.repeat(6)}"`),
      told: patchOf('told'),
      vast: patchOf('x '.repeat(40_000)),
    };
    const files = Object.entries(patches).flatMap(([name, patch]) => [
      [`right/${name}.patch`, patch],
      [`right/${name}.md`, name === 'told' ? `Use ${key}.` : 'Left out.'],
    ]);
    const config = { models: { [PANEL[1]]: { contextTokens: 16_000 } } };
    const scene = await bench({ files: Object.fromEntries(files), config });
    expect((await scene.evaluate()).leftOut).toEqual([
      { id: 'right/removed.patch', why: 'it holds a secret' },
      { id: 'right/repeat.patch', why: 'it repeats another case' },
      { id: 'right/told.patch', why: 'it holds a secret' },
      { id: 'right/vast.patch', why: "it does not fit every seat's context" },
    ]);
    expect(scene.calls()).toHaveLength(3);
  });

  test("from a remote's history are the same offline, once it has been fetched", async () => {
    const repo = makeRepo(BUGGY);
    repo.commit(HEALTHY, 'Fix the sum');
    const { config } = await lab.scene({ target: { repo: `file://${repo.path}` } });
    const gather = (offline) => gatherCases({ ...lab, config, target: config.targets[0], commits: 20, offline });
    await expect(gather(true)).rejects.toThrow('has not been fetched');
    const online = await gather(false);
    rmSync(repo.path, { recursive: true });
    expect(online.cases).toHaveLength(2);
    expect(await gather(true)).toEqual(online);
  });

  test("include deliveries that people merged as they were, or reverted, as people's decisions", async () => {
    const scene = await bench({ count: 1 });
    const record = newBatch(lab.db);
    for (const [index, fate] of ['merged', 'reverted', 'closed', 'open', 'amended'].entries()) {
      const ids = { runId: fate, workId: fate, tree: 'tree', branch: 'branch', warnings: [] };
      const [textHash, diffHash] = [record.text('The sum is off.'), record.text(patchOf(fate))];
      const brief = { fingerprint: '', title: '', labelled: false, base: '', baselineId: randomUUID() };
      const pull = fate === 'amended' ? { state: 'merged', head: 'theirs' } : { state: fate, head: 'ours' };
      record.insert(briefs, { ...ids, ...brief, textHash });
      record.insert(verifications, {
        ...ids,
        id: randomUUID(),
        diffHash,
        proof: 'unproven',
        proofHow: '',
        changedTests: [],
        unreadable: [],
      });
      record.insert(deliveries, {
        ...ids,
        commit: 'ours',
        message: '',
        committedAt: new Date(),
        draftReasons: [],
        parts: {},
      });
      record.insert(pulls, { ...ids, ...pull, target: scene.name, item: fate, ci: 'none', openedAt: new Date(index) });
    }
    await record.commit();
    const report = await scene.evaluate();
    expect(report.cases.slice(1).map(({ id, label }) => `${id} ${label}`)).toEqual([
      'run reverted wrong',
      'run merged right',
    ]);
    expect(report.leftOut).toEqual([{ id: 'run amended', why: 'it gained commits before the merge' }]);
    expect(evalLines(report)[0]).toContain("1 labelled in the folder, 2 people's decisions");
  });
});

test('text from models and items stays inert in the page and the terminal', async () => {
  const hostile = '"><script>alert(1)</script><img src=x onerror=alert(1)>\u001b[2J\u202e';
  const files = { 'right/<b>.patch': patchOf('inert'), 'right/<b>.md': hostile };
  const parts = { gpt: verdictOf('FAIL', hostile), gemini: { status: 400, body: { error: { message: hostile } } } };
  const report = await (await bench({ files, parts })).evaluate();
  const [page, terminal] = [pageOf(report), evalLines(report).join('\n')];
  expect(page).toContain('&#60;script&#62;alert(1)');
  expect(page).not.toMatch(/<script|<img|<b>\.patch|\shref=|https?:|url\(|NaN|undefined/);
  expect(page).toContain('content="default-src &#39;none&#39;;');
  expect(terminal).toContain('<script>');
  for (const text of [page, terminal]) expect(text.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
});
