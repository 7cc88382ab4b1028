import { execFile } from 'node:child_process';
import type { IncomingMessage } from 'node:http';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { type Repo, tipOf } from './github-model.ts';

/** Answers one request of git's smart HTTP protocol with `git http-backend`. */
export async function serveGit(repo: Repo, rest: string, url: URL, request: IncomingMessage, input: Buffer) {
  const backend = promisify(execFile)('git', ['http-backend'], {
    encoding: 'buffer',
    maxBuffer: 2 ** 30,
    env: {
      PATH: process.env.PATH,
      GIT_PROJECT_ROOT: dirname(repo.folder),
      GIT_HTTP_EXPORT_ALL: '1',
      GIT_PROTOCOL: String(request.headers['git-protocol'] ?? ''),
      REMOTE_USER: 'checked-by-the-caller',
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
    for (const { pull, closedAt } of repo.issues)
      if (pull && !closedAt) pull.sha = (await tipOf(repo, pull.head)) ?? pull.sha;
  }
  const split = stdout.indexOf('\r\n\r\n');
  const lines = stdout.subarray(0, split).toString().split('\r\n');
  const { Status = '200', ...headers } = Object.fromEntries(lines.map((line) => line.split(': ')));
  return { status: Number.parseInt(Status, 10), headers, body: stdout.subarray(split + 4) };
}
