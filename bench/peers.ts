// The alternatives: pipeline.sh around a coding CLI, each with its start-up work switched off as far as it allows.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { stringify } from 'smol-toml';
import { packagePath } from '../src/lib/paths.ts';
import { textOf } from '../src/lib/processes.ts';
import type { MeasureContext } from './service.ts';
import { GIT_ENV, type Job, STEPS } from './work.ts';

export const PEERS = { '@openai/codex': '0.177.4', '@mariozechner/pi-coding-agent': '0.73.1' };
const PREFIX = packagePath('.cache', 'bench');

export interface Side {
  name: string;
  /** Whether targets are judged against it. */
  rival: boolean;
  coderTurns: number;
  /** Gives the branch. `folder` is removed afterwards, off the clock. */
  heal(job: Job, folder: string): Promise<string>;
}

export function ensurePeers(progress: (line: string) => void): void {
  const specs = Object.entries(PEERS).map((entry) => entry.join('@'));
  const marker = join(PREFIX, '.complete');
  if (textOf(marker) === specs.join(' ')) return;
  progress(`Installing ${specs.join(' and ')} into ${PREFIX} (once only)`);
  mkdirSync(PREFIX, { recursive: true });
  const flags = ['--prefix', PREFIX, '--save-exact', '--ignore-scripts', '--no-audit', '--no-fund'];
  execFileSync('npm', ['install', ...flags, ...specs], { stdio: ['ignore', 2, 2], timeout: 600_000 });
  writeFileSync(marker, specs.join(' '));
}

/** The native program, without the Node launcher that npm puts in front of it. */
function codexProgram(): string {
  const vendor = join(PREFIX, `node_modules/@openai/codex-linux-${process.arch}/vendor`);
  return join(vendor, ...readdirSync(vendor), 'bin/codex');
}

function furnishHome(home: string, url: string): void {
  const off = ['hooks', 'plugins', 'apps', 'goals', 'image_generation', 'shell_snapshot', 'model_catalog_lookup'];
  const codex = {
    model: 'coder',
    model_provider: 'scripted',
    web_search: 'disabled',
    project_doc_max_bytes: 0,
    check_for_update_on_startup: false,
    allow_login_shell: false,
    ...Object.fromEntries(['analytics', 'feedback', 'agents'].map((name) => [name, { enabled: false }])),
    skills: { include_instructions: false, bundled: { enabled: false } },
    features: Object.fromEntries(off.map((name) => [name, false])),
    model_providers: { scripted: { name: 'scripted', base_url: `${url}/v1`, wire_api: 'responses' } },
  };
  const scripted = { baseUrl: `${url}/v1`, api: 'openai-completions', apiKey: 'scripted', models: [{ id: 'coder' }] };
  for (const folder of ['.codex', '.pi/agent']) mkdirSync(join(home, folder), { recursive: true });
  writeFileSync(join(home, '.codex/config.toml'), stringify(codex));
  writeFileSync(join(home, '.pi/agent/models.json'), JSON.stringify({ providers: { scripted } }));
  writeFileSync(join(home, 'steps'), STEPS.map(({ command }) => `${command}\n`).join(''));
}

export function peerSides({ scratch, models }: MeasureContext, setup = ''): Side[] {
  const homes = new Map<string, string>();
  /** One for each repository, kept between its heals, so that pipelines never wait for each other's locks. */
  function homeOf({ name }: Job): string {
    const home = homes.get(name) ?? mkdtempSync(join(scratch, 'peer-'));
    if (!homes.has(name)) furnishHome(home, models.url);
    homes.set(name, home);
    return home;
  }
  const programs = { CODEX: codexProgram(), PI: join(PREFIX, 'node_modules/.bin/pi') };
  const shared = { PATH: process.env.PATH, ...GIT_ENV, ...programs, SETUP: setup, MODELS_URL: models.url };

  const side = (name: string, rival: boolean, coderTurns = STEPS.length + 1): Side => ({
    name,
    rival,
    coderTurns,
    async heal(job, folder) {
      const [branch, home] = [`fix/${job.id}`, homeOf(job)];
      const argv = [packagePath('bench', 'pipeline.sh'), name, job.path, join(folder, job.id), branch, job.task];
      const env = {
        ...shared,
        CHECK: job.check,
        IS_RED: String(job.isRed),
        HOME: home,
        STEPS_FILE: join(home, 'steps'),
      };
      const child = spawn('sh', argv, { env, stdio: ['ignore', 'ignore', 'pipe'] });
      const errors = text(child.stderr);
      const [code] = await once(child, 'exit');
      if (code !== 0) assert.fail(`The ${name} pipeline failed:\n${(await errors).slice(-3000)}`);
      return branch;
    },
  });
  return [side('codex', true), side('pi', true), side('codex-unconfined', false), side('floor', false, 0)];
}
