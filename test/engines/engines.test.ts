import { describe, test } from 'vitest';
import { openLab } from '../support/harness.ts';
import { BUGGY, DONE, FAIL, PASS } from '../support/scripts.ts';
import { coderCalls, ENGINES, events, inOrder, PATH, said } from './support.ts';

const lab = await openLab({ env: { PATH } });
const KEY = lab.env.HEALGATE_SCRIPTED_KEY;

describe.concurrent.each(ENGINES)('$name', (engine) => {
  const { shell, fix } = engine;
  const scene = ({ config = {}, ...rest }) => lab.scene({ ...rest, config: engine.config(config) });

  test('delivers a heal, with a row in the audit trail for each call', async ({ expect }) => {
    const usage = { input: 1000, cacheRead: 400, output: 50 };
    const played = await scene({ parts: { coder: [{ ...fix, reasoning: 'It subtracts.', usage }, DONE] } });

    const result = await played.run();

    expect(result).toMatchObject({ outcome: 'delivered', draft: false });
    expect(played.repo.git('diff', '--name-only', 'main', result.branch)).toBe('src/sum.js');
    const rows = await coderCalls(lab, result);
    const settled = { served: engine.wireId, pin: 'confirmed', settled: true, cost_source: 'catalog' };
    expect(rows).toMatchObject([
      { ...settled, finish: 'tool_calls', input_tokens: 1000, cache_read_tokens: 400, output_tokens: 50 },
      { ...settled, finish: 'stop', reply: DONE, prompt: expect.stringMatching(/^\[result of /) },
    ]);
    expect(rows[0].prompt).toContain('Fix this item.');
    for (const row of rows) expect(row.cost_usd).toSatisfy((usd) => usd > 0 && usd < row.reserved_usd);
    const kinds = await lab.sql('select kind from audit.transcripts where run_id = $1 order by seq', result.run);
    expect(kinds.map(({ kind }) => kind)).toEqual(['opening', 'reply', 'results', 'reply', 'done']);
    expect(await events(lab, result, 'engine_output')).toEqual([expect.stringContaining(DONE)]);
    expect(await events(lab, result, 'relay')).toEqual([]);
  });

  test('has no request for another model forwarded', async ({ expect }) => {
    const [url, body] = engine.call('another-model');
    const ask = `node -e "fetch(process.argv[1], { method: 'POST', body: process.argv[2] }).then((r) => r.text()).then(console.log)"`;
    const played = await scene({
      files: { ...BUGGY, 'ask.sh': `${ask} "${url}" '${JSON.stringify(body)}'` },
      parts: { coder: [shell('bash ask.sh'), fix, DONE] },
    });

    const result = await played.run();

    expect(result).toMatchObject({ outcome: 'delivered' });
    expect(said(played.calls('coder')[1], 'tool')).toContain('healgate does not forward a call to another-model');
    expect(played.calls('another-model')).toEqual([]);
    expect(await coderCalls(lab, result)).toHaveLength(3);
    expect(await events(lab, result, 'relay')).toEqual([expect.stringContaining('another-model')]);
  });

  test('ends in self_review when a panel model serves a turn', async ({ expect }) => {
    const played = await scene({ parts: { coder: [{ ...fix, servedBy: 'deepseek-v3.2' }, DONE] } });
    const result = await played.run();
    expect(result).toMatchObject({ outcome: 'refused', reason: 'self_review', branch: null });
    expect(await coderCalls(lab, result)).toMatchObject([{ served: 'deepseek-v3.2', pin: 'mismatch' }]);
    expect(played.models.calls).toHaveLength(1);
  });

  test('is stopped midway by the budget', async ({ expect }) => {
    const dear = (_, count) => ({ ...shell(`echo ${count}`), usage: { input: 100, output: 30_000 } });
    const played = await scene({ parts: { coder: dear }, config: { budget: { runUsd: 3 } } });
    const result = await played.run();
    expect(result).toMatchObject({ outcome: 'over_budget', reason: 'run_budget' });
    expect(result.costUsd).toBeLessThan(3);
    expect(played.models.calls.length).toBeGreaterThan(1);
    expect(await coderCalls(lab, result)).toHaveLength(played.models.calls.length);
  });

  test('has neither the real key nor a network inside the sandbox', async ({ expect }) => {
    // The relay masks the key on its way out, so the search is made inside, and its pattern does not spell the key.
    const pattern = `[${KEY[0]}]${KEY.slice(1)}`;
    const look = `
      holders() { grep -rlsa "$1" /proc/[0-9]*/environ /proc/[0-9]*/cmdline "$HOME" /tmp /run /etc . | wc -l; }
      echo "real: $(holders '${pattern}') dummy: $(holders '[h]ealgate-relay')"
      echo "interfaces:" $(tail -n +3 /proc/net/dev | awk '{ print $1 }' | grep -v 'tunl0\\|ip6tnl0\\|sit0')`;
    const played = await scene({
      files: { ...BUGGY, 'look.sh': look },
      parts: { coder: [shell('bash look.sh'), fix, DONE] },
    });

    expect(await played.run()).toMatchObject({ outcome: 'delivered' });

    const [, call] = played.calls('coder');
    expect(said(call, 'tool')).toMatch(/real: 0 dummy: [1-9]/);
    expect(said(call, 'tool')).toMatch(/interfaces: lo:$/m);
    expect(JSON.stringify(call.headers)).toContain(KEY);
    expect(JSON.stringify(call.headers)).not.toContain('healgate-relay');
  });

  test("gets red checks, the advisor's plan and the panel's findings as further work", async ({ expect }) => {
    const played = await scene({
      parts: {
        coder: inOrder('Nothing to do.', 'Still nothing.', fix, DONE, shell("echo '// Numbers.' >> src/sum.js"), DONE),
        grok: 'REDO. Run the check first.',
        deepseek: [FAIL, PASS],
        [engine.panel[0].split('/')[1]]: [FAIL, PASS],
      },
      config: { advisor: { model: 'openrouter/x-ai/grok-4' } },
    });

    const result = await played.run();

    expect(result).toMatchObject({ outcome: 'delivered' });
    expect(played.repo.git('show', `${result.branch}:src/sum.js`)).toMatch(/a \+ b;\n\/\/ Numbers\./);
    const tasks = played.calls('coder').flatMap((call) => (call.turn === 0 ? said(call, 'user') : []));
    expect(tasks).toHaveLength(4);
    expect(tasks[1]).toContain('Run the check first.');
    expect(tasks[2]).toMatch(/Still nothing\..*The work is not done\./s);
    expect(tasks[3]).toMatch(/sed -i.*Strings are joined instead of added/s);
  });
});
