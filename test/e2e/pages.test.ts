// To keep a picture of each page: SCREENSHOTS=FOLDER npm run test:ui. The README's is run-page.png.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { prune } from '../../src/store/retention.ts';
import { pages } from '../../src/web/pages/index.ts';
import { erring, numberedCases, writeFolder } from '../eval/support.ts';
import { BILL, FAIR_PARTS, UNFAIR_PARTS } from '../support/bill.ts';
import { openBrowser } from '../support/browser.ts';
import { doorOf } from '../support/door.ts';
import { held, until } from '../support/fleet.ts';
import { openLab } from '../support/harness.ts';
import { BUGGY, bash, DONE, FIX, PANEL, use, verdictOf, withFindings } from '../support/scripts.ts';

const [lab, browser] = await Promise.all([openLab(), openBrowser()]);
const { namespace } = lab.stack.temporal;
const targets = [];
let config;
const door = await doorOf(lab, {
  pages: pages({ ...lab.worker.services, config: () => ({ ...config, targets }), namespace }),
});
const page = await browser.newPage();
page.setDefaultTimeout(40_000);
await page.goto(`${door.origin}/runs/0?key=${new URL(door.url).searchParams.get('key')}`);
const faults = [];
page.on('pageerror', (error) => faults.push(error.message));
page.on('console', (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));

const SCREENS = { desktop: { width: 1280, height: 1000 }, phone: { width: 375, height: 812 } };
const open = (path) => page.goto(`${door.origin}${path}`);
const textOf = (selector) => page.locator(selector).innerText();

async function scene(name, options = {}) {
  const made = await lab.scene({ ...options, target: { name, ...options.target } });
  config = made.config;
  targets.push(...config.targets);
  return made;
}
const bill = (name, parts) =>
  scene(name, { files: BILL.files, parts, config: { gate: { rounds: 2 } }, target: { checks: BILL.checks } });

/** On each screen and in each scheme, nothing is wider than the screen or has to be scrolled sideways. */
async function expectToFit(name) {
  for (const [screen, size] of Object.entries(SCREENS).reverse()) {
    await page.setViewportSize(size);
    const tooWide = await page
      .locator('html, .scroll')
      .evaluateAll((all) =>
        all.filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.textContent.slice(0, 80)),
      );
    expect(tooWide, `${name} on a ${screen}`).toEqual([]);
    for (const colorScheme of ['dark', 'light']) {
      await page.emulateMedia({ colorScheme });
      const paper = await page.locator('body').evaluate((body) => getComputedStyle(body).backgroundColor);
      expect(paper).toBe(colorScheme === 'dark' ? 'rgb(18, 22, 30)' : 'rgb(255, 255, 255)');
      const folder = process.env.SCREENSHOTS;
      if (!folder) continue;
      const clip = { x: 0, y: 0, width: size.width, height: 4000 };
      await page.screenshot({ path: join(folder, `${name}-${screen}-${colorScheme}.png`), fullPage: true, clip });
    }
  }
  expect(faults).toEqual([]);
}

const [ready, rejected] = await Promise.all([
  bill('billing', FAIR_PARTS).then((made) => made.run({ task: BILL.task })),
  bill('checkout', UNFAIR_PARTS).then((made) => made.run({ task: BILL.task })),
]);

test('a rejected run says why at once, and has each round with its votes, findings and patch', async () => {
  await open(`/runs/${rejected.run.slice(0, 8)}`);
  await expectToFit('rejected');
  expect(await textOf('#verdict')).toMatch(
    /^Rejected after 2 rounds.*cannot show an uneven split.*only moved to the last person.*One person pays/s,
  );
  if (process.env.SCREENSHOTS) {
    const { y, height } = await page.locator('#diff .file').first().boundingBox();
    const clip = { x: 0, y: 0, width: SCREENS.desktop.width, height: y + height + 6 };
    await page.screenshot({ path: join(process.env.SCREENSHOTS, 'run-page.png'), fullPage: true, clip });
  }
  await page.setViewportSize(SCREENS.phone);
  const objection = await page.locator('#verdict').getByText('only moved').boundingBox();
  expect(objection.y + objection.height).toBeLessThan(SCREENS.phone.height);
  await page.setViewportSize(SCREENS.desktop);

  expect(await textOf('#round-1')).toMatch(/pass.*gemini.*add up to the bill.*fail.*gpt-5\.5.*every leftover cent/s);
  expect(await textOf('#diff .add:has(+ .finding)')).toBe('+  shares[people - 1] += cents % people;');
  await page.getByText('The patch of round 1').click();
  expect(await textOf('#round-1 .add:has(+ .finding)')).toBe('+  shares[0] += cents % people;');

  await page.getByText('bash node --test').last().click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.locator('#diff').getByText('Download').click(),
  ]);
  expect(readFileSync(await download.path(), 'utf8')).toBe((await lab.cli(['diff', rejected.run])).stdout);
});

