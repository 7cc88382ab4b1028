import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { ensureProgram } from '../../service/stack/programs.ts';
import { grpcTarget } from '../../service/stack/sockets.ts';
import type { FullStack } from '../../service/stack/stack.ts';
import { remark } from '../output.ts';
import { withSession } from '../session.ts';
import { stopSignal } from '../signals.ts';

export default async function temporal(args: string[]): Promise<number> {
  const program = await ensureProgram('temporal', { progress: remark });
  const stopped = stopSignal();
  return withSession({ needs: 'all' }, async ({ stack, home, env }) => {
    const { connectionOptions, namespace } = (stack as FullStack).temporal;
    const server = { TEMPORAL_ADDRESS: grpcTarget(connectionOptions.address), TEMPORAL_NAMESPACE: namespace };
    // The user's own Temporal settings would send the command to another server.
    const apart = stack.embedded.temporal && { HOME: join(home, 'temporal'), XDG_CONFIG_HOME: undefined };
    const child = spawn(program, args, { stdio: 'inherit', env: { ...env, ...apart, ...server } });
    void stopped.then((signal) => child.kill(signal));
    const [code] = await once(child, 'exit');
    return code ?? 1;
  });
}
