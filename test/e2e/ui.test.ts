// To renew the manual's picture: SCREENSHOT=docs/images/temporal-ui.png npm run test:ui
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { packagePath } from '../../src/lib/paths.ts';
import { dollars } from '../../src/lib/text.ts';
import { DEMO_CHECK, DEMO_MODELS, demoScript } from '../../src/models/scripted/demo.ts';
import { closeOrphans } from '../../src/run/orphans.ts';
import { doorOf } from '../support/door.ts';
import { held, until } from '../support/fleet.ts';
import { startGitHub } from '../support/github.ts';
import { openLab } from '../support/harness.ts';
import { DONE, FIX, PASS, verdictOf, withFindings } from '../support/scripts.ts';
import { openUi } from '../support/temporal-ui.ts';

const [lab, github] = await Promise.all([openLab(), startGitHub()]);
afterAll(() => github.stop());
const ui = await openUi(lab, (await doorOf(lab)).url);
const { page, details } = ui;

async function ended(scene, wish) {
  const { handle } = await scene.launch(wish);
  await handle.result();
  await ui.open(handle);
  return handle;
}

/** The payloads of a history, which are bytes, as text. */
async function historyOf(handle) {
  const { events } = await handle.fetchHistory();
  return JSON.stringify(structuredClone(events), (_, value) =>
    value instanceof Uint8Array ? Buffer.from(value).toString() : value,
  );
}

test('an operator starts a run in the Temporal UI, and reads its stage, its votes and its steps there', async () => {
  const paths = ['package.json', 'src/split.js', 'test/split.js'];
  const files = Object.fromEntries(paths.map((path) => [path, readFileSync(packagePath('demo', path), 'utf8')]));
  const repo = await github.createRepo({ name: 'web', files });
  const issue = await repo.maintainer.openIssue({
    title: 'Splitting a bill loses cents',
    body: 'The test "the shares add up to the bill" fails.',
  });
  const late = held(demoScript({ model: 'scripted-gemini' }));
  const parts = { coder: demoScript, gpt: demoScript, gemini: late.part, deepseek: demoScript };
  const scene = await lab.scene({ parts, config: DEMO_MODELS, target: { ...repo.config, checks: [DEMO_CHECK] } });
  Object.assign(lab, { config: scene.config });
  Object.assign(lab.env, repo.env);

  const handle = await ui.startFromTheForm('heal-web', { target: 'web', issue });
  await ui.open(handle);
  await ui.read(/Heal issue 1.*Splitting a bill loses cents.*Stage: Panel.*scripted-gpt pass: The leftover cents/s);
  late.release();
  const { run } = await handle.result();

  await page.reload();
  const text = await ui.read(/Outcome: delivered as a draft.*Why a draft\s+A seat is missing/s);
  expect(text.match(/^[✓✗○] .*/gm)).toEqual([
    '✓ google/scripted-gemini pass: The cause, rounding each share, is gone.',
    expect.stringMatching(/^✓ openai\/scripted-gpt pass: The leftover cents/),
    expect.stringMatching(/^○ \S+scripted-deepseek missing: server_error: HTTP 502/),
  ]);
  const [pull] = await repo.maintainer.pullRequests();
  const links = await details.getByRole('link').evaluateAll((all) => all.map((link) => link.href));
  expect(links).toEqual([pull.url, new URL(`/runs/${run}`, page.url()).href]);
  expect(pull.body).not.toContain('not confirmed');
  const [panel, box] = await Promise.all([page.locator('main').boundingBox(), details.boundingBox()]);
  const top = await page.screenshot({ clip: { ...panel, y: 70, height: box.y + box.height - 70 } });

  await page.getByRole('tab', { name: 'Timeline' }).click();
  const timeline = page.locator('svg', { hasText: 'Review by openai/scripted-gpt' }).first();
  await until(async () => {
    for (const step of ['Baseline', 'Code', 'Verify', 'Deliver']) expect(await timeline.textContent()).toContain(step);
  });

  // The picture joins two tabs: the details, and under them the timeline.
  const images = [top, await timeline.screenshot()].map(
    (png) => `<img src="data:image/png;base64,${png.toString('base64')}">`,
  );
  await page.setContent(
    `<body style="margin:0;display:inline-grid;justify-items:center;gap:16px;padding-bottom:16px;background:#f8fafc">${images.join('')}`,
  );
  await page.locator('body').screenshot({ path: process.env.SCREENSHOT ?? join(lab.home, 'temporal-ui.png') });
});

