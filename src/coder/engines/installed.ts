import { mkdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import type { Config } from '../../config/schema.ts';
import { messageOf, UsageError } from '../../lib/errors.ts';
import { quote } from '../../lib/shell.ts';
import { type Env, routeFor } from '../../models/route.ts';
import { openRunner } from '../../sandbox/runner.ts';
import type { Program } from '../../sandbox/sandbox.ts';
import { searchPath } from '../../sandbox/toolchains.ts';
import type { Machine } from '../../workspace/machine.ts';
import { claudeCode } from './claude-code.ts';
import { codex } from './codex.ts';
import type { Engine } from './engine.ts';
import { gemini } from './gemini.ts';

export const ENGINES = { 'claude-code': claudeCode, codex, gemini } satisfies Record<string, Engine>;

const VERSION_TIMEOUT_MS = 60_000;

/** An engine as this machine has it. */
export interface Installed extends Program {
  engine: Engine;
}

export const installCommand = ({ npmPackage, version }: Engine) => `npm install -g ${npmPackage}@${version}`;

/** What `--version` prints, with no network and none of the worker's variables. */
async function askVersion({ command, paths }: Pick<Installed, 'command' | 'paths'>, config: Config, machine: Machine) {
  const sandbox = await machine.sandbox(config.sandbox).catch((error) => {
    throw new UsageError(messageOf(error));
  });
  const folder = machine.folders.create();
  for (const name of ['workspace', 'home', 'git']) mkdirSync(join(folder, name));
  const env = { GEMINI_CLI_NO_RELAUNCH: 'true' };
  const plan = { folder, env, readable: paths, objects: join(folder, 'git'), isSetup: false };
  const runner = openRunner(sandbox, { ...plan, shared: machine.shared, timeoutMs: VERSION_TIMEOUT_MS });
  try {
    const { exitCode, output } = await runner.exec(`${command.map(quote).join(' ')} --version`);
    return {
      output: output.trim(),
      version: exitCode === 0 ? /^(?:\S+ )?(\d+\.\d+\.\d+)/m.exec(output)?.[1] : undefined,
    };
  } finally {
    await runner.close();
    await machine.commands.remove(folder);
  }
}

/** Throws a UsageError, with the mend, unless the engine speaks the coder's protocol and runs here. */
export async function requireEngine(engine: Engine, config: Config, machine: Machine, env: Env): Promise<Installed> {
  const route = routeFor(config.coder.model, config);
  if (route.api !== engine.api) {
    throw new UsageError(
      `${engine.title} speaks the ${engine.api} API, but ${route.name} is reached over ${route.api}. Pin a model such as ${engine.example}, use a provider with \`api: ${engine.api}\`, or set coder.engine to builtin.`,
    );
  }
  const mend = `Install it with "${installCommand(engine)}".`;
  const link = await which(engine.program, { path: searchPath(env).join(':') || '/nonexistent', nothrow: true });
  if (!link)
    throw new UsageError(`${engine.title} is the coder's engine, but no \`${engine.program}\` is on PATH. ${mend}`);

  const real = realpathSync(link);
  const modules = /^.*?\/node_modules(?=\/)/.exec(real)?.[0];
  // A script gets healgate's own Node: the one on PATH may be a shim that obeys the repository's version file.
  const command = real.endsWith('.js') ? [process.execPath, real] : [modules ? real : link];
  const found = { command, paths: [process.execPath, modules ?? real] };
  const { version, output } = await askVersion(found, config, machine);
  if (!version) throw new UsageError(`${link} does not tell its version. ${mend}\n${output.slice(-1000)}`.trim());
  if (version.localeCompare(engine.version, 'en', { numeric: true }) < 0) {
    throw new UsageError(`${engine.title} ${version} is too old: healgate needs ${engine.version} or later. ${mend}`);
  }
  return { engine, version, ...found };
}
