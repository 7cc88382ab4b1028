import { describe, test } from 'vitest';
import { openLab } from '../support/harness.ts';
import { bash, CHECK, DONE, FIX } from '../support/scripts.ts';

const lab = await openLab();
const tools = ['nodejs=22', 'postgresql', 'redis-server'];

describe.concurrent('a heal with services', () => {
  test('gives the coder and each run of the checks a Redis of their own, and delivers none of its data', async ({
    expect,
  }) => {
    const scene = await lab.scene({
      target: { tools, services: ['redis-server'], checks: [`[ $(redis-cli incr runs) = 1 ] && ${CHECK}`] },
      parts: { coder: [bash('redis-cli incrby runs 4200; redis-cli save'), bash('redis-cli incr runs'), FIX, DONE] },
    });
    expect(await scene.run()).toMatchObject({ outcome: 'delivered' });
    expect(scene.calls('coder').at(-1).body).toMatch(/These services run beside.*redis-server.*4201/s);
    expect(scene.repo.git('diff', '--name-only', `main..${scene.branches()[0]}`)).toBe('src/sum.js');
  });

  test("stops with the service's own words, and pays no coder, when one fails", async ({ expect }) => {
    const scene = await lab.scene({ target: { tools, services: ['redis-server --prot 1'] } });
    expect(await scene.run()).toMatchObject({
      reason: 'broken_check',
      message: expect.stringMatching(/service `redis-server --prot 1` exited.*prot/s),
    });
    expect(scene.calls('coder')).toEqual([]);
  });
});
