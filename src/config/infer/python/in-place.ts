import type { Tree } from '../../checkout.ts';
import type { Project } from '../project.ts';
import { declarationsOf, type Pyproject } from './manifest.ts';

/** Whether the code imports where it lies, and its package depends on nothing. */
export async function needsNothing(tree: Tree, pyproject: Pyproject): Promise<boolean> {
  const legacy = (await tree.read('setup.py')) + (await tree.read('setup.cfg'));
  const hasNeeds =
    pyproject.project?.dependencies.length || pyproject.tool.poetry || /install_requires|ext_modules/.test(legacy);
  return !hasNeeds && !tree.files.some((path) => /^(src\/.*\.py|.*\.(pyx|c|rs))$/.test(path));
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
  const declared = await declarationsOf(tree);
  if (!(await needsNothing(tree, pyproject)) || NEEDS_INSTALL.test(declared)) return false;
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
  const words = new Set(declared.split(/\W+/));
  // An indented import may fail, but tests are skipped without it, so one that the project declares is wanted.
  const imported = lines.flatMap((line) => {
    const [, indent, name] = /^(\s*)(?:import|from(?= \S+ import )) (\w+)/.exec(line) ?? [];
    return name && (!indent || words.has(name)) ? name : [];
  });
  return [runner.replace(/ .*/, ''), ...imported].every((name) => known.has(name));
}
