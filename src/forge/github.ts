import { z } from 'zod';
import { sha256 } from '../lib/hash.ts';
import {
  type ForgeApi,
  type ForgeTarget,
  permissionOf,
  personOf,
  pullSchema,
  type RawIssue,
  type RawPull,
  userSchema,
} from './api.ts';
import { ifThere, isRefusal, Refusal, unlessRefused } from './client.ts';
import { githubCi } from './github-ci.ts';
import { githubReviews } from './github-reviews.ts';
import { inertPlain } from './inert.ts';

export const QUERIES = {
  // Unlike GET /user, this answers for installation tokens too.
  viewer: 'query { viewer { login } }',
  lastEdit: `query ($owner: String!, $name: String!, $number: Int!) {
    repository(owner: $owner, name: $name) { issue(number: $number) { body lastEditedAt } }
  }`,
  ready: 'mutation ($id: ID!) { markPullRequestReadyForReview(input: { pullRequestId: $id }) { clientMutationId } }',
  draft: 'mutation ($id: ID!) { convertPullRequestToDraft(input: { pullRequestId: $id }) { clientMutationId } }',
};

/** For plans that have no drafts. */
const DRAFT = '[Draft] ';

const viewerSchema = z.object({ viewer: z.object({ login: z.string() }) });
const lastEditSchema = z.object({
  repository: z.object({ issue: z.object({ body: z.string(), lastEditedAt: z.string().nullable() }) }),
});
const eventSchema = z.object({
  id: z.number(),
  event: z.string(),
  actor: userSchema,
  created_at: z.string(),
  label: z.object({ name: z.string() }).optional(),
  requested_reviewer: userSchema,
  requested_team: z.object({ slug: z.string() }).nullish(),
});
const EVENTS = ['labeled', 'unlabeled', 'renamed', 'review_requested'] as const;
const errorsSchema = z.object({
  errors: z.array(z.object({ type: z.string().optional(), message: z.string() })).optional(),
});

export function github(forgeTarget: ForgeTarget): ForgeApi {
  const { client, credential, memory, apiUrl, path, owner, name, target } = forgeTarget;

  const graphqlUrl = `${apiUrl.replace(/\/v3$/, '')}/graphql`;

  async function graphql<T>(query: string, variables: object, data: z.ZodType<T>): Promise<T> {
    return (await client.ask(graphqlUrl, { query, variables }, z.object({ data }))).data;
  }

  /** GraphQL fails with a 200. An error without a type is the server's own. */
  async function mutate(query: string, pull: RawPull): Promise<void> {
    const { errors } = await client.write('POST', graphqlUrl, { query, variables: { id: pull.node_id } }, errorsSchema);
    if (!errors?.[0]) return;
    const text = `GitHub did not change the draft state of ${pull.html_url}: ${inertPlain(errors[0].message)}`;
    if (!errors[0].type) throw new Error(text);
    throw new Refusal(
      422,
      `${text} Change it by hand, or give ${credential.source} write access to contents and pull requests.`,
    );
  }

  /** GraphQL has no conditional requests, so its answer is kept for as long as the issue stays the same. */
  function lastEdit({ number, updated_at, body }: RawIssue): Promise<string> {
    return memory.remember(`edit ${apiUrl}${path} ${number} ${updated_at} ${sha256(body ?? '')}`, async () => {
      const { repository } = await graphql(QUERIES.lastEdit, { owner, name, number }, lastEditSchema);
      if (repository.issue.body.trim() !== (body ?? '').trim())
        throw new Error('GitHub gave two versions of the issue.');
      return repository.issue.lastEditedAt ?? '';
    });
  }

  return {
    whoAmI: () =>
      memory.remember(`me ${credential.account}`, async () => {
        return (await graphql(QUERIES.viewer, {}, viewerSchema)).viewer.login;
      }),

    async lack({ permissions }) {
      // An installation's rights are not a user's, and GitHub reports them all as false.
      const isInstallation = (await credential.token()).startsWith('ghs_');
      return permissions?.push === false && !isInstallation ? 'Give it write access.' : undefined;
    },

    // The filter ignores letter case, and reads a comma as "and".
    issueFilter: async () => ({
      sort: 'created',
      direction: 'asc',
      ...(target.label.includes(',') ? {} : { labels: target.label }),
    }),

    async hasRights(login) {
      const found = await ifThere(permissionOf(forgeTarget, login));
      if (!found) return false;
      // `permission` shows triage as read; a custom role shows what it inherits only among the user's permissions.
      const triages = found.role_name === 'triage' || found.user?.permissions?.triage === true;
      return triages || ['admin', 'write'].includes(found.permission);
    },

    async events(issue) {
      return (await client.list(`${path}/issues/${issue}/events`, eventSchema)).flatMap((each) => {
        const { id, event, actor, label, requested_reviewer, requested_team } = each;
        const kind = EVENTS.find((known) => known === event);
        const name = requested_team ? `/${requested_team.slug}` : (label?.name ?? requested_reviewer?.login);
        return kind ? [{ id, kind, name, by: personOf({ user: actor }), at: Date.parse(each.created_at) }] : [];
      });
    },

    bodyHistory: async (issue) => ({ edits: [await lastEdit(issue)].filter(Boolean).map(Date.parse) }),

    receipt: async () => '',

    inheritedLabels: async () => [],

    // GitHub creates a label when it is first applied.
    labelKey: async (label) => label,

    async pullsFrom(branch) {
      const pulls = await client.list(`${path}/pulls`, pullSchema, { state: 'all', head: `${owner}:${branch}` });
      return pulls.filter((pull) => pull.head.ref === branch);
    },

    async openPull({ branch, base, title, body, draft }) {
      const open = (more: object) =>
        client.write('POST', `${path}/pulls`, { head: branch, base, title, body, ...more }, pullSchema);
      return open({ draft }).catch((error) => {
        if (!draft || !isRefusal(error, 422) || !/draft pull requests/i.test(error.message)) throw error;
        return open({ title: DRAFT + title });
      });
    },

    branchOf: (pull) => pull.head.ref,

    draftPrefix: /^\[Draft\]\s*/,

    async setDraft(pull, draft) {
      if (draft)
        return (
          (await unlessRefused(
            mutate(QUERIES.draft, pull).then(() => ''),
            422,
          )) ?? DRAFT
        );
      if (pull.draft) await mutate(QUERIES.ready, pull);
      return '';
    },

    reviews: githubReviews(forgeTarget),
    ci: githubCi(forgeTarget),
  };
}
