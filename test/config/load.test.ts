import { readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import Ajv from 'ajv';
import { describe, expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { generatedFiles } from '../../scripts/schema.ts';
import { cadenceOf } from '../../src/config/cadence.ts';
import { loadConfig, loadPartialConfig, parseConfig } from '../../src/config/load.ts';
import { BUILT_IN_PROVIDERS } from '../../src/config/providers.ts';
import { configSchema } from '../../src/config/schema.ts';
import { UsageError } from '../../src/lib/errors.ts';
import { packagePath } from '../../src/lib/paths.ts';
import { routeFor } from '../../src/models/route.ts';
import { scratch } from './support.ts';

const CLEAN = `coder: anthropic/claude-opus-5
panel:
  - openai/gpt-5.5
  - { model: google/gemini-3.1-pro-preview, persona: adversary }
gate: { veto: off }
budget: { runUsd: 2.5 }
targets:
  - name: web
    repo: https://github.com/acme/web
    checks: [npm test]
`;
const read = (text) => parseConfig(text, '/etc/h.yaml');
const withRepo = (repo) => CLEAN.replace('https://github.com/acme/web', repo);

function refusal(text) {
  try {
    read(text);
  } catch (error) {
    expect(error).toBeInstanceOf(UsageError);
    return error.message;
  }
}

describe('reading', () => {
  test('defaults are filled in, and the result is a valid snapshot', () => {
    const config = read(CLEAN);
    expect(config).toMatchObject({
      coder: { model: 'anthropic/claude-opus-5', engine: 'builtin' },
      gate: { veto: 'off', vendors: 2 },
      budget: { runUsd: 2.5, dayUsd: 50 },
      targets: [{ checks: ['npm test'], every: '15m', forge: { kind: 'github' } }],
    });
    expect(configSchema.parse(JSON.parse(JSON.stringify(config)))).toEqual(config);
  });

  test.each([
    ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
    ['CR', CLEAN.replaceAll('\n', '\r')],
    ['no-break spaces', CLEAN.replace('coder: ', 'coder:\u00a0').replace('  - name: ', '\u00a0 -\u00a0name:\u00a0')],
    ['a BOM', `\uFEFF${CLEAN}`],
    ['comments and a document marker', `# mine\n---\n${CLEAN.replaceAll('\n', ' # note\n')}`],
    [
      'stray spaces',
      CLEAN.replaceAll('\n', '  \n').replace('openai/gpt-5.5', '" openai/gpt-5.5 "').replace('name:', 'name :'),
    ],
    [
      'letter case',
      CLEAN.replace('panel', 'Panel').replace('runUsd', 'RUN_USD').replace('off', 'OFF').replace('adv', 'Adv'),
    ],
    ['empty entries', `${CLEAN.replace('gate:', '  -\n  - ""\ngate:').replace('test]', 'test, ]')}  -\n`],
    ['one value for a list', CLEAN.replace('[npm test]', 'npm test')],
    ['null sections', `${CLEAN}    env:\n    tests:\nadvisor:\ncouncil: ~\nproviders: null\nnotify:\n`],
    ['a quoted number', CLEAN.replace('2.5', '"2.5"')],
    ['JSON', JSON.stringify(parse(CLEAN), null, '\t')],
  ])('a file with %s reads as the clean one', (_name, text) => {
    expect(read(text)).toEqual(read(CLEAN));
  });

  test('text that looks like a number or a flag stays as written', () => {
    const text = `${CLEAN.replace('npm test', 'true')}    base: 1.10\n    env: { PY: 3.10, Zip: 007, E: , N: null }\n`;
    expect(read(text).targets[0]).toMatchObject({
      base: '1.10',
      checks: ['true'],
      env: { PY: '3.10', Zip: '007', E: '', N: 'null' },
    });
  });

  test('hundreds of targets can share settings through an anchor', () => {
    const more = Array.from({ length: 300 }, (_, n) => `  - { <<: *web, name: t${n} }\n`).join('');
    const { targets } = read(CLEAN.replace('- name', '- &web\n    name') + more);
    expect(targets[300]).toEqual({ ...targets[0], name: 't299' });
  });

  test("local paths start from the config's folder, or from home", () => {
    const [target] = read(`${withRepo('../src/web')}    mounts: [~/tools, data]\n`).targets;
    expect([target.repo, ...target.mounts]).toEqual(['/src/web', join(homedir(), 'tools'), '/etc/data']);
  });

  test('refuses a service that names the workspace', () => {
    const withService = (command) => () => read(`${withRepo('../web')}    services: ['${command}']\n`);
    expect(withService('redis-server --dir /workspace')).toThrow('names /workspace');
    expect(withService('redis-server --dir $TMPDIR/workspace')).not.toThrow();
  });

  test.each([
    ['git@github.com:acme/web.git', 'github'],
    ['ssh://git@ssh.github.com:443/acme/web', 'github'],
    ['https://GitHub.com/acme/web.git/', 'github'],
    ['https://github.com.example.com/acme/web', undefined],
    ['https://example.com/github.com/acme/web', undefined],
    ['/srv/github.com/acme/web', undefined],
  ])('the forge of %s is %s', (repo, kind) => {
    const [target] = read(withRepo(repo)).targets;
    expect([target.repo, target.forge?.kind]).toEqual([repo, kind]);
  });

  test.each(BUILT_IN_PROVIDERS)('one field of the built-in provider %s can be overridden', (name) => {
    const config = read(`${CLEAN}providers: { ${name.toUpperCase()}: { concurrency: 3 } }`);
    expect(routeFor(`${name}/m`, config, {})).toMatchObject({ provider: name, concurrency: 3 });
  });

  test('a panel that can never approve still loads, so that runs record the refusal', () => {
    const panelOf = (seats) => read(`coder: openai/gpt-5.5\npanel: ${seats}\ntargets:\n`).panel;
    expect([panelOf(''), panelOf('gpt-5.5')]).toEqual([[], [{ model: 'gpt-5.5' }]]);
  });

  test.each([
    ['Never', { kind: 'never' }],
    ['1h 30m', { kind: 'interval', ms: 5_400_000 }],
    ['2 hours', { kind: 'interval', ms: 7_200_000 }],
    ['*/15  3 * * MON-fri', { kind: 'cron', line: '*/15 3 * * MON-fri' }],
    ['*/90 0 1,1 January sun-Tues', { kind: 'cron', line: '*/90 0 1,1 January sun-Tues' }],
    ['CRON_TZ=Europe/Paris @daily', { kind: 'cron', line: 'CRON_TZ=Europe/Paris @daily' }],
  ])('every: %s', (every, cadence) => {
    expect(cadenceOf(read(`${CLEAN}    every: "${every}"`).targets[0].every)).toEqual(cadence);
  });
});

describe('refusing', () => {
  test.each([
    ['    chekcs: x', /^\/etc\/h.yaml:11: targets\[0\].chekcs is not a known key. Did you mean `checks`\?$/],
    ['---\ngate: {}', /:11: a config is one YAML document/],
    ['zzz: 1', /:11: zzz is not a known key. Use one of: coder, panel/],
    ['Gate: {}', /:11: gate is given twice/],
    ['  -\n  - name: api', /:12: targets\[1\].repo is missing/],
    ['  - { name: WEB, repo: . }', /:11: targets\[1\].name repeats the name WEB/],
    ['  - { name: a/b, repo: . }', /targets\[1\].name must be up to 64 letters/],
    ['    base: --upload-pack=x', /:11: targets\[0\].base must not start with "-"/],
    ['    timeout: 15', /timeout must be a duration with a unit/],
    ['    timeout: 1y', /timeout must be 24d or less/],
    ['    setup: { echo a: b }', /setup must be text \(put it in quotes/],
    ['    env: { A: [b] }', /env.A must be text/],
    ['    env: { A B: c }', /must be the name of an environment variable/],
    ['    protect:\n      - !vendor/**', /:12: not valid YAML.*in quotes/],
    ['    protect:\n      - *.lock', /:12: not valid YAML.*in quotes/],
    ['\tlabel: x', /:11: not valid YAML.*Indent with spaces/],
    ...['15', '1ms', 'soon', '5 parsecs', '61 * * * *', '0 3 * *', '0 0 0 * *', '0 0 * * fun', 'TZ=Mars @daily'].map(
      (every) => [`    every: ${every}`, /:11: targets\[0\].every must be a duration/],
    ),
    ...['0 0 L * *', '0 0 15W * *', '0 0 ? * *', '0 0 * * 1#2', '0 0 * * fri-sun', '0 0 0 * * *', '@midnight'].map(
      (every) => [`    every: "${every}"`, /every must be a duration/],
    ),
    ['sandbox: bubblewarp', /sandbox is not a known value. Did you mean `bubblewrap`/],
    ['council: { maxComments: 0 }', /council.maxComments must be 1 or more/],
    ['council: { agents: [{ model: m, persona: rude }] }', /persona is not a known value. Use one of: correctness/],
    ['council: { agents: "a, b" }', /agents\[0\].model must be one model name/],
    ['council: { falsifier: claude-opus-5 }', /:11: council.falsifier/],
    ['advisor:\n  model: openrouter/openai/gpt-5.5', /h.yaml:\d+: .*advisor/],
    ['advisor: { trigger: { pattern: "(" } }', /:11: advisor.trigger.pattern/],
    ['advisor: { trigger: always }', /trigger must be `no_tool_call` or/],
    ['providers:\n  lab: { api: openai-chat }', /:12: providers.lab needs both `api` and `baseUrl`/],
  ])('%j', (extra, message) => {
    expect(refusal(CLEAN + extra)).toMatch(message);
  });

  test.each(['-oProxyCommand=x', 'ext::sh', 'ftp://example.com/a', 'github.com/acme/web'])('the repo %s', (repo) => {
    expect(refusal(withRepo(repo))).toMatch(/:9: targets\[0\].repo must/);
  });

  test.each([
    [withRepo('https://hunter2@github.com/acme/web'), 'credentials'],
    [withRepo('ssh://git:hunter2@example.com/web'), 'credentials'],
    [withRepo('https://me:hunter2/x@example.com/web'), 'credentials'],
    [`${CLEAN}    forge: { kind: gitea, apiUrl: "https://me:hunter2@example.com" }`, 'credentials'],
    [`${CLEAN}providers: { openai: { baseUrl: "https://example.com/?api-key=hunter2" } }`, 'credentials'],
    [`${CLEAN}providers: { openai: { apiKeyEnv: sk-hunter2 } }`, 'not its value'],
    [`${CLEAN}notify: https://example.com/hunter2`, 'urlEnv'],
    [`${CLEAN}notify: { url: "https://example.com/hunter2" }`, 'urlEnv'],
    [`${CLEAN}notify: { urlEnv: "https://example.com/hunter2" }`, 'urlEnv'],
    [`${CLEAN}notify: "hunter2`, 'not valid YAML'],
  ])('a secret in the file is not repeated (%#)', (text, mend) => {
    expect(refusal(text)).toContain(mend);
    expect(refusal(text)).not.toContain('hunter2');
  });

  test('aliases that multiply, or that refer to themselves', () => {
    const list = `    mounts: &big [${Array(500).fill('x').join(',')}]\n`;
    expect(refusal(CLEAN + list + '  - { mounts: *big }\n'.repeat(500))).toContain('aliases expand too far');
    expect(refusal(`${CLEAN}advisor: &a { <<: *a }`)).toContain('aliases expand too far');
    const levels = Array.from({ length: 30 }, (_, n) => `k${n + 1}: &a${n + 1} [*a${n}, *a${n}, *a${n}]\n`);
    expect(refusal(`k0: &a0 [x]\n${levels.join('')}`)).toContain('k0 is not a known key');
  });

  test.each(['[', '- '])('nesting of %j without end', (opener) => {
    expect(refusal(opener.repeat(400_000))).toContain('nested too deeply');
  });

  test('a file that is absent, empty, too large or not UTF-8', () => {
    const file = join(scratch(), 'h.yaml');
    expect(() => loadConfig(file)).toThrow('healgate init');
    expect(() => loadPartialConfig(file)).toThrow(/There is no config/);
    for (const [content, message] of [
      ['', 'coder is missing'],
      [`${CLEAN}#${'x'.repeat(1024 * 1024)}`, '1 MB limit'],
      [Buffer.from(CLEAN, 'utf16le'), 'Save it as UTF-8'],
    ]) {
      writeFileSync(file, content);
      expect(() => loadConfig(file)).toThrow(message);
    }
  });
});

describe('the generated schema and reference', () => {
  test('are current (mend: npx tsx scripts/schema.ts), and describe every key', () => {
    for (const [path, text] of generatedFiles()) {
      expect(readFileSync(path, 'utf8')).toBe(text);
      expect(text).not.toContain('| undefined |');
    }
  });

  test("agree with the loader on the manual's example, and on an unknown key", () => {
    const validate = new Ajv({ allowUnionTypes: true }).compile(JSON.parse(generatedFiles()[0][1]));
    const page = readFileSync(packagePath('docs/configuration.md'), 'utf8');
    const blocks = [...page.matchAll(/```yaml\n(.*?)```/gs)].map((match) => match[1]);
    const [example] = blocks;
    for (const block of blocks) expect(refusal(stringify({ ...parse(example), ...parse(block) }))).toBeUndefined();
    expect([validate(parse(example)), refusal(example)]).toEqual([true, undefined]);
    expect(validate(parse(`${example}gaet: {}`))).toBe(false);
  });
});
