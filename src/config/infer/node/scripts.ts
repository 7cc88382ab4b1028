import { RE2JS } from 're2js';
import { patternError } from '../../../rules/advisor.ts';
import { type Command, commandsOf, unquoted } from '../commands.ts';
import type { Package, Workspace } from './packages.ts';

/** A program that is run, after every launcher and script has been seen through. */
export type Call = { command: Command; owner: Package };

/** All that a command sets off. `scripts` are the root's own, by name. */
export interface Reach {
  scripts: Set<string>;
  calls: Call[];
}

const MANAGER = /^(npm|pnpm|yarn|bun|nr|node)$/;
/** These run every script that they name, and the last three do so in each member. */
const RUNNER = /^(run-[sp]|npm-run-all2?|concurrently|turbo|lerna|nx)$/;
const IN_MEMBERS = /^(turbo|lerna|nx|-r|--recursive|-F|--filter(=.*)?|-ws|--workspaces?(=.*)?|workspaces?)$/;
const EXPRESSION = /^\/(.+)\/$/;
const LAUNCHER = /^(npx|pnpx|bunx|corepack|(npm|pnpm|yarn|bun) (exec|x|dlx)|(pnpm|yarn|bun)( run)?)( -[\w-]*)* (?=\w)/;

export const NO_HOOKS = '--ignore-scripts';

/** The name of the script that a package manager is told to run, if it is told to run one, and the script's arguments. */
export function scriptCall([program = '', ...words]: Command) {
  if (!MANAGER.test(program) || (program === 'node' && words[0] !== '--run')) return undefined;
  const at = words.findIndex((word) => !word.startsWith('-') && !/^run(-script)?$/.test(word));
  const name = unquoted(words[at] ?? '').replace(/^t$/, 'test');
  const isTold = words.slice(0, at).some((word) => word.startsWith('run'));
  if (program === 'npm' ? !isTold && name !== 'test' : program === 'bun' && !isTold && /^(test|build)$/.test(name))
    return undefined;
  const rest = words.slice(at + 1);
  // npm keeps for itself the options that come before `--`.
  const args = program === 'npm' && !rest.includes('--') ? rest.filter((word) => !word.startsWith('-')) : rest;
  return { name, args: args.slice(args.indexOf('--') + 1), hasHooks: program !== 'npm' || !words.includes(NO_HOOKS) };
}

/** A command from its real program on, without `npx` or the like. */
export function withoutLauncher(command: Command): Command {
  const launcher = LAUNCHER.exec(command.join(' '))?.[0] ?? '';
  const [program = '', ...words] = command.slice(launcher.split(' ').length - 1);
  return [program.replace(/^(\.\/)?node_modules\/\.bin\//, ''), ...words];
}

/** Takes a runner's glob, or pnpm's `/regular expression/`. */
function matcher(word: string): { test(name: string): boolean } {
  const expression = EXPRESSION.exec(unquoted(word))?.[1];
  // Look-around is not read, so the command stays unknown.
  if (expression) return patternError(expression) ? { test: () => false } : RE2JS.compile(expression);
  const pattern = unquoted(word).replace(/^(npm|pnpm|yarn):|^(npm|pnpm|yarn) (run )?/, '');
  return new RegExp(`^${pattern.replace(/[^\w*]/g, '\\$&').replace(/\*+/g, '.*')}$`);
}

/** The scripts that a command runs. Empty if it is a program of its own. */
function scriptsRunBy(command: Command, owner: Package, { members }: Workspace) {
  const inner = withoutLauncher(command);
  const call = scriptCall(command);
  const isRunner = RUNNER.test(inner[0] ?? '');
  const isSpread = (isRunner ? inner.slice(0, 1) : MANAGER.test(command[0] ?? '') ? command : []).some((word) =>
    IN_MEMBERS.test(word),
  );
  if (call && !isSpread && owner.scripts.has(call.name)) return [{ ...call, owner }];
  if (!isSpread && !isRunner && !(command[0] === 'pnpm' && EXPRESSION.test(call?.name ?? ''))) return [];
  const patterns = (isRunner ? inner : command).slice(1).map(matcher);
  return (isSpread ? members : [owner]).flatMap((each) =>
    [...each.scripts.keys()]
      .filter((name) => patterns.some((pattern) => pattern.test(name)))
      .map((name) => ({ name, args: [], hasHooks: true, owner: each })),
  );
}

/** A script with the hooks around it, as far as they exist. */
export const withHooks = ({ scripts }: Package, name: string) =>
  [`pre${name}`, name, `post${name}`].filter((each) => scripts.has(each));

export function reachOf(workspace: Workspace, start: Command, startOwner = workspace.root): Reach {
  const reach: Reach = { scripts: new Set(), calls: [] };
  const seen = new Set<string>();
  function follow(command: Command, owner: Package): void {
    const scripts = scriptsRunBy(command, owner, workspace);
    if (scripts.length === 0) reach.calls.push({ command: withoutLauncher(command), owner });
    for (const { name, args, hasHooks, owner: next } of scripts) {
      for (const hook of hasHooks ? withHooks(next, name) : [name]) {
        const line = [next.scripts.get(hook), ...(hook === name ? args : [])].join(' ');
        // A script may pass itself ever more arguments.
        if (seen.has(`${next.folder} ${line}`) || seen.size > 2000) continue;
        seen.add(`${next.folder} ${line}`);
        if (next === workspace.root) reach.scripts.add(hook);
        for (const each of commandsOf(line)) follow(each, next);
      }
    }
  }
  follow(start, startOwner);
  return reach;
}
