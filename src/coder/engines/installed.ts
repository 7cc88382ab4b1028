import { realpathSync } from 'node:fs';
import which from 'which';
import type { Config } from '../../config/schema.ts';
import { UsageError } from '../../errors.ts';
import { type Env, routeFor } from '../../models/route.ts';
import { headAndTail } from '../../workspace/output.ts';
import { exported, quote, startShell } from '../../workspace/process.ts';
import { startSandbox } from '../../workspace/sandbox.ts';
import type { Site } from '../../workspace/site.ts';
import { searchPath } from '../../workspace/toolchains.ts';
import { claudeCode } from './claude-code.ts';
import { codex } from './codex.ts';
import type { Engine } from './engine.ts';
import { gemini } from './gemini.ts';

export const ENGINES = { 'claude-code': claudeCode, codex, gemini } satisfies Record<string, Engine>;

const VERSION_TIMEOUT_MS = 60_000;

/** An engine as this machine has it. */
export interface Installed {
  engine: Engine;
  version: string;
  command: string[];
  /** What a sandbox must show in order to run it. */
  paths: string[];
}

export const installCommand = ({ npmPackage, version }: Engine) => `npm install -g ${npmPackage}@${version}`;

/** What `--version` prints, with no network and none of the worker's variables. */
async function askVersion({ command, paths }: Pick<Installed, 'command' | 'paths'>, config: Config, site: Site) {
  const env = { PATH: searchPath(site.env).join(':') };
  const found = config.sandbox === 'none' ? undefined : await site.bubblewrap();
  if (found && 'fault' in found) throw new UsageError(found.fault);
  const home = site.store.folder();
  const mounts = found ? ['--tmpfs', '/tmp', '--tmpfs', home, ...found.readOnly(paths)] : [];
  const sandbox = found && (await startSandbox(found.program, { mounts, env, network: false, folder: home }));
  sandbox?.root.close();
  const shell = sandbox?.shell ?? startShell({ env });
  const sink = headAndTail();
  try {
    const script = `(${exported({ HOME: home, GEMINI_CLI_NO_RELAUNCH: 'true' })} ${command.map(quote).join(' ')} --version) 2>&1`;
    const { exitCode } = await shell.run(script, { sink, timeoutMs: VERSION_TIMEOUT_MS });
    const output = sink.text().trim();
    return { output, version: exitCode === 0 ? /^(?:\S+ )?(\d+\.\d+\.\d+)/m.exec(output)?.[1] : undefined };
  } finally {
    await shell.close();
    await site.host.remove(home);
  }
}

/** Throws a UsageError, with the mend, unless the engine speaks the coder's protocol and runs here. */
export async function requireEngine(engine: Engine, config: Config, site: Site, env: Env): Promise<Installed> {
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
  const { version, output } = await askVersion(found, config, site);
  if (!version) throw new UsageError(`${link} does not tell its version. ${mend}\n${output.slice(-1000)}`.trim());
  if (version.localeCompare(engine.version, 'en', { numeric: true }) < 0) {
    throw new UsageError(`${engine.title} ${version} is too old: healgate needs ${engine.version} or later. ${mend}`);
  }
  return { engine, version, ...found };
}
