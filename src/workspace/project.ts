import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { millis } from '../config/cadence.ts';
import type { Config } from '../config/schema.ts';
import { HEALGATE } from '../git/author.ts';
import { writeGitFolder } from '../git/mirror.ts';
import { localPath } from '../git/remote.ts';
import { openRepository, type RepositoryOptions } from '../git/repository.ts';
import type { Sink } from '../lib/output.ts';
import { Stop } from '../rules/outcome.ts';
import { openRunner, type Runner } from '../sandbox/runner.ts';
import type { ContainerPlan, Sandbox } from '../sandbox/sandbox.ts';
import type { Machine } from './machine.ts';
import { withTools } from './tools.ts';

const inQuotes = (value: string) => `"${value.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;

/**
 * Submodules are checked out already, so `git submodule update` is told that none is its to fetch. Without a sandbox the
 * origin is in reach, so a push is sent nowhere.
 */
const gitConfig = (origin: string) => `[core]
repositoryformatversion = 0
checkStat = minimal
trustctime = false
quotePath = false
[user]
name = ${HEALGATE.name}
email = ${HEALGATE.email}
[gc]
auto = 0
[submodule]
active = :(exclude)*
[remote "origin"]
url = ${inQuotes(origin)}
pushurl = /dev/null
`;

/** A repository, with the means to run its code. */
export type Project = ReturnType<typeof openProject>;

interface ProjectOptions extends RepositoryOptions, Pick<Config, 'sandbox' | 'limits'> {
  /** Is told as setup or a check starts, and takes all of its output. */
  follow?(command: string): Sink;
}

export function openProject(machine: Machine, options: ProjectOptions) {
  const { target } = options;
  /** With the target's tools in it. Throws `Stop('no_sandbox')` where the sandbox does not work. */
  async function sandbox(signal?: AbortSignal): Promise<Sandbox> {
    if (options.sandbox === 'none' && target.services.length > 0) {
      const why = "Without one they would be open to this machine, and runs would share each other's data.";
      throw new Stop('bad_config', `The \`services\` of ${target.name} need the sandbox. ${why}`);
    }
    return withTools(machine, target, await machine.sandbox(options.sandbox), signal);
  }
  /** Whether two copies can run at once without meeting, as on a port. */
  const isIsolated = options.sandbox !== 'none';
  return {
    ...openRepository(machine, options),
    machine,
    sandbox,
    limits: options.limits,
    follow: options.follow,
    isIsolated,
  };
}

export interface RunnerPlan extends Pick<ContainerPlan, 'folder' | 'lower'> {
  /** The commit that git shows as checked out. */
  head: string;
  /** The fetched commit that `head` is or builds on. Its tags are shown. */
  base: string;
  origin: string;
  /** Given for setup alone: further paths that it may read. */
  setupPaths?: string[];
}

/** Runs the repository's commands in a folder that git takes for a checkout of it. */
export function openProjectRunner(
  { target, mirror, limits, machine }: Project,
  sandbox: Sandbox,
  plan: RunnerPlan,
): Runner {
  const absent = target.mounts.find((mount) => !existsSync(mount));
  if (absent) throw new Stop('bad_config', `Target ${target.name} mounts ${absent}, which does not exist.`);
  const runner = openRunner(sandbox, {
    ...plan,
    env: target.env,
    limits,
    timeoutMs: millis(target.timeout),
    readable: [...target.mounts.map((mount) => resolve(mount)), ...(plan.setupPaths ?? [])],
    checkout: localPath(target.repo),
    objects: join(mirror.path, 'objects'),
    shared: machine.shared,
    isSetup: plan.setupPaths !== undefined,
    services: plan.setupPaths ? [] : target.services,
  });
  const shallow = join(mirror.path, 'shallow');
  writeGitFolder(runner.gitFolder, {
    HEAD: `${plan.head}\n`,
    config: gitConfig(plan.origin),
    'packed-refs': readFileSync(mirror.acceptance(plan.base)),
    'objects/info/alternates': `${runner.seen.objects}\n`,
    ...(existsSync(shallow) && { shallow: readFileSync(shallow) }),
  });
  return runner;
}

/** Gives git inside an index file that lists the tree of its `head`. */
export function showIndex({ gitFolder }: Runner, index: Buffer): void {
  writeFileSync(join(gitFolder, 'index'), index);
}
