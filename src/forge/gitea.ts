import { z } from 'zod';
import { sha256 } from '../lib/hash.ts';
import { proxiedFetch } from '../lib/proxy.ts';
import {
  type ForgeApi,
  type ForgeTarget,
  issueSchema,
  labelSchema,
  type Post,
  permissionOf,
  pullSchema,
  type RawIssue,
  type RawPull,
  repositorySchema,
  sameName,
} from './api.ts';
import { ifThere, isRefusal, Refusal, unlessRefused } from './client.ts';
import { giteaCi } from './gitea-ci.ts';
import { giteaReviews } from './gitea-reviews.ts';
import { eventsOf, timeline } from './gitea-timeline.ts';

const versionsSchema = z.object({ results: z.array(z.object({ name: z.string() })).nullable() });

const DRAFT = 'WIP: ';
const NEEDS_ADMIN = "Make it an administrator of the repository: Gitea shows people's rights to no one else.";

/** The earliest time at which the body is known to have been as it is: by our receipts, or else by `updated_at`. */
function bodyKnownAt(issue: RawIssue, ours: Post[]): number {
  const receipts = ours.map(({ body }) => body?.match(/<!-- healgate:body (\w+) (\d+) -->$/) ?? []);
  const times = receipts.filter(([, hash]) => hash === sha256(issue.body ?? '')).map(([, , at]) => Number(at));
  return Math.min(Date.parse(issue.updated_at), ...times);
}

/** Once the branch is deleted, only `label` still names it. */
const branchOf = ({ head }: RawPull) => head.label || head.ref;

export function gitea(forgeTarget: ForgeTarget): ForgeApi {
  const { client, credential, memory, apiUrl, path, target, timeoutMs } = forgeTarget;

  const whoAmI = () =>
    memory.remember(`me ${credential.account}`, async () => {
      return (await client.get('/user', z.object({ login: z.string() }))).login;
    });

  async function labelsNamed(name: string) {
    return (await client.list(`${path}/labels`, labelSchema)).filter((label) => sameName(label.name, name));
  }

  /** The API does not tell when a body was edited. The web page's list of versions does, where it is public. */
  async function bodyEdits(issue: number): Promise<number[] | undefined> {
    const web = `${apiUrl.replace(/\/api\/v1$/, '')}/${forgeTarget.owner}/${forgeTarget.name}`;
    const response = await proxiedFetch(`${web}/issues/${issue}/content-history/list?comment_id=0`, {
      redirect: 'manual',
      signal: AbortSignal.timeout(timeoutMs),
    });
    const versions = versionsSchema.safeParse(await response.json().catch(() => undefined));
    if (!versions.success) return undefined;
    // The time comes last, after the editor's own name.
    const times = (versions.data.results ?? []).map(({ name }) =>
      Date.parse([...name.matchAll(/ datetime="([^"]+)"/g)].at(-1)?.[1] ?? ''),
    );
    return times.some(Number.isNaN) ? undefined : times;
  }

  return {
    whoAmI,

    async lack({ permissions }) {
      await whoAmI();
      if (!permissions?.push) return 'Give it write access.';
      return permissions.admin ? undefined : NEEDS_ADMIN;
    },

    async issueFilter() {
      // The filter matches letter case and wants all of its labels, so it serves only where there is just one.
      const [label, other] = await labelsNamed(target.label);
      return { type: 'issues', ...(label && !other && !label.name.includes(',') && { labels: label.name }) };
    },

    async hasRights(login) {
      const found = await ifThere(permissionOf(forgeTarget, login)).catch((error) => {
        if (!isRefusal(error, 403)) throw error;
        throw new Refusal(403, `The account of ${credential.source} may not look up rights. ${NEEDS_ADMIN}`);
      });
      return ['owner', 'admin', 'write'].includes(found?.permission ?? 'none');
    },

    events: async (issue) => (await timeline(forgeTarget, issue)).flatMap(eventsOf),

    async bodyHistory(issue, ours) {
      const edits = await bodyEdits(issue.number);
      return edits ? { edits } : { edits: [], bodyKnownAt: bodyKnownAt(issue, ours) };
    },

    // Our comment moves `updated_at`, so it notes what the body was, and since when.
    async receipt(number, ours) {
      const issue = await client.get(`${path}/issues/${number}`, issueSchema);
      return `\n<!-- healgate:body ${sha256(issue.body ?? '')} ${bodyKnownAt(issue, ours)} -->`;
    },

    // An owner that is a person is not found, and a token may lack the scope for organisations.
    inheritedLabels: async () =>
      (await unlessRefused(client.list(`/orgs/${path.split('/')[2]}/labels`, labelSchema), 403, 404)) ?? [],

    labelKey: (name) =>
      memory.inTurn(`label ${apiUrl}${path}`, async () => {
        const [known] = await labelsNamed(name);
        return (known ?? (await client.write('POST', `${path}/labels`, { name, color: '#d93f0b' }, labelSchema))).id;
      }),

    // The list cannot be filtered by branch. Ours are found whatever their base, and others' on the target's base.
    async pullsFrom(branch) {
      const base = target.base ?? (await client.get(path, repositorySchema)).default_branch;
      const [ours, anyones] = await Promise.all([
        client.list(`${path}/pulls`, pullSchema, { state: 'all', poster: await whoAmI() }),
        ifThere(client.get(`${path}/pulls/${encodeURIComponent(base)}/${encodeURIComponent(branch)}`, pullSchema)),
      ]);
      return [...ours, ...(anyones ? [anyones] : [])].filter((pull) => branchOf(pull) === branch);
    },

    openPull({ branch, base, title, body, draft }) {
      const pull = { head: branch, base, title: draft ? DRAFT + title : title, body };
      return client.write('POST', `${path}/pulls`, pull, pullSchema);
    },

    branchOf,

    // Gitea's default prefixes, which are all that makes a draft there.
    draftPrefix: /^(?:WIP:|\[WIP\])\s*/i,

    setDraft: async (_, draft) => (draft ? DRAFT : ''),

    reviews: giteaReviews(forgeTarget),
    ci: giteaCi(forgeTarget),
  };
}