test('the cost is that of the record while the coder works, and once the run is terminated', async () => {
  const turn = held(DONE);
  const scene = await lab.scene({ parts: { coder: [FIX, turn.part] } });
  const { handle, run } = await scene.launch();
  await turn.reached;
  const calls = await lab.sql('select cost_usd from audit.model_calls where run_id = $1 order by at', run);
  const [paid, reserved] = calls.map((call) => call.cost_usd);
  expect(paid).toBeGreaterThan(0);

  await ui.open(handle);
  const text = await ui.read(/Heal a red check.*Title: Fix failing 'node test\/sum.test.js'.*Stage: Code/s);
  expect(text).toContain(`Cost so far: ${dollars(paid)}, and up to ${dollars(reserved)} for calls in flight`);

  await handle.terminate('Enough');
  await closeOrphans(lab);
  const [{ cost_usd }] = await lab.sql('select cost_usd from audit.runs where id = $1', run);
  expect(cost_usd).toBeGreaterThanOrEqual(paid);
  expect(await ui.read(/Outcome: cancelled \(terminated\)/)).toContain(`Cost: up to ${dollars(cost_usd)}`);
  turn.release();
});

test('a veto is told, a council agent is no vote, and what people and models wrote stays text and out of history', async () => {
  const markup = (who) =>
    `${who} $1 \`\` {#id} <img src=x> [link](/x) ![image](/y) **bold** www.example.com | $2 \\`.padEnd(400, ' é%');
  const parts = {
    gpt: withFindings(verdictOf('FAIL', markup('reason')), { severity: 'critical', title: markup('finding') }),
    grok: withFindings(PASS, { severity: 'low', rule: 'style', title: 'A nit', quote: 'exports.sum' }),
  };
  const scene = await lab.scene({ parts, config: { council: { agents: [{ model: 'openrouter/x-ai/grok-4' }] } } });
  const handle = await ended(scene, { task: markup('task') });

  const text = await ui.read(/rejected \(unchanged_tree\).*Why\s+The coder left.* Vetoed by openai\/gpt-5.5/s);
  expect(text).toMatch(/Round 2: rejected Vetoed by.*critical: finding \$1/s);
  expect(text.match(/^[✓✗○] \S+/gm).map((line) => line.slice(2))).not.toContain('openrouter/x-ai/grok-4');
  expect(text).toMatch(/Council agents, which do not vote\s+\S+grok-4 \(council agent\) reported 1 finding/);
  const history = await historyOf(handle);
  expect(history).toContain('Vetoed by');
  for (const who of ['task', 'reason', 'finding']) {
    expect(text).toContain(markup(who).replaceAll('`', "'").slice(0, 90));
    expect(history).not.toContain(`${who} $1`);
  }
  const tags = await details.locator('*').evaluateAll((all) => all.map(({ localName }) => localName));
  expect(new Set(tags)).toEqual(new Set(['h3', 'p', 'code', 'strong', 'a']));
  expect(await details.getByRole('link').count()).toBe(1);
});

test("a failed setup's whole message is in the details, and its output is not in history", async () => {
  const setup = "seq -f 'line %g of the <b>log</b>' 100; exit 3";
  const handle = await ended(await lab.scene({ target: { setup } }));
  const text = await ui.read(/error \(setup_failed\).*failed with exit code 3:/s);
  expect(text.match(/^line \d+ of the <b>log<\/b>$/gm)).toHaveLength(100);
  expect(await historyOf(handle)).not.toContain('line 100');
});

test('bad input says that a target is enough', async () => {
  const handle = await ui.startFromTheForm('no-target', { repo: 'web' });
  await expect(handle.result()).rejects.toThrow();
  await ui.open(handle);
  await page.getByRole('tab', { name: 'Timeline' }).click();
  await page
    .getByText(/target\\?": \\?"web\\?" }, which is enough/)
    .first()
    .waitFor();
});
