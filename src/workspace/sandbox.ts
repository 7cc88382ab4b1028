import { close, existsSync, mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { messageOf } from '../errors.ts';
import { stateFolder } from '../paths.ts';
import { textOf } from '../stack/processes.ts';
import { type Folder, openFolder } from './copy/files.ts';
import { headAndTail } from './output.ts';
import { exported, type Shell, startShell } from './process.ts';
import { canReach, isWithin, realOf, systemMounts } from './sandbox/system.ts';
import type { Store } from './site/store.ts';
import { findToolchains, searchPath, type Toolchains } from './toolchains.ts';

/** Where setup, the coder and the checks all see the repository. */
export const WORKSPACE = '/workspace';
export const SANDBOX_HOME = '/sandbox/home';

export interface Bubblewrap {
  program: string;
  overlay: boolean;
  toolchains: Toolchains;
  /** Arguments that show the system, the toolchains and `paths` read-only, and nothing private. */
  readOnly(paths: string[], checkout?: string): string[];
}

export interface Sandbox {
  shell: Shell;
  /** The workspace as the sandbox sees it, even after the shell has ended. */
  root: Folder;
  close(): Promise<void>;
}

export interface SandboxPlan {
  mounts: string[];
  env: Record<string, string>;
  network: boolean;
  /** The workspace's folder on the host; undefined if it is an overlay, which exists only inside. */
  folder: string | undefined;
}

const ISOLATION = ['--unshare-all', '--die-with-parent', '--new-session', '--as-pid-1', '--cap-drop', 'ALL'];
// A command's end is reported through /dev/stdout, so no command may replace that link.
const KERNEL = ['--proc', '/proc', '--dev', '/dev', '--tmpfs', '/dev/shm', '--remount-ro', '/dev'];

/** The shell is the sandbox's first process: nothing inside can kill it, and all of it ends when it does. */
export async function startSandbox(program: string, { mounts, env, network, folder }: SandboxPlan): Promise<Sandbox> {
  const shell = startShell({
    env: { PATH: '/usr/local/bin:/usr/bin:/bin:/run/current-system/sw/bin' },
    wrapper: [program, ...ISOLATION, ...(network ? ['--share-net'] : []), ...KERNEL, ...mounts]
      .concat('--remount-ro', '/')
      .concat('--info-fd', '4', '--'),
  });
  try {
    const sink = headAndTail();
    const { exitCode } = await shell.run(`${exported(env)} :`, { sink, timeoutMs: 120_000 });
    if (exitCode !== 0) throw new Error(`The sandbox did not start: ${sink.text().trim()}`);
    const pid = await shell.wrappedPid;
    const root = openFolder(Buffer.from(folder ?? `/proc/${pid}/root${WORKSPACE}`));
    // The last user of an overlay unmounts it, which waits for the disk: never on the event loop.
    return { shell, root, close: () => promisify(close)(root.fd).finally(shell.close) };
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

function mendFor(program: string): string {
  if (textOf('/proc/sys/kernel/apparmor_restrict_unprivileged_userns').trim() === '1') {
    const profile = `abi <abi/4.0>, profile healgate-bwrap ${program} flags=(unconfined) { userns, }`;
    return `AppArmor restricts user namespaces, as on Ubuntu 24.04. Write "${profile}" to /etc/apparmor.d/healgate-bwrap and run "sudo systemctl reload apparmor".`;
  }
  if (existsSync('/.dockerenv') || existsSync('/run/.containerenv') || process.env.KUBERNETES_SERVICE_HOST) {
    return 'Start the container with --security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined.';
  }
  return 'Allow user namespaces: sysctl user.max_user_namespaces=15000, and kernel.unprivileged_userns_clone=1 where it exists.';
}

/**
 * The service's state never shows. The user's checkout shows only where `paths` asks for it: it holds their
 * uncommitted files, and a check that ran its programs would not be testing the patch.
 */
function readOnlyView(folder: string, toolchains: Toolchains, state: string[]): Bubblewrap['readOnly'] {
  const system = systemMounts(join(folder, 'etc'), SANDBOX_HOME);
  const tools = toolchains.paths.map((path) => ({ path, real: realOf(path) })).filter(({ real }) => canReach(real));
  return (paths, checkout) => {
    const own = checkout === undefined ? [] : [realOf(checkout)];
    // A home that is itself a checkout still holds the user's toolchains.
    const closed = [...state, ...own.filter((path) => !isWithin(realOf(toolchains.home), path))];
    const shown = [
      ...tools.filter(({ real }) => !closed.some((each) => isWithin(real, each))).map(({ path }) => path),
      ...paths.filter((path) => !state.some((each) => isWithin(realOf(path), each))),
    ];
    return system(shown, [...closed, ...toolchains.secrets]);
  };
}

/** Runs a real sandbox, with an overlay and then without, to learn what works here. */
export async function probeBubblewrap(options: {
  program: string | undefined;
  home: string;
  store: Store;
  env: NodeJS.ProcessEnv;
}): Promise<Bubblewrap | { fault: string }> {
  const { program, home, store, env } = options;
  const orElse = 'Or set "sandbox: none" to run model-written code with no isolation.';
  if (process.platform !== 'linux') return { fault: `The sandbox needs Linux: run healgate in Docker. ${orElse}` };
  if (!program || !existsSync(program)) {
    return { fault: `bubblewrap was not found. Install it, for example with "apt install bubblewrap". ${orElse}` };
  }
  // Inside, a folder of PATH below the workspace would be the patch's to fill.
  const outside = searchPath(env).filter((path) => !isWithin(path, WORKSPACE));
  const toolchains = findToolchains({ ...env, PATH: outside.join(':') });
  const folder = store.folder();
  const readOnly = readOnlyView(folder, toolchains, [resolve(home), stateFolder(env)].map(realOf));
  const lower = join(folder, 'lower');
  mkdirSync(join(lower, 'folder'), { recursive: true });

  async function works(overlay: boolean): Promise<Bubblewrap> {
    const workspace = overlay ? overlayMount(lower, join(folder, 'upper'), WORKSPACE) : ['--bind', lower, WORKSPACE];
    const plan = {
      mounts: [...readOnly([]), ...workspace],
      env: {},
      network: false,
      folder: overlay ? undefined : lower,
    };
    const sandbox = await startSandbox(program as string, plan);
    // Replacing a folder needs extended attributes, which not every file system under an overlay has.
    const script = `rmdir ${WORKSPACE}/folder && mkdir ${WORKSPACE}/folder`;
    const { exitCode } = await sandbox.shell
      .run(script, { sink: headAndTail(), timeoutMs: 120_000 })
      .finally(sandbox.close);
    if (exitCode !== 0) throw new Error('The sandbox cannot write to its workspace');
    return { program: program as string, overlay, toolchains, readOnly };
  }

  return works(true)
    .catch(() => works(false))
    .catch((error) => ({ fault: `${messageOf(error).replace(/\.$/, '')}. ${mendFor(program)} ${orElse}` }));
}
