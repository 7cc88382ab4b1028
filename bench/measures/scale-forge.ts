// Timed: a sweep of open pull requests that need nothing, after the base has moved and again; and a sweep to the end of
// the revision that it starts on a long discussion. GitHub is the tests' stand-in, and its second between writes is kept.
import assert from 'node:assert/strict';
import { addPulls, addTalk } from '../../test/support/crowd.ts';
import { startGitHub } from '../../test/support/github.ts';
import type { Row } from '../report.ts';
import { deliveredBranch, type MeasureContext } from '../service.ts';
import { FILES, FIX } from '../work.ts';
import { startMeasured } from './scale-service.ts';

export async function forgeRows(context: MeasureContext): Promise<Row[]> {
  const { pulls, posts } = context.quick ? { pulls: 30, posts: 100 } : { pulls: 200, posts: 300 };
  const github = await startGitHub();
  const files = { ...FILES, 'src/sum.js': '// Sum\nexports.sum = (a, b) => a - b;\n' };
  const repo = await github.createRepo({ files });
  const { name, maintainer } = repo;
  Object.assign(process.env, repo.env);
  const service = await startMeasured(context, [{ name, path: repo.config.repo }], { target: repo.config });
  await context.models.order({ plan: [FIX] });
  deliveredBranch(await service.execute('heal', { target: name }));

  const rows: Row[] = [];
  async function measure(title: string, act: () => Promise<unknown>): Promise<void> {
    const [sent, spent] = [github.requests.length, github.spent()];
    rows.push(
      ...(await service.costOf(title, act)),
      { name: '- sent', unit: 'requests', healgate: github.requests.length - sent },
      { name: '- counted against the rate limit', unit: 'requests', healgate: github.spent() - spent },
    );
  }
  const idle = async () => assert.equal((await service.sweep(name)).reason, 'covered');
  const revise = async () => {
    const { healed } = await service.sweep(name);
    assert(healed);
    deliveredBranch(healed);
  };

  for (const more of [posts / 10, posts - posts / 10]) {
    await addTalk(repo, 1, more);
    await context.models.order({ plan: [{ command: `echo '// ${more}' >> src/sum.js`, shows: '' }] });
    await measure(`Revision, ${more > posts / 10 ? posts : more} comments and reviews`, revise);
  }
  let open = 1;
  for (const count of [pulls / 10, pulls]) {
    open += (await addPulls(github, repo, service.sql, count - open)).length;
    await measure(`First sweep, ${count} open pull requests`, idle);
    await maintainer.push('main', { 'README.md': `${count}\n` });
    await measure(`Sweep of a moved base, ${count} open pull requests`, idle);
    await measure(`Idle sweep, ${count} open pull requests`, idle);
  }
  await service.stop();
  await github.stop();
  return rows;
}
