import {
  addLabel,
  carries,
  type ForgeApi,
  type ForgeTarget,
  type IssueEvent,
  pullSchema,
  type RawPull,
  repositorySchema,
  sameName,
} from './api.ts';
import { ifThere, ignoreRefusal, isRefusal } from './client.ts';
import { issuesClosedBy } from './closing.ts';
import { withoutDraftNotice } from './draft-notice.ts';
import type { Forge, PullRequest, PullRequestFacts, PullRequestWish } from './forge.ts';
import { ensureReview } from './review.ts';

const isFromFork = ({ head, base }: RawPull) => !head.repo || head.repo.id !== base.repo?.id;

/** A forge may trim a body, and a browser changes its line ends. */
const normal = (body: string) => body.replaceAll('\r\n', '\n').trim();

function pullRequestOf({ number, html_url, state, merged_at }: RawPull): PullRequest {
  return { number, url: html_url, state: merged_at ? 'merged' : state === 'open' ? 'open' : 'closed' };
}

export function pulls(forgeTarget: ForgeTarget, api: ForgeApi) {
  const { client, memory, apiUrl, path, owner, name, target } = forgeTarget;
  const readPull = (number: number) => client.get(`${path}/pulls/${number}`, pullSchema);
  const openPulls = () => client.list(`${path}/pulls`, pullSchema, { state: 'open' });
  const isDraft = (pull: RawPull) => pull.draft === true || api.draftPrefix.test(pull.title);

  function factsOf(pull: RawPull): PullRequestFacts {
    const link = pullRequestOf(pull);
    const closedAt = link.state !== 'open' && (pull.merged_at ?? pull.closed_at);
    return {
      ...link,
      head: pull.head.sha,
      branch: api.branchOf(pull),
      base: pull.base.ref,
      ...(isFromFork(pull) && { fork: pull.head.repo?.full_name ?? 'a deleted fork' }),
      draft: isDraft(pull),
      labelled: carries(pull, target.label),
      // Until the merge, GitHub names a trial merge here.
      ...(link.state === 'merged' && pull.merge_commit_sha && { mergeCommit: pull.merge_commit_sha }),
      ...(closedAt && { closedAt: new Date(closedAt).toISOString() }),
    };
  }

  /** An open one before a merged one, then the oldest. Anyone can give a fork's branch the same name, so forks do not count. */
  async function findPullRequest(branch: string): Promise<PullRequest | undefined> {
    const found = (await api.pullsFrom(branch))
      .filter((pull) => !isFromFork(pull))
      .map(pullRequestOf)
      .sort((a, b) => a.number - b.number);
    return found.find(({ state }) => state === 'open') ?? found.find(({ state }) => state === 'merged') ?? found[0];
  }

  async function ensureOpened(wish: PullRequestWish): Promise<PullRequest> {
    const known = await findPullRequest(wish.branch);
    if (known) return known;
    const opened = await api.openPull(wish).then(pullRequestOf, async (error) => {
      const rival = isRefusal(error, 409, 422) && (await findPullRequest(wish.branch));
      return rival || Promise.reject(error);
    });
    // Gitea's test for a duplicate is not atomic. Of two workers that both got through, the later one yields.
    const oldest = await findPullRequest(wish.branch);
    if (oldest?.state !== 'open' || oldest.number >= opened.number) return opened;
    await client.write('PATCH', `${path}/pulls/${opened.number}`, { state: 'closed' });
    return oldest;
  }

  /** One at a time, so that a refusal costs no other. What was once applied is not again: a person may have undone it. */
  async function ensureLabelsAndReviewers(number: number, { labels, reviewers }: PullRequestWish): Promise<void> {
    if (!labels.length && !reviewers.length) return;
    const events = await api.events(number);
    const had = (kind: IssueEvent['kind'], name: string) =>
      events.some((event) => event.kind === kind && sameName(event.name, name));
    for (const label of labels) {
      if (!had('labeled', label)) await addLabel(forgeTarget, api, number, label).catch(ignoreRefusal);
    }
    for (const reviewer of reviewers) {
      const [login = '', team] = reviewer.replace(/^@/, '').split('/');
      if (had('review_requested', team ? `/${team}` : login)) continue;
      const asked = team ? { team_reviewers: [team] } : { reviewers: [login] };
      await client.write('POST', `${path}/pulls/${number}/requested_reviewers`, asked).catch(ignoreRefusal);
    }
  }

  return {
    findPullRequest,

    ensurePullRequest: (wish) =>
      memory.inTurn(`pull ${apiUrl}${path} ${wish.branch}`, async () => {
        const pull = await ensureOpened(wish);
        if (pull.state === 'open') await ensureLabelsAndReviewers(pull.number, wish).catch(ignoreRefusal);
        return pull;
      }),

    async updatePullRequest(number, { body, draft }) {
      const pull = await readPull(number);
      const old = pull.body ?? '';
      const wanted = body ?? (draft ? old : withoutDraftNotice(old));
      const switches = pull.state === 'open' && isDraft(pull) !== draft;
      const title = switches ? (await api.setDraft(pull, draft)) + pull.title.replace(api.draftPrefix, '') : pull.title;
      const change = {
        ...(title !== pull.title && { title }),
        ...(normal(wanted) !== normal(old) && { body: wanted }),
      };
      if (Object.keys(change).length) await client.write('PATCH', `${path}/pulls/${number}`, change);
    },

    async findPull(number) {
      const pull = await ifThere(readPull(number));
      // A repository that the token can no longer see gives the same 404, and must not pass for a deletion.
      if (!pull) await client.get(path, repositorySchema);
      return pull && factsOf(pull);
    },

    async listOpenPulls() {
      // A pull request opened between two pages repeats an entry.
      const open = new Map((await openPulls()).map((pull) => [pull.number, pull]));
      return [...open.values()]
        .map((pull) => ({ ...factsOf(pull), updatedAt: Date.parse(pull.updated_at) }))
        .sort((a, b) => a.number - b.number);
    },

    ensureReview: (number, review) =>
      memory.inTurn(`review ${apiUrl}${path} ${number}`, () => ensureReview(forgeTarget, api, number, review)),

    async coveringPullRequests() {
      const claims = (await openPulls()).flatMap(({ title, body, number, html_url: url }) =>
        [title, body ?? '']
          .flatMap((text) => issuesClosedBy(text, `${owner}/${name}`))
          .map((issue) => [issue, { number, url }] as const),
      );
      return new Map(claims);
    },
  } satisfies Partial<Forge>;
}
