// The Temporal UI in Chromium, as an operator uses it.
import { expect } from 'vitest';
import { openBrowser } from './browser.ts';
import { until } from './fleet.ts';

/** `url` is a door's address with its key. */
export async function openUi(lab, url) {
  const browser = await openBrowser();
  const page = await browser.newPage({ viewport: { width: 1400, height: 1500 } });
  page.setDefaultTimeout(60_000);
  await page.goto(url);
  const home = `${new URL(url).origin}/namespaces/${lab.stack.temporal.namespace}`;
  const details = page.frameLocator('iframe').last().locator('main');
  const dialog = page.locator('dialog[open]');
  const openSchedule = (target) => page.goto(`${home}/schedules/${encodeURIComponent(`healgate/sweep/${target}`)}`);

  async function submit(button) {
    const [response] = await Promise.all([
      page.waitForResponse((each) => each.request().method() !== 'GET'),
      button.click(),
    ]);
    expect(response.status()).toBe(200);
    return response.json();
  }

  async function start(workflowId) {
    const { runId } = await submit(page.getByRole('button', { name: 'Start Workflow' }));
    return lab.temporal.workflow.getHandle(workflowId, runId);
  }

  const ui = {
    ...{ page, details },
    async open(handle) {
      const { workflowId, runId } = await handle.describe();
      await page.goto(`${home}/workflows/${encodeURIComponent(workflowId)}/${runId}/user-metadata`);
    },

    /** Waits until the details match, fetching them again with the key R, and gives their text. */
    read: (pattern) =>
      until(async () => {
        await page.keyboard.press('r');
        const text = await details.innerText({ timeout: 3000 });
        expect(text).toMatch(pattern);
        return text;
      }),

    async startFromTheForm(workflowId, input) {
      await page.goto(`${home}/workflows/start-workflow?workflowId=${workflowId}&taskQueue=healgate&workflowType=heal`);
      await page.getByText('Task Queue is Active').waitFor();
      const editor = page.locator('.cm-content').first();
      await editor.fill(JSON.stringify(input, null, 2));
      // The form takes the input when the editor loses the focus.
      await editor.blur();
      return start(workflowId);
    },

    async startLike(handle) {
      await ui.open(handle);
      await page.getByRole('button', { name: 'More Actions' }).click();
      await page.getByText('Start Workflow Like This One').filter({ visible: true }).first().click();
      await page.getByText('Task Queue is Active').waitFor();
      await page.locator('.cm-content', { hasText: /request|target/ }).waitFor();
      return start(handle.workflowId);
    },

    /** Waits until a filter lists workflows with just these statuses. */
    lists: (query, statuses) =>
      until(async () => {
        await page.goto(`${home}/workflows?query=${encodeURIComponent(query)}`);
        const rows = page.getByTestId('workflows-summary-configurable-table-row');
        await rows.first().waitFor({ timeout: 10_000 });
        expect((await rows.getByTestId('workflow-status').allInnerTexts()).map((text) => text.trim())).toEqual(
          statuses,
        );
      }),

    /** Presses Pause or Unpause on a target's Schedule. */
    async toggle(target, action, reason) {
      await openSchedule(target);
      await page.getByRole('button', { name: action, exact: true }).first().click();
      await dialog.getByRole('textbox').fill(reason);
      await submit(dialog.getByRole('button', { name: action }));
    },

    async deleteSchedule(target) {
      await openSchedule(target);
      await page.locator('#schedule-actions-menu-button').click();
      await page.getByTestId('delete-schedule').click();
      await submit(dialog.getByRole('button', { name: 'Delete' }));
    },
  };
  return ui;
}
