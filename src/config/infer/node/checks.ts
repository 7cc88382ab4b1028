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

/** A command as it is run in its package's folder. */
type Piece = Pick<Check, 'text' | 'reach'>;

/** Scripts that convention names. As with `test`, they may run programs of the project's own. */
const BUILD_SCRIPT = /^(build|compile|codegen|generate)$/;
const SIDE_BUILD = /(build|bundle)[:-]|[:-]build|docs|bench|size|example/;
const BUILDS = /\b(build|compile|tsc|tsup|tshy|unbuild|rollup|babel|esbuild|webpack)\b/;

const isPlaceholder = ({ scripts }: Package) => scripts.get('test')?.includes('no test specified');

/** Whether installing these packages' dependencies brings a program. */
function bringing(packages: Package[]): (program: string) => boolean {
  const names = dependenciesOf(packages).map((name) => name.split('/').at(-1));
  return (program) => names.some((name) => name?.startsWith(program));
}

export function openChecks(workspace: Workspace, manager: Manager) {
  const { root, members } = workspace;
  const { test, testAll, exec } = MANAGERS[manager];
  const [isDependency, isAtTop] = [bringing([root, ...members]), bringing([root])];
  const has = ({ calls }: Reach, ...roles: Role[]) =>
    calls.some(({ command }) => roles.includes(roleOf(command, isDependency)));
  const run = (name: string) => (name === 'test' ? test : `${manager} run ${shellWord(name)}`);

  const pieceOf = (text: string, owner = root): Piece => ({
    text,
    reach: reachOf(workspace, commandsOf(text)[0] ?? [], owner),
  });
  const together = (reaches: Reach[]): Reach => ({ scripts: new Set(), calls: reaches.flatMap(({ calls }) => calls) });

  /** A script whole or, where some of it has a role in `apart`, in pieces. */
  function piecesOf(name: string, owner: Package, apart: Role[], within: string[] = []): Piece[] {
    const inner = (script: string) => piecesOf(script, owner, apart, [...within, name]);
    const reachIn = (text: string) => together(commandsOf(text).map((command) => reachOf(workspace, command, owner)));
    const whole = pieceOf(run(name), owner);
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
        return { text: `npx -c ${shellWord(part)}`, reach: reachIn(part) };
      });
    });
  }

  /** What is known of a build. After an unknown piece only builders stay: the rest may work on that piece's output. */
  function buildOf(name: string, owner: Package): Check[] {
    const pieces = piecesOf(name, owner, ['outward', 'unknown']);
    const gap = pieces.findIndex(({ reach }) => has(reach, 'unknown'));
    const kept = pieces.filter(
      ({ reach }, at) => !has(reach, 'outward', 'unknown') && (gap < 0 || at < gap || has(reach, 'build')),
    );
    const text = inFolder(owner.folder, kept.map(({ text }) => text).join(' && '));
    const reach = together(kept.map(({ reach }) => reach));
    // What is left may be only its cleaning up.
    return has(reach, 'build', 'own') ? [{ text, reach, role: 'build' }] : [];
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
    return isAtTop(program.replace(/^tsc$/, 'typescript')) ? [{ text: [exec, ...inner].join(' '), reach, role }] : [];
  }

  /** A build of the docs or an example is not wanted, so one by another name counts only if a test may need it. */
  function checksOf(job: Job): Check[] {
    const found = job.steps.flatMap((step) =>
      step.commands.flatMap((command) => admitted(command).map((check) => ({ check, step, command }))),
    );
    return found.flatMap(({ check, step, command }, at) => {
      const followsBuild = job.waits || found.slice(0, at).some((earlier) => earlier.check.role === 'build');
      const isSideBuild = check.role === 'build' && SIDE_BUILD.test(command.join(' '));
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
    !pieceOf(test, each).reach.calls.some(({ command }) => watches(command));

  /** Nothing where taking the script apart would lose its tests, or the folder that they run in. */
  function testsOf(owner: Package): Check[] {
    const pieces = piecesOf('test', owner, ['outward']).filter(({ reach }) => !has(reach, 'outward'));
    const mayTest = pieces.some(({ reach }) => has(reach, 'test', 'own', 'unknown'));
    if (!mayTest || pieces.some(({ text }) => /npx -c '?cd /.test(text))) return [];
    return pieces.map(({ text, reach }) => ({ text: inFolder(owner.folder, text), reach, role: 'test' }));
  }

  /** The `test` script, else those of the members. */
  function ownTests(): Check[] {
    if (hasTests(root)) return testsOf(root);
    const tested = members.filter(hasTests);
    const checks = tested.flatMap(testsOf);
    const areAlike = members.every((each) => tested.includes(each) || !each.scripts.has('test'));
    const all = testAll && checks.length > 0 && areAlike ? pieceOf(testAll) : undefined;
    return all && !has(all.reach, 'outward') ? [{ ...all, role: 'test' }] : checks;
  }

  const ownBuild = () => (root.scripts.has('build') ? buildOf('build', root) : []);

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

  return { checksOf, runsTests, ownTests, ownBuild, rebuilds, fixesOf };
}
