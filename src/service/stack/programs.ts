import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { cacheFolder } from '../../lib/conda.ts';
import { messageOf } from '../../lib/errors.ts';
import { onPath, outputOf } from '../../lib/programs.ts';
import { install, installed, type OnProgress, type ProgramName } from './install.ts';

type Options = {
  progress?: OnProgress;
  env?: NodeJS.ProcessEnv;
  /** For Postgres: the major version that an existing data folder needs. */
  major?: number;
};
type Search = Options & { progress: OnProgress; env: NodeJS.ProcessEnv; cache: string };

const OLDEST_POSTGRES = 14;

/** The path of a program: the machine's own, else one installed once into the user's cache folder. */
export async function ensureProgram(name: ProgramName, options: Options = {}): Promise<string> {
  const { progress = () => {}, env = process.env, major } = options;
  const cache = cacheFolder(env);
  const search = { progress, env, major, cache };
  if (name === 'postgres') return ensurePostgres(search);
  if (name === 'bwrap') return ensureBubblewrap(search);
  return onPath(name, env) ?? install({ name, prefix: join(cache, name), progress, env });
}

async function ensureBubblewrap({ cache, progress, env }: Search): Promise<string> {
  const own = onPath('bwrap', env);
  if (own && (await outputOf(own, ['--help']))?.includes('--overlay')) return own;
  const newer = install({ name: 'bwrap', prefix: join(cache, 'bwrap'), progress, env });
  if (!own) return newer;
  // AppArmor and setuid set-ups allow user namespaces by path, so the newer copy may not be allowed to run.
  const program = await newer.catch((error) => {
    if (onPath('micromamba', env)) progress(`Using ${own}, which has no overlays. ${messageOf(error)}`);
    return undefined;
  });
  const works = async (each: string) =>
    (await outputOf(each, ['--unshare-all', '--ro-bind', '/', '/', 'true'])) !== undefined;
  // Where neither may, it is ours that the operator is asked to allow, and not the one that all programs use.
  return program && ((await works(program)) || !(await works(own))) ? program : own;
}

/** Postgres does not run as root, so root can use only a copy in folders that other users may enter. */
function serverCanReach(path: string): boolean {
  if (process.getuid?.() !== 0 || path === dirname(path)) return true;
  const mode = statSync(path, { throwIfNoEntry: false })?.mode ?? 0o777 & ~process.umask();
  return (mode & 0o001) !== 0 && serverCanReach(dirname(path));
}

function foldersIn(parent: string): string[] {
  const names = existsSync(parent) ? readdirSync(parent) : [];
  return names.sort((a, b) => b.localeCompare(a, 'en', { numeric: true })).map((name) => join(parent, name));
}

async function* postgresCandidates(env: NodeJS.ProcessEnv, cache: string): AsyncGenerator<string | undefined> {
  yield onPath('postgres', env);
  // Debian keeps the server's programs off PATH, in one folder for each major version.
  const bindir = await outputOf(onPath('pg_config', env), ['--bindir']);
  if (bindir) yield join(bindir, 'postgres');
  if (bindir?.startsWith('/usr/lib/postgresql/')) {
    yield* foldersIn('/usr/lib/postgresql').map((folder) => join(folder, 'bin/postgres'));
  }
  yield* foldersIn(cache).map((prefix) => installed('postgres', prefix));
}

async function ensurePostgres({ cache: usersCache, progress, env, major }: Search): Promise<string> {
  const cache = serverCanReach(usersCache) ? usersCache : '/var/cache/healgate';
  for await (const candidate of postgresCandidates(env, cache)) {
    if (!candidate || !existsSync(candidate)) continue;
    const program = realpathSync(candidate);
    if (!existsSync(join(dirname(program), 'initdb')) || !serverCanReach(program)) continue;
    const found = Number((await outputOf(program, ['--version']))?.match(/\d+/)?.[0]);
    if (major ? found === major : found >= OLDEST_POSTGRES) return program;
  }
  const prefix = join(cache, major ? `postgres-${major}` : 'postgres');
  return install({ name: 'postgres', prefix, major, progress, env });
}
