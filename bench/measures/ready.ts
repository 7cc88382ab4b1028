// Timed: `healgate up` on a new state folder, from its spawn to its `ready` line. Every target is swept each 15 minutes,
// and all are on one local repository. The sizes take turns. The Schedules are made after `ready`, and are not timed.
import assert from 'node:assert/strict';
import { type Measured, median, medianOf } from '../report.ts';
import { type MeasureContext, startService } from '../service.ts';
import { makeRepos } from '../work.ts';

export async function ready(context: MeasureContext): Promise<Measured> {
  const { few, many, rounds } = context.quick ? { few: 2, many: 20, rounds: 1 } : { few: 20, many: 2000, rounds: 3 };
  const [repo] = makeRepos(context.scratch, 1);
  assert(repo);

  const secondsFor = async (count: number) => {
    const repos = Array.from({ length: count }, (_, at) => ({ ...repo, name: `target-${at}` }));
    const started = performance.now();
    const service = await startService(context, repos, { target: { every: '15m' } });
    const seconds = (performance.now() - started) / 1000;
    await service.stop();
    return seconds;
  };
  const [small, big]: [number[], number[]] = [[], []];
  while (big.length < rounds) {
    small.push(await secondsFor(few));
    big.push(await secondsFor(many));
  }
  return {
    rows: [
      { name: `up to ready, ${many} targets`, unit: 's', ...medianOf(big) },
      { name: `up to ready, ${few} targets`, unit: 's', ...medianOf(small) },
      {
        name: `${many} targets against ${few}`,
        unit: 'x',
        healgate: median(big) / median(small),
        target: { under: 3 },
      },
    ],
  };
}
