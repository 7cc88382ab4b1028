import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  realpathSync,
  renameSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import lockfile from 'proper-lockfile';
import { ask, type Checkout, openCheckout } from '../../config/checkout.ts';
import { type Additions, type NewTarget, withAdditions } from '../../config/edit.ts';
import { isRemote } from '../../config/fields.ts';
import { modelsFor } from '../../config/infer/models.ts';
import { inferredLines, inferTarget } from '../../config/infer.ts';
import { parseConfig, parsePartialConfig, readConfigText } from '../../config/load.ts';
import { bareRemote, githubSlug } from '../../config/places.ts';
import type { Target } from '../../config/schema.ts';
import { isOnGitea } from '../../forge/recognise.ts';
import { messageOf, UsageError } from '../../lib/errors.ts';
import { plain } from '../../lib/text.ts';
import { configFile, type Options } from '../options.ts';
import { print } from '../output.ts';

type InitRequest = { config: string; cwd: string; env: NodeJS.ProcessEnv };

export default async function initCommand(options: Options): Promise<void> {
  print(...(await init({ config: configFile(options), cwd: process.cwd(), env: process.env })).map(plain));
}

const real = (path: string) => (existsSync(path) ? realpathSync(path) : path);

/** The origin, if it is on a forge that healgate knows. Else the checkout itself. */
async function placeFor(
  checkout: Checkout,
  origin: string | undefined,
): Promise<Pick<NewTarget, 'repo' | 'base' | 'forge'>> {
  if (origin && githubSlug(origin)) return { repo: origin };
  if (origin && (await isOnGitea(origin))) return { repo: origin, forge: { kind: 'gitea' } };
  return { repo: checkout.top, base: await localBase(checkout) };
}

/** A checkout's HEAD moves with its owner's work, so a local target names its branch. */
async function localBase({ top, branch }: Checkout): Promise<string | undefined> {
  const head = await ask(top, 'symbolic-ref', 'refs/remotes/origin/HEAD');
  const usual = head?.replace('refs/remotes/origin/', '');
  return usual && (await ask(top, 'rev-parse', '--verify', `refs/heads/${usual}`)) ? usual : branch;
}

function freeName(repo: string, targets: Target[]): string {
  const words = basename(repo, '.git')
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  const stem = words?.join('-').slice(0, 56) ?? 'repo';
  const taken = new Set(targets.map(({ name }) => name.toLowerCase()));
  let name = stem;
  for (let number = 2; taken.has(name); number++) name = `${stem}-${number}`;
  return name;
}

function describe({ coder, panel, target }: Additions): string[] {
  return [
    ...(target ? [`repo: ${target.repo}`] : []),
    ...(target?.forge ? ['forge: Gitea or Forgejo, with the token in GITEA_TOKEN or FORGEJO_TOKEN'] : []),
    ...(target ? inferredLines(target) : []),
    ...(coder ? [`coder: ${coder}`] : []),
    ...(panel ? [`panel: ${panel.join(', ')}`] : []),
  ].map((line) => `  ${line}`);
}

async function addCheckout(file: string, checkout: Checkout, env: NodeJS.ProcessEnv): Promise<string[]> {
  const text = existsSync(file) ? readConfigText(file) : '';
  const config = parsePartialConfig(text, file);
  const { targets = [] } = config;
  const origin = bareRemote((await ask(checkout.top, 'config', '--get', 'remote.origin.url')) ?? '');
  const placeOf = (repo: string) =>
    githubSlug(repo)?.toLowerCase() ?? (isRemote(repo) ? repo.replace(/(\.git)?\/?$/, '') : real(repo));
  const places = [checkout.top, origin ?? checkout.top].map(placeOf);
  const existing = targets.find(({ repo }) => places.includes(placeOf(repo)));

  const place = existing ?? (await placeFor(checkout, origin));
  const name = existing?.name ?? freeName(place.repo, targets);
  const warnings: string[] = [];
  const warn = (line: string) => void warnings.push(line);
  const target = existing ? undefined : { name, ...place, ...(await inferTarget(checkout.top, { warn })) };
  const models = modelsFor(config, env);
  const additions = {
    coder: config.coder ? undefined : models.coder,
    panel: config.panel?.length ? undefined : models.panel,
    target,
  };
  const added = describe(additions);
  if (added.length === 0) return [`${name} is already a target in ${file}. Nothing changed.`];

  const result = withAdditions(text, file, additions);
  parseConfig(result, file);
  // Through the real path, so that a config kept as a symlink stays one.
  const draft = `${real(file)}.${process.pid}.tmp`;
  writeFileSync(draft, result, { mode: statSync(file, { throwIfNoEntry: false })?.mode, flush: true });
  renameSync(draft, real(file));
  return [
    target ? `Added ${name} to ${file}` : `Completed ${file}`,
    ...added,
    ...warnings,
    ...(target?.checks.length === 0
      ? [`No tests were found, so ${name} is only watched until you give it checks.`]
      : []),
    `Next: \`healgate doctor\`, then \`healgate run ${name}\` or \`healgate up\`.`,
  ];
}

/** Adds the repository at `cwd` to the config, creating that if need be. Returns the lines to print. */
export async function init({ config, cwd, env }: InitRequest): Promise<string[]> {
  const file = resolve(cwd, config);
  const checkout = await openCheckout(cwd);
  try {
    mkdirSync(dirname(file), { recursive: true });
    const retry = { retries: 150, minTimeout: 100, maxTimeout: 100 };
    // The lock's retries are for another `init`, not for a folder that cannot be written.
    accessSync(dirname(file), constants.W_OK);
    const unlock = await lockfile.lock(file, { realpath: false, retries: retry });
    return await addCheckout(file, checkout, env).finally(unlock);
  } catch (error) {
    if (error instanceof UsageError) throw error;
    throw new UsageError(`Cannot update ${file}: ${messageOf(error)}. Pass another file with --config.`);
  }
}
