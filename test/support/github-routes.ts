import parseDiff from 'parse-diff';
import { git } from '../forge/driver.ts';
import {
  addLabel,
  found,
  HttpError,
  type Issue,
  newIssue,
  type Repo,
  type ReviewComment,
  show,
  tipOf,
  touch,
} from './github-model.ts';

/** The fields of all the request bodies. Each body has been checked against its own operation's description. */
interface Body {
  title: string;
  body: string;
  state: string;
  labels?: string[];
  head: string;
  base: string;
  draft?: boolean;
  context: string;
  event?: string;
  commit_id: string;
  comments?: ReviewComment[];
  merge_method?: string;
  commit_message?: string;
}

export interface Call {
  repo: Repo;
  login: string;
  params: Record<string, string>;
  query: URLSearchParams;
  body: Body;
  /** The requested page of a list. */
  paged<T>(all: T[]): T[];
}

const PERMISSIONS = { admin: 'admin', maintain: 'write', write: 'write', triage: 'read', read: 'read' };

const issueOf = ({ repo, params }: Call) => found(repo.issues[Number(params.issue_number ?? params.pull_number) - 1]);
const pullOf = (call: Call) => found(issueOf(call).pull);
const invalid = (message: string) => new HttpError(422, 'Validation Failed', [{ code: 'custom', message }]);

function listed({ repo, query }: Call): Issue[] {
  const state = query.get('state') ?? 'open';
  const issues = repo.issues.filter((issue) => state === 'all' || (state === 'closed') === Boolean(issue.closedAt));
  return query.get('direction') === 'asc' ? issues : issues.reverse();
}

function update(call: Call): Issue {
  const issue = issueOf(call);
  const { title = issue.title, body = issue.body, state } = call.body;
  const now = touch(issue);
  if (title !== issue.title) {
    issue.events.push({
      event: 'renamed',
      actor: call.login,
      created_at: now,
      rename: { from: issue.title, to: title },
    });
  }
  if (body !== issue.body) issue.editedAt = now;
  if (state) issue.closedAt = state === 'closed' ? now : undefined;
  return Object.assign(issue, { title, body });
}

function commentOf({ repo, params }: Call) {
  const isIt = ({ id }: { id: number }) => id === Number(params.comment_id);
  const issue = found(repo.issues.find(({ comments }) => comments.some(isIt)));
  touch(issue);
  return { issue, comment: found(issue.comments.find(isIt)) };
}

/** A review comment's whole range has to lie in one hunk of the diff. */
async function checkPlaces(call: Call): Promise<void> {
  const files = parseDiff(await git(call.repo.folder, ['diff', `${pullOf(call).base}...${call.body.commit_id}`]));
  for (const { path, side, line, start_line } of call.body.comments ?? []) {
    const hunks = files.find((file) => file.to === path || file.from === path)?.chunks ?? [];
    const fits = hunks.some((hunk) => {
      const [first, count] = side === 'LEFT' ? [hunk.oldStart, hunk.oldLines] : [hunk.newStart, hunk.newLines];
      return (start_line ?? line) >= first && line < first + count;
    });
    if (!fits || start_line === line) throw new HttpError(422, 'Unprocessable Entity', ['Line could not be resolved']);
  }
}

