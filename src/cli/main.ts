#!/usr/bin/env node
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { causeOf, UsageError } from '../lib/errors.ts';
import { Stop } from '../rules/outcome.ts';
import { remark } from './output.ts';

// As from Node 21 on. Without it `pg` tells where it runs by loading all of `fetch`.
if (!('navigator' in globalThis)) Object.assign(globalThis, { navigator: { userAgent: 'Node.js/20' } });

const program = new Command('healgate')
  .description(
    'Has a pinned coder model fix a repository, proves the fix, and delivers only what an independent panel approves.',
  )
  .version(manifest.version)
  .option('--config <file>', 'the config (default: healgate/healgate.yaml in the XDG config folder)')
  .configureHelp({ showGlobalOptions: true })
  .exitOverride();

const json = () => new Option('--json', 'one JSON value on stdout');
const many = (value: string, earlier: string[] = []) => [...earlier, value];

function issueNumber(value: string): number {
  if (!/^#?[1-9]\d{0,8}$/.test(value.trim())) throw new InvalidArgumentError('Give an issue number, such as 12.');
  return Number(value.replace('#', ''));
}

function roundNumber(value: string): number {
  if (!/^[1-9]\d{0,3}$/.test(value.trim())) throw new InvalidArgumentError('Give a round, such as 1.');
  return Number(value);
}

/**
 * A command is the default export of `commands/NAME.ts`. It is given the arguments and then the options, and may give
 * an exit code. Its module is loaded only when it runs, which keeps every other command quick to start.
 */
function command(usage: string, description: string) {
  return program
    .command(usage)
    .description(description)
    .action(async function (this: Command) {
      const { default: action } = await import(`./commands/${this.name()}.ts`);
      const code: unknown = await action(...this.processedArgs, this.optsWithGlobals());
      process.exitCode = typeof code === 'number' ? code : 0;
    });
}

command('demo', 'heal a bundled buggy repository with scripted models')
  .option('--live', 'use the configured models instead')
  .addOption(json());
command('init', 'add the current repository to the config');
command('doctor [target]', 'check the config, keys, services, sandbox and each target, or one').addOption(json());
command('up', 'run the service: worker, schedules, and embedded Temporal and Postgres')
  .option('--listen <host:port>', 'serve /healthz and /metrics here (default: 127.0.0.1:9464, or a free port)')
  .option('--web <host:port>', 'serve the pages and the Temporal UI here (default: 127.0.0.1:8233, or a free port)');
command('run <target-or-path>', 'heal one item, with live progress')
  .addOption(new Option('--issue <number>', 'the issue to fix').argParser(issueNumber).conflicts('task'))
  .addOption(
    new Option('--pull <number>', "the pull request to revise, or someone else's to heal")
      .argParser(issueNumber)
      .conflicts(['issue', 'task']),
  )
  .option('--task <text>', 'what to fix, in words')
  .addOption(
    new Option('--task-file <file>', 'the same from a file, or from stdin for -').conflicts(['issue', 'pull', 'task']),
  )
  .option('--hint <text>', 'advice for the coder, or what to change in the pull request')
  .option('--dry-run', 'stop at the approval and push nothing')
  .option('--check <command>', 'for a path: a check (repeatable)', many)
  .option('--setup <command>', 'for a path: what installs its dependencies')
  .option('--coder <model>', 'for a path: the coder')
  .option('--reviewer <model>', 'for a path: a seat on the panel (repeatable)', many)
  .addOption(
    new Option('--sandbox <kind>', 'for a path: none runs model-written code unconfined').choices([
      'bubblewrap',
      'none',
    ]),
  )
  .addOption(json());
command('status [target]', "each target's state and the reason for it")
  .option('--since <when>', 'sum up and list the runs since then, such as 3d or 2026-01-31')
  .addOption(json());
command('show <run>', "a run's whole story").addOption(json());
command('diff <run>', "a run's patch, for git apply")
  .option('--round <number>', 'the patch that this round reviewed, instead of the last', roundNumber)
  .option('--with-secret', 'give a patch that carries a secret');
command('sql <query>', 'a read-only query of the audit trail').addOption(json());
command('pause [target]', 'stop all work, or all on one target, at its next model call');
command('resume [target]', 'lift a pause');
command('cancel <run>', 'end a run').addOption(json());
command('temporal [arguments...]', "run Temporal's own command on healgate's server")
  .allowUnknownOption()
  .helpOption(false);
command('models <names...>', 'how model names resolve').addOption(json());
command('verify <run>', "re-derive a run's decision from the record").addOption(json());
command('eval <target>', "measure the panel on a target's own history")
  .option('--cases <folder>', 'labelled patches to use instead of the history')
  .option('--commits <count>', 'how many fix commits to build cases from', '20')
  .option('--html <file>', 'where to write the report page')
  .option('--estimate', 'show the estimated cost and stop')
  .option('--offline', 'use recorded replies only, and report the rest as misses')
  .addOption(json());

// A reader that stops early, as `head` does, is no error.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else {
    remark(`healgate: ${process.env.HEALGATE_DEBUG && error instanceof Error ? error.stack : causeOf(error)}`);
    process.exitCode = error instanceof UsageError || error instanceof Stop ? 2 : 1;
  }
}
// A worker that failed half-way through its start leaves handles that would keep the process alive.
process.stderr.write('', () => process.stdout.write('', () => process.exit()));
