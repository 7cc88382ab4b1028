import type { Tree } from '../../checkout.ts';
import type { Project } from '../project.ts';
import { declarationsOf, type Pyproject } from './manifest.ts';

/** Whether the code imports where it lies, and depends on nothing. */
export async function needsNothing(tree: Tree, pyproject: Pyproject): Promise<boolean> {
  const legacy = (await tree.read('setup.py')) + (await tree.read('setup.cfg'));
  const hasNeeds =
    pyproject.project?.dependencies.length || pyproject.tool.poetry || /install_requires|ext_modules/.test(legacy);
  return !hasNeeds && !tree.files.some((path) => /^(requirements\.txt|src\/.*\.py|.*\.(pyx|c|rs))$/.test(path));
}

/** Isolated, so that it finds nothing in the user's home, which the sandbox does not show. */
const MODULES = `import sys, importlib.util as u
print(*sys.stdlib_module_names, "pytest" * bool(u.find_spec("pytest")))`;
/** What works only once the project, or a plugin of pytest's, is installed. */
const NEEDS_INSTALL =
  /\[project\.(scripts|entry-points)|entry_points|pytest[-_](?!cov)\w|--cov\b|version[-_]file|write_to/;

/** Whether the tests need no install either: they import only the project, the standard library and their runner. */
export async function testsRunInPlace(project: Project, pyproject: Pyproject, runner: string): Promise<boolean> {
  const { tree } = project;
  if (!(await needsNothing(tree, pyproject)) || NEEDS_INSTALL.test(await declarationsOf(tree))) return false;
  const lines = await tree.grep('^[[:space:]]*(import|from) ', [
    '*.py',
    ':!doc*',
    ':!example*',
    ':!bench*',
    ':!setup.py',
  ]);
  if (lines.some((line) => /importlib.*metadata|pkg_resources/.test(line))) return false;
  const known = new Set([
    ...(await project.outputOf('python3', '-I', '-c', MODULES)).split(/\s+/),
    ...tree.files.filter((path) => path.endsWith('.py')).flatMap((path) => path.slice(0, -3).split('/')),
  ]);
  // An indented import is usually one that may fail.
  const imported = lines.flatMap((line) => /^(?:import|from) (\w+)/.exec(line)?.[1] ?? []);
  return [runner.replace(/ .*/, ''), ...imported].every((name) => known.has(name));
}
