import type { Config } from '../config/schema.ts';
import { targetNamed } from '../config/targets.ts';
import { createForges } from '../forge/index.ts';
import { openRepository, type Repository } from '../git/repository.ts';
import { type Machine, openMachine } from '../workspace/machine.ts';
import type { Session } from './session.ts';

/** Lends the means to open a target's repository, as a config describes it, for a command that runs none of its code. */
export async function withRepositories<T>(
  { home, env }: Session,
  name: string,
  use: (open: (config: Config) => Promise<Repository>) => Promise<T>,
): Promise<T> {
  let machine: Machine | undefined;
  try {
    return await use(async (config) => {
      const target = targetNamed(config, name);
      const forge = createForges(env)(target);
      machine ??= await openMachine({ home, env, bwrap: undefined });
      return openRepository(machine, { target, gitEnv: () => forge.gitEnv() });
    });
  } finally {
    await machine?.close();
  }
}
