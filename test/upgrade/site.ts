// One state folder with its embedded servers, a config and scripted models, which two releases use in turn.
import { mkdirSync, mkdtempSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { startScriptedModels } from '../../src/models/scripted/server.ts';
import { startCli } from '../support/cli.ts';
import { removeState } from '../support/remove.ts';
import { makeRepo } from '../support/repo.ts';
import { CODER, cast, PANEL, PASS } from '../support/scripts.ts';

export const suite = (title, body) =>
  `const assert = require('node:assert');\nconst { sum } = require('../src/sum.js');\nrequire('node:test')('${title}', () => ${body});\n`;
export const ADDS = suite('adds', 'assert.equal(sum(2, 3), 5)');
const COMMANDS = {
  setup: 'mkdir -p node_modules && echo module.exports = 0 > node_modules/zero.js',
  checks: ['node --test'],
};

/** 0.1.0 asks for a verdict in prose. */
const inProse = ({ verdict, reason }) => `${verdict}. ${reason}`;

export async function openSite(gitea, label) {
  const root = mkdtempSync(join(tmpdir(), 'healgate-upgrade-'));
  const [home, file, flags] = ['state', 'healgate.yaml', 'flags'].map((name) => join(root, name));
  mkdirSync(flags);
  const env = { HEALGATE_HOME: home, GITEA_TOKEN: gitea.tokens.healgate };
  const [targets, started] = [{}, []];

  const models = await startScriptedModels(async (call) => {
    const target = targets[/Part of ([\w-]+)\./.exec(call.body)?.[1]];
    const reply = (await target?.script(call)) ?? PASS;
    if (!reply.status) target?.answers.push(call.tools.length > 0 ? `turn ${call.turn}` : call.model);
    return site.release && reply.startsWith?.('{') ? inProse(JSON.parse(reply)) : reply;
  });
  const config = { coder: CODER, panel: PANEL, providers: models.providers, targets: [] };
  const portOf = (server) => JSON.parse(readFileSync(join(home, server, 'server.json'), 'utf8')).ports[0];

  const site = {
    ...{ home, targets, portOf },
    /** The folder of the release that commands are taken from, if not this version. */
    release: process.env.RELEASE,
    /** While this file exists, the tests of a `slow` target do not end once the bug is fixed. */
    hold: join(flags, 'hold'),

    configure(change) {
      writeFileSync(`${file}.new`, JSON.stringify(Object.assign(config, change), null, 2));
      renameSync(`${file}.new`, file);
    },

    /** `item` is `issue`, `task` or `check`. Only the last has a test of the bug. */
    async add(name, { item, parts, forge = item === 'issue', slow = false, every = 'never' }) {
      const wait = `{ while (sum(2, 3) === 5 && require('node:fs').existsSync('${site.hold}')) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100); }`;
      const files = {
        'AGENTS.md': `Part of ${name}.\n`,
        '.gitignore': 'node_modules\n',
        'src/sum.js': `// Part of ${name}.\nexports.sum = (a, b) => a - b;\n`,
        'test/zero.test.js': suite('keeps zero', "assert.equal(sum(0, 0), require('zero'))"),
        ...(item === 'check' && { 'test/sum.test.js': ADDS }),
        ...(slow && { 'test/slow.test.js': suite('takes its time', wait) }),
      };
      const repo = forge ? await gitea.createRepo({ name: `${label}-${name}`, files }) : makeRepo(files);
      const text = 'sum(2, 3) gives -1.';
      const issue = item === 'issue' && (await repo.maintainer.openIssue({ body: text, labels: ['self-heal'] }));
      const input = { issue: { issue }, task: { task: text }, check: {} }[item];
      config.targets.push({ repo: repo.path, ...repo.config, name, ...COMMANDS, mounts: [flags], every });
      targets[name] = {
        ...{ name, repo, parts, input, script: cast(parts) },
        /** Each answer that a model gave: a turn of the coder, or a seat's name. */
        answers: [],
        runs: () => site.sql('select * from audit.runs where target = $1 order by started_at', name),
        run: (...more) => {
          const args = Object.entries(input).flatMap(([key, value]) => [`--${key}`, `${value}`]);
          return site.json('run', name, ...args, ...more);
        },
      };
    },

    start(...args) {
      started.push(startCli(['--config', file, ...args], { env, release: site.release }));
      return started.at(-1);
    },
    cli: (...args) => site.start(...args).ended,
    async json(...args) {
      const { stdout, stderr, json } = await site.cli(...args, '--json');
      if (!stdout) throw new Error(`healgate ${args.join(' ')} printed no value:\n${stderr}`);
      return json();
    },
    async up() {
      const up = site.start('up', '--listen', '127.0.0.1:0');
      await up.printed(/^ready.*\n/m);
      return up;
    },

    async sql(text, ...values) {
      const password = readFileSync(join(home, 'postgres', 'password'), 'utf8');
      const client = new pg.Client(`postgres://healgate:${password}@127.0.0.1:${portOf('postgres')}/healgate`);
      await client.connect();
      return (await client.query(text, values).finally(() => client.end())).rows;
    },

    async close() {
      await models.close();
      await Promise.all(started.map((command) => command.stop('SIGKILL')));
      // The last command to end stops the servers.
      await site.cli('sql', 'select 1');
      for (const { repo } of Object.values(targets)) if (repo.path) removeState(repo.path);
      removeState(root);
    },
  };
  return site;
}
