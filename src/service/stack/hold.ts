import { addClaim, countClaims, withLock } from '../../lib/claims.ts';
import { messageOf } from '../../lib/errors.ts';
import { isAlive } from '../../lib/processes.ts';
import { repeat } from '../every.ts';
import { fileOf, isOpen, readRecord, type Server, type ServerRecord } from './server.ts';

export type Hold = { ports: number[]; release(): Promise<void> };

function running(server: Server): ServerRecord | undefined {
  const record = readRecord(server);
  return record?.ready && isAlive(record.process) ? record : undefined;
}

/** Loaded late: joining a running server should cost next to nothing. */
const start = async (server: Server, fixedPorts?: number[]) =>
  (await import('./launch.ts')).startServer(server, fixedPorts);

/** The server to share. An open one that no command holds any more is replaced, since it may now be locked. */
function joinable(server: Server): ServerRecord | undefined {
  const record = running(server);
  return record && isOpen(server, record.ports) && countClaims(fileOf(server, 'users')) === 0 ? undefined : record;
}

/** Starts a server again, on the ports that its clients know, whenever it dies. Returns how to stop doing so. */
function keepAlive(server: Server, ports: number[]): () => Promise<void> {
  let notBefore = 0;
  async function check(): Promise<void> {
    try {
      if (performance.now() < notBefore || running(server)) return;
      server.progress(`The embedded ${server.name} stopped; starting it again`);
      await withLock(fileOf(server, 'lock'), async () => running(server) ?? start(server, ports));
    } catch (error) {
      notBefore = performance.now() + 5_000;
      server.progress(messageOf(error));
    }
  }
  return repeat(250, check, { ref: false });
}

/** Joins a server, starting it if need be. It runs at least until the hold is released or this process dies. */
export function hold(server: Server, supervise: boolean): Promise<Hold> {
  return withLock(fileOf(server, 'lock'), async () => {
    const { ports } = joinable(server) ?? (await start(server));
    const unclaim = addClaim(fileOf(server, 'users'));
    const stopWatching = supervise ? keepAlive(server, ports) : undefined;
    const release = async () => {
      await stopWatching?.();
      unclaim();
    };
    return { ports, release };
  });
}
