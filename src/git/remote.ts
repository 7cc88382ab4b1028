import { randomUUID } from 'node:crypto';
import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { bareRemote } from '../config/places.ts';
import type { CommandResult } from '../lib/commands.ts';
import { Stop } from '../rules/outcome.ts';
import type { Mirror } from './mirror.ts';
import type { GitTools } from './tools.ts';

const DENIED =
  /authentication failed|could not read (username|password)|permission denied|permission to .* denied|access denied|host key verification failed|returned error: 40[13]|not granted|unauthorized/i;
const ABSENT =
  /not appear to be a git repository|not a git repository|repository .*not found|repository not found|cannot find repository|returned error: 4(04|10)|not valid: is this a git|unable to find remote helper|is not a git command|transport '.*' not allowed|protocol '.*' is not supported|strange (host|path)name/i;
const UNTRUSTED = /certificate (problem|verification failed)/i;
const NOT_GIVEN = /not our ref|unadvertised object|couldn't find remote ref|no such remote ref/i;

// Git passes no -c option on to the other end of a local transfer, so they are part of its command.
const LOCAL_GIT = [
  "git -c 'safe.directory=*' -c core.hooksPath=/dev/null -c core.fsmonitor=false -c core.alternateRefsCommand=true",
  '-c receive.autogc=false -c receive.denyCurrentBranch=refuse -c receive.updateServerInfo=false',
].join(' ');

/** The folder that `repo` names, or undefined if it is a URL or has ssh's `host:path` form. */
export function localPath(repo: string): string | undefined {
  if (repo.startsWith('file://')) return fileURLToPath(repo);
  return /^[^/]+:/.test(repo) ? undefined : resolve(repo);
}

const withoutCredentials = (text: string) => text.replace(/:\/\/[^/\s]*@/g, '://');

