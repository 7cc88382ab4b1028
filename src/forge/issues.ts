import { messageOf } from '../lib/errors.ts';
import {
  addLabel,
  carries,
  type ForgeApi,
  type ForgeTarget,
  issueSchema,
  labelSchema,
  oursAmong,
  type Post,
  personOf,
  type RawIssue,
  repositorySchema,
  sameName,
} from './api.ts';
import { ifThere } from './client.ts';
import { commentsOn } from './comments.ts';
import type { Forge, IssueReading } from './forge.ts';
import { withoutInvisible } from './inert.ts';
import { RateLimited } from './pace.ts';
import { type History, judgeTrust } from './trust.ts';

function labelsOf(issue: RawIssue): string[] {
  return issue.labels.map((label) => label.name);
}

async function textOf(issue: RawIssue, comments: Post[]): Promise<string> {
  const { visibleText } = await import('./visible.ts');
  const remarks = comments.flatMap((comment) => {
    const text = visibleText(comment.body ?? '');
    return text && `Comment by ${personOf(comment)}:\n${text}`;
  });
  return [withoutInvisible(issue.title), visibleText(issue.body ?? ''), ...remarks].filter(Boolean).join('\n\n');
}

export function issues(forgeTarget: ForgeTarget, api: ForgeApi) {
  const { client, path, owner, name, target } = forgeTarget;

  /** Nothing for a pull request, whose URL is not an issue's. */
  async function find(number: number): Promise<RawIssue | undefined> {
    const issue = await ifThere(client.get(`${path}/issues/${number}`, issueSchema));
    const isIn = (repository: string) =>
      issue?.html_url.toLowerCase().endsWith(`/${repository}/issues/${number}`.toLowerCase());
    if (isIn(`${owner}/${name}`)) return issue;
    // A missing repository gives the same 404 as a missing issue. A renamed one redirects, as a transferred issue does.
    return isIn((await client.get(path, repositorySchema)).full_name) ? issue : undefined;
  }

  async function history(issue: RawIssue, ours: Post[]): Promise<History> {
    const [events, body] = await Promise.all([api.events(issue.number), api.bodyHistory(issue, ours)]);
    return {
      ...body,
      labellings: events.filter((event) => event.kind === 'labeled' && sameName(event.name, target.label)),
      edits: [...body.edits, ...events.filter(({ kind }) => kind === 'renamed').map(({ at }) => at)],
    };
  }

  async function read(issue: RawIssue): Promise<IssueReading> {
    const rights = new Map<string, Promise<boolean>>();
    async function hasRights(login: string | undefined): Promise<boolean> {
      if (!login) return false;
      const answer = rights.get(login) ?? api.hasRights(login);
      rights.set(login, answer);
      return answer;
    }

    const comments = await commentsOn(forgeTarget, issue.number);
    const ours = await oursAmong(comments, api);
    const judgement = await judgeTrust({
      author: personOf(issue),
      label: target.label,
      labelled: carries(issue, target.label),
      hasRights,
      history: () => history(issue, ours),
    });
    if (judgement.trust !== 'trusted') return judgement;

    const others = comments.filter((comment) => !ours.includes(comment));
    const allowed = await Promise.all(others.map((comment) => hasRights(personOf(comment))));
    const trusted = others.filter((_, index) => allowed[index]);
    // The history was read after the text, and speaks for it only if the text has stayed the same meanwhile.
    const now = await find(issue.number);
    if (now?.title !== issue.title || now.body !== issue.body) {
      return { trust: 'unknown', why: 'It was edited while it was being read.' };
    }
    return { trust: 'trusted', text: await textOf(issue, trusted) };
  }

  return {
    async listIssues() {
      const query = { state: 'open', ...(await api.issueFilter()) };
      const listed = await client.list(`${path}/issues`, issueSchema, query);
      // An issue opened between two pages repeats an entry.
      return [...new Map(listed.map((issue) => [issue.number, issue])).values()]
        .filter((issue) => !issue.pull_request && carries(issue, target.label))
        .map((issue) => ({
          number: issue.number,
          labels: labelsOf(issue),
          createdAt: new Date(issue.created_at).toISOString(),
          updatedAt: new Date(issue.updated_at).toISOString(),
        }))
        .sort((a, b) => a.createdAt.localeCompare(b.createdAt) || a.number - b.number);
    },

    async findIssue(number) {
      const issue = await find(number);
      return (
        issue && {
          number,
          title: withoutInvisible(issue.title),
          url: issue.html_url,
          open: issue.state === 'open',
          labelled: carries(issue, target.label),
          labels: labelsOf(issue),
        }
      );
    },

    async readIssue(number) {
      const issue = await find(number);
      if (!issue) return { trust: 'untrusted', why: `There is no issue ${number}.` };
      return read(issue).catch((error) => {
        if (error instanceof RateLimited) throw error;
        return { trust: 'unknown', why: `A look-up failed. ${messageOf(error)}` };
      });
    },

    async hasLabel(name) {
      const labels = await client.list(`${path}/labels`, labelSchema);
      return carries({ labels }, name) || carries({ labels: await api.inheritedLabels() }, name);
    },

    async ensureLabel(number, label) {
      const issue = await find(number);
      if (!issue || carries(issue, label)) return;
      await addLabel(forgeTarget, api, number, label);
    },

    async removeLabel(number, label) {
      for (const carried of (await find(number))?.labels ?? []) {
        if (!sameName(carried.name, label)) continue;
        const key = forgeTarget.kind === 'gitea' ? carried.id : encodeURIComponent(carried.name);
        await ifThere(client.write('DELETE', `${path}/issues/${number}/labels/${key}`));
      }
    },
  } satisfies Partial<Forge>;
}
