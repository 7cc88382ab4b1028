import { normalize } from 'node:path/posix';
import picomatch from 'picomatch';
import { unquoted } from '../commands.ts';
import { type Part, type Project, unlessInstalled } from '../project.ts';
import { lineOf } from '../versions.ts';
import { commandsIn, inputsOf, type Job } from '../workflows.ts';
import { type Check, openChecks } from './checks.ts';
import { MANAGERS, managerOf, setupOf } from './manager.ts';
import { readWorkspace } from './packages.ts';
import { NO_HOOKS, reachOf } from './scripts.ts';
import { nodeTool, nodeVersionsOf } from './version.ts';

const callsOf = ({ reach }: Pick<Check, 'reach'>) =>
  reach.calls.map(({ command, owner }) => `${owner.folder} ${command.join(' ')}`);

/** Without the checks that do nothing more than another does. Of two that are alike, the first stays. */
function withoutRepeats(checks: Check[], covering: Check[]): Check[] {
  const covers = (one: Check, other: Check) => callsOf(other).every((call) => callsOf(one).includes(call));
  return checks.filter(
    (check, at) =>
      !covering.some((other) => covers(other, check)) &&
      !checks.some((other, index) => index !== at && covers(other, check) && (index < at || !covers(check, other))),
  );
}

/** Other runtimes that the checks start. */
function runtimesOf(project: Project, checks: Check[], job: Job | undefined): string[] {
  const programs = new Set(checks.flatMap(({ reach }) => reach.calls.map(({ command }) => command[0])));
  return ['deno', 'bun']
    .filter((name) => programs.has(name))
    .flatMap((name) => {
      const [line] = lineOf(inputsOf([job], new RegExp(`setup-${name}$`), `${name}-version`)[0], 1);
      return unlessInstalled(project, name, line ? `${name}=${line}` : name);
    });
}

/** Whether a check is given JavaScript that is not committed, and so has to be built. */
function takesBuiltFiles({ tree }: Project, { reach }: Check): boolean {
  return reach.calls
    .flatMap(({ command, owner }) => command.map((word) => normalize(`${owner.folder}/${unquoted(word)}`)))
    .filter((path) => /^(?!node_modules\/)\w[\w./*-]*\.[cm]?js$/.test(path))
    .map((path) => picomatch(path))
    .some((matches) => !tree.files.some((file) => matches(file)));
}

export async function inferNode(project: Project): Promise<Part | undefined> {
  const { tree, jobs } = project;
  if (!tree.has('package.json')) return undefined;
  const workspace = await readWorkspace(tree);
  const manager = managerOf(project, workspace.root);
  const { checksOf, runsTests, ownTests, ownBuild, rebuilds, fixesOf } = openChecks(workspace, manager);
  const inCi = jobs.flatMap(checksOf);
  const withRole = (role: Check['role']) => inCi.filter((check) => check.role === role);
  // Where CI leaves out the hooks around the tests, so do we.
  const unhooked = withRole('test').filter(({ text }) => text === `npm test ${NO_HOOKS}`);
  const own = unhooked.length > 0 ? unhooked.slice(0, 1) : ownTests();
  const tests = own.length > 0 ? own : withRole('test').slice(0, 1);
  const testing = jobs.filter((each) => commandsIn(each).some(runsTests));
  const job = testing.find((each) => nodeVersionsOf(each).length > 0) ?? testing[0];

  // Checks run in order on one copy, so each sees a build only if it does in CI.
  const allLints = withoutRepeats(withRole('lint'), []);
  const lints = withoutRepeats(allLints, tests);
  const late = lints.filter(({ source }) => source?.followsBuild);
  const needed = !job && tests.some((each) => takesBuiltFiles(project, each)) ? ownBuild() : [];
  const builds = withoutRepeats([...rebuilds(), ...withRole('build'), ...needed], late.length > 0 ? [] : tests);
  const early = lints.filter((check) => !late.includes(check));
  const checks = tests.length > 0 ? [...early, ...builds, ...late, ...tests] : [];

  const sources = [
    ...(job ? [{ job }] : jobs.map((each) => ({ job: each }))),
    // A linter that `test` runs too needs the Node that CI gives it.
    ...[...checks, ...(checks.length > 0 ? allLints : [])].flatMap(({ source }) =>
      source ? { job: source.job, onlyFor: source.step.onlyFor } : [],
    ),
  ];
  const [node, setup] = await Promise.all([
    nodeTool(project, workspace.root, sources, MANAGERS[manager].locks.some(tree.has)),
    setupOf(project, manager, workspace),
  ]);
  const calls = checks.flatMap(callsOf);
  const links = calls.some((call) => / npm link\b/.test(call));
  return {
    job,
    covers: (command) => callsOf({ reach: reachOf(workspace, command) }).every((call) => calls.includes(call)),
    tools: [...node, ...runtimesOf(project, checks, job).filter((spec) => !spec.startsWith(manager))],
    setup,
    checks: checks.map(({ text }) => text),
    fix: checks.flatMap(fixesOf),
    // Node's own folder, where npm would put the link, cannot be written.
    env: links ? { npm_config_prefix: '~/.local' } : {},
  };
}
