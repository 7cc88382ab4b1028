import { NEEDS_HUMAN } from '../rules/selection.ts';
import {
  type Comment,
  type ForgeApi,
  type ForgeTarget,
  type IssueEvent,
  type LineComment,
  oursAmong,
  type Post,
  type PostedReview,
  personOf,
  pullSchema,
  sameName,
} from './api.ts';
import { commentsOn } from './comments.ts';
import type { Forge, ForgeRequest } from './forge.ts';
import { withoutInvisible } from './inert.ts';
import { BRANCH_PREFIX, COMMAND } from './wording.ts';

const COMMAND_AT_START = new RegExp(`^\\s*${COMMAND}(?![\\p{L}\\p{N}_/-]|\\.\\w)[:,.]?`, 'iu');

/** How long a person without rights is not looked up again, unless they ask for something new. */
const STRANGER_KEPT_MS = 60 * 60_000;

/** A request before its author's rights are known. All of its `words` are that author's. */
interface Ask extends Omit<ForgeRequest, 'author' | 'text'> {
  author: string | undefined;
  words: (Post | LineComment)[];
}

const isCommand = ({ body }: Post) => COMMAND_AT_START.test(body ?? '');

function commandsAmong(comments: Comment[], prefix: string): Ask[] {
  return comments.filter(isCommand).map((comment) => ({
    id: `${prefix}-${comment.id}`,
    kind: 'command',
    author: personOf(comment),
    at: Date.parse(comment.created_at),
    words: [comment],
  }));
}

/** GitHub does not tell what a dismissed review was, and like an approval it ends the reviewer's earlier objection. */
function isTakenBack(review: PostedReview, later: PostedReview[]): boolean {
  const ends = ({ user, state }: PostedReview) =>
    user?.login === review.user?.login && (state === 'approved' || state === 'dismissed');
  return review.state === 'dismissed' || (review.state === 'changes' && later.some(ends));
}

async function textOf(words: Ask['words']): Promise<string> {
  const { visibleText } = await import('./visible.ts');
  const parts = words.map((post) => {
    // The command goes after rendering: without it, what follows could be read as other markup than people saw.
    const text = visibleText(post.body?.trimStart() ?? '')
      .replace(COMMAND_AT_START, '')
      .trim();
    if (!('path' in post)) return text;
    const line = post.line ? `, ${post.side === 'old' ? 'removed ' : ''}line ${post.line}` : '';
    return `${withoutInvisible(post.path).replaceAll('\n', ' ')}${line}:\n${text}`.trim();
  });
  return parts.filter(Boolean).join('\n\n');
}

export function requests(forgeTarget: ForgeTarget, api: ForgeApi) {
  const { client, memory, apiUrl, path, target } = forgeTarget;

  /** A review that asks for something is one request with all its comments. In any other, each command is its own. */
  async function inReviews(number: number): Promise<Ask[]> {
    const { reviews, lineComments } = await api.reviews.read(number);
    const ours = await oursAmong(reviews, api);
    const partsOf = (review: number | undefined) => lineComments.filter((comment) => comment.review === review);
    const asks = reviews.flatMap((review, index): Ask[] => {
      if (ours.includes(review) || isTakenBack(review, reviews.slice(index + 1))) return [];
      const [author, at] = [personOf(review), review.at];
      const own = partsOf(review.id).filter((comment) => personOf(comment) === author);
      if (review.state !== 'changes' && !isCommand(review))
        return commandsAmong(own, 'line').map((ask) => ({ ...ask, at }));
      const kind = review.state === 'changes' ? 'review' : 'command';
      return [{ id: `review-${review.id}`, kind, author, at, words: [review, ...own] }];
    });
    return [...asks, ...commandsAmong(partsOf(undefined), 'line')];
  }

  /** An event has no mark. Where our account is a person's too, whatever we might have done is taken for ours. */
  async function isOurs({ kind, by }: IssueEvent, number: number, isPull: boolean): Promise<boolean> {
    if ((kind === 'labeled' && !isPull) || !sameName(by, await api.whoAmI())) return false;
    return !isPull || api.branchOf(await client.get(`${path}/pulls/${number}`, pullSchema)).startsWith(BRANCH_PREFIX);
  }

  async function inLabels(number: number, isPull: boolean): Promise<Ask[]> {
    const asks: Ask[] = [];
    for (const event of await api.events(number)) {
      const { id, kind, name, by, at } = event;
      const isPutOn = kind === 'labeled' && sameName(name, target.label);
      const isReleased = kind === 'unlabeled' && !isPull && sameName(name, NEEDS_HUMAN);
      if ((isPutOn || isReleased) && !(await isOurs(event, number, isPull))) {
        asks.push({ id: `label-${id}`, kind: 'label', author: by, at, words: [] });
      }
    }
    return asks;
  }

  async function trustedAuthors(asks: Ask[]): Promise<Set<string>> {
    const trusted = new Set<string>();
    const latest = new Map(asks.map(({ author, id }) => [author, id]));
    await Promise.all(
      [...latest].map(async ([author, id]) => {
        const key = `stranger ${apiUrl}${path} ${id}`;
        if (author && (await memory.rememberNo(key, () => api.hasRights(author), STRANGER_KEPT_MS)))
          trusted.add(author);
      }),
    );
    return trusted;
  }

  return {
    async readRequests({ number, isPull, withLabels = true }) {
      const found = await Promise.all([
        withLabels ? inLabels(number, isPull) : [],
        commentsOn(forgeTarget, number).then((comments) => commandsAmong(comments, 'comment')),
        isPull ? inReviews(number) : [],
      ]);
      const asks = found.flat().sort((a, b) => a.at - b.at);
      const trusted = await trustedAuthors(asks);
      const granted: ForgeRequest[] = [];
      for (const { author, words, ...ask } of asks) {
        if (author && trusted.has(author)) granted.push({ ...ask, author, text: await textOf(words) });
      }
      return granted;
    },
  } satisfies Partial<Forge>;
}
