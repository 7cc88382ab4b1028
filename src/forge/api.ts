import { z } from 'zod';
import type { Target } from '../config/schema.ts';
import type { Client, Connection, Credential } from './client.ts';
import type { CiJob, InlineComment, PullRequestWish } from './forge.ts';
import type { History } from './trust.ts';

export const userSchema = z.object({ login: z.string(), type: z.string().optional() }).nullish();

/** `original_author` marks what Gitea imported: its `user` is then the importer, who did not write it. */
const authored = { user: userSchema, original_author: z.string().optional(), body: z.string().nullish() };

export const postSchema = z.object({ id: z.number(), ...authored });

export const commentSchema = postSchema.extend({ created_at: z.string() });

export const labelSchema = z.object({ id: z.number().optional(), name: z.string() });

export const issueSchema = z.object({
  ...authored,
  number: z.number(),
  title: z.string(),
  state: z.string(),
  html_url: z.string(),
  labels: z.array(labelSchema),
  created_at: z.string(),
  updated_at: z.string(),
  pull_request: z.object({}).nullish(),
});

const end = z.object({
  ref: z.string(),
  label: z.string().nullish(),
  sha: z.string(),
  repo: z.object({ id: z.number(), full_name: z.string() }).nullish(),
});

export const pullSchema = z.object({
  number: z.number(),
  title: z.string(),
  body: z.string().nullish(),
  state: z.string(),
  html_url: z.string(),
  node_id: z.string().optional(),
  draft: z.boolean().optional(),
  labels: z.array(labelSchema).nullish(),
  head: end,
  base: end,
  merged_at: z.string().nullish(),
  closed_at: z.string().nullish(),
  updated_at: z.string(),
  merge_commit_sha: z.string().nullish(),
});

export const repositorySchema = z.object({
  full_name: z.string(),
  default_branch: z.string(),
  archived: z.boolean(),
  permissions: z.object({ admin: z.boolean(), push: z.boolean() }).optional(),
});

export type RawIssue = z.output<typeof issueSchema>;
export type RawPull = z.output<typeof pullSchema>;
export type Post = z.output<typeof postSchema>;
export type Comment = z.output<typeof commentSchema>;
type RawRepository = z.output<typeof repositorySchema>;

/** Something done to an issue or a pull request. */
export interface IssueEvent {
  id: number;
  kind: 'labeled' | 'unlabeled' | 'renamed' | 'review_requested';
  /** The label, the reviewer's login, or `/team`. */
  name: string | undefined;
  by: string | undefined;
  at: number;
}

/** A review that has been submitted. */
export interface PostedReview extends Post {
  state: 'changes' | 'approved' | 'comment' | 'dismissed';
  at: number;
}

/** A comment on a line that others can see. */
export interface LineComment extends Comment {
  path: string;
  line: number | undefined;
  side: 'new' | 'old';
  /** The review that it was submitted with. A later reply in that review's thread does not name it. */
  review: number | undefined;
}

/** What GitHub and Gitea do differently about reviews. */
export interface ReviewApi {
  /** Oldest first. */
  read(pull: number): Promise<{ reviews: PostedReview[]; lineComments: LineComment[] }>;
  comment(comment: InlineComment): object;
  /** Removes a review of ours as far as the forge allows. Its body, if it stays, becomes `note`. */
  withdraw(pull: number, review: number, note: string): Promise<void>;
}

/** What GitHub and Gitea do differently about CI. */
export interface CiApi {
  /** The latest result of each job, where several may share a name. `state` is the forge's own word. */
  results(commit: string): Promise<(Omit<CiJob, 'state'> & { state: string })[]>;
  /** The id under which the Actions API has the job's log. */
  jobId(job: CiJob): Promise<number | undefined>;
}

/** One target's repository, and the means to reach it. */
export interface ForgeTarget extends Connection {
  target: Target;
  client: Client;
  credential: Credential;
}

/** What GitHub and Gitea do differently. The rules that they share are written against this. */
export interface ForgeApi {
  /** The login under which we post. */
  whoAmI(): Promise<string>;
  /** What the account lacks, as a sentence that names the mend. */
  lack(repository: RawRepository): Promise<string | undefined>;
  /** Narrows the list of open issues towards the labelled ones. It may let others through. */
  issueFilter(): Promise<Record<string, string>>;
  hasRights(login: string): Promise<boolean>;
  /** Oldest first. */
  events(issue: number): Promise<IssueEvent[]>;
  /** When the body was changed. `ours` are our comments on the issue. */
  bodyHistory(issue: RawIssue, ours: Post[]): Promise<Omit<History, 'labellings'>>;
  /** Hidden text that our comments have to carry for `bodyHistory`. */
  receipt(issue: number, ours: Post[]): Promise<string>;
  /** The labels that the repository has from its owner. */
  inheritedLabels(): Promise<z.infer<typeof labelSchema>[]>;
  /** What the forge takes for a label when it is applied. The label is created if need be. */
  labelKey(name: string): Promise<unknown>;
  /** Pull requests from branches of this name, forks' too. */
  pullsFrom(branch: string): Promise<RawPull[]>;
  openPull(wish: PullRequestWish): Promise<RawPull>;
  branchOf(pull: RawPull): string;
  /** Matches the start of a title that makes a draft. */
  draftPrefix: RegExp;
  /** Changes the forge's own draft state where it has one, and gives the prefix that the title then needs. */
  setDraft(pull: RawPull, draft: boolean): Promise<string>;
  reviews: ReviewApi;
  ci: CiApi;
}

export function sameName(one: string | undefined, other: string): boolean {
  return one?.toLowerCase() === other.toLowerCase();
}

/** The person behind a post, if it is one whose rights can be looked up. */
export function personOf({ user, original_author }: Pick<Post, 'user' | 'original_author'>): string | undefined {
  return original_author || user?.type === 'Bot' ? undefined : user?.login;
}

export function carries({ labels }: Pick<RawPull, 'labels'>, name: string): boolean {
  return (labels ?? []).some((label) => sameName(label.name, name));
}

/** Every comment and review of ours starts with this, and so never with the command. */
export const MARK = '<!-- healgate:';

/** Anyone can copy the mark, and our account may be a person's too, so it takes both to make a post ours. */
export async function oursAmong<T extends Post>(posts: T[], api: ForgeApi): Promise<T[]> {
  const marked = posts.filter((post) => post.body?.startsWith(MARK) && !post.original_author);
  if (!marked.length) return [];
  const me = await api.whoAmI();
  return marked.filter((post) => sameName(post.user?.login, me));
}

export async function addLabel({ client, path }: ForgeTarget, api: ForgeApi, number: number, label: string) {
  await client.write('POST', `${path}/issues/${number}/labels`, { labels: [await api.labelKey(label)] });
}

export function permissionOf({ client, path }: ForgeTarget, login: string) {
  const schema = z.object({
    permission: z.string(),
    role_name: z.string().optional(),
    user: z.object({ permissions: z.object({ triage: z.boolean().optional() }).optional() }).nullish(),
  });
  return client.get(`${path}/collaborators/${encodeURIComponent(login)}/permission`, schema);
}