test('a ready run has its item, tests, cost and transcript, and leads to its workflow', async () => {
  await open(`/runs/${ready.run}`);
  await expectToFit('ready');
  expect(await textOf('#verdict')).toContain(`Commit ${ready.commit} on ${ready.branch}`);
  expect(await textOf('#item')).toContain('adds up to 999');
  expect(await textOf('#tests')).toMatch(/red_to_green.*with the patch.*Added: 1.*keeps every cent/s);
  expect(await textOf('#cost')).toContain(`$${ready.costUsd.toFixed(2)}`);
  expect(await textOf('#timeline')).toMatch(/started.*baseline.*checks.*gate.*push.*ended/s);
  await page.locator('#transcript').getByText('bash node --test').click();
  expect(await textOf('#transcript details[open]')).toMatch(/bash: command.*result of bash.*keeps every cent/s);

  await page.getByRole('link', { name: 'This run in Temporal' }).click();
  await page.getByText('Completed').first().waitFor();
  expect(page.url()).toContain(`/namespaces/${namespace}/workflows/`);
  faults.length = 0;
});

test('a run in progress says what it waits for, and its page follows it without moving the reader', async () => {
  const seat = held(FAIR_PARTS.gemini);
  const { run } = await (await bill('invoices', { ...FAIR_PARTS, gemini: seat.part })).launch({ task: BILL.task });
  await seat.reached;
  await until(async () => expect(await lab.sql('select from healgate.answers where run_id = $1', run)).toHaveLength(2));
  await open(`/runs/${run}`);
  await page.getByText(`It waits for an answer from ${PANEL[1]} (seat).`).waitFor();
  expect(await textOf('#round-1')).toMatch(/has not ruled.*pass.*gpt-5\.5/s);
  await expectToFit('running');

  await lab.sql(`insert into healgate.sweeps (target, reason, message, skips) values
    ('billing', 'idle', 'All checks are green.', '[]'), ('checkout', 'setup_failed', E'Setup exited with 1:\\nnpm error code E404', '[]')`);
  await lab.sql(
    `update healgate.pulls set ci = 'red', conflicted_head = head, url = 'https://forge.invalid/billing/pull/7' where run_id = $1`,
    ready.run,
  );
  await open('/');
  await expectToFit('overview');
  expect(await page.locator('h2').allInnerTexts()).toMatchObject({ 0: 'Needs a person', 1: 'In progress' });
  expect(await textOf('#needs')).toMatch(
    /checkout.*Setup exited.*E404.*billing.*has red CI and conflicts with its base/s,
  );
  expect(await textOf('#running')).toContain(`an answer from ${PANEL[1]}`);
  expect(await textOf('#outcomes')).toMatch(/billing\s+1 delivered.*checkout\s+1 rejected/s);
  expect((await page.locator('#days g > title').allTextContents()).join('\n')).toMatch(/1 delivered.*: \$(?!0\.00)/s);
  expect(await textOf('main')).not.toContain('All checks are green');
  await page.getByRole('link', { name: '1 rejected' }).click();
  expect(await page.locator('#runs tbody th a').getAttribute('href')).toBe(`/runs/${rejected.run}`);

  await page.setViewportSize(SCREENS.phone);
  await open(`/runs/${run}`);
  const turn = page.locator('#turn-2');
  await turn.locator('summary').click();
  await page.locator('#diff summary').first().click();
  await turn.evaluate((element) => element.scrollIntoView());
  // Safari has no anchoring of its own.
  await page.locator('html').evaluate((root) => root.style.setProperty('overflow-anchor', 'none'));
  const before = await turn.boundingBox();
  seat.release();
  await page.locator('#verdict', { hasText: 'delivered' }).waitFor();
  expect(Math.abs((await turn.boundingBox()).y - before.y)).toBeLessThan(2);
  expect(await turn.getAttribute('open')).toBe('');
  expect(await page.locator('#diff details').first().getAttribute('open')).toBeNull();
  expect(await page.title()).toMatch(/^delivered/);
});

