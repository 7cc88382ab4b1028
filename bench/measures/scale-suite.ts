// Timed: a sweep of a new red commit, to the end of the heal that it starts. The suite is a few lines that write JUnit
// XML, so nearly all of the time is healgate's, and since no part of it can be run alone, each run reports every test.
import assert from 'node:assert/strict';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { run, textOf } from '../../src/lib/processes.ts';
import type { Row } from '../report.ts';
import { deliveredBranch, HEALGATE, type MeasureContext } from '../service.ts';
import { FIX, makeRepos, newJob, verifyBranch } from '../work.ts';
import { startMeasured } from './scale-service.ts';

const TARGET = { checks: ['node test/run.js'], report: ['junit.xml'] };

/** The first `failing` tests depend on the sum. */
const suite = (tests: number, failing: number) => `
const { sum } = require('../src/sum.js');
const cases = Array.from({ length: ${tests} }, (_, at) => {
  const failure = at < ${failing} && sum(at, 3) !== at + 3 ? '<failure message="The sum is wrong"/>' : '';
  if (failure) process.exitCode = 1;
  return \`<testcase file="test/part-\${at % 500}.test.js" name="handles the case \${at}">\${failure}</testcase>\`;
});
require('node:fs').writeFileSync('junit.xml', \`<testsuite name="sum">\${cases.join('\\n')}</testsuite>\`);
`;

export async function suiteRows(context: MeasureContext): Promise<Row[]> {
  const most = context.quick ? 1000 : 50_000;
  const sizes = [
    [most / 100, 1],
    [most / 10, 1],
    [most, 1],
    [most, most / 10],
  ] as const;
  const repos = sizes.flatMap(([tests, failing]) => {
    const files = { '.gitignore': 'junit.xml\n', 'test/run.js': suite(tests, failing) };
    const name = `suite-${tests}-${failing}`;
    return makeRepos(mkdtempSync(join(context.scratch, 'suite-')), 1, files).map((repo) => ({
      ...repo,
      name,
      tests,
      failing,
    }));
  });
  const service = await startMeasured(context, repos, { target: TARGET });
  const healgate = (...args: string[]) =>
    run(process.execPath, [HEALGATE, ...args, '--config', service.configFile], { env: service.env });
  const stored = async () => Number((await service.sql('select pg_database_size(current_database()) as n'))[0].n);

  const rows: Row[] = [];
  let last = '';
  for (const { tests, failing, ...repo } of repos) {
    assert.equal((await service.sweep(repo.name)).reason, 'idle');
    const [job, bytes] = [newJob(repo), await stored()];
    await context.models.order({ plan: [FIX] });
    const size = `${tests.toLocaleString('en')} tests, ${failing.toLocaleString('en')} failing`;
    const cost = await service.costOf(`Sweep and heal, ${size}`, async () => {
      const { healed } = await service.sweep(repo.name);
      assert(healed);
      verifyBranch(job, deliveredBranch(healed));
      last = healed.run;
    });
    await context.models.expect(1, 2);
    const peak = Number(/VmHWM:\s+(\d+)/.exec(textOf(`/proc/${service.pids.worker}/status`))?.[1]) * 1024;
    rows.push(
      ...cost,
      { name: "- the worker's peak memory so far", unit: 'MB', healgate: peak / 1e6 },
      { name: '- stored', unit: 'MB', healgate: ((await stored()) - bytes) / 1e6 },
    );
  }
  const query = `select phase, status, count(*) from audit.tests where run_id = '${last}' group by 1, 2`;
  for (const args of [
    ['verify', last],
    ['sql', query],
  ]) {
    const cost = await service.costOf(`${args[0]} of the last of these runs`, () => healgate(...args));
    rows.push(...cost.slice(0, 1));
  }
  await service.stop();
  return rows;
}
