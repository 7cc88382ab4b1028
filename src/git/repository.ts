import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Target } from '../config/schema.ts';
import type { CommandOptions } from '../lib/commands.ts';
import { sha256 } from '../lib/hash.ts';
import { Stop } from '../rules/outcome.ts';
import { type CommitWish, writeCommit } from './commit.ts';
import { type Mirror, openMirror } from './mirror.ts';
import { localPath, openRemote } from './remote.ts';
import { serverOf } from './submodules.ts';
import type { GitTools } from './tools.ts';
import { readBlobs } from './trees.ts';
import { refuseUnsupported } from './unsupported.ts';

export interface RepositoryOptions {
  target: Target;
  /** Credentials, as `GIT_CONFIG_*` variables. */
  gitEnv?: () => Promise<Record<string, string>>;
}

export interface Repository extends ReturnType<typeof openOne> {
  /** The repository of a submodule. It gets this one's credentials only if it is on the same server. */
  submoduleAt(repo: string): Repository;
}

const TAGS = 'refs/remote-tags';
const ALL_TAGS = `+refs/tags/*:${TAGS}/*`;
const byId = (commit: string) => `${commit}:refs/fetched/${commit}`;

export function objectId(id: string): string {
  if (/^[0-9a-f]{40}$/.test(id)) return id;
  if (!/^[0-9a-f]{64}$/.test(id)) throw new Stop('bad_repository', `${JSON.stringify(id)} is not a git object id.`);
  throw new Stop('unsupported_repository', 'Repositories in the SHA-256 object format are not supported.');
}

export const treeKey = (mirror: Mirror, base: string, patch: Buffer) => `${mirror.path} ${base} ${sha256(patch)}`;

export function tooLarge(maxBytes: number): Stop {
  return new Stop('diff_too_large', `The change is larger than the limit of ${Math.round(maxBytes / 1024)} KB.`);
}

export function openRepository(tools: GitTools, options: RepositoryOptions): Repository {
  const { target, gitEnv } = options;
  const submoduleAt = (repo: string) =>
    openRepository(tools, {
      target: { ...target, repo },
      gitEnv: serverOf(repo) === serverOf(target.repo) ? gitEnv : undefined,
    });
  return { ...openOne(tools, options), submoduleAt };
}

