import semver from 'semver';
import { shellWord } from '../commands.ts';
import { installedVersion, type Project } from '../project.ts';
import { commandsIn, inputsOf, jobRunning } from '../workflows.ts';
import { dependenciesOf, type Package, type Workspace } from './packages.ts';

export const MANAGERS = {
  pnpm: { locks: ['pnpm-lock.yaml'], test: 'pnpm test', testAll: 'pnpm --recursive run test', exec: 'pnpm exec' },
  yarn: { locks: ['yarn.lock'], test: 'yarn test', testAll: undefined, exec: 'yarn run' },
  bun: { locks: ['bun.lock', 'bun.lockb'], test: 'bun run test', testAll: undefined, exec: 'bun run' },
  npm: {
    locks: ['package-lock.json', 'npm-shrinkwrap.json'],
    test: 'npm test',
    testAll: 'npm test --workspaces --if-present',
    exec: 'npx',
  },
};
export type Manager = keyof typeof MANAGERS;

/** The newest pnpm that writes each format of lock file. */
const PNPM_FOR_LOCK: Record<string, string> = { '5.3': '6', '5.4': '7', '6.0': '8', '6.1': '8' };
/** Options that decide whether npm can resolve the dependencies at all, and which scripts it then runs. */
const NPM_OPTIONS = /^--(legacy-peer-deps|force)$/;

export function managerOf({ tree, jobs }: Project, root: Package): Manager {
  const names = Object.keys(MANAGERS) as Manager[];
  const locked = names.filter((name) => MANAGERS[name].locks.some(tree.has));
  const isInCi = (name: Manager) =>
    jobRunning(jobs, new RegExp(`^${name}(?!.* (-g|--global))( (ci|i|install)\\b| --|$)`));
  return (
    names.find((name) => root.packageManager.startsWith(`${name}@`)) ??
    locked.find(isInCi) ??
    locked[0] ??
    (tree.has('pnpm-workspace.yaml') ? 'pnpm' : (names.toReversed().find(isInCi) ?? 'npm'))
  );
}

/** The package that holds the manager, and the versions of it that the project can use. */
async function releaseOf({ tree, jobs }: Project, manager: Manager, root: Package, isBerry: boolean) {
  const named = semver.valid(root.packageManager.split('@')[1]?.replace(/\+.*/, '')) ?? undefined;
  if (manager === 'yarn') {
    // Any Yarn hands over to a release that is committed.
    if (/^yarnPath:/m.test(await tree.read('.yarnrc.yml'))) return { name: 'yarn', version: '1' };
    if (!isBerry) return { name: 'yarn', version: named ?? '1' };
    // Not every release is in this package, and a later patch writes the same lock file.
    return { name: '@yarnpkg/cli-dist', version: named ? `~${named}` : '4' };
  }
  const format = /^lockfileVersion: ['"]?([\d.]+)/.exec(await tree.read('pnpm-lock.yaml'))?.[1] ?? '';
  const inCi = [
    ...inputsOf(jobs, /^pnpm\/(action-)?setup$/, 'version'),
    ...inputsOf(jobs, /setup-bun$/, 'bun-version'),
  ];
  const usual = manager === 'bun' ? '1' : (PNPM_FOR_LOCK[format] ?? '10');
  return { name: manager, version: named ?? inCi.find((version) => /^\d[\d.x]*$/.test(version)) ?? usual };
}

/** The versions of Node on which the package manager starts, where that leaves out some that are still in use. */
export async function nodeForManager(project: Project, root: Package): Promise<string | undefined> {
  if (managerOf(project, root) !== 'pnpm') return undefined;
  const { version } = await releaseOf(project, 'pnpm', root, false);
  return Number.parseInt(version, 10) >= 11 ? '>=22.13' : undefined;
}

/** Fetches the manager into the sandbox's home, whose `.local/bin` is on PATH, unless the machine has that version. */
async function fetchCommand(project: Project, manager: Manager, root: Package, isBerry: boolean): Promise<string[]> {
  if (manager === 'npm') return [];
  const { name, version } = await releaseOf(project, manager, root, isBerry);
  const own = await installedVersion(project, manager);
  if (own && semver.satisfies(own, version)) return [];
  return [`npm install --global --prefix ~/.local ${shellWord(`${name}@${version}`)}`];
}

function npmInstall({ jobs }: Project, locked: boolean): string {
  const installs = jobs
    .flatMap(commandsIn)
    .filter(
      ([program, verb = '', ...rest]) =>
        program === 'npm' && /^(ci|i|install)$/.test(verb) && rest.every((word) => /^--(?!global)/.test(word)),
    );
  const options = installs[0]?.filter((word) => NPM_OPTIONS.test(word)) ?? [];
  // `npm ci` refuses a lock file that has fallen behind, which a project that never runs it does not notice.
  const isLoose = installs.length > 0 && installs.every(([, verb]) => verb !== 'ci');
  const command = !locked ? 'npm install --no-package-lock' : isLoose ? 'npm install --no-save' : 'npm ci';
  return [command, ...options].join(' ');
}

export async function setupOf(project: Project, manager: Manager, workspace: Workspace): Promise<string | undefined> {
  const { tree } = project;
  const { root, members } = workspace;
  const locked = MANAGERS[manager].locks.some(tree.has);
  if (manager === 'npm')
    return members.length > 0 || dependenciesOf([root]).length > 0 ? npmInstall(project, locked) : undefined;
  const isBerry = manager === 'yarn' && (tree.has('.yarnrc.yml') || /^yarn@(?!1\.)/.test(root.packageManager));
  const [frozen, loose] = isBerry
    ? ['--immutable', '--no-immutable']
    : ['--frozen-lockfile', manager === 'bun' ? '--no-save' : '--no-lockfile'];
  const fetch = await fetchCommand(project, manager, root, isBerry);
  return [...fetch, `${manager} install ${locked ? frozen : loose}`].join(' && ');
}
