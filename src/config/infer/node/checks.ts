import { type Command, commandsOf, inFolder, isLiteral, shellWord } from '../commands.ts';
import type { Job, Step } from '../workflows.ts';
import { MANAGERS, type Manager } from './manager.ts';
import { dependenciesOf, type Package, type Workspace } from './packages.ts';
import { mendingOf, type Role, roleOf, watches } from './programs.ts';
import { NO_HOOKS, type Reach, reachOf, scriptCall, withHooks, withoutLauncher } from './scripts.ts';

/** A command to run, and the step of CI that it stands for, if any. */
export interface Check {
  text: string;
  reach: Reach;
  role: Role;
  source?: { job: Job; step: Step; followsBuild: boolean };
}

/** Scripts that convention names. As with `test`, they may run programs of the project's own. */
const BUILD_SCRIPT = /^(build|compile|codegen|generate)$/;
const BUILDS = /\b(build|compile|tsc|tsup|tshy|unbuild|rollup|babel|esbuild|webpack)\b/;

const isPlaceholder = ({ scripts }: Package) => scripts.get('test')?.includes('no test specified');

export function openChecks(workspace: Workspace, manager: Manager) {
  const { root, members } = workspace;
  const { test, testAll, exec } = MANAGERS[manager];
  const dependencies = dependenciesOf(workspace);
  const isDependency = (program: string) => dependencies.some((name) => name.split('/').at(-1)?.startsWith(program));
  const has = ({ calls }: Reach, ...roles: Role[]) =>
    calls.some(({ command }) => roles.includes(roleOf(command, isDependency)));
  const run = (name: string) => (name === 'test' ? test : `${manager} run ${shellWord(name)}`);

  function checkOf(text: string, role: Role, owner = root): Check {
    const reach = reachOf(workspace, commandsOf(text)[0] ?? [], owner);
    return { text: inFolder(owner.folder, text), reach, role };
  }

  /** A script as one check or, where some of it has a role in `apart`, its parts as one each. */
  function partsOf(name: string, role: Role, owner: Package, apart: Role[], within: string[] = []): Check[] {
    const inner = (script: string) => partsOf(script, role, owner, apart, [...within, name]);
    const reachIn = (text: string): Reach => ({
      scripts: new Set(),
      calls: commandsOf(text).flatMap((command) => reachOf(workspace, command, owner).calls),
    });
    const whole = checkOf(run(name), role, owner);
    if (!has(whole.reach, ...apart)) return [whole];
    return withHooks(owner, name).flatMap((hook) => {
      if (within.includes(hook)) return [];
      if (hook !== name) return inner(hook);
      return (owner.scripts.get(name) ?? '').split(' && ').flatMap((piped) => {
        // What a pipe feeds, such as an uploader of coverage, the command can do without.
        const [part = ''] = has(reachIn(piped), ...apart) ? piped.split(' | ') : [piped];
        const commands = commandsOf(part);
        const called = commands.length === 1 ? scriptCall(commands[0] ?? []) : undefined;
        if (called && called.args.length === 0 && owner.scripts.has(called.name)) return inner(called.name);
        return { text: inFolder(owner.folder, `npx -c ${shellWord(part)}`), reach: reachIn(part), role };
      });
    });
  }

  /** What is known of a build. After an unknown part only builders stay: the rest may work on that part's output. */
  function buildOf(name: string, owner: Package): Check[] {
    const parts = partsOf(name, 'build', owner, ['outward', 'unknown']);
    const gap = parts.findIndex(({ reach }) => has(reach, 'unknown'));
    const kept = parts.filter(
      ({ reach }, at) => !has(reach, 'outward', 'unknown') && (gap < 0 || at < gap || has(reach, 'build')),
    );
    // What is left may be only its cleaning up.
    return kept.some(({ reach }) => has(reach, 'build', 'own')) ? kept : [];
  }

  /** Our own form of a command of CI's, if all that it sets off is known to build, examine or test. */
  function admitted(command: Command): Check[] {
    const inner = withoutLauncher(command);
    const call = scriptCall(command);
    const reach = reachOf(workspace, command);
    if (call && call.args.length === 0 && BUILD_SCRIPT.test(call.name) && reach.scripts.has(call.name))
      return buildOf(call.name, root);
    const role = (['test', 'build', 'lint'] as const).find((each) => has(reach, each));
    if (!role || has(reach, 'own', 'outward', 'unknown') || !isLiteral(command)) return [];
    if (call && reach.scripts.has(call.name)) {
      const args = call.args.length > 0 && manager === 'npm' ? ['--', ...call.args] : call.args;
      return [{ text: [run(call.name), ...(call.hasHooks ? [] : [NO_HOOKS]), ...args].join(' '), reach, role }];
    }
    if (command[0] === manager) return [{ text: command.join(' '), reach, role }];
    const [program = ''] = inner;
    return isDependency(program.replace(/^tsc$/, 'typescript'))
      ? [{ text: [exec, ...inner].join(' '), reach, role }]
      : [];
  }

  /** A build of the docs or an example is not wanted, so one by another name counts only if a test may need it. */
  function checksOf(job: Job): Check[] {
    const found = job.steps.flatMap((step) => step.commands.flatMap(admitted).map((check) => ({ check, step })));
    return found.flatMap(({ check, step }, at) => {
      const followsBuild = job.waits || found.slice(0, at).some((earlier) => earlier.check.role === 'build');
      const isSideBuild =
        check.role === 'build' && /(build|bundle)[:-]|[:-]build|docs|bench|size|example/.test(check.text);
      const isNeeded = job.steps.slice(job.steps.indexOf(step)).some(({ commands }) => commands.some(runsTests));
      return isSideBuild && !isNeeded ? [] : { ...check, source: { job, step, followsBuild } };
    });
  }

  function runsTests(command: Command): boolean {
    const reach = reachOf(workspace, command);
    return reach.scripts.has('test') || has(reach, 'test');
  }

  const hasTests = (each: Package) =>
    each.scripts.has('test') &&
    !isPlaceholder(each) &&
    !checkOf(test, 'test', each).reach.calls.some(({ command }) => watches(command));

  /** Nothing where taking the script apart would lose its tests, or the folder that they run in. */
  function testsOf(owner: Package): Check[] {
    const parts = partsOf('test', 'test', owner, ['outward']).filter(({ reach }) => !has(reach, 'outward'));
    const mayTest = parts.some(({ reach }) => has(reach, 'test', 'own', 'unknown'));
    return mayTest && !parts.some(({ text }) => /npx -c '?cd /.test(text)) ? parts : [];
  }

  /** The `test` script, else those of the members. */
  function ownTests(): Check[] {
    if (hasTests(root)) return testsOf(root);
    const tested = members.filter(hasTests);
    const checks = tested.flatMap(testsOf);
    const areAlike = members.every((each) => tested.includes(each) || !each.scripts.has('test'));
    const all = testAll && checks.length > 0 && areAlike ? checkOf(testAll, 'test') : undefined;
    return all && !has(all.reach, 'outward') ? [all] : checks;
  }

  /** The scripts that repeat what installing builds. Setup sees the base alone, so old code would be tested. */
  function rebuilds(): Check[] {
    return [...members, root].flatMap((each) => {
      const builds = (name: string) => BUILDS.test(each.scripts.get(name) ?? '');
      const hook = ['prepare', 'postinstall'].find(builds);
      if (!hook || ['pretest', 'test'].some(builds)) return [];
      const viaBuild = each.scripts.has('build') && /\bbuild\b/.test(each.scripts.get(hook) ?? '');
      return buildOf(viaBuild ? 'build' : hook, each);
    });
  }

  const fixesOf = ({ reach }: Check) =>
    reach.calls.flatMap(({ command, owner }) => {
      const mending = isLiteral(command) && mendingOf(command);
      return mending ? inFolder(owner.folder, [exec, ...mending].join(' ')) : [];
    });

  return { checksOf, runsTests, ownTests, rebuilds, fixesOf };
}
