// Many pull requests and comments, made without the heals and the people that they would take.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { git, type Person, type TestForge, type TestRepo } from '../forge/driver.ts';

type Sql = (text: string, ...values: unknown[]) => Promise<unknown>;

/** Pushes one commit on `main` to each branch, and gives the commits. */
async function pushBranches({ tokens }: TestForge, { config }: TestRepo, branches: string[]): Promise<string[]> {
  const folder = mkdtempSync(join(tmpdir(), 'healgate-crowd-'));
  const login = ['-c', `http.extraHeader=Authorization: Basic ${btoa(`maintainer:${tokens.maintainer}`)}`];
  await git(folder, [...login, 'clone', '-q', '--bare', '--single-branch', config.repo, '.']);
  const commits = branches.map(
    (branch, at) =>
      `commit refs/heads/${branch}\nmark :1\ncommitter healgate <healgate@example.invalid> now\ndata 3\nFix\n` +
      `from refs/heads/main^0\nM 100644 inline notes/${at}.md\ndata <<END\n${branch}\nEND\n\nget-mark :1\n`,
  );
  const made = execFileSync('git', ['fast-import', '--quiet', '--date-format=now'], {
    cwd: folder,
    input: commits.join(''),
  });
  await git(folder, [...login, 'push', '-q', config.repo, ...branches]);
  rmSync(folder, { recursive: true });
  return made.toString().trim().split('\n');
}

/** Opens labelled issues, each with a pull request whose record is a copy of the target's first delivery's. */
export async function addPulls(forge: TestForge, repo: TestRepo, sql: Sql, count: number) {
  const { maintainer, name } = repo;
  const issues: number[] = [];
  while (issues.length < count) issues.push(await maintainer.openIssue({ labels: ['self-heal'] }));
  const branches = issues.map((issue) => `healgate/issue-${issue}`);
  const heads = await pushBranches(forge, repo, branches);
  const pulls = [];
  for (const [at, issue] of issues.entries()) {
    const [branch = '', head = '', id] = [branches[at], heads[at], `${name}-${issue}`];
    const number = await maintainer.openPullRequest(branch, { body: `Fixes #${issue}` });
    const where = { branch, head, commit: head, number, url: `${repo.config.repo}/pull/${number}` };
    pulls.push({ ...where, id, run_id: id, work_id: id, pull_id: id, issue, item: `issue:${issue}` });
  }
  for (const table of ['runs', 'briefs', 'deliveries', 'revisions', 'endings', 'pulls']) {
    await sql(
      `insert into healgate.${table} select copy.*
      from healgate.${table} first, json_array_elements($2) change, json_populate_record(first, change) copy
      where first.${table === 'runs' ? 'id' : 'run_id'} =
        (select run_id from healgate.pulls where target = $1 order by opened_at, number limit 1)`,
      name,
      JSON.stringify(pulls),
    );
  }
  return pulls;
}

/** Of each ten posts, two ask for something: a `/healgate` comment, and a review with two line comments. */
export async function addTalk({ maintainer, developer, stranger }: TestRepo, number: number, posts: number) {
  const words = (what: string, at: number) => `${what} ${at}. ${'This could be said more plainly. '.repeat(6)}`;
  const chat = (who: Person, at: number) => who.comment(number, words('Remark', at));
  for (let at = 0; at < posts; at += 10) {
    const notes = [1, 2].map((each) => ({ path: 'src/sum.js', line: 2, body: words('Line', at + each) }));
    await developer.requestChanges(number, words('Review', at), notes);
    await developer.comment(number, `/healgate ${words('Wish', at)}`);
    await stranger.comment(number, `/healgate ${words('Noise', at)}`);
    await stranger.review(number, 'comment', words('Aside', at));
    for (const who of [maintainer, developer, stranger, maintainer]) await chat(who, at);
  }
}
