import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync } from 'node:fs';
import { basename, join } from 'node:path';
import { configForPath } from '../../config/adhoc.ts';
import { type Config, configSchema } from '../../config/schema.ts';
import { packagePath, stateFolder } from '../../lib/paths.ts';
import { plain } from '../../lib/text.ts';
import { DEMO_CHECK, DEMO_MODELS, demoScript } from '../../models/scripted/demo.ts';
import { SCRIPTED_KEY_ENV, type ScriptedModels, startScriptedModels } from '../../models/scripted/server.ts';
import { ensureProgram } from '../../service/stack/programs.ts';
import { sampleVotes } from '../../store/decisions.ts';
import { openMachine } from '../../workspace/machine.ts';
import { diffLines } from '../diff-lines.ts';
import { withFullSession } from '../full-session.ts';
import { exitCodeOf, healNow, resultLines } from '../heal-now.ts';
import { type Options, optionalConfig } from '../options.ts';
import { paint, remark, report } from '../output.ts';
import { stopSignal } from '../signals.ts';
import { table } from '../table.ts';

/** `fault` is why the sandbox does not work, if it does not. */
function scriptedNotice(fault: string | undefined): string {
  const models =
    'The models in this demo are scripted: they run on loopback and cost nothing. One seat is set to be down.';
  if (!fault) return `${models}\nTemporal, Postgres, git, the sandbox and the gate are real.`;
  const without =
    "The sandbox does not work here, so this demo goes on without it: all the code that it runs is healgate's own.";
  return `${models}\nTemporal, Postgres, git and the gate are real.\n${without}\nA real run needs it. ${fault}\n`;
}

async function sandboxFault(home: string, env: NodeJS.ProcessEnv): Promise<string | undefined> {
  const bwrap = await ensureProgram('bwrap', { progress: remark, env }).catch(() => undefined);
  const machine = await openMachine({ home, bwrap, env });
  return machine.sandboxFault().finally(machine.close);
}

export default async function demo(options: Options & { live?: boolean }): Promise<number> {
  const home = join(stateFolder(), 'demo');
  const repo = makeRepository(home);
  const scripted = options.live ? undefined : await startScriptedModels(demoScript);
  // The demo keeps to its own stack, whatever services the environment names.
  const own = Object.entries(process.env).filter(([name]) => !/^(TEMPORAL_|HEALGATE_DATABASE_URL$)/.test(name));
  const env = { ...Object.fromEntries(own), [SCRIPTED_KEY_ENV]: 'scripted' };
  try {
    // A live model's code is not ours, so without a sandbox that demo is refused as any run is.
    const fault = scripted && (await sandboxFault(home, env));
    const config = scripted
      ? scriptedConfig(repo, scripted, fault ? 'none' : 'bubblewrap')
      : await liveConfig(repo, options);
    remark(
      scripted
        ? scriptedNotice(fault)
        : `This demo calls ${config.coder.model} and your panel, and spends up to $${config.budget.runUsd}.`,
    );
    const stopped = stopSignal();
    return await withFullSession({ home, env, mayBeOpen: true }, async (session) => {
      const target = config.targets[0]?.name ?? repo;
      const result = await healNow(session, { config, target, dryRun: false, mayJoin: false }, stopped);
      const diff = result.branch ? git(repo, 'diff', `main..${result.branch}`) : '';
      const { query, rows } = await sampleVotes(session.db, result.run);
      report(options, { ...result, models: scripted ? 'scripted' : 'live' }, () => [
        ...['', paint('bold', 'The diff'), ...diffLines(diff), ''],
        ...[paint('bold', 'The votes, by SQL'), query, ...table(rows), ''],
        ...resultLines(result),
        '',
        plain(`For the whole story: HEALGATE_HOME=${home} healgate show ${result.run}`),
      ]);
      return exitCodeOf(result);
    });
  } finally {
    await scripted?.close();
  }
}

function git(cwd: string, ...args: string[]): string {
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: '/dev/null' };
  return execFileSync('git', ['-c', 'user.name=demo', '-c', 'user.email=demo@example.invalid', ...args], {
    cwd,
    env,
    encoding: 'utf8',
  });
}

/** A new one each time, or the second demo would rightly find the bug covered by the first one's branch. */
function makeRepository(home: string): string {
  mkdirSync(home, { recursive: true, mode: 0o700 });
  const repo = mkdtempSync(join(home, 'split-the-bill-'));
  cpSync(packagePath('demo'), repo, { recursive: true });
  git(repo, 'init', '--quiet', '--initial-branch=main');
  git(repo, 'add', '--all');
  git(repo, 'commit', '--quiet', '--message', 'Split a bill');
  return repo;
}

function scriptedConfig(repo: string, { providers }: ScriptedModels, sandbox: Config['sandbox']) {
  return configSchema.parse({
    ...DEMO_MODELS,
    providers,
    sandbox,
    targets: [{ name: basename(repo), repo, checks: [DEMO_CHECK] }],
  });
}

async function liveConfig(path: string, options: Options) {
  const base = await optionalConfig(options);
  return (await configForPath({ path, checks: [DEMO_CHECK], base, env: process.env })).config;
}
