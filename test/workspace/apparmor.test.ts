import { execFileSync } from 'node:child_process';
import { realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderOf, machineOf } from './support.ts';

/** A stand-in, since a test cannot turn AppArmor on. The words are those of the real one on Ubuntu 24.04. */
const refused = (words: string) => `#!/bin/sh\necho 'bwrap: ${words}' >&2; exit 1`;

test.for(['setting up uid map: Permission denied', 'loopback: Failed RTM_NEWADDR: Operation not permitted'])(
  '"%s" gets one command, with a profile for the real path alone',
  async (words) => {
    const folder = realpathSync(
      folderOf({ "o'a *{b}/bwrap": refused(words), sudo: '#!/bin/sh\n[ $1 != tee ] || cat; echo "$*"' }),
    );
    symlinkSync(join(folder, "o'a *{b}/bwrap"), join(folder, 'link'));
    const fault = await (await machineOf({ bwrap: join(folder, 'link') })).sandboxFault();
    const [command] = fault.match(/^ +printf.*$/m);
    const done = execFileSync('/bin/sh', ['-c', command], {
      env: { PATH: `${folder}:/usr/bin:/bin` },
      encoding: 'utf8',
    });
    const [name] = done.match(/healgate-bwrap-\w+/);
    expect(done.split('\n')).toEqual([
      `abi <abi/4.0>, profile ${name} "${folder}/o\\047a\\040\\052\\173b\\175/bwrap" flags=(unconfined) { userns, }`,
      `tee /etc/apparmor.d/${name}`,
      `apparmor_parser -r /etc/apparmor.d/${name}`,
      '',
    ]);
  },
);

test('another failure is not put down to AppArmor', async () => {
  const bwrap = join(folderOf({ bwrap: refused('Creating new namespace failed: No space left on device') }), 'bwrap');
  expect(await (await machineOf({ bwrap })).sandboxFault()).not.toContain('AppArmor restricts');
});
