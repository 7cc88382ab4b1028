import { dirname } from 'node:path/posix';
import picomatch from 'picomatch';
import { parse as parseYaml } from 'yaml';
import { z } from 'zod';
import type { Tree } from '../../checkout.ts';

const globs = z.array(z.string().min(1));
const table = z.record(z.string(), z.string().catch('')).catch({});
const packageList = z.object({ packages: globs }).transform(({ packages }) => packages);
const manifestSchema = z.object({
  packageManager: z.string().catch(''),
  scripts: table.transform((scripts) => new Map(Object.entries(scripts).filter(([, line]) => line.trim()))),
  dependencies: table,
  devDependencies: table,
  engines: table,
  volta: table,
  workspaces: z.union([globs, packageList]).catch([]),
});

export type Package = z.output<typeof manifestSchema> & { folder: string };
export type Workspace = { root: Package; members: Package[] };

async function packageIn(tree: Tree, folder: string): Promise<Package> {
  const value = await tree.parse(folder === '.' ? 'package.json' : `${folder}/package.json`, JSON.parse);
  return { ...(manifestSchema.safeParse(value).data ?? manifestSchema.parse({})), folder };
}

async function memberFolders(tree: Tree, root: Package): Promise<string[]> {
  const pnpm = await tree.parse('pnpm-workspace.yaml', (text) => parseYaml(text, { logLevel: 'error' }));
  const listed = packageList.safeParse(pnpm).data ?? root.workspaces;
  const patterns = listed.map((glob) => `${glob.replace(/\/$/, '')}/package.json`);
  const ignore = patterns.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1));
  const isMember = picomatch(
    patterns.filter((glob) => !glob.startsWith('!')),
    { ignore: [...ignore, '**/node_modules/**'] },
  );
  return tree.files.filter((path) => path.endsWith('/package.json') && isMember(path)).map((path) => dirname(path));
}

export async function readWorkspace(tree: Tree): Promise<Workspace> {
  const root = await packageIn(tree, '.');
  const members: Package[] = [];
  for (const folder of await memberFolders(tree, root)) members.push(await packageIn(tree, folder));
  return { root, members };
}

export const dependenciesOf = (packages: Package[]) =>
  packages.flatMap((each) => Object.keys({ ...each.dependencies, ...each.devDependencies }));