test('what models and repositories wrote stays text', async () => {
  const TEXT = `</pre></title><img src=x onerror=alert(1)><a href="javascript:alert(1)">'\u202e\u001b[2J\u0007${'w'.repeat(300)}`;
  const path = 'src/<b id="x">.js';
  const finding = { path, quote: 'const marked', title: TEXT, body: TEXT };
  const parts = {
    coder: [{ ...FIX, text: TEXT }, use('write', { path, content: `const marked = 1; // ${TEXT}\n` }), TEXT],
    gpt: withFindings(verdictOf('FAIL', TEXT), { ...finding, severity: 'low' }),
  };
  const { run } = await (await scene('markup', { parts })).run({ task: TEXT });
  await lab.sql(`update healgate.pulls set url = 'javascript:alert(1)', ci = 'red' where run_id = $1`, run);

  for (const [name, at] of [
    ['markup', `/runs/${run}`],
    ['markup-overview', '/'],
  ]) {
    const response = await open(at);
    expect(response.headers()['content-security-policy']).toMatch(/^default-src 'none'; (?!.*unsafe)/);
    expect(await response.text()).not.toMatch(/[^\P{Cc}\n\t]|\p{Bidi_Control}/u);
    await page.locator('details').evaluateAll((all) => all.map((one) => one.setAttribute('open', '')));
    await expectToFit(name);
    expect(await page.locator('#diff .add + .finding').count()).toBe(at === '/' ? 0 : 1);
    expect(await textOf('main')).toContain('<img src=x onerror=alert(1)>');
    expect(await page.locator('img, #x, a:not([href^="/"], [href^="#"], [href^="https:"])').count()).toBe(0);
  }
});

test('a secret in a patch is on no page', async () => {
  const token = ['ghp', 'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'].join('_');
  const { run } = await (await scene('leak', { parts: { coder: [bash(`echo ${token} > src/a.txt`), DONE] } })).run();
  for (const rest of ['', '/diff', '/patch', '/turns/2'])
    expect(await (await open(`/runs/${run}${rest}`)).text()).toMatch(
      new RegExp(`^(?!.*${token}).*carries a secret`, 's'),
    );
});

test('a diff near 1 MB, 300 turns and 50,000 tests come a piece at a time', { timeout: 240_000 }, async () => {
  const report = `const ok = require('./src/sum.js').sum(2, 3) === 5;
const all = Array.from({ length: 50000 }, (_, n) => \`<testcase classname="suite" name="case \${n}">\${n === 41234 && !ok ? '<failure message="no sum"/>' : ''}</testcase>\`);
require('node:fs').writeFileSync('junit.xml', \`<testsuite>\${all.join('')}</testsuite>\`);
process.exitCode = ok ? 0 : 1;`;
  const turns = Array.from({ length: 296 }, (_, turn) => bash(`echo turn-${turn}; seq ${turn} ${turn + 150}`));
  const coder = [...turns, bash(`seq -f 'a line of generated text, number %g' 24000 > src/lines.txt`), FIX, DONE];
  const made = await scene('large', {
    files: { ...BUGGY, 'report.js': report, '.gitignore': 'junit.xml\n' },
    parts: { coder },
    config: { coder: { model: config.coder.model, maxTurns: 400 }, budget: { runUsd: 1000, itemUsd: 1000 } },
    target: { checks: ['node report.js'], report: ['junit.xml'] },
  });
  const { run } = await made.run();
  expect((await (await open(`/runs/${run}`)).body()).length).toBeLessThan(600_000);
  await expectToFit('large');

  const lines = page.locator('#diff .add');
  expect(await lines.count()).toBeLessThan(1000);
  expect(await page.locator('#diff .add:visible').allInnerTexts()).toEqual(['+exports.sum = (a, b) => a + b;']);
  await page.getByText('Show more').click();
  await page
    .locator('#diff')
    .getByText(/number 1500$/)
    .waitFor();
  await page.locator('#transcript').getByText('echo turn-290;').click();
  await page
    .locator('#transcript')
    .getByText(/turn-290\s+290\s+291/)
    .waitFor();

  await page.locator('#check-baseline-0 summary').click();
  await page.getByRole('link', { name: 'All its tests' }).click();
  expect(await textOf('.votes > li:first-child')).toMatch(/failed.*case 41234.*no sum/s);
  await page.getByRole('searchbox').fill('case 4999');
  await page.keyboard.press('Enter');
  await page.getByText('11 tests.').waitFor();
});