function openOne(tools: GitTools, { target, gitEnv }: RepositoryOptions) {
  const mirror = openMirror(tools, localPath(target.repo) ?? target.repo);
  const remote = openRemote(tools, mirror, target.repo, gitEnv);
  const text = async (args: string[], options?: CommandOptions) => (await mirror.git(args, options)).toString().trim();
  const findCommit = (name: string) => text(['rev-parse', '--verify', `${name}^{commit}`]).catch(() => undefined);

  /** Some servers give out no commit by its id, and none by a short one. */
  async function fetchCommit(id: string, signal?: AbortSignal): Promise<string> {
    if (id.length === 40 && (await remote.fetch([byId(id)], signal))) return id;
    await remote.fetch(['+refs/heads/*:refs/branches/*'], signal);
    const commit = await findCommit(id);
    if (commit) return commit;
    throw new Stop('bad_repository', `${remote.name} has no branch or commit ${id}. Check the target's base.`);
  }

  async function tipOf(branch: string, signal?: AbortSignal): Promise<string | undefined> {
    return (await remote.list(`refs/heads/${branch}`, signal)).commits.get(`refs/heads/${branch}`);
  }

  /** Fetches nothing. Where there is no branch (a commit id, a detached HEAD), `branch` is the commit. */
  async function resolveBase(signal?: AbortSignal) {
    const { base } = target;
    if (base === undefined || base === 'HEAD') {
      const { commits, head } = await remote.list('HEAD', signal);
      const commit = commits.get('HEAD');
      if (commit) return { branch: head ?? commit, commit: objectId(commit) };
      const mend = "Commit something, or name another branch as the target's base.";
      throw new Stop('bad_repository', `${remote.name} has no commits on its default branch. ${mend}`);
    }
    const id = base.toLowerCase();
    if (/^[0-9a-f]{40}$/.test(id)) return { branch: id, commit: id };
    const tip = await tipOf(base, signal);
    if (tip) return { branch: base, commit: objectId(tip) };
    if (!/^[0-9a-f]{4,}$/.test(id)) {
      throw new Stop('bad_repository', `${remote.name} has no branch ${base}. Check the target's base.`);
    }
    const commit = (await findCommit(id)) ?? (await fetchCommit(id, signal));
    return { branch: commit, commit };
  }

  /** In one exchange where the server allows it. Only one at a time writes the tags. */
  async function fetchWithTags(commit: string, signal: AbortSignal): Promise<void> {
    async function both(shared: AbortSignal) {
      if (await remote.fetch([byId(commit), ALL_TAGS], shared)) return commit;
      await remote.fetch([ALL_TAGS], shared);
      return undefined;
    }
    if ((await tools.once(`${mirror.path} tags`, both, signal)) !== commit) await fetchCommit(commit, signal);
  }

  /** The tags in a commit's history, a line each. */
  function tagsOf(commit: string): Promise<Buffer> {
    return mirror.git([
      'for-each-ref',
      `--merged=${commit}`,
      '--format=%(objectname) refs/tags/%(refname:lstrip=2)',
      TAGS,
    ]);
  }

  async function ensureCommit(commit: string, signal?: AbortSignal): Promise<void> {
    const accepted = mirror.acceptance(objectId(commit));
    if (existsSync(accepted)) return;
    const accept = async (shared: AbortSignal) => {
      await fetchWithTags(commit, shared);
      const last = tools.accepted.get(mirror.path);
      const since = last && existsSync(mirror.acceptance(last)) ? last : undefined;
      const [tags] = await Promise.all([tagsOf(commit), refuseUnsupported(mirror, commit, remote.name, since)]);
      tools.accepted.set(mirror.path, commit);
      const draft = join(tools.folders.create(), 'tags');
      writeFileSync(draft, tags);
      mkdirSync(dirname(accepted), { recursive: true });
      renameSync(draft, accepted);
      rmSync(dirname(draft), { recursive: true });
    };
    await tools.once(accepted, accept, signal);
  }

  /** The id of base's tree with the patch applied, which is then in the mirror. */
  async function ensureTree(base: string, patch: Buffer): Promise<string> {
    await ensureCommit(base);
    const known = tools.trees.get(treeKey(mirror, base, patch));
    if (known && existsSync(join(mirror.path, 'objects', known.slice(0, 2), known.slice(2)))) return known;
    const folder = tools.folders.create();
    const env = { GIT_INDEX_FILE: join(folder, 'index') };
    try {
      await mirror.git(['read-tree', base], { env });
      if (patch.length > 0)
        await mirror.git(['apply', '--cached', '--unidiff-zero', '--whitespace=nowarn'], { env, input: patch });
      const tree = await text(['write-tree'], { env });
      tools.trees.set(treeKey(mirror, base, patch), tree);
      return tree;
    } finally {
      rmSync(folder, { recursive: true });
    }
  }

  /** The branch's commit, which is then in the mirror. */
  async function findBranch(branch: string, signal?: AbortSignal): Promise<string | undefined> {
    const tip = await tipOf(branch, signal);
    return tip && fetchCommit(objectId(tip), signal);
  }

  return {
    target,
    mirror,
    resolveBase,
    tipOf,
    ensureCommit,
    ensureTree,
    findBranch,
    remote,

    /** The text of the first of these files that the commit has. */
    async readFile(commit: string, ...paths: string[]): Promise<string | undefined> {
      if (!existsSync(mirror.acceptance(objectId(commit)))) {
        await mirror.git(['cat-file', '-e', commit]).catch(() => ensureCommit(commit));
      }
      const names = paths.map((path) => `${commit}:${path}`);
      return (await readBlobs(mirror, names)).find(Boolean)?.toString();
    },
    /** Output past `maxBytes` ends git with `Stop('diff_too_large')`. */
    git(args: string[], { maxBytes }: { maxBytes?: number } = {}): Promise<Buffer> {
      return mirror.git(args, { limit: maxBytes ? { maxBytes, tooMuch: () => tooLarge(maxBytes) } : undefined });
    },
    /** The same arguments give the same id on any worker. */
    async commit({
      base,
      parents = [base],
      ...wish
    }: Omit<CommitWish, 'parents'> & { base: string; parents?: string[] }) {
      for (const parent of parents) await ensureCommit(parent);
      const isFetched = (id: string) =>
        fetchCommit(id).then(Boolean, (error) => (error instanceof Stop ? false : Promise.reject(error)));
      const find = async (id: string) => Boolean(await findCommit(id)) || isFetched(id);
      return writeCommit(tools, mirror, { ...wish, parents, tree: objectId(wish.tree) }, find);
    },
  };
}
