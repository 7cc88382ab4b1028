import { dirname, join } from 'node:path';
import { git } from '../forge/driver.ts';
import { type Call, invalid, issueOf, pullOf, type Routes } from './github-call.ts';
import { CI_ROUTES } from './github-ci.ts';
import { addEvent, addLabel, found, HttpError, type Issue, newIssue, show, tipOf, touch } from './github-model.ts';
import { REVIEW_ROUTES } from './github-reviews.ts';

const PERMISSIONS = { admin: 'admin', maintain: 'write', write: 'write', triage: 'read', read: 'read' };

function listed({ repo, query }: Call): Issue[] {
  const state = query.get('state') ?? 'open';
  const issues = repo.issues.filter((issue) => state === 'all' || (state === 'closed') === Boolean(issue.closedAt));
  return query.get('direction') === 'asc' ? issues : issues.reverse();
}

function update(call: Call): Issue {
  const issue = issueOf(call);
  const { title = issue.title, body = issue.body, state } = call.body;
  const now = touch(issue);
  if (title !== issue.title) addEvent(issue, 'renamed', call.login, { rename: { from: issue.title, to: title } });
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

async function merge(call: Call) {
  const { repo, body } = call;
  const [issue, pull] = [issueOf(call), pullOf(call)];
  if (issue.closedAt || pull.draft) throw new HttpError(405, 'Pull Request is not mergeable');
  const tree = await git(repo.folder, ['merge-tree', '--write-tree', pull.base, pull.sha]).catch(() => {
    throw new HttpError(405, 'Pull Request has merge conflicts');
  });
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

export const ROUTES: Routes = {
  ...CI_ROUTES,
  ...REVIEW_ROUTES,

  async 'repos/create-fork'({ repo, login }) {
    const folder = join(dirname(repo.folder), `forks of ${login}`, repo.name);
    if (!repo.forks[login]) await git(repo.folder, ['clone', '-q', '--bare', '--template=', '.', folder]);
    repo.forks[login] = { ...repo, folder, issues: [], roles: { [login]: 'admin' } };
    return { ...show.repo(repo), full_name: `${login}/${repo.name}` };
  },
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
  'issues/list-labels-for-repo': (call) =>
    call.paged([...new Set(call.repo.issues.flatMap(({ labels }) => labels))]).map((name) => ({ name })),
  'issues/add-labels'(call) {
    for (const label of call.body.labels ?? []) addLabel(issueOf(call), label, call.login);
    return show.labels(issueOf(call));
  },
  'issues/remove-label'(call) {
    const [issue, { name }] = [issueOf(call), call.params];
    issue.labels = issue.labels.filter((label) => label !== name);
    addEvent(issue, 'unlabeled', call.login, { label: { name } });
    return show.labels(issue);
  },

  'issues/list-comments': (call) => call.paged(issueOf(call).comments).map(show.comment),
  'issues/create-comment'(call) {
    const comment = { id: call.repo.nextId++, author: call.login, body: call.body.body, at: touch(issueOf(call)) };
    issueOf(call).comments.push(comment);
    return show.comment(comment);
  },
  'issues/update-comment': (call) => show.comment(Object.assign(commentOf(call).comment, { body: call.body.body })),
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
  async 'pulls/create'({ repo, login, body: { head: named, base, title, body, draft = false } }) {
    const [head = '', owner = 'maintainer'] = named.split(':').reverse();
    const fork = owner === 'maintainer' ? undefined : owner;
    const source = fork ? found(repo.forks[fork]) : repo;
    const sha = await tipOf(source, head);
    if (!sha)
      throw new HttpError(422, 'Validation Failed', [{ resource: 'PullRequest', field: 'head', code: 'invalid' }]);
    if (draft && !repo.drafts) throw invalid('Draft pull requests are not supported in this repository.');
    if (
      repo.issues.some(
        ({ pull, closedAt }) => pull?.head === head && pull.base === base && pull.fork === fork && !closedAt,
      )
    ) {
      throw invalid(`A pull request already exists for ${owner}:${head}.`);
    }
    const issue = newIssue(repo, login, title, body);
    issue.pull = { head, base, sha, draft, fork, reviews: [], reviewers: [] };
    if (fork) await git(repo.folder, ['fetch', '-q', source.folder, `${head}:refs/pull/${issue.number}/head`]);
    return show.pull(repo, issue);
  },
};
