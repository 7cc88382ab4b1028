// The door alone, before a stand-in for the Temporal UI that repeats what it is sent.
import { once } from 'node:events';
import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { Hono } from 'hono';
import { afterAll, beforeEach, expect, test } from 'vitest';
import { openDoor } from '../../src/web/door.ts';
import { doorKey, doorLink } from '../../src/web/door-address.ts';
import { ask } from '../support/ports.ts';

const home = mkdtempSync(join(tmpdir(), 'healgate-door-'));
const reached = [];
const ui = createServer(async (request, response) => {
  const { method, url, headers } = request;
  reached.push({ method, url, headers, body: await text(request) });
  response.writeHead(201, { 'set-cookie': ['a=1', 'b=2'] }).end('ui');
}).listen(join(home, 'ui.sock'));
await once(ui, 'listening');

const pages = new Hono().get('/', (c) => c.text('overview'));
const door = await openDoor({ home, listen: '127.0.0.1:0', pages, ui: ui.address() });
const [key, { port }] = [doorKey(home), new URL(door.origin)];
const welcome = await ask(door.url);
const [cookie] = welcome.headers['set-cookie'][0].split(';');
const call = (method, headers, path = '/api') => ask(door.origin, { path, method, headers });

beforeEach(() => void reached.splice(0));
afterAll(() => {
  door.close();
  ui.close().closeAllConnections();
  rmSync(home, { recursive: true });
});

test('the key becomes a cookie that is not the key, and leaves the address', async () => {
  expect(welcome).toMatchObject({ status: 303, headers: { location: '/' } });
  expect(welcome.headers['set-cookie'][0]).toMatch(/HttpOnly; SameSite=Strict/);
  expect(cookie).not.toContain(key);
  expect(await call('GET', { cookie }, '/')).toMatchObject({
    body: 'overview',
    headers: { 'x-frame-options': 'SAMEORIGIN' },
  });
  expect((await ask(`${doorLink(home, '/runs/1')}&a=b`)).headers.location).toBe('/runs/1?a=b');
  expect((await call('GET', {}, `//elsewhere.example/?key=${key}`)).headers.location).toBe('/elsewhere.example/');
  expect(statSync(join(home, 'door/key')).mode & 0o777).toBe(0o600);
});

test.each([
  ['no key', 401, 'GET', {}],
  ['a wrong key in the address', 401, 'GET', {}, `/api?key=${'0'.repeat(key.length)}`],
  ['an empty key', 401, 'GET', { authorization: 'Bearer ' }, '/api?key='],
  ['a wrong key in a header', 401, 'POST', { authorization: `Bearer ${key}0` }],
  ['a wrong cookie', 401, 'POST', { cookie: cookie.replace(/=.*/, '=0') }],
  ['a foreign Host', 403, 'POST', { cookie, host: `rebound.example:${port}` }],
  ['a foreign Host with the key', 403, 'GET', { host: 'localhost.example' }, `/?key=${key}`],
  ['a write from another site', 403, 'POST', { cookie, origin: 'https://page.example' }],
  ['a write from another port', 403, 'POST', { cookie, origin: 'http://127.0.0.1:1' }],
  ['a write from a page with no origin', 403, 'POST', { cookie, origin: 'null' }],
  ["another port's form", 403, 'POST', { cookie, 'sec-fetch-site': 'same-site', 'sec-fetch-dest': 'document' }],
  ["another port's frame", 403, 'GET', { cookie, 'sec-fetch-site': 'same-site', 'sec-fetch-dest': 'iframe' }],
  ['a preflight', 403, 'OPTIONS', { origin: 'http://127.0.0.1:1' }],
])('%s is refused with %i', async (_, status, method, headers, path) => {
  const reply = await call(method, headers, path);
  expect([reply.status, reply.headers['set-cookie'], reached]).toEqual([status, undefined, []]);
});

test.each([
  ['its own page', 'POST', { cookie, origin: door.origin, 'sec-fetch-site': 'same-origin' }],
  ['a tunnel', 'POST', { cookie, host: 'localhost:1', origin: 'http://localhost:1' }],
  ['a link', 'GET', { cookie, 'sec-fetch-site': 'same-site', 'sec-fetch-dest': 'document' }],
  ['a program', 'POST', { authorization: `Bearer ${key}` }],
])('%s is let in', async (_, method, headers) => {
  expect((await call(method, headers)).status).toBe(201);
});

test('the UI gets the request without the key or its cookie, and its answer comes back whole', async () => {
  const headers = { cookie: `_csrf=1; ${cookie}`, authorization: `Bearer ${key}` };
  const reply = await ask(`${door.origin}/api/a%2Fb?q=1`, { method: 'POST', headers, body: '{}' });
  expect(reply).toMatchObject({ body: 'ui', headers: { 'set-cookie': ['a=1', 'b=2'] } });
  expect(reached).toMatchObject([{ url: '/api/a%2Fb?q=1', body: '{}', headers: { cookie: '_csrf=1' } }]);
  expect(JSON.stringify(reached)).not.toContain(key);
});

test('a restart keeps the address, and says when the UI is down or the key is spoiled', async () => {
  const other = join(home, 'other');
  const first = await openDoor({ home: other });
  first.close();
  const second = await openDoor({ home: other, ui: join(home, 'absent.sock') });
  const replies = [{ authorization: `Bearer ${doorKey(other)}` }, { cookie }].map((headers) =>
    ask(second.origin, { headers }),
  );
  expect((await Promise.all(replies).finally(second.close)).map(({ status }) => status)).toEqual([502, 401]);
  expect(second.url).toBe(first.url);
  writeFileSync(join(other, 'door/key'), '');
  await expect(openDoor({ home: other })).rejects.toThrow('Delete it');
});