/** The repository that a target names, as git reaches it. */
export function openRemote(
  tools: GitTools,
  mirror: Mirror,
  repo: string,
  gitEnv?: () => Promise<Record<string, string>>,
) {
  const local = localPath(repo);
  /** For messages: without any credentials that the URL holds. */
  const name = withoutCredentials(repo);

  async function call(args: string[], refs: string[], timeoutMs: number, signal?: AbortSignal): Promise<CommandResult> {
    const pack = args[0] === 'push' ? 'receive-pack' : 'upload-pack';
    const program = local ? [`--${pack}=${LOCAL_GIT} ${pack}`] : [];
    const env = { ...(await gitEnv?.()), GIT_NO_LAZY_FETCH: '1' };
    const stall = ['-c', 'http.lowSpeedLimit=1', '-c', 'http.lowSpeedTime=300'];
    return mirror.connected([...stall, ...args, ...program, '--', local ?? repo, ...refs], { env, timeoutMs, signal });
  }

  function faultOf({ stderr }: CommandResult): Error {
    const said = withoutCredentials(stderr);
    const stop = (text: string) => new Stop('bad_repository', `${text} Git said: ${said}`);
    if (/rate limit/i.test(said)) return new Error(`${name} is limiting requests: ${said}`);
    if (DENIED.test(said)) return stop(`Access to ${name} was denied. Check the token, key or file permissions.`);
    if (ABSENT.test(said))
      return stop(`There is no git repository at ${name}. Check the target's repo, and your access.`);
    if (UNTRUSTED.test(said)) return stop(`The certificate of ${name} is not trusted. Set git's http.sslCAInfo.`);
    if (local && /promisor|lazy fetch/i.test(said)) return stop(`${name} is a partial clone. Use its remote's URL.`);
    return new Error(`Git could not reach ${name}: ${said}`);
  }

  /** What root wrote into another user's repository would lock that user out of it. */
  async function handBack(folder: string): Promise<void> {
    const { uid, gid } = statSync(folder);
    if (process.getuid?.() !== 0 || uid === 0) return;
    const find = ['git', '-C', folder, '-c', 'safe.directory=*', 'rev-parse', '--git-common-dir'];
    const common = resolve(folder, (await tools.commands.output(find)).toString().trimEnd());
    const written = ['objects', 'refs', 'logs', 'reftable'].map((part) => join(common, part));
    await tools.commands.run(['chown', '-hR', '--from=0', `${uid}:${gid}`, ...written]);
  }

  return {
    name,
    /** What a clone would have as its origin, without credentials. A local checkout passes on its own. */
    async origin(): Promise<string> {
      if (!local) return bareRemote(repo) ?? name;
      const ask = ['git', '-C', local, '-c', 'safe.directory=*', 'config', '--local', '--get', 'remote.origin.url'];
      const origin =
        tools.origins.get(local) ?? bareRemote(`${(await tools.commands.run(ask)).stdout}`.trim()) ?? local;
      tools.origins.set(local, origin);
      return origin;
    },
    /** Commits by ref name, and the branch that HEAD names. */
    async list(ref: string, signal?: AbortSignal) {
      const result = await call(['ls-remote', ref === 'HEAD' ? '--symref' : '--heads'], [ref], 120_000, signal);
      if (result.exitCode !== 0) throw faultOf(result);
      const text = result.stdout.toString();
      const rows = [...text.matchAll(/^([0-9a-f]+)\t(.+)$/gm)].map(([, id = '', each = '']) => [each, id] as const);
      return { commits: new Map(rows), head: text.match(/^ref: refs\/heads\/(.+)\tHEAD$/m)?.[1] };
    },
    /** False if the remote does not give out what a refspec names. */
    async fetch(refspecs: string[], signal?: AbortSignal): Promise<boolean> {
      const options = ['--quiet', '--no-tags', '--no-write-fetch-head', '--update-shallow', '--no-auto-maintenance'];
      // A deleted ref that stayed could block a new one whose name begins with its own.
      const prune = refspecs.some((refspec) => refspec.endsWith('*')) ? ['--prune'] : [];
      const result = await call(['fetch', ...options, ...prune], refspecs, 60 * 60_000, signal);
      if (result.exitCode !== 0 && !NOT_GIVEN.test(result.stderr)) throw faultOf(result);
      return result.exitCode === 0;
    },
    /** Fetches what Git LFS keeps for a commit into the mirror. Returns git's complaint, if it has one. */
    async fetchLargeFiles(commit: string, signal?: AbortSignal): Promise<string> {
      const settings = [
        `remote.origin.url=${local ? pathToFileURL(local) : repo}`,
        'lfs.storage=lfs',
        'lfs.fetchinclude=',
        'lfs.fetchexclude=',
      ];
      const args = [...settings.flatMap((each) => ['-c', each]), 'lfs', 'fetch', 'origin', commit];
      return withoutCredentials((await mirror.connected(args, { env: await gitEnv?.(), signal })).stderr);
    },
    /**
     * Begins the push of a new branch and sends nothing. The remote checks the credentials for writing, but runs no hook
     * and no branch rule. Gives git's words if it was turned down.
     */
    async dryPush(commit: string): Promise<string | undefined> {
      const refspec = `${commit}:refs/heads/healgate/doctor-${randomUUID()}`;
      const { exitCode, stderr } = await call(['push', '--dry-run', '--no-verify'], [refspec], 120_000);
      return exitCode === 0 ? undefined : withoutCredentials(stderr);
    },
    /** Creates the branch, or moves it on from `from`, a parent of the commit. Returns the remote's words if it declined. */
    async push(commit: string, branch: string, from = '', signal?: AbortSignal): Promise<string | undefined> {
      // The lease holds only while the branch is absent, or where it was, so no commit can be lost and no deleted branch return.
      const options = ['--porcelain', '--no-verify', `--force-with-lease=refs/heads/${branch}:${from}`];
      const result = await call(['push', ...options], [`${commit}:refs/heads/${branch}`], 10 * 60_000, signal);
      if (local && result.exitCode === 0) await handBack(local);
      if (result.exitCode === 0) return undefined;
      const declined = result.stdout.toString().match(/^!\t.*\t(\[(?:remote )?rejected\].*)$/m)?.[1];
      if (!declined) throw faultOf(result);
      return withoutCredentials(`${declined}\n${result.stderr}`);
    },
  };
}
