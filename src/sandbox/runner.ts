import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Config } from '../config/schema.ts';
import { boundedJobs } from '../lib/jobs.ts';
import { headAndTail, type Sink } from '../lib/output.ts';
import { run } from '../lib/processes.ts';
import { type Exit, exported, quote } from '../lib/shell.ts';
import { withoutColour } from '../lib/text.ts';
import { limitsOf, openWatch } from './limits.ts';
import type { Container, ContainerPlan, Mount, Sandbox } from './sandbox.ts';
import { openServices } from './services.ts';

export interface ExecOptions {
  timeoutMs?: number;
  signal?: AbortSignal;
  input?: string | Buffer;
  env?: Record<string, string>;
  /** For this command only. Without a sandbox nothing is mounted. */
  mounts?: Mount[];
  /** Is given all of the output, as it comes. */
  sink?: Sink;
  /** A check is not run, or is ended, when a service fails. Any other command runs on, and is told. `unused` starts none. */
  services?: 'required' | 'unused';
}

export interface ExecResult {
  exitCode: number | null;
  /** Standard output and error together; head and tail only, and no colours. */
  output: string;
  timedOut: boolean;
  ms: number;
  /** A required service failed, so the result says nothing about the code. `output` says why. */
  serviceFailed?: true;
}

/** Runs commands, one at a time, on the `workspace` and `home` in one folder. */
export interface Runner extends Pick<Container, 'seen' | 'gitFolder' | 'files' | 'close'> {
  /** Where the worker finds `seen.shared`, which commands read, and `seen.out`, in which they may leave anything. */
  outside: { shared: string; out: string };
  exec(command: string, options?: ExecOptions): Promise<ExecResult>;
}

/** The exit code of a process that SIGKILL ended. */
const KILLED = 137;

const ENV = { CI: 'true', TERM: 'xterm', GIT_OPTIONAL_LOCKS: '0', USER: 'healgate', SHELL: '/bin/bash' };

/** Only setup has the network, and npm would otherwise go on trying it for over a minute. */
const OFFLINE = { npm_config_fetch_retries: '0' };

/** As in a login shell, what was installed into the home comes first. */
const OWN_PROGRAMS = 'PATH=$HOME/.local/bin:$PATH;';

/** `timeoutMs` is for each command that names none. */
export function openRunner(
  sandbox: Sandbox,
  plan: ContainerPlan & Pick<Config, 'limits'> & { timeoutMs: number; services?: string[] },
): Runner {
  const at = (name: string) => join(plan.folder, name);
  for (const name of ['job', 'out', 'tmp']) mkdirSync(at(name), { recursive: true });
  const container = sandbox.open({ ...plan, env: { ...ENV, ...(!plan.isSetup && OFFLINE), ...plan.env } });
  const { seen, gitFolder } = container;
  const inTurn = boundedJobs(1);
  const closing = new AbortController();
  const limits = limitsOf(plan.limits);
  const watch = openWatch(limits, plan.folder, container.running);
  const guards = sandbox.guards(limits);
  const services = plan.services?.length
    ? openServices(container, { commands: plan.services, out: at('out'), guards, timeoutMs: plan.timeoutMs, limits })
    : undefined;

  /** Deletes the files in /tmp, so that the next command has room. */
  async function clearScratch(others: string[]): Promise<void> {
    await run('find', [at('tmp'), '-mindepth', '1', '!', '-type', 'd', '-delete']).catch(() => {});
    await watch.measure(others);
  }

  async function exec(command: string, options: ExecOptions): Promise<ExecResult> {
    const { timeoutMs = plan.timeoutMs, input, mounts = [], env = {} } = options;
    const signal = AbortSignal.any([closing.signal, ...(options.signal ? [options.signal] : [])]);
    signal.throwIfAborted();
    writeFileSync(at('job/command'), command);
    if (input !== undefined) writeFileSync(at('job/input'), input);
    // The command is read from a file, since one argument cannot be longer than 128 KB.
    const start = `exec "$BASH" --norc -c ${quote(`eval "$(<${quote(`${seen.job}/command`)})"`)} bash`;
    const stdin = input === undefined ? '' : `<${quote(`${seen.job}/input`)}`;
    const script = `(${guards} ${OWN_PROGRAMS} ${services?.mark ?? ''} ${exported(env)} cd ${quote(seen.workspace)} && ${start}) ${stdin} >/dev/stdout 2>&1`;
    const kept = headAndTail();
    const sink: Sink = {
      add(chunk) {
        kept.add(chunk);
        options.sink?.add(chunk);
      },
    };
    const began = performance.now();
    const others = mounts.flatMap(({ from, writable }) => (writable ? from : []));
    const {
      result: { fault, ...exit },
      breach,
    } = await watch.during<Exit & { fault?: string }>(others, (halt) => {
      const how = { sink, timeoutMs, signal, halt, mounts };
      return services ? services.run(script, how, options.services) : container.run(script, how);
    });
    const ms = Math.round(performance.now() - began);
    if (breach?.limit === 'disk') await clearScratch(others);
    const stopped = breach ? `\n[healgate stopped the command: ${breach.message}]` : '';
    if (fault && options.services === 'required')
      return { exitCode: null, timedOut: false, output: fault + stopped, ms, serviceFailed: true };
    const said = withoutColour(kept.text());
    const notes = (fault ? `\n[${fault}\nThe services start afresh for the next command.]` : '') + stopped;
    const output = said ? said + notes : notes.trimStart();
    return { ...(breach ? { exitCode: KILLED, timedOut: false } : exit), output, ms };
  }

  return {
    seen,
    outside: { shared: plan.shared, out: at('out') },
    gitFolder,
    exec: (command, options = {}) => inTurn(() => exec(command, options), options.signal),
    async files(job) {
      closing.signal.throwIfAborted();
      return container.files(job);
    },
    async close() {
      closing.abort(new Error('The workspace is closed.'));
      await inTurn(container.close);
    },
  };
}