async function merge(call: Call) {
  const { repo, body } = call;
  const [issue, pull] = [issueOf(call), pullOf(call)];
  if (issue.closedAt || pull.draft) throw new HttpError(405, 'Pull Request is not mergeable');
  const tree = await git(repo.folder, ['merge-tree', '--write-tree', pull.base, pull.sha]);
  const parents = ['-p', pull.base, ...(body.merge_method === 'squash' ? [] : ['-p', pull.sha])];
  const message = body.commit_message ?? `Merge pull request #${issue.number}`;
  pull.mergeCommit = await git(repo.folder, ['commit-tree', tree, ...parents, '-m', message]);
  await git(repo.folder, ['update-ref', `refs/heads/${pull.base}`, pull.mergeCommit]);
  const closes = [...issue.body.matchAll(/\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? #(\d+)/gi)];
  for (const each of [issue, ...closes.flatMap(([, number]) => repo.issues[Number(number) - 1] ?? [])]) {
    each.closedAt = touch(each);
  }
  return { sha: pull.mergeCommit, merged: true };
}

/** A repository's REST operations, by their ids in GitHub's description. */
export const ROUTES: Record<string, (call: Call) => unknown> = {
  'repos/get'({ repo, login }) {
    const permission = PERMISSIONS[repo.roles[login] ?? 'read'];
    return {
      ...show.repo(repo),
      permissions: { admin: permission === 'admin', push: permission !== 'read', pull: true },
    };
  },
  'repos/get-collaborator-permission-level'({ repo, params: { username = '' } }) {
    const role = repo.roles[username] ?? 'read';
    return { permission: PERMISSIONS[role], role_name: role };
  },

  'issues/list-for-repo'(call) {
    const wanted = call.query.get('labels')?.toLowerCase().split(',') ?? [];
    const issues = listed(call).filter(({ labels }) =>
      wanted.every((name) => labels.some((label) => label.toLowerCase() === name)),
    );
    return call.paged(issues).map((issue) => show.issue(call.repo, issue));
  },
  'issues/get': (call) => show.issue(call.repo, issueOf(call)),
  'issues/update': (call) => show.issue(call.repo, update(call)),
  // Anyone's labels are applied here, in their own name, as an issue template does it.
  'issues/create'({ repo, login, body }) {
    const issue = newIssue(repo, login, body.title, body.body);
    for (const label of body.labels ?? []) addLabel(issue, label, login);
    return show.issue(repo, issue);
  },
  'issues/list-events': (call) =>
    call.paged(issueOf(call).events).map((event) => ({ ...event, actor: show.user(event.actor) })),
  'issues/add-labels'(call) {
    for (const label of call.body.labels ?? []) addLabel(issueOf(call), label, call.login);
    return show.labels(issueOf(call));
  },
  'issues/remove-label'(call) {
    const [issue, { name }] = [issueOf(call), call.params];
    issue.labels = issue.labels.filter((label) => label !== name);
    issue.events.push({ event: 'unlabeled', actor: call.login, created_at: touch(issue), label: { name } });
    return show.labels(issue);
  },

  'issues/list-comments': (call) => call.paged(issueOf(call).comments).map(show.post),
  'issues/create-comment'(call) {
    const comment = { id: call.repo.nextId++, author: call.login, body: call.body.body };
    issueOf(call).comments.push(comment);
    touch(issueOf(call));
    return show.post(comment);
  },
  'issues/update-comment': (call) => show.post(Object.assign(commentOf(call).comment, { body: call.body.body })),
  'issues/delete-comment'(call) {
    const { issue, comment } = commentOf(call);
    issue.comments = issue.comments.filter((each) => each !== comment);
  },

  'pulls/list'(call) {
    const head = call.query.get('head');
    const pulls = listed(call).filter(({ pull }) => pull && (!head || head === `maintainer:${pull.head}`));
    return call.paged(pulls).map((issue) => show.pull(call.repo, issue));
  },
  'pulls/get': (call) => show.pull(call.repo, issueOf(call)),
  'pulls/update': (call) => show.pull(call.repo, update(call)),
  'pulls/merge': merge,
  async 'pulls/create'({ repo, login, body: { head, base, title, body, draft = false } }) {
    const sha = await tipOf(repo, head);
    if (!sha)
      throw new HttpError(422, 'Validation Failed', [{ resource: 'PullRequest', field: 'head', code: 'invalid' }]);
    if (draft && !repo.drafts) throw invalid('Draft pull requests are not supported in this repository.');
    if (
      repo.issues.some(({ pull, closedAt }) => pull?.head === head && pull.base === base && !pull.fork && !closedAt)
    ) {
      throw invalid(`A pull request already exists for maintainer:${head}.`);
    }
    const issue = newIssue(repo, login, title, body);
    issue.pull = { head, base, sha, draft, reviews: [] };
    return show.pull(repo, issue);
  },

  'pulls/list-reviews': (call) =>
    call.paged(pullOf(call).reviews).map((review) => ({ ...show.post(review), state: 'COMMENTED' })),
  async 'pulls/create-review'(call) {
    const { event, body, comments = [] } = call.body;
    if (event !== 'COMMENT') throw new Error('The stand-in takes only COMMENT reviews');
    await checkPlaces(call);
    const review = { id: call.repo.nextId++, author: call.login, body, comments };
    pullOf(call).reviews.push(review);
    return { ...show.post(review), state: 'COMMENTED' };
  },
  'pulls/list-comments-for-review': (call) =>
    found(pullOf(call).reviews.find(({ id }) => id === Number(call.params.review_id))).comments,

  'repos/create-commit-status'({ repo, params: { sha = '' }, body: { state, context } }) {
    repo.statuses = [
      ...repo.statuses.filter((old) => old.sha !== sha || old.context !== context),
      { sha, state, context },
    ];
    return { state, context };
  },
  'repos/get-combined-status-for-ref'({ repo, params, paged }) {
    const statuses = repo.statuses
      .filter(({ sha }) => sha === params.ref)
      .map(({ state, context }) => ({ state, context }));
    const state = ['failure', 'pending', 'success'].find((each) => statuses.some((status) => status.state === each));
    return { state: state ?? 'pending', total_count: statuses.length, statuses: paged(statuses) };
  },
  'checks/list-for-ref'({ repo, params, paged }) {
    const runs = repo.checkRuns.filter((run) => run.head_sha === params.ref);
    const shown = paged(runs).map((run) => ({ ...run, status: run.conclusion ? 'completed' : 'in_progress' }));
    return { total_count: runs.length, check_runs: shown };
  },
};
