import { execFile } from 'node:child_process';
import { mkdir, writeFile } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { type Repo, tipOf, touch } from './github-model.ts';

const WORKFLOW_HOOK = `#!/bin/sh
case $REMOTE_USER in healgate*) ;; *) exit 0 ;; esac
while read -r _ new _; do
  for file in $(git ls-tree -r --name-only "$new" .github/workflows 2>/dev/null); do
    git for-each-ref --format="%(objectname):$file" refs/heads | git cat-file --batch-check |
      grep -q "^$(git rev-parse "$new:$file") " && continue
    echo "refusing to allow a Personal Access Token to create or update workflow \\\`$file\\\` without \\\`workflow\\\` scope" >&2
    exit 1
  done
done
`;

/** From now on, healgate may push no workflow file that no branch has, as with a token that lacks that right. */
export async function guardWorkflows({ folder }: Repo): Promise<void> {
  await mkdir(join(folder, 'hooks'), { recursive: true });
  await writeFile(join(folder, 'hooks/pre-receive'), WORKFLOW_HOOK, { mode: 0o755 });
}

/** Answers one request of git's smart HTTP protocol with `git http-backend`. */
export async function serveGit(
  repo: Repo,
  rest: string,
  url: URL,
  request: IncomingMessage,
  input: Buffer,
  login = 'anonymous',
) {
  const backend = promisify(execFile)('git', ['http-backend'], {
    encoding: 'buffer',
    maxBuffer: 2 ** 30,
    env: {
      PATH: process.env.PATH,
      GIT_PROJECT_ROOT: dirname(repo.folder),
      GIT_HTTP_EXPORT_ALL: '1',
      GIT_PROTOCOL: String(request.headers['git-protocol'] ?? ''),
      REMOTE_USER: login,
      REQUEST_METHOD: request.method,
      PATH_INFO: `/${repo.name}/${rest}`,
      QUERY_STRING: url.search.slice(1),
      CONTENT_TYPE: request.headers['content-type'],
      HTTP_CONTENT_ENCODING: request.headers['content-encoding'],
    },
  });
  backend.child.stdin?.on('error', () => {}).end(input);
  const { stdout } = await backend;
  if (rest === 'git-receive-pack') {
    for (const issue of repo.issues) {
      if (!issue.pull || issue.pull.fork || issue.closedAt) continue;
      const tip = await tipOf(repo, issue.pull.head);
      if (tip && tip !== issue.pull.sha) touch(issue);
      if (tip) issue.pull.sha = tip;
      else issue.closedAt = touch(issue);
    }
  }
  const split = stdout.indexOf('\r\n\r\n');
  const lines = stdout.subarray(0, split).toString().split('\r\n');
  const { Status = '200', ...headers } = Object.fromEntries(lines.map((line) => line.split(': ')));
  return { status: Number.parseInt(Status, 10), headers, body: stdout.subarray(split + 4) };
}
