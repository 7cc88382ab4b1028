import { chromium } from 'playwright-core';
import { afterAll } from 'vitest';
import which from 'which';

const ARGS = [
  ...['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'],
  ...['--disable-sync', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
];

/** Call at the top of a test file. The browser reaches nothing but loopback. */
export async function openBrowser() {
  const executablePath = await which('chromium').catch(() => {
    throw new Error('This test needs `chromium` on PATH. On Debian: apt-get install chromium');
  });
  const browser = await chromium.launch({ executablePath, args: ARGS });
  afterAll(() => browser.close());
  return browser;
}
