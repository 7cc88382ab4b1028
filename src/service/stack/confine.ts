import { messageOf, UsageError } from '../../lib/errors.ts';
import { run } from '../../lib/processes.ts';
import { mendFor } from '../../sandbox/probe.ts';
import { ensureProgram } from './programs.ts';
import { readRecord, type Server } from './server.ts';

/** The machine's files with a network of its own. The command is the first process, so all inside ends with it. */
const OWN_NETWORK = ['--unshare-all', '--as-pid-1', '--dev-bind', '/', '/'];

async function bubblewrap({ progress, env }: Server): Promise<string[]> {
  const program = await ensureProgram('bwrap', { progress, env });
  await run(program, [...OWN_NETWORK, '/bin/sh', '-c', ':'], { timeout: 60_000 }).catch((error) => {
    const said = String(error.stderr || messageOf(error)).trim();
    throw new Error(`${said.replace(/\.$/, '')}. ${mendFor(program, said)}`);
  });
  return [program, ...OWN_NETWORK];
}

/** What to put before a server's command to hide its ports. Undefined if that cannot be done, and need not be. */
export function confinement(server: Server): Promise<string[] | undefined> {
  return bubblewrap(server).catch((error) => {
    if (server.mayBeOpen ?? readRecord(server)?.ports.length) return undefined;
    throw new UsageError(
      `The embedded Temporal needs bubblewrap, as the sandbox does. ${messageOf(error)} Or set "sandbox: none" to run ` +
        "model-written code with no isolation, and Temporal open to this machine's other users.",
    );
  });
}
