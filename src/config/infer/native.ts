import { installedVersion, type Part, type Project, unlessInstalled } from './project.ts';
import { isAtLeast, newest } from './versions.ts';
import { jobRunning } from './workflows.ts';

/** The first CTest that writes JUnit XML. */
const OLDEST_CMAKE = '3.21';
/** An option that turns the ordinary tests on, such as `BUILD_TESTS`, `FMT_TEST` or `JSON_BuildTests`. */
const TESTS_OPTION = /^(?:(?:\w*_)?(?:build|enable|with)_?(?:unit_?)?|[a-z0-9]+_(?:unit_?)?)?test(?:s|ing)?$/i;

export async function inferCmake(project: Project): Promise<Part | undefined> {
  const { tree, jobs } = project;
  if (!tree.has('CMakeLists.txt')) return undefined;
  const lists = tree.files.filter((path) => /^(cmake\/[^/]+\.cmake|([^/]+\/)?CMakeLists\.txt)$/.test(path));
  const source = (await Promise.all(lists.map(tree.read))).join('\n').replace(/#.*/g, '');
  if (!/\benable_testing\s*\(|\binclude\s*\(\s*CTest\b/i.test(source)) return undefined;
  const options = [...source.matchAll(/(?:option|\bif)\s*\(\s*(\w+)/gi)].map(([, name = '']) => name);
  const flags = [...new Set(options)].filter((name) => TESTS_OPTION.test(name)).map((name) => ` -D${name}=ON`);
  const asked = /cmake_minimum_required\s*\(\s*VERSION\s+(\d+\.\d+)/i.exec(await tree.read('CMakeLists.txt'))?.[1];
  const least = newest([asked ?? '', OLDEST_CMAKE]);
  const own = await installedVersion(project, 'cmake');
  // CMake 4 refuses a project that asks for less than 3.5, unless it is told otherwise.
  if (asked && !isAtLeast(`${asked}.0`, '3.5')) flags.push(' -DCMAKE_POLICY_VERSION_MINIMUM=3.5');
  const folder = tree.files.some((path) => /^build(\/|$)/i.test(path)) ? 'cmake-build' : 'build';
  const build = `cmake --build ${folder} --parallel "$(nproc)"`;
  return {
    job: jobRunning(jobs, /^(ctest|cmake)\b/),
    tools: [...(isAtLeast(own, least) ? [] : [`cmake>=${least}`]), ...unlessInstalled(project, 'make')],
    setup: `cmake -S . -B ${folder}${flags.join('')} && (${build} || true)`,
    checks: [`${build} && ctest --test-dir ${folder} --output-on-failure --no-tests=error --output-junit ctest.xml`],
    report: [`${folder}/ctest.xml`],
  };
}

export async function inferMake({ tree, jobs }: Project): Promise<Part | undefined> {
  const makefile = await tree.read(['GNUmakefile', 'makefile'].find(tree.has) ?? 'Makefile');
  const goals = ['test', 'tests', 'check'].filter((name) => new RegExp(`^${name} *:(?!:?=)`, 'm').test(makefile));
  const jobOf = (goal: string) => jobRunning(jobs, new RegExp(`^make .*\\b${goal}( |$)`));
  const goal = goals.find(jobOf) ?? goals[0];
  return goal ? { job: jobOf(goal), checks: [`make ${goal}`] } : undefined;
}
