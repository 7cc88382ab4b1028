import { setTimeout as sleep } from 'node:timers/promises';
import { describe, test } from 'vitest';
import { examineModels } from '../../src/cli/doctor/models.ts';
import { openLab } from '../support/harness.ts';
import { BUGGY, bash, CODER, DONE, DOWN, FIX, PANEL, PASS, use } from '../support/scripts.ts';

const SECRET = 'k3y-5f0c1d9e77ab42';
const lab = await openLab({ env: { LOCAL_LLM_API_KEY: 'lm-studio', OTHER_API_KEY: SECRET } });

const FREE_KEY = {
  status: 429,
  body: { error: { status: 'RESOURCE_EXHAUSTED', message: 'Quota exceeded, limit: 0' } },
};
const AT_ONCE = { 'retry-after-ms': '0' };
const priced = (names, output) => Object.fromEntries(names.map((name) => [name, { price: { input: 0, output } }]));
const inTurn =
  (...replies) =>
  (_, count) =>
    replies[Math.min(count, replies.length - 1)];
const warnings = async ({ run }) =>
  (await lab.sql("select message from audit.events where run_id = $1 and kind = 'warning'", run))
    .map(({ message }) => message)
    .join('\n');

describe.concurrent('on real providers', () => {
  test('calls without an answer count against the day only, and are shown apart', async ({ expect }) => {
    const timedOut = { status: 504, headers: { 'x-should-retry': 'false' } };
    const scene = await lab.scene({
      parts: { coder: inTurn({ status: 429, headers: AT_ONCE }, timedOut) },
      config: { models: priced([CODER], 100) },
    });
    const ran = await lab.cli(['run', scene.name, '--json', '--config', scene.configFile()], {
      env: { http_proxy: scene.models.url },
    });
    expect(ran.json()).toMatchObject({ reason: 'coder_unavailable', costUsd: 0 });
    expect(ran.stderr).toContain('$1.64 more is unconfirmed');
    expect(
      await lab.sql('select sum(usd)::float8 as usd from healgate.spend where scope like $1', `item:${scene.name}:%`),
    ).toEqual([{ usd: 0 }]);
    const [{ gap }] = await lab.sql(
      `select ((select sum(usd) from healgate.spend where scope like 'day:%') - sum(cost_usd))::float8 as gap from audit.spend`,
    );
    expect(gap).toBeCloseTo(1.6384);
    expect((await lab.cli(['status'])).stdout).toContain('$1.64 is unconfirmed');
  });

  test('a needed seat that cannot be called is found before the coder is paid, and by doctor', async ({ expect }) => {
    const config = { panel: ['openai/gpt-6-sol', 'google/gemini-3.8-flash'] };
    const scene = await lab.scene({ known: false, config, parts: { gemini: FREE_KEY } });
    expect(await scene.run()).toMatchObject({ reason: 'bad_config', message: expect.stringContaining('limit: 0') });
    expect(scene.calls('coder')).toEqual([]);
    const told = [];
    await examineModels(scene.config, lab.env, ({ state, subject }) => told.push(`${state} ${subject}`));
    expect(told).toEqual(expect.arrayContaining([`ok ${CODER}`, `fault ${config.panel[1]}`]));

    scene.parts.gemini = (call) => (call.schema ? PASS : DOWN);
    expect(await scene.run()).toMatchObject({ outcome: 'delivered' });
    // One probe, one by doctor, and the vote.
    expect(scene.calls('gpt')).toHaveLength(3);
  });

  test('a higher budget goes on from the work, and seats take turns at what is left', async ({ expect }) => {
    // Each seat reserves $1.20 of the $2.50, and spends next to nothing.
    const slow = () => sleep(300, PASS);
    const models = { ...priced([CODER], 100), ...priced(PANEL, 100) };
    const parts = {
      coder: [
        { ...FIX, usage: { output: 10_000 } },
        { text: DONE, usage: { output: 0 } },
      ],
      gpt: slow,
      gemini: slow,
      deepseek: slow,
    };
    const scene = await lab.scene({ parts, config: { models, budget: { runUsd: 5.5 } } });
    expect(await scene.run()).toMatchObject({ reason: 'run_budget' });
    scene.config.budget.runUsd = 6;
    expect(await scene.run({ dryRun: true })).toMatchObject({ outcome: 'approved' });
    expect(scene.calls('coder')).toHaveLength(2);

    const other = await lab.scene({
      parts: { ...parts, coder: [FIX, { text: DONE, usage: { output: 25_000 } }] },
      config: { models, budget: { runUsd: 5.5 } },
    });
    expect(await other.run()).toMatchObject({ outcome: 'delivered', draft: false });
  });

  test('an empty reply is not done, a cut-off one gets more room, and a guessed price is told', async ({ expect }) => {
    const coder = inTurn(
      '',
      { reasoning: 'Hm', finish: 'length' },
      use('read', { path: 'src/sum.js', offset: '1' }),
      FIX,
      DONE,
    );
    const config = { coder: 'anthropic/claude-opus-5-6', budget: { runUsd: 15 } };
    const scene = await lab.scene({ parts: { coder }, config });
    const result = await scene.run();
    expect(result).toMatchObject({ outcome: 'delivered' });
    const calls = scene.calls('coder');
    expect(calls[1].messages.at(-1).text).toContain('did not say that you are done');
    expect(calls.slice(1, 3).map(({ body }) => JSON.parse(body).max_tokens)).toEqual([16_384, 32_000]);
    expect(calls[3].messages.at(-1).text).toContain('a - b');
    expect(await warnings(result)).toMatch(/claude-opus-5-6 has no known price.*guess/);

    const silent = await lab.scene({ parts: { coder: '' } });
    expect(await silent.run()).toMatchObject({ reason: 'coder_unavailable' });
  });

  test('a conversation that is refused is left behind, and the work is not', async ({ expect }) => {
    const signature = {
      status: 400,
      body: { error: { message: 'messages.1: Invalid `signature` in `thinking` block' } },
    };
    const resumed = (call) => call.messages[0].text.includes('SUMMARY');
    const coder = (refusal) => (call) =>
      resumed(call) ? DONE : call.turn === 0 ? { ...FIX, reasoning: 'Hm' } : refusal;
    const scene = await lab.scene({ parts: { coder: coder(signature), claude: 'SUMMARY' } });
    expect(await scene.run()).toMatchObject({ outcome: 'delivered' });

    const body = {
      type: 'message',
      content: [],
      stop_reason: 'refusal',
      stop_details: { type: 'refusal', category: 'cyber' },
      usage: { input_tokens: 9, output_tokens: 0 },
    };
    const flagged = await lab.scene({ parts: { coder: coder({ status: 200, body }), claude: 'SUMMARY' } });
    expect(await flagged.run()).toMatchObject({ reason: 'coder_refused', message: expect.stringContaining('cyber') });
    expect(await flagged.run()).toMatchObject({ outcome: 'delivered' });
  });

  test('a dummy key is left in the code, and the mask of a real one never reaches the patch', async ({ expect }) => {
    const source = `// lm-studio ${SECRET}\n${BUGGY['src/sum.js']}`;
    const rewrite = (call) =>
      use('write', { path: 'src/sum.js', content: `${call.messages.at(-1).text.replace('a - b', 'a + b')}\n` });
    const restore = bash('git show HEAD:src/sum.js > src/sum.js');
    const coder = [use('read', { path: 'src/sum.js' }), rewrite, DONE, restore, FIX, DONE];
    const scene = await lab.scene({ files: { ...BUGGY, 'src/sum.js': source }, parts: { coder } });
    const { branch } = await scene.run();
    expect(scene.calls('coder')[1].messages.at(-1).text).toContain('lm-studio [redacted]');
    expect(scene.repo.git('show', `${branch}:src/sum.js`)).toBe(source.replace('a - b', 'a + b').trim());
  });

  test('a coder that keeps the mask is refused, and no seat is asked', async ({ expect }) => {
    const source = `// ${SECRET}\n${BUGGY['src/sum.js']}`;
    const content = source.replace(SECRET, '[redacted]').replace('a - b', 'a + b');
    const coder = ({ turn }) => (turn === 0 ? use('write', { path: 'src/sum.js', content }) : DONE);
    const scene = await lab.scene({ files: { ...BUGGY, 'src/sum.js': source }, parts: { coder } });
    expect(await scene.run()).toMatchObject({
      ...{ outcome: 'refused', reason: 'copied_mask', branch: null },
      message: expect.stringContaining('src/sum.js'),
    });
    expect(scene.calls('coder')).toHaveLength(5);
    expect(scene.calls('gpt')).toEqual([]);
  });

  test('the word is no mask where the repository holds no secret', async ({ expect }) => {
    const scene = await lab.scene({ parts: { coder: [FIX, bash("echo '// [redacted]' >> src/sum.js"), DONE] } });
    expect(await scene.run()).toMatchObject({ outcome: 'delivered' });
  });
});
