import { join } from 'node:path';
import { exported, startShell } from '../lib/shell.ts';
import { withFolder } from './files.ts';
import type { Container, ContainerPlan, Sandbox } from './sandbox.ts';
import { findToolchains } from './toolchains.ts';
import { processesOfSession } from './usage.ts';

/** Runs commands with all of the worker's rights. Only their environment and their home are their own. */
export function noSandbox(workerEnv: NodeJS.ProcessEnv): Sandbox {
  const toolchains = findToolchains(workerEnv);

  function open({ folder, env, objects, shared }: ContainerPlan): Container {
    const at = (name: string) => join(folder, name);
    const variables = exported({ ...toolchains.env, HOME: at('home'), TMPDIR: at('tmp'), ...env });
    let session: number | undefined;
    return {
      seen: { workspace: at('workspace'), job: at('job'), out: at('out'), objects, shared },
      gitFolder: at('workspace/.git'),
      run(script, options) {
        const shell = startShell({ env: { PATH: workerEnv.PATH }, strays: true });
        session = shell.session;
        return shell.run(`${variables} ${script}`, options).finally(shell.close);
      },
      running: () => ({ processes: processesOfSession(session) }),
      files: (job) => withFolder(at('workspace'), job),
      close: async () => {},
    };
  }

  return { toolchains, layers: 'rebuild', pathOf: ({ from }) => from, guards: () => '', open };
}
