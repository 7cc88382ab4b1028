import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';
import { entriesIn } from './needs.ts';
import { textIn } from './usage.ts';

/** The user's compilers and runtimes, as far as a sandbox may see them. */
export type Toolchains = ReturnType<typeof findToolchains>;

/** Folders of toolchains: the variable that names each, and the usual place of those that a version manager keeps. */
const ROOTS: Record<string, string | undefined> = {
  RUSTUP_HOME: '.rustup',
  PYENV_ROOT: '.pyenv',
  RBENV_ROOT: '.rbenv',
  NODENV_ROOT: '.nodenv',
  ASDF_DATA_DIR: '.asdf',
  MISE_DATA_DIR: '.local/share/mise',
  VOLTA_HOME: '.volta',
  GOROOT: undefined,
  JAVA_HOME: undefined,
  DOTNET_ROOT: undefined,
};

/** Caches that setup may add to, so their entries are linked one by one: variable, usual place, depth of an entry. */
const DOWNLOADS = [
  ['COREPACK_HOME', '.cache/node/corepack', 3],
  ['UV_PYTHON_INSTALL_DIR', '.local/share/uv/python', 1],
  ['PLAYWRIGHT_BROWSERS_PATH', '.cache/ms-playwright', 1],
] as const;

const RUNTIMES = ['node', 'python3', 'ruby', 'go', 'java', 'php'];
const SETTINGS = /^(LANG|LC_ALL|TZ|RUSTUP_TOOLCHAIN|(PYENV|RBENV|NODENV)_VERSION|ASDF_\w+_VERSION|GOTOOLCHAIN)$/;

function entriesOf(folder: string, depth: number, below = ''): string[] {
  if (depth === 0) return [below];
  const names = entriesIn(join(folder, below))
    .map(({ name }) => name)
    .filter((name) => !name.startsWith('.'));
  return names.flatMap((name) =>
    name.endsWith('.json') ? [join(below, name)] : entriesOf(folder, depth - 1, join(below, name)),
  );
}

/** The folders on PATH, without the `node_modules/.bin` of whatever project npm started healgate from. */
export function searchPath(env: NodeJS.ProcessEnv): string[] {
  const folders = (env.PATH ?? '').split(':').filter((path) => isAbsolute(path));
  return [...new Set(folders.map((path) => resolve(path)))].filter(
    (path) => !path.endsWith('/node_modules/.bin') && !/^\/mnt\/[a-z]\//.test(path) && isReadable(path),
  );
}

const isReadable = (folder: string) => entriesIn(folder).length > 0;

export function findToolchains(workerEnv: NodeJS.ProcessEnv) {
  const home = resolve(workerEnv.HOME || homedir());
  const folders = searchPath(workerEnv);
  const env: Record<string, string> = { LANG: 'C.UTF-8', PATH: folders.join(':') };
  const managers: string[] = [];
  /** Folders of which all is needed. */
  const whole: string[] = [];
  for (const [name, value] of Object.entries(workerEnv)) if (value && SETTINGS.test(name)) env[name] = value;
  // Where npm is set to build addons against headers on the machine, they may not be there to download.
  const headers = workerEnv.npm_config_nodedir ?? /^\s*nodedir\s*=\s*(\S+)/m.exec(textIn(home, '.npmrc'))?.[1];
  if (headers) env.npm_config_nodedir = headers;
  for (const [name, usual] of Object.entries(ROOTS)) {
    const root = workerEnv[name] || (usual && join(home, usual));
    if (!root || !isReadable(root)) continue;
    env[name] = root;
    (usual ? managers : whole).push(resolve(root));
  }
  /** Downloaded tools, by the place in the synthetic home where their manager looks for them. */
  const downloads: Record<string, string> = {};
  for (const [name, usual, depth] of DOWNLOADS) {
    const root = resolve(workerEnv[name] || join(home, usual));
    if (!isReadable(root)) continue;
    whole.push(root);
    for (const entry of entriesOf(root, depth)) downloads[join(usual, entry)] = join(root, entry);
  }
  if (existsSync(join(home, '.tool-versions'))) downloads['.tool-versions'] = join(home, '.tool-versions');

  const chosen = Object.keys(ROOTS).flatMap((name) => (env[name] ? join(env[name], 'version') : []));
  const runtimes = folders.flatMap((folder) => RUNTIMES.map((name) => join(folder, name)));
  return {
    /** Files that change when the user installs or chooses another version of a language. */
    runtimes: [...runtimes, ...chosen, join(home, '.tool-versions')],
    home,
    folders,
    managers,
    whole,
    env,
    downloads,
  };
}
