import { dirname } from 'node:path/posix';
import picomatch from 'picomatch';
import { parse as parseYaml } from 'yaml';
import { z } from 'zod';
import { orNothing, shellWord, type Tree } from '../checkout.ts';
import type { Commands } from '../infer.ts';

const globs = z.array(z.string().min(1));
const table = z.record(z.string(), z.unknown()).catch({});
const packageList = z.object({ packages: globs }).transform(({ packages }) => packages);
const manifestSchema = z.object({
  packageManager: z.string().catch(''),
  scripts: table,
  dependencies: table,
  devDependencies: table,
  workspaces: z.union([globs, packageList]).catch([]),
});
type Manifest = z.output<typeof manifestSchema>;

const MANAGERS = {
  pnpm: { locks: ['pnpm-lock.yaml'], test: 'pnpm test', testAll: 'pnpm --recursive run test' },
  yarn: { locks: ['yarn.lock'], test: 'yarn test', testAll: undefined },
  bun: { locks: ['bun.lock', 'bun.lockb'], test: 'bun run test', testAll: undefined },
  npm: {
    locks: ['package-lock.json', 'npm-shrinkwrap.json'],
    test: 'npm test',
    testAll: 'npm test --workspaces --if-present',
  },
};
type Manager = keyof typeof MANAGERS;

async function manifestAt(tree: Tree, path: string): Promise<Manifest> {
  const text = await tree.read(path);
  return manifestSchema.safeParse(orNothing(() => JSON.parse(text))).data ?? manifestSchema.parse({});
}

const isPlaceholder = ({ scripts }: Manifest) => String(scripts.test).includes('no test specified');
const hasTests = (manifest: Manifest) => Boolean(manifest.scripts.test) && !isPlaceholder(manifest);

function installCommand(tree: Tree, manager: Manager, root: Manifest): string {
  const locked = MANAGERS[manager].locks.some(tree.has);
  if (manager === 'npm') return locked ? 'npm ci' : 'npm install --no-package-lock';
  const isBerry = manager === 'yarn' && (tree.has('.yarnrc.yml') || /^yarn@(?!1\.)/.test(root.packageManager));
  if (isBerry) return locked ? 'yarn install --immutable' : 'yarn install --no-immutable';
  return `${manager} install ${locked ? '--frozen-lockfile' : manager === 'bun' ? '--no-save' : '--no-lockfile'}`;
}

async function memberFolders(tree: Tree, root: Manifest): Promise<string[]> {
  const pnpm = await tree.read('pnpm-workspace.yaml');
  const listed = packageList.safeParse(orNothing(() => parseYaml(pnpm, { logLevel: 'error' }))).data ?? root.workspaces;
  const patterns = listed.map((glob) => `${glob.replace(/\/$/, '')}/package.json`);
  const ignore = patterns.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1));
  const isMember = picomatch(
    patterns.filter((glob) => !glob.startsWith('!')),
    { ignore: [...ignore, '**/node_modules/**'] },
  );
  return tree.files.filter((path) => path.endsWith('/package.json') && isMember(path)).map((path) => dirname(path));
}

async function memberChecks(tree: Tree, manager: Manager, folders: string[]): Promise<string[]> {
  const { test, testAll } = MANAGERS[manager];
  const checks: string[] = [];
  let anyPlaceholder = false;
  for (const folder of folders) {
    const manifest = await manifestAt(tree, `${folder}/package.json`);
    if (hasTests(manifest)) checks.push(`cd ${shellWord(`./${folder}`)} && ${test}`);
    anyPlaceholder ||= isPlaceholder(manifest);
  }
  // One placeholder, which exits 1, would keep the command for all members red for ever.
  return testAll && checks.length > 0 && !anyPlaceholder ? [testAll] : checks;
}

export async function inferNode(tree: Tree): Promise<Commands | undefined> {
  if (!tree.has('package.json')) return undefined;
  const root = await manifestAt(tree, 'package.json');
  const names = Object.keys(MANAGERS) as Manager[];
  const manager =
    names.find((name) => root.packageManager.startsWith(`${name}@`)) ??
    names.find((name) => MANAGERS[name].locks.some(tree.has)) ??
    (tree.has('pnpm-workspace.yaml') ? 'pnpm' : 'npm');
  const members = await memberFolders(tree, root);
  const hasDependencies =
    members.length > 0 || Object.keys({ ...root.dependencies, ...root.devDependencies }).length > 0;
  return {
    setup: hasDependencies || manager !== 'npm' ? installCommand(tree, manager, root) : undefined,
    checks: hasTests(root) ? [MANAGERS[manager].test] : await memberChecks(tree, manager, members),
  };
}
