import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { whole } from './output.ts';
import { proxyEnv } from './proxy.ts';
import { exported, quote, type Shell, startShell } from './shell.ts';

export interface CommandOptions {
  env?: Record<string, string>;
  input?: string | Buffer;
  /** Output past this ends the command with `tooMuch()`. */
  limit?: { maxBytes: number; tooMuch: () => Error };
  /** Exit codes besides 0 that `output` takes for an answer. */
  accept?: number[];
  timeoutMs?: number;
  signal?: AbortSignal;
}

export interface CommandResult {
  exitCode: number | null;
  stdout: Buffer;
  /** Read only when the command failed. */
  stderr: string;
}

export type Commands = ReturnType<typeof openCommands>;

const STRAY = /^(GIT_|BASH_|(ENV|SHELLOPTS|BASHOPTS|CDPATH|TMOUT|POSIXLY_CORRECT)$)/;
const CONNECTION = /^GIT_(SSH|SSL_|PROXY_|HTTP_|EXEC_PATH$|CONFIG_(GLOBAL|SYSTEM|NOSYSTEM)$)/;
const LIMIT = { maxBytes: 1024 ** 3, tooMuch: () => new Error('A command printed more than 1 GB.') };
/** One command, since the folder may be the one through which commands are run. */
const REMOVE = 'rm -rf -- "$1" 2>/dev/null || { chmod -R u+rwX -- "$1"; rm -rf -- "$1"; }';

/** The worker's environment without what would redirect git or bash, or let either prompt. */
function hostEnv(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return {
    ...Object.fromEntries(Object.entries(env).filter(([name]) => !STRAY.test(name) || CONNECTION.test(name))),
    ...proxyEnv(env),
    LC_ALL: 'C',
    GIT_TERMINAL_PROMPT: '0',
    GIT_ASKPASS: '',
    GIT_ATTR_NOSYSTEM: '1',
    GIT_NO_REPLACE_OBJECTS: '1',
    SSH_ASKPASS_REQUIRE: 'never',
    GCM_INTERACTIVE: 'never',
  };
}

/** Runs healgate's own commands, never a repository's, on a pool of shells. */
export function openCommands(scratch: string, workerEnv: NodeJS.ProcessEnv) {
  const env = hostEnv(workerEnv);
  const shells = new Map<Shell, string>();
  const idle: Shell[] = [];
  let started = 0;
  let closed = false;

  function take(): Shell {
    if (closed) throw new Error('The worker is shutting down.');
    const shell = idle.pop();
    if (shell?.isOpen()) return shell;
    if (shell) shells.delete(shell);
    const fresh = startShell({ env });
    shells.set(fresh, join(scratch, `shell-${started++}`));
    return fresh;
  }

  async function run(argv: string[], options: CommandOptions = {}): Promise<CommandResult> {
    const { input, limit = LIMIT, timeoutMs = 60 * 60_000, signal } = options;
    const shell = take();
    const [inputFile, errorFile] = [`${shells.get(shell)}.in`, `${shells.get(shell)}.err`];
    try {
      if (input !== undefined) writeFileSync(inputFile, input, { mode: 0o600 });
      const sink = whole(limit.maxBytes, limit.tooMuch);
      const redirect = `${input === undefined ? '' : `<${quote(inputFile)}`} 2>${quote(errorFile)}`;
      const script = `(${exported(options.env ?? {})} exec ${argv.map(quote).join(' ')}) ${redirect}`;
      const { exitCode, timedOut } = await shell.run(script, { sink, timeoutMs, signal });
      if (timedOut) throw new Error(`${argv[0]} did not finish within ${timeoutMs / 1000} s.`);
      const stderr = exitCode === 0 ? '' : readFileSync(errorFile, 'utf8').slice(-4000).trim();
      return { exitCode, stdout: sink.bytes(), stderr };
    } finally {
      if (input !== undefined) rmSync(inputFile, { force: true });
      if (shell.isOpen() && idle.length < Math.max(16, availableParallelism())) {
        idle.push(shell);
      } else {
        shells.delete(shell);
        rmSync(errorFile, { force: true });
        await shell.close();
      }
    }
  }

  /** Standard output; throws unless the command succeeds. */
  async function output(argv: string[], options?: CommandOptions): Promise<Buffer> {
    const { exitCode, stdout, stderr } = await run(argv, options);
    if (exitCode !== 0 && !options?.accept?.includes(exitCode ?? -1))
      throw new Error(`${argv[0]} failed: ${stderr || `exit code ${exitCode}`}`);
    return stdout;
  }

  return {
    run,
    output,
    /** Removes a folder, whatever modes were left in it. */
    remove: async (folder: string): Promise<void> => void (await output(['sh', '-c', REMOVE, 'remove', folder])),
    async close() {
      closed = true;
      await Promise.all([...shells.keys()].map((shell) => shell.close()));
    },
  };
}
