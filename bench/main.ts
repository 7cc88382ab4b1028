// The speed table: `tsx bench/main.ts [measure…] [--quick] [--json]`. It times the built product, so build first.
import { existsSync } from 'node:fs';
import { loadavg } from 'node:os';
import { Argument, Command } from 'commander';
import { messageOf } from '../src/lib/errors.ts';
import { ensureProgram } from '../src/service/stack/programs.ts';
import { runIsolated } from './isolate.ts';
import { describeMachine } from './machine.ts';
import { MEASURES } from './measures/index.ts';
import { ensurePeers } from './peers.ts';
import { judge, type Report, render } from './report.ts';
import { HEALGATE } from './service.ts';

const command = new Command('bench')
  .description('Times healgate and the shell pipelines that it replaces on the same work, with scripted models.')
  .addArgument(new Argument('[measure...]', 'all by default').choices(Object.keys(MEASURES)))
  .option('--quick', 'small counts and sizes: shows that a measure works, and judges no target', false)
  .option('--json', 'one JSON value on stdout', false)
  .addHelpText('after', "\nBENCH_PROFILE=FOLDER writes the worker's CPU profiles to FOLDER/MEASURE.")
  .parse();
const { quick, json } = command.opts<{ quick: boolean; json: boolean }>();
const chosen = Object.entries(MEASURES).filter(([name]) => command.args.length === 0 || command.args.includes(name));
const progress = (line: string) => console.error(line);
if (!existsSync(HEALGATE)) command.error(`${HEALGATE} is missing. Run \`npm run build\`.`);

// Whatever needs the network is installed before the network is taken away.
if (chosen.some(([, { peers }]) => peers)) ensurePeers(progress);
const programs = await Promise.all(
  (['temporal', 'postgres', 'bwrap'] as const).map((name) => ensureProgram(name, { progress })),
);
const report: Report = {
  models: 'scripted',
  quick,
  profiled: Boolean(process.env.BENCH_PROFILE),
  loadAtStart: loadavg()[0] ?? 0,
  machine: await describeMachine(programs),
  rows: [],
  cpu: [],
  failures: [],
};

const interrupt = new AbortController();
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => interrupt.abort());
for (const [measure] of chosen) {
  if (interrupt.signal.aborted) break;
  progress(`Measuring ${measure}`);
  try {
    const { rows, cpu = [] } = await runIsolated(measure, quick, interrupt.signal);
    report.rows.push(...rows.map((row) => ({ measure, ...row, ...judge(row, quick) })));
    report.cpu.push(...cpu.map((row) => ({ measure, ...row })));
  } catch (error) {
    report.failures.push({ measure, message: messageOf(error) });
  }
}
console.log(json ? JSON.stringify(report, null, 2) : render(report));
// A missed target is a result. Only a measure that could not be taken is a failure.
process.exitCode = report.failures.length > 0 ? 1 : 0;
