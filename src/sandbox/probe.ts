import { existsSync, mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { messageOf } from '../lib/errors.ts';
import type { Folders } from '../lib/folders.ts';
import { headAndTail } from '../lib/output.ts';
import { stateFolder } from '../lib/paths.ts';
import { allowCommand, isAppArmor } from './apparmor.ts';
import type { Bubblewrap } from './bubblewrap.ts';
import { isWithin, realOf } from './mounts.ts';
import { overlayMount, startNamespace } from './namespace.ts';
import { WORKSPACE } from './sandbox.ts';
import { findToolchains, searchPath } from './toolchains.ts';
import { readOnlyView } from './view.ts';

/** What to do about a bubblewrap that failed with the words `said`. */
export function mendFor(program: string, said: string): string {
  const inContainer =
    existsSync('/.dockerenv') || existsSync('/run/.containerenv') || process.env.KUBERNETES_SERVICE_HOST;
  if (isAppArmor(said)) {
    const next = inContainer
      ? 'In a container, set kernel.apparmor_restrict_unprivileged_userns=0 on its host instead.'
      : 'Then try again.';
    return `AppArmor restricts user namespaces, as on Ubuntu 24.04. This allows them to ${program} alone:\n  ${allowCommand(program)}\n${next}`;
  }
  if (inContainer) {
    return 'Start the container with --security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined.';
  }
  return 'Allow user namespaces: sysctl user.max_user_namespaces=15000, and kernel.unprivileged_userns_clone=1 where it exists.';
}

/** Runs a real sandbox, with an overlay and then without, to learn what works here. */
export async function probeBubblewrap(options: {
  program: string | undefined;
  home: string;
  folders: Folders;
  env: NodeJS.ProcessEnv;
}): Promise<Bubblewrap | { fault: string }> {
  const { program, home, folders, env } = options;
  const orElse = 'Or set "sandbox: none" to run model-written code with no isolation.';
  if (process.platform !== 'linux') return { fault: `The sandbox needs Linux: run healgate in Docker. ${orElse}` };
  if (!program || !existsSync(program)) {
    return { fault: `bubblewrap was not found. Install it, for example with "apt install bubblewrap". ${orElse}` };
  }
  // Inside, a folder of PATH below the workspace would be the patch's to fill.
  const outside = searchPath(env).filter((path) => !isWithin(path, WORKSPACE));
  const toolchains = findToolchains({ ...env, PATH: outside.join(':') });
  const folder = folders.create();
  const readOnly = readOnlyView(folder, toolchains, env, [resolve(home), stateFolder(env)].map(realOf));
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
    const sandbox = await startNamespace(program as string, plan);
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
    .catch((error) => ({
      fault: `${messageOf(error).replace(/\.$/, '')}. ${mendFor(program, messageOf(error))} ${orElse}`,
    }));
}
