import which from 'which';
import { run } from './processes.ts';

export function onPath(name: string, env: NodeJS.ProcessEnv): string | undefined {
  return which.sync(name, { nothrow: true, path: env.PATH ?? '' }) ?? undefined;
}

/** What a program prints, or undefined if it is missing or fails. It runs outside any repository. */
export async function outputOf(program: string | undefined, args: string[], env = process.env) {
  if (!program) return undefined;
  const said = await run(program, args, { cwd: '/', env, timeout: 30_000 }).catch(() => undefined);
  return said && (said.stdout.trim() || said.stderr.trim());
}
