import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { stringify } from 'yaml';
import { inferTarget } from '../../src/config/infer.ts';

export function git(folder, ...args) {
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
  return execFileSync('git', ['-C', folder, ...identity, ...args], { encoding: 'utf8' }).trim();
}

export function scratch() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'healgate-config-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A repository on branch `trunk` with these files committed. Objects are written as JSON. */
export function repository(files, name = 'app') {
  const folder = join(scratch(), name);
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), typeof content === 'string' ? content : JSON.stringify(content));
  }
  git(folder, 'init', '--quiet', '--initial-branch=trunk');
  git(folder, 'add', '.');
  git(folder, 'commit', '--quiet', '--message=first');
  return folder;
}

export const TWO_KEYS = { ANTHROPIC_API_KEY: 'a', OPENAI_API_KEY: 'b' };
export const NPM_APP = {
  'package.json': { scripts: { test: 'vitest' }, devDependencies: { vitest: '4' } },
  'package-lock.json': '{}',
};

/** A PATH whose only programs print these texts, whatever they are asked. */
export function machineWith(programs) {
  const folder = scratch();
  for (const [name, says] of Object.entries(programs))
    writeFileSync(join(folder, name), `#!/bin/sh\necho '${says}'\n`, { mode: 0o755 });
  return folder;
}

const USUAL_PROGRAMS = {
  ...{ node: 'v20.20.2', pnpm: '10.1.0', yarn: '1.22.22', bun: '1.3.0', python3: 'Python 3.11.7', uv: '', poetry: '' },
  ...{ go: 'go version go1.22.5', cargo: 'cargo 1.80.0', javac: 'javac 17.0.15', mvn: '', gradle: '' },
  ...{ cmake: 'cmake version 3.25.1', make: '' },
};

/** What is inferred for these files, on a machine with the usual programs unless others are given. */
export const inferred = (files, programs: object = USUAL_PROGRAMS) =>
  inferTarget(repository(files), { path: machineWith(programs) });

/** A workflow for pull requests with one job. A step that is text is a command. */
export function workflow(steps, job = {}, path = '.github/workflows/ci.yml') {
  const test = {
    'runs-on': 'ubuntu-latest',
    steps: steps.map((run) => (typeof run === 'string' ? { run } : run)),
    ...job,
  };
  return { [path]: stringify({ on: ['pull_request'], jobs: { test } }) };
}
