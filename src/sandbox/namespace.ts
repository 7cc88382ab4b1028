import { close, mkdirSync } from 'node:fs';
import { promisify } from 'node:util';
import { headAndTail } from '../lib/output.ts';
import { exported, startShell } from '../lib/shell.ts';
import { openFolder } from './files.ts';
import { WORKSPACE } from './sandbox.ts';
import { processesIn } from './usage.ts';
import { AS_USER } from './user.ts';

export type Namespace = Awaited<ReturnType<typeof startNamespace>>;

interface NamespacePlan {
  mounts: string[];
  env: Record<string, string>;
  network: boolean;
  /** The workspace's folder on the host; undefined if it is an overlay, which exists only inside. */
  folder: string | undefined;
}

const ISOLATION = ['--unshare-all', '--die-with-parent', '--new-session', '--as-pid-1', '--cap-drop', 'ALL'];
// A command's end is reported through /dev/stdout, so no command may replace that link.
const KERNEL = ['--proc', '/proc', '--dev', '/dev', '--tmpfs', '/dev/shm', '--remount-ro', '/dev'];
const PROCESSORS = ['--ro-bind-try', '/sys/devices/system/cpu', '/sys/devices/system/cpu'];

/** The shell is the sandbox's first process: nothing inside can kill it, and all of it ends when it does. */
export async function startNamespace(program: string, { mounts, env, network, folder }: NamespacePlan) {
  const shell = startShell({
    env: { PATH: '/usr/local/bin:/usr/bin:/bin:/run/current-system/sw/bin' },
    wrapper: [
      program,
      ...ISOLATION,
      ...AS_USER,
      ...(network ? ['--share-net'] : []),
      ...KERNEL,
      ...PROCESSORS,
      ...mounts,
    ]
      .concat('--remount-ro', '/')
      .concat('--info-fd', '4', '--'),
  });
  try {
    const sink = headAndTail();
    const { exitCode } = await shell.run(`${exported(env)} :`, { sink, timeoutMs: 120_000 });
    if (exitCode !== 0) throw new Error(`The sandbox did not start: ${sink.text().trim()}`);
    const pid = await shell.wrappedPid;
    /** The workspace as the sandbox sees it, even after the shell has ended. */
    const root = openFolder(Buffer.from(folder ?? `/proc/${pid}/root${WORKSPACE}`));
    // The last user of an overlay unmounts it, which waits for the disk: never on the event loop.
    const inside = `/proc/${pid}/root`;
    const running = () => ({ processes: processesIn(`${inside}/proc`), sharedMemory: `${inside}/dev/shm` });
    return { shell, root, running, close: () => promisify(close)(root.fd).finally(shell.close) };
  } catch (error) {
    await shell.close();
    throw error;
  }
}

/** Shows `lower` at `to`, with all writes going to `folder`. */
export function overlayMount(lower: string, folder: string, to: string): string[] {
  for (const path of [folder, `${folder}.work`]) mkdirSync(path, { recursive: true });
  return ['--overlay-src', lower, '--overlay', folder, `${folder}.work`, to];
}
