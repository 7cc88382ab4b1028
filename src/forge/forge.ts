interface ListedIssue {
  number: number;
  labels: string[];
  /** ISO 8601, UTC. */
  createdAt: string;
  /** ISO 8601, UTC. */
  updatedAt: string;
}

export interface Issue {
  number: number;
  title: string;
  url: string;
  open: boolean;
  /** Whether it carries the target's label, in any letter case. */
  labelled: boolean;
  labels: string[];
}

/** `text` is the title, the body and trusted people's comments, from the snapshot that was judged. */
export type IssueReading = { trust: 'trusted'; text: string } | { trust: 'untrusted' | 'unknown'; why: string };

type PullRequestState = 'open' | 'merged' | 'closed';

interface PullRequestLink {
  number: number;
  url: string;
}

export interface PullRequest extends PullRequestLink {
  state: PullRequestState;
}

export interface PullRequestWish {
  branch: string;
  base: string;
  title: string;
  body: string;
  draft: boolean;
  labels: string[];
  /** Logins, and teams as `org/team`. */
  reviewers: string[];
}

export interface InlineComment {
  path: string;
  /** `old` lines are ones that the patch removes. */
  side: 'new' | 'old';
  start: number;
  end: number;
  body: string;
  fingerprint: string;
}

export interface Review {
  commit: string;
  comments: InlineComment[];
}

export type Ci = 'none' | 'pending' | 'green' | 'red';

interface CiSource {
  /** The id of the forge's own Actions job. */
  job?: number;
  /** Where Gitea tells no id: the commit, and how the address of the job's run ends. */
  run?: { commit: string; link: string };
  /** What a check or a status says of itself. */
  summary?: string;
}

export interface CiJob {
  name: string;
  state: 'pending' | 'green' | 'red';
  /** What `readCiLog` needs in order to find its log. */
  source?: CiSource;
}

export interface PullRequestFacts extends PullRequest {
  /** The commit at its tip. */
  head: string;
  branch: string;
  /** The branch that it goes into. */
  base: string;
  /** `owner/name`, when its branch is in another repository. */
  fork?: string;
  draft: boolean;
  /** Whether it carries the target's label. */
  labelled: boolean;
  mergeCommit?: string;
  /** ISO 8601, UTC. */
  closedAt?: string;
}

/** Something that a trusted person has asked for, on an issue or a pull request. */
export interface ForgeRequest {
  /** Unique in the repository, and the same for as long as it exists. */
  id: string;
  /** A review that asks for changes; a comment that starts with `/healgate`; the target's label being put on. */
  kind: 'review' | 'command' | 'label';
  author: string;
  /** Its visible words without the command, then each inline comment under its path and line. Empty for a label. */
  text: string;
  /** Epoch milliseconds, by the forge's clock. */
  at: number;
}

/**
 * One target's repository on its forge. `find…` may return nothing; `ensure…` is safe to repeat.
 * A refusal that waiting cannot mend is a `Stop('forge_refused')`; anything else thrown is an outage.
 */
export interface Forge {
  readonly kind: 'local' | 'github' | 'gitea';
  /** Environment that lets git reach this repository, and no other, without a secret in any URL or file. */
  gitEnv(): Promise<Record<string, string>>;
  /** Throws unless the credentials reach the repository and may push to it. */
  checkAccess(): Promise<void>;
  /** Open issues with the target's label, oldest first. */
  listIssues(): Promise<ListedIssue[]>;
  findIssue(number: number): Promise<Issue | undefined>;
  readIssue(number: number): Promise<IssueReading>;
  /** For each issue, an open pull request, anyone's, that says it closes it. */
  coveringPullRequests(): Promise<Map<number, PullRequestLink>>;
  /** The pull request from this branch of the repository itself, in any state. */
  findPullRequest(branch: string): Promise<PullRequest | undefined>;
  /**
   * Opens one unless the branch has had one, which is then returned. An open one gets the labels and reviewers that it
   * has never had, as far as the forge allows. The local forge has none.
   */
  ensurePullRequest(wish: PullRequestWish): Promise<PullRequest | undefined>;
  /** Posts the comments whose fingerprints are new, as a review that neither approves nor blocks. */
  ensureReview(number: number, review: Review): Promise<void>;
  /** Keeps one comment of ours on the issue, edited in place. The text is Markdown: pass others' words through `inert`. */
  ensureStatusComment(issue: number, text: string): Promise<void>;
  /** Whether an issue of the repository can be given this label, in any letter case. */
  hasLabel(name: string): Promise<boolean>;
  ensureLabel(issue: number, name: string): Promise<void>;
  /** The latest state of each check, status and Actions job on a commit. Skipped and neutral ones are left out. */
  ciOf(commit: string): Promise<CiJob[]>;
  /** The part of a job's log that tells of its failure, without colour codes or time stamps, at most 16,000 characters. Else what the job says of itself, or ''. */
  readCiLog(job: CiJob): Promise<string>;
  /** Undefined when there is none of that number. */
  findPull(number: number): Promise<PullRequestFacts | undefined>;
  /** Anyone's, oldest first. A push, a comment and a review move `updatedAt`, in epoch milliseconds. CI does not. */
  listOpenPulls(): Promise<(PullRequestFacts & { updatedAt: number })[]>;
  /** Oldest first. Throws when rights cannot be looked up. */
  readRequests(on: { number: number; isPull: boolean; withLabels?: boolean }): Promise<ForgeRequest[]>;
  /** Posts one comment for a key, however often and by however many workers it is called. The text is Markdown. */
  ensureReply(number: number, key: string, text: string): Promise<void>;
  /** Makes our pull request's body and draft state these. Without a body, one that is ready loses its draft notice. */
  updatePullRequest(number: number, wish: { body?: string; draft: boolean }): Promise<void>;
  removeLabel(issue: number, name: string): Promise<void>;
}
