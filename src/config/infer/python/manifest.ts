import { parse as parseToml } from 'smol-toml';
import { z } from 'zod';
import type { Tree } from '../../checkout.ts';

/** Every way of installing ends in this folder, so the checks need no tool but Python. */
export const VENV = '.venv';

const lists = z.record(z.string(), z.array(z.unknown())).default({});
const pyprojectSchema = z.object({
  project: z
    .object({
      'optional-dependencies': lists,
      dependencies: z.array(z.string()).default([]),
      'requires-python': z.string().optional(),
    })
    .optional(),
  'build-system': z.object({}).optional(),
  'dependency-groups': lists,
  tool: z.object({ poetry: z.object({}).optional(), pytest: z.object({}).optional() }).default({}),
});
export type Pyproject = z.output<typeof pyprojectSchema>;

export async function readPyproject(tree: Tree): Promise<Pyproject> {
  return pyprojectSchema.safeParse(await tree.parse('pyproject.toml', parseToml)).data ?? pyprojectSchema.parse({});
}

/** All that the project says about what it needs and how its tools are set. */
export async function declarationsOf(tree: Tree): Promise<string> {
  const pattern = /^(pyproject\.toml|setup\.(py|cfg)|(tox|pytest)\.ini|(tests\/|[\w-]*)requirements[\w/-]*\.txt)$/;
  return (await Promise.all(tree.files.filter((path) => pattern.test(path)).map(tree.read))).join('\n');
}