test('2,000 targets do not crowd the overview', async () => {
  const names = Array.from({ length: 2000 }, (_, number) => `service-${number}`);
  targets.push(...names.map((name) => ({ ...targets[0], name })));
  await lab.sql(
    `insert into healgate.sweeps (target, reason, message, skips)
    select name, case when at % 50 = 0 then 'outage' else 'idle' end, 'A sentence.', '[]' from unnest($1::text[]) with ordinality t (name, at)`,
    names,
  );
  expect((await (await open('/')).body()).length).toBeLessThan(200_000);
  await expectToFit('many-targets');
  expect(await page.locator('#needs li:visible').count()).toBe(10);
  expect(await textOf('#targets')).toMatch(/\d{4} idle targets/);
  await open('/?target=SERVICE-1999');
  expect(await textOf('#needs')).toMatch(/service-1999.*outage/s);
});

test('an address that names nothing gets a page that says so', async () => {
  const paths = [
    '/runs/nope',
    `/runs/${ready.run}/turns/999`,
    `/runs/${ready.run}/diff?from=x`,
    '/?target=nope',
    '/?days=0',
  ];
  for (const path of paths) expect([path, (await open(path)).status()]).toEqual([path, 404]);
});

test('a run whose text retention has dropped keeps its story', async () => {
  await prune(lab.db, -2 * 86_400_000);
  await open(`/runs/${rejected.run}`);
  await expectToFit('thinned');
  expect(await textOf('#verdict')).toContain('One person pays');
  expect(await textOf('#diff')).toContain('Retention has dropped it.');
  expect(await page.locator('#turn-2').textContent()).toContain('dropped by retention');
});

test("the eval page fits a phone, and breaks no model's name but at a slash", async () => {
  const parts = { gpt: erring('a', 0.3, 0.1), gemini: erring('b', 0.1, 0.2), deepseek: erring('a', 0.3, 0.1) };
  const made = await lab.scene({ parts });
  const file = join(lab.home, 'eval.html');
  const cases = writeFolder(lab.home, numberedCases(24));
  await lab.cli(['eval', made.name, '--config', made.configFile(), '--cases', cases, '--html', file]);
  await page.goto(pathToFileURL(file).href);
  await page.locator('summary').last().click();
  await expectToFit('eval');

  for (const size of Object.values(SCREENS)) {
    await page.setViewportSize(size);
    const lines = await page.locator('table').evaluateAll(
      (tables, pieces) =>
        tables.flatMap((table) => {
          const found = [];
          const texts = document.createTreeWalker(table, NodeFilter.SHOW_TEXT);
          while (texts.nextNode()) {
            for (const piece of pieces.filter((one) => texts.currentNode.data.includes(one))) {
              const range = new Range();
              range.setStart(texts.currentNode, texts.currentNode.data.indexOf(piece));
              range.setEnd(texts.currentNode, range.startOffset + piece.length);
              found.push(range.getClientRects().length);
            }
          }
          return found;
        }),
      PANEL.flatMap((model) => model.split('/')),
    );
    expect(Math.max(...lines)).toBe(1);
  }
});
