import type { Tree } from '../../checkout.ts';
import { type Pyproject, VENV } from './manifest.ts';

const REQUIREMENTS =
  /^(requirements([-_/](dev|tests?|testing|base))?|(dev|tests?)[-_]requirements|tests\/requirements)\.txt$/;

/** The groups that tests need. `dev` often brings far more, so it is taken only when there is no other. */
function testGroups(groups: object = {}): string[] {
  const names = Object.keys(groups);
  const forTests = names.filter((name) => /^test(s|ing)?$/.test(name));
  return forTests.length > 0 ? forTests : names.filter((name) => name === 'dev');
}

export async function lockedSetup(tree: Tree, pyproject: Pyproject): Promise<string | undefined> {
  const extras = testGroups(pyproject.project?.['optional-dependencies']);
  const unlessLocked = async (lock: string, command: string) =>
    (await tree.read(lock)).includes('name = "pytest"') ? '' : ` && ${command}`;
  if (tree.has('uv.lock')) {
    const groups = testGroups(pyproject['dependency-groups']).map((name) => ` --group ${name}`);
    const flags = [...extras.map((name) => ` --extra ${name}`), ...groups].join('');
    return `uv sync --frozen${flags}${await unlessLocked('uv.lock', 'uv pip install pytest')}`;
  }
  if (!tree.has('poetry.lock') && !pyproject.tool.poetry) return undefined;
  const flags = extras.map((name) => ` --extras ${name}`).join('');
  const pytest = await unlessLocked('poetry.lock', `${VENV}/bin/python -m pip install pytest`);
  return `POETRY_VIRTUALENVS_IN_PROJECT=true poetry install --no-interaction${flags}${pytest}`;
}

export function pipArguments(tree: Tree, pyproject: Pyproject): string[] {
  const extras = testGroups(pyproject.project?.['optional-dependencies']);
  const groups = pyproject['dependency-groups'];
  const isPackage = tree.has('setup.py') || pyproject['build-system'];
  const needs = [
    ...testGroups(groups).flatMap((name) => groups[name] ?? []),
    ...(isPackage ? [] : extras.flatMap((name) => pyproject.project?.['optional-dependencies'][name] ?? [])),
    ...(isPackage ? [] : (pyproject.project?.dependencies ?? [])),
  ];
  const hasSourceFolder = pyproject.project && tree.files.some((path) => /^src\/.*\.py$/.test(path));
  return [
    ...(isPackage || hasSourceFolder ? ['-e', extras.length > 0 ? `.[${extras.join(',')}]` : '.'] : []),
    ...tree.files.filter((path) => REQUIREMENTS.test(path)).flatMap((path) => ['-r', path]),
    ...needs.filter((need): need is string => typeof need === 'string' && /^\w/.test(need)),
  ];
}
