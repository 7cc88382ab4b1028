import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { packagePath } from '../../src/lib/paths.ts';

/** The environment without the developer's own keys, config or services. */
export const cleanEnv = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(TEMPORAL|HEALGATE)_|_(API_KEY|BASE_URL|TOKEN)$/.test(name)),
  ),
  XDG_CONFIG_HOME: '/nonexistent',
  HEALGATE_SCRIPTED_KEY: 'scripted-key-0123456789',
};

interface CliOptions {
  env?: NodeJS.ProcessEnv;
  cwd?: string;
  input?: string;
  /** The folder of another release, built. */
  release?: string;
}

/** Starts the built command. `ended` gives its exit code and output; `printed` waits for a pattern in either stream. */
export function startCli(args: string[], { env = {}, cwd, input, release = packagePath() }: CliOptions = {}) {
  const child = spawn(process.execPath, [join(release, 'dist', 'healgate.js'), ...args], {
    env: { ...cleanEnv, ...env },
    cwd,
    stdio: 'pipe',
  });
  child.stdin.on('error', () => {}).end(input);
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (chunk: string) => {
      output[name] += chunk;
      child.emit('output');
    });
  }
  const ended = once(child, 'close').then(([code]) => ({ code, ...output, json: () => JSON.parse(output.stdout) }));
  async function printed(pattern: RegExp) {
    while (!pattern.test(output.stdout) && !pattern.test(output.stderr)) {
      const over = await Promise.race([once(child, 'output').then(() => undefined), ended]);
      if (over) throw new Error(`healgate ended without printing ${pattern}:\n${over.stdout}${over.stderr}`);
    }
  }
  function stop(signal: NodeJS.Signals = 'SIGTERM') {
    child.kill(signal);
    return ended;
  }
  return { child, output, ended, printed, stop };
}

export const cli = (args: string[], options?: CliOptions) => startCli(args, options).ended;
