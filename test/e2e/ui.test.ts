// To renew the manual's picture: SCREENSHOT=docs/images/temporal-ui.png npm run test:ui
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { afterAll, expect, test } from 'vitest';
import which from 'which';
import { packagePath } from '../../src/lib/paths.ts';
import { DEMO_CHECK, DEMO_MODELS, demoScript } from '../../src/models/scripted/demo.ts';
import { doorOf } from '../support/door.ts';
import { held, until } from '../support/fleet.ts';
import { startGitHub } from '../support/github.ts';
import { openLab } from '../support/harness.ts';

const executablePath = await which('chromium').catch(() => {
  throw new Error('This test needs `chromium` on PATH. On Debian: apt-get install chromium');
});
const args = [
  ...['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'],
  ...['--disable-sync', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
];
const [lab, github, browser] = await Promise.all([openLab(), startGitHub(), chromium.launch({ executablePath, args })]);
afterAll(() => Promise.all([github.stop(), browser.close()]));
const page = await browser.newPage({ viewport: { width: 1400, height: 1400 } });
page.setDefaultTimeout(80_000);
const door = await doorOf(lab);
await page.goto(door.url);
const workflows = `${door.origin}/namespaces/${lab.stack.temporal.namespace}/workflows`;

async function startFromTheForm(workflowId, input) {
  await page.goto(`${workflows}/start-workflow?workflowId=${workflowId}&taskQueue=healgate&workflowType=heal`);
  await page.getByText('Task Queue is Active').waitFor();
  const editor = page.locator('.cm-content');
  await editor.fill(JSON.stringify(input, null, 2));
  // The form takes the input when the editor loses the focus.
  await editor.blur();
  const [started] = await Promise.all([
    page.waitForResponse((response) => response.request().method() === 'POST'),
    page.getByRole('button', { name: 'Start Workflow' }).click(),
  ]);
  return `${workflows}/${workflowId}/${(await started.json()).runId}`;
}

/** The details are fetched again on the key R. */
async function expectDetails(pattern) {
  await until(async () => {
    await page.keyboard.press('r');
    expect(await page.frameLocator('iframe').locator('main').innerText({ timeout: 2000 })).toMatch(pattern);
  });
}

test('an operator starts a run in the Temporal UI, and reads its stage, its votes and its steps there', async () => {
  const paths = ['package.json', 'src/split.js', 'test/split.js'];
  const files = Object.fromEntries(paths.map((path) => [path, readFileSync(packagePath('demo', path), 'utf8')]));
  const repo = await github.createRepo({ name: 'web', files });
  const issue = await repo.maintainer.openIssue({ title: 'Splitting a bill loses cents' });
  const late = held(demoScript({ model: 'scripted-gemini' }));
  const parts = { coder: demoScript, gpt: demoScript, gemini: late.part, deepseek: demoScript };
  const scene = await lab.scene({ parts, config: DEMO_MODELS, target: { ...repo.config, checks: [DEMO_CHECK] } });
  Object.assign(lab, { config: scene.config });
  Object.assign(lab.env, repo.env);

  const run = await startFromTheForm('heal-web', { target: 'web', issue });
  await page.goto(`${run}/user-metadata`);
  await expectDetails(/Heal issue 1.*Splitting a bill loses cents.*Target: web.*Stage: Panel.*scripted-gpt pass/s);
  late.release();
  await lab.temporal.workflow.getHandle('heal-web').result();

  await page.reload();
  await expectDetails(/Outcome: delivered as a draft.*Cost: \$0\.00/s);
  const details = page.frameLocator('iframe').locator('main');
  const votes = (await details.innerText()).match(/scripted-\w+ \w+(?=:)/g);
  expect(votes.sort()).toEqual(['scripted-deepseek missing', 'scripted-gemini pass', 'scripted-gpt pass']);
  const [pull] = await repo.maintainer.pullRequests();
  expect(await details.getByRole('link', { name: 'pull request' }).getAttribute('href')).toBe(pull.url);
  expect(pull.body).not.toContain('not confirmed');
  const [panel, text] = await Promise.all([page.locator('main').boundingBox(), details.boundingBox()]);
  const top = await page.screenshot({ clip: { ...panel, y: 70, height: text.y + text.height - 70 } });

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
