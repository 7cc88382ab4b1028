import { mkdtempSync } from 'node:fs';
import { release } from 'node:os';
import { join } from 'node:path';
import { boundedJobs } from '../lib/jobs.ts';
import { withFolder } from './files.ts';
import { isWithin } from './mounts.ts';
import { type Namespace, overlayMount, startNamespace } from './namespace.ts';
import { type Container, type ContainerPlan, type Mount, SANDBOX_HOME, type Sandbox, WORKSPACE } from './sandbox.ts';
import { END_ALL } from './service-scripts.ts';
import type { Toolchains } from './toolchains.ts';

const JOB = '/run/healgate/job';
const OUT = '/run/healgate/out';
const OBJECTS = '/run/healgate/objects';
const SHARED = '/run/healgate/shared';

/** Short of memory, the kernel ends a command before the worker or its database. */
const FIRST_TO_GO = 'echo 1000 2>/dev/null >/proc/self/oom_score_adj;';

/** Before Linux 5.14, the limit on processes counts all of the user's, outside the sandbox too. */
const COUNTS_BY_NAMESPACE = release().localeCompare('5.14', 'en', { numeric: true }) >= 0;

export function bubblewrapSandbox(bubblewrap: Bubblewrap): Sandbox {
  return {
    toolchains: bubblewrap.toolchains,
    layers: bubblewrap.overlay ? 'overlay' : 'copy',
    pathOf: ({ to }) => to,
    guards: ({ processes }) => `${FIRST_TO_GO}${COUNTS_BY_NAMESPACE ? `ulimit -u ${2 * processes} 2>/dev/null;` : ''}`,
    open: (plan) => openContainer(bubblewrap, plan),
  };
}

function openContainer({ program, toolchains, readOnly }: Bubblewrap, plan: ContainerPlan): Container {
  const at = (name: string) => join(plan.folder, name);
  const env = { ...toolchains.env, HOME: SANDBOX_HOME, TMPDIR: '/tmp', ...plan.env };
  // File jobs may run during a command, but never while the namespace under them is replaced.
  const inTurn = boundedJobs(1);
  let tmp = mkdtempSync(at('tmp/'));
  let current: (Namespace & { key: string }) | undefined;
  let closed = false;

  function mountsWith(extra: Mount[]): string[] {
    const own = (name: string, to: string) =>
      plan.lower ? overlayMount(join(plan.lower, name), at(name), to) : ['--bind', at(name), to];
    const network = ['/etc/resolv.conf', '/etc/hosts'];
    const shown = readOnly(plan.readable, plan.checkout);
    // Bubblewrap follows links as it makes mount points, so none may lie where an earlier command could write.
    const unsafe = extra.find(({ to }) => isWithin(to, WORKSPACE) || isWithin(to, SANDBOX_HOME));
    if (unsafe) throw new Error(`Nothing can be mounted at ${unsafe.to}, which commands can change.`);
    const points = [...shown.filter((_, index) => shown[index - 1] === '--ro-bind-try'), ...extra.map(({ to }) => to)];
    if (points.some((point) => /^(\/var)?\/tmp\//.test(point))) tmp = mkdtempSync(at('tmp/'));
    return [
      ...['--bind', tmp, '/tmp', '--symlink', '../tmp', '/var/tmp'],
      ...own('home', SANDBOX_HOME),
      ...shown,
      ...(plan.isSetup ? network.flatMap((file) => ['--ro-bind-try', file, file]) : []),
      ...own('workspace', WORKSPACE),
      ...['--bind', at('git'), `${WORKSPACE}/.git`],
      ...['--ro-bind', plan.objects, OBJECTS, '--ro-bind', at('job'), JOB, '--ro-bind', plan.shared, SHARED],
      ...(plan.isSetup ? [] : ['--bind', at('out'), OUT]),
      ...extra.flatMap(({ from, to, writable }) => [writable ? '--bind' : '--ro-bind', from, to]),
    ];
  }

  async function stop(): Promise<void> {
    const last = current;
    current = undefined;
    await last?.close();
  }

  /** The running namespace, replaced if it has ended or has other mounts than are asked for. */
  async function ensureNamespace(mounts?: Mount[]): Promise<Namespace> {
    if (closed) throw new Error('The workspace is closed.');
    const key = JSON.stringify(mounts ?? []);
    if (current && (!mounts || (current.key === key && current.shell.isOpen()))) return current;
    await stop();
    const folder = plan.lower ? undefined : at('workspace');
    const wanted = { mounts: mountsWith(mounts ?? []), env, network: plan.isSetup, folder };
    current = { ...(await startNamespace(program, wanted)), key };
    return current;
  }

  return {
    seen: { workspace: WORKSPACE, job: JOB, out: OUT, objects: OBJECTS, shared: SHARED },
    gitFolder: at('git'),
    async run(script, { mounts, ending = END_ALL, ...options }) {
      const { shell } = await inTurn(() => ensureNamespace(mounts));
      return shell.run(`${script}; code=$?; ${ending}; code() { return $code; }; code`, options);
    },
    running: () => (current?.shell.isOpen() ? current.running() : { processes: [] }),
    files: (job) =>
      inTurn(async () => (plan.lower ? job((await ensureNamespace()).root) : withFolder(at('workspace'), job))),
    close() {
      closed = true;
      return inTurn(stop);
    },
  };
}

export interface Bubblewrap {
  program: string;
  overlay: boolean;
  toolchains: Toolchains;
  /** Arguments that show the system, the toolchains and `paths` read-only, and nothing private. */
  readOnly(paths: string[], checkout?: string): string[];
}
