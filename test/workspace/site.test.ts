import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { packagePath } from '../../src/paths.ts';

const LEAVE_A_CLOSED_FOLDER = `
  import { chmodSync, writeFileSync } from 'node:fs';
  import { openSite } from './src/workspace/site.ts';
  const site = await openSite({ home: process.argv[1], bwrap: undefined });
  const folder = site.store.folder();
  writeFileSync(folder + '/file', '');
  chmodSync(folder, 0);
  await site.close();`;

test('closing a site removes folders that their owner may not enter, as overlays leave them', () => {
  const home = mkdtempSync(join(tmpdir(), 'healgate-site-'));
  onTestFinished(() => rmSync(home, { recursive: true, force: true }));
  // Root would be let in anyway.
  const asUser = process.getuid() === 0 ? ['setpriv', '--bounding-set=-dac_override,-dac_read_search'] : [];
  const [program, ...args] = [
    ...asUser,
    process.execPath,
    '--import=tsx',
    '--input-type=module',
    '-e',
    LEAVE_A_CLOSED_FOLDER,
    home,
  ];
  execFileSync(program, args, { cwd: packagePath(), stdio: 'pipe' });
  expect(readdirSync(join(home, 'workspaces'))).toEqual([]);
});
