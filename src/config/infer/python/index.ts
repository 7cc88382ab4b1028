import { dirname } from 'node:path/posix';
import type { Tree } from '../../checkout.ts';
import { shellWord } from '../commands.ts';
import { installedVersion, type Part, type Project, unlessInstalled } from '../project.ts';
import { pinnedIn, toolFor } from '../versions.ts';
import { inputsOf, type Job, jobRunning } from '../workflows.ts';
import { needsNothing, testsRunInPlace } from './in-place.ts';
import { lockedSetup, pipArguments } from './install.ts';
import { lintersOf } from './linters.ts';
import { type Pyproject, readPyproject, VENV } from './manifest.ts';

const TEST_FILE = /(^|\/)(tests?|test_[^/]*|[^/]*_test)\.py$/;
const PLAIN_PYTHON = /^\s*python[\d.]* +(-m +(unittest|doctest)\b|[\w./-]+\.py\b)[^;&|]*$/;
const FILES_SAMPLED = 10;

/** Arguments for unittest, if it is sure to find every test: before Python 3.12 it passes when it finds none. */
async function unittestArguments(tree: Tree, tests: string[], pyproject: Pyproject): Promise<string | undefined> {
  const [folder, ...others] = new Set(tests.map((path) => dirname(path)));
  const isPytests = (path: string) => /(^|\/)(conftest\.py|pytest\.ini)$/.test(path);
  if (!folder || others.length > 0 || pyproject.tool.pytest || tree.files.some(isPytests)) return undefined;
  if (tests.some((path) => !/(^|\/)test[^/]*$/.test(path))) return undefined;
  const texts = await Promise.all(tests.slice(0, FILES_SAMPLED).map(tree.read));
  if (!texts.every((text) => text.includes('unittest') && !/pytest|^def test/m.test(text))) return undefined;
  const top = tree.has(`${folder}/__init__.py`) && !folder.includes('/') ? ' -t .' : '';
  return `unittest discover -s ${shellWord(folder)}${top}`;
}

async function interpreter(project: Project, pyproject: Pyproject, job: Job | undefined): Promise<string[]> {
  const wish = {
    pinned: await pinnedIn(project.tree, ['.python-version'], 'python'),
    tested: inputsOf(job ? [job] : project.jobs, /setup-(python|uv)$/, 'python-version'),
    allowed: pyproject.project?.['requires-python']
      ?.replace(/!=[^,]*|,/g, ' ')
      .replace(/~=/, '>=')
      .replace(/==/, ''),
  };
  const named = await toolFor({ name: 'python', depth: 2, ...wish }, () => installedVersion(project, 'python3'));
  return named.length > 0 ? named : unlessInstalled(project, 'python3', 'python');
}

export async function inferPython(project: Project, givenChecks: string[]): Promise<Part | undefined> {
  const { tree, jobs } = project;
  const tests = tree.files.filter((path) => TEST_FILE.test(path));
  const pyproject = await readPyproject(tree);
  const packages = pipArguments(tree, pyproject);
  const locked = await lockedSetup(tree, pyproject);
  const declaresNothing = !locked && packages.length === 0;
  const isPlain = givenChecks.length > 0 && givenChecks.every((check) => PLAIN_PYTHON.test(check));
  // With no manifest, a test deep in the tree is more likely another language's fixture.
  const isPython = tree.has('pyproject.toml') || tests.some((path) => /^(tests?\/)?[^/]+$/.test(path));
  if (declaresNothing && !isPython && !isPlain) return undefined;

  const job = jobRunning(jobs, /\b(pytest|unittest|tox|nox)\b/);
  const python = await interpreter(project, pyproject, job);
  if (isPlain && !tree.has('requirements.txt') && (await needsNothing(tree, pyproject)))
    return { job, tools: python, checks: givenChecks };

  const runner = (await unittestArguments(tree, tests, pyproject)) ?? 'pytest';
  const linters = await lintersOf(project);
  const canSkipInstall = givenChecks.length === 0 && tests.length > 0 && (runner !== 'pytest' || python.length === 0);
  if (
    (declaresNothing && runner !== 'pytest') ||
    (canSkipInstall && (await testsRunInPlace(project, pyproject, runner)))
  ) {
    // Ruff alone is a program of its own, which brings no second Python.
    const ruff = linters.filter(({ name }) => name === 'ruff');
    return {
      job,
      tools: [...python, ...ruff.flatMap(({ spec }) => (spec === 'ruff' ? unlessInstalled(project, spec) : spec))],
      checks: [...ruff.map(({ check }) => check), `python3 -m ${runner}`],
      fix: ruff.flatMap(({ fix }) => fix ?? []),
    };
  }

  const specs = [...new Set(linters.map(({ spec }) => spec))];
  const installer = locked?.startsWith('uv ') ? 'uv' : locked && 'poetry';
  const pip = installer === 'uv' ? 'uv pip install' : `${VENV}/bin/pip install`;
  const install = (all: string[]) => (all.length > 0 ? [`${pip} ${all.map(shellWord).join(' ')}`] : []);
  const steps = locked
    ? [locked, ...install(specs)]
    : [`python3 -m venv ${VENV}`, ...install([...packages, 'pytest', ...specs])];
  const inVenv = (command: string) => `${VENV}/bin/${command}`;
  return {
    job,
    tools: [...python, ...(installer ? unlessInstalled(project, installer) : [])],
    setup: steps.join(' && '),
    checks:
      tests.length > 0
        ? [
            ...linters.map(({ check }) => check.replace(/^flake8/, `$& --extend-exclude ${VENV}`)),
            `python -m ${runner}`,
          ].map(inVenv)
        : [],
    fix: linters.flatMap(({ fix }) => fix ?? []).map(inVenv),
  };
}
