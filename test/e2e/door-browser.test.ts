// What a real browser sends to the door, from the door's own pages and from a page on another port.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, test } from 'vitest';
import { openBrowser } from '../support/browser.ts';
import { doorOf } from '../support/door.ts';
import { openLab } from '../support/harness.ts';

const [lab, browser] = await Promise.all([openLab({ worker: false }), openBrowser()]);
const door = await doorOf(lab);
const workflows = `/namespaces/${lab.stack.temporal.namespace}/workflows`;
const api = `${door.origin}/api/v1${workflows}`;

const other = createServer((_, response) => {
  response.setHeader('content-type', 'text/html');
  response.end(`<a href="${door.origin}${workflows}">link</a>
    <form method="post" action="${api}/by-form" enctype="text/plain"><button>form</button></form>`);
}).listen(0, '127.0.0.1');
await once(other, 'listening');
lab.cleanup(() => other.close().closeAllConnections());

test('a page on another port can link to the door, and can neither read, write nor frame it', async () => {
  const page = await browser.newPage();
  const answer = async (act) => (await Promise.all([page.waitForResponse(/\/namespaces\//), act()]))[0].status();
  const visitOther = () => page.goto(`http://127.0.0.1:${other.address().port}`);
  expect((await page.goto(api)).status()).toBe(401);
  await page.goto(`${api}?key=${new URL(door.url).searchParams.get('key')}`);
  expect(page.url()).toBe(api);
  expect(await page.evaluate(async (url) => [(await fetch(url)).status, document.cookie], api)).toEqual([
    200,
    expect.not.stringContaining('healgate'),
  ]);

  await visitOther();
  const read = (url) => fetch(url, { credentials: 'include' }).then((reply) => reply.status, String);
  expect(await page.evaluate(read, api)).toContain('Failed to fetch');
  const frame = (src) => void document.body.append(Object.assign(document.createElement('iframe'), { src }));
  await page.evaluate(frame, api);
  await expect.poll(() => page.frames()[1]?.url(), { timeout: 30_000 }).toMatch(/^chrome-error:/);
  expect(await answer(() => page.getByRole('button').click())).toBe(403);
  expect(await page.innerText('body')).toContain('no requests from other pages');
  await visitOther();
  expect(await answer(() => page.getByRole('link').click())).toBe(200);
});
