import { existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { millis } from '../../config/schema.ts';
import { Stop } from '../../errors.ts';
import { type Folder, openFolder } from '../copy/files.ts';
import { writeGitFolder } from '../git/mirror.ts';
import { localPath } from '../git/remote.ts';
import { headAndTail } from '../output.ts';
import { exported, quote, type Shell, startShell } from '../process.ts';
import type { Repository } from '../repository.ts';
import { type Bubblewrap, overlayMount, SANDBOX_HOME, type Sandbox, startSandbox, WORKSPACE } from '../sandbox.ts';
import { boundedJobs } from '../site/jobs.ts';
import { findToolchains } from '../toolchains.ts';
import { isWithin } from './system.ts';

export interface Mount {
  from: string;
  /** Outside the workspace and the home. */
  to: string;
  writable?: boolean;
}

export interface ExecOptions {
  /** The target's `timeout` by default. */
  timeoutMs?: number;
  signal?: AbortSignal;
  input?: string | Buffer;
  env?: Record<string, string>;
  /** For this command only. Without a sandbox nothing is mounted. */
  mounts?: Mount[];
}

export interface ExecResult {
  exitCode: number | null;
  /** Standard output and error together; head and tail only. */
  output: string;
  timedOut: boolean;
  ms: number;
}

/** Runs commands, one at a time, on the `workspace` and `home` in one folder. */
export interface Runner {
  /** Where commands see the workspace. */
  path: string;
  exec(command: string, options?: ExecOptions): Promise<ExecResult>;
  /** Runs `job` on the workspace's files as commands see them. */
  files<T>(job: (root: Folder) => T | Promise<T>): Promise<T>;
  /** Gives git inside an index file that lists the tree of `head`. */
  showIndex(index: Buffer): void;
  close(): Promise<void>;
}

export interface RunnerPlan {
  folder: string;
  /** A layer that shows through wherever `folder` has nothing of its own. */
  lower?: string;
  /** The commit that git shows as checked out. */
  head: string;
  /** Given for setup alone, which has the network and may write to a git folder that is then thrown away. */
  setup?: { paths: string[] };
}

const JOB = '/run/healgate/job';
const OBJECTS = '/run/healgate/objects';
const GIT_CONFIG = '[core]\nrepositoryformatversion = 0\ncheckStat = minimal\ntrustctime = false\nquotePath = false\n';
const ENV = { CI: 'true', TERM: 'dumb', NO_COLOR: '1', GIT_OPTIONAL_LOCKS: '0', USER: 'healgate', SHELL: '/bin/bash' };
// Signalling every process is meant for a sandbox's first process alone.
const END_THE_REST = 'code=$?; while [ $$ = 1 ] && kill -9 -1; do :; done; code() { return $code; }; code';

/** Undefined where the operator has turned the sandbox off. */
export async function requireSandbox({ site, sandbox }: Repository): Promise<Bubblewrap | undefined> {
  if (sandbox === 'none') return undefined;
  const found = await site.bubblewrap();
  if ('fault' in found) throw new Stop('no_sandbox', found.fault);
  return found;
}

export function gitFolderOf(folder: string, bubblewrap: Bubblewrap | undefined): string {
  return join(folder, bubblewrap ? 'git' : 'workspace/.git');
}

export function openRunner(repository: Repository, bubblewrap: Bubblewrap | undefined, plan: RunnerPlan): Runner {
  const { site, target, mirror } = repository;
  const at = (name: string) => join(plan.folder, name);
  const [path, home, job] = bubblewrap ? [WORKSPACE, SANDBOX_HOME, JOB] : [at('workspace'), at('home'), at('job')];
  const tools = bubblewrap?.toolchains ?? findToolchains(site.env);
  const env = { ...ENV, ...tools.env, HOME: home, TMPDIR: bubblewrap ? '/tmp' : at('tmp'), ...target.env };
  const commands = boundedJobs(1);
  // File jobs may run during a command, but never while the sandbox under them is replaced.
  const turns = boundedJobs(1);
  const closing = new AbortController();
  let current: (Sandbox & { key: string }) | undefined;

  const absent = target.mounts.find((mount) => !existsSync(mount));
  if (absent) throw new Stop('bad_config', `Target ${target.name} mounts ${absent}, which does not exist.`);
  for (const name of ['job', 'tmp']) mkdirSync(at(name), { recursive: true });
  let tmp = mkdtempSync(at('tmp/'));
  const shallow = join(mirror.path, 'shallow');
  writeGitFolder(gitFolderOf(plan.folder, bubblewrap), {
    HEAD: `${plan.head}\n`,
    config: GIT_CONFIG,
    'objects/info/alternates': `${bubblewrap ? OBJECTS : join(mirror.path, 'objects')}\n`,
    ...(existsSync(shallow) && { shallow: readFileSync(shallow) }),
  });

  function mountsFor({ readOnly }: Bubblewrap, extra: Mount[]): string[] {
    const own = (name: string, to: string) =>
      plan.lower ? overlayMount(join(plan.lower, name), at(name), to) : ['--bind', at(name), to];
    const network = ['/etc/resolv.conf', '/etc/hosts'];
    const asked = [...target.mounts.map((mount) => resolve(mount)), ...(plan.setup?.paths ?? [])];
    const shown = readOnly(asked, localPath(target.repo));
    // Bubblewrap follows links as it makes mount points, so none may lie where an earlier command could write.
    const unsafe = extra.find(({ to }) => isWithin(to, WORKSPACE) || isWithin(to, SANDBOX_HOME));
    if (unsafe) throw new Error(`Nothing can be mounted at ${unsafe.to}, which commands can change.`);
    const points = [...shown.filter((_, index) => shown[index - 1] === '--ro-bind-try'), ...extra.map(({ to }) => to)];
    if (points.some((point) => /^(\/var)?\/tmp\//.test(point))) tmp = mkdtempSync(at('tmp/'));
    return [
      ...['--bind', tmp, '/tmp', '--symlink', '../tmp', '/var/tmp'],
      ...own('home', SANDBOX_HOME),
      ...shown,
      ...(plan.setup ? network.flatMap((file) => ['--ro-bind-try', file, file]) : []),
      ...own('workspace', WORKSPACE),
      ...[plan.setup ? '--bind' : '--ro-bind', at('git'), `${WORKSPACE}/.git`],
      ...['--ro-bind', join(mirror.path, 'objects'), OBJECTS, '--ro-bind', at('job'), JOB],
      ...extra.flatMap(({ from, to, writable }) => [writable ? '--bind' : '--ro-bind', from, to]),
    ];
  }

  async function stop(): Promise<void> {
    const last = current;
    current = undefined;
    await last?.close();
  }

  /** The running sandbox, replaced if it has ended or has other mounts than are asked for. */
  async function ensureSandbox(found: Bubblewrap, mounts?: Mount[]): Promise<Sandbox> {
    closing.signal.throwIfAborted();
    const key = JSON.stringify(mounts ?? []);
    if (current && (!mounts || (current.key === key && current.shell.isOpen()))) return current;
    await stop();
    const folder = plan.lower ? undefined : at('workspace');
    const sandbox = { mounts: mountsFor(found, mounts ?? []), env, network: plan.setup !== undefined, folder };
    current = { ...(await startSandbox(found.program, sandbox)), key };
    return current;
  }

  async function exec(command: string, options: ExecOptions): Promise<ExecResult> {
    const { timeoutMs = millis(target.timeout), input, mounts = [] } = options;
    const signal = AbortSignal.any([closing.signal, ...(options.signal ? [options.signal] : [])]);
    signal.throwIfAborted();
    writeFileSync(at('job/command'), command);
    if (input !== undefined) writeFileSync(at('job/input'), input);
    // The command is read from a file, since one argument cannot be longer than 128 KB.
    const start = `exec "$BASH" --norc -c ${quote(`eval "$(<${quote(`${job}/command`)})"`)} bash`;
    const stdin = input === undefined ? '' : `<${quote(`${job}/input`)}`;
    const variables = exported(bubblewrap ? (options.env ?? {}) : { ...env, ...options.env });
    const script = `(${variables} cd ${quote(path)} && ${start}) ${stdin} >/dev/stdout 2>&1`;
    const shell: Shell = bubblewrap
      ? (await turns(() => ensureSandbox(bubblewrap, mounts))).shell
      : startShell({ env: { PATH: site.env.PATH }, strays: true });
    const sink = headAndTail();
    const began = performance.now();
    try {
      const exit = await shell.run(bubblewrap ? `${script}; ${END_THE_REST}` : script, { sink, timeoutMs, signal });
      return { ...exit, output: sink.text(), ms: Math.round(performance.now() - began) };
    } finally {
      if (!bubblewrap) await shell.close();
    }
  }

  async function files<T>(work: (root: Folder) => T | Promise<T>): Promise<T> {
    closing.signal.throwIfAborted();
    if (bubblewrap && plan.lower) return work((await ensureSandbox(bubblewrap)).root);
    const root = openFolder(Buffer.from(at('workspace')));
    try {
      return await work(root);
    } finally {
      root.close();
    }
  }

  return {
    path,
    exec: (command, options = {}) => commands(() => exec(command, options), options.signal),
    files: (work) => turns(() => files(work)),
    showIndex: (index) => writeFileSync(join(gitFolderOf(plan.folder, bubblewrap), 'index'), index),
    async close() {
      closing.abort(new Error('The workspace is closed.'));
      await commands(() => turns(stop));
    },
  };
}
