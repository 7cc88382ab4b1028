import type { Config } from '../config/schema.ts';
import type { Answer, Failure } from './answer.ts';
import type { FailureClass } from './failure.ts';
import type { Lesson } from './lessons.ts';
import type { ModelRequest, Option } from './messages.ts';
import { reasoningFor } from './reasoning.ts';
import type { Route } from './route.ts';
import { assistantParts } from './turn.ts';

/** What may change between the tries at one request. */
export type Terms = Pick<Lesson, 'without' | 'maxOutputTokens'>;

/** How a server turns down an option. A gateway with no host for it answers "not found". */
const REFUSALS: FailureClass[] = ['bad_request', 'not_found'];
/** With less room than this, a reply is of no use. */
const LEAST_OUTPUT_TOKENS = 1024;
const MOST_TRIES = 10;

/** Words that show which option to drop first. Servers share no error for one, so the others are tried too. */
const HINTS: Record<Option, RegExp> = {
  history: /messages\W+\d/,
  schema: /schema|response_format|output_format/i,
  reasoning: /reasoning|thinking|effort/i,
  max_tokens: /\buse\W+max_completion_tokens/i,
};

/** The options that a request has, and that a refusal may be about. */
export function optionsIn(route: Route, request: ModelRequest, models: Config['models']): Option[] {
  // A server that has reasoned in this conversation is refusing something else.
  const hasReasoned = assistantParts(request.messages).some(({ type }) => type === 'reasoning');
  const has: [Option, unknown][] = [
    ['schema', request.schema],
    ['history', route.api === 'openai-chat' && request.messages.some(({ role }) => role === 'assistant')],
    ['reasoning', reasoningFor(route, request, models) && (!hasReasoned || route.api === 'openai-chat')],
  ];
  return has.flatMap(([option, present]) => (present ? [option] : []));
}

/** Half, or more if the refusal of a fixed limit names a number in between. */
function lowerCap({ failure, message }: Failure, cap: number): number {
  const named = failure === 'context_overflow' ? [] : (message.match(/\b\d{4,6}\b/g) ?? []).map(Number);
  return Math.max(Math.floor(cap / 2), ...named.filter((tokens) => tokens < cap));
}

/** Each option alone, the likeliest first, and then all. */
function omissions(options: Option[], { message }: Failure): Option[][] {
  const likeliest = options.toSorted((a, b) => Number(HINTS[b].test(message)) - Number(HINTS[a].test(message)));
  return [...likeliest.map((option) => [option]), ...(options.length > 1 ? [options] : [])];
}

/**
 * Sends a request, and again on lesser terms while it is turned away, which costs nothing. What had to be given up for
 * an answer goes into the lesson, so the next request starts from there.
 */
export async function negotiate<T extends { answer: Answer }>(
  lesson: Lesson,
  wanted: { options: Option[]; maxOutputTokens: number },
  send: (terms: Terms) => Promise<T>,
): Promise<T> {
  const roomUnder = (cap: number) => Math.min(cap, lesson.maxOutputTokens, Math.floor(lesson.contextTokens / 4));
  let maxOutputTokens = roomUnder(wanted.maxOutputTokens);
  let kept = lesson.without;
  let dropped: Option[] = [];
  let untried: Option[][] | undefined;
  let capIsFixed = false;

  for (let tries = 1; ; tries++) {
    const sent = await send({ maxOutputTokens, without: [...kept, ...dropped] });
    const { answer } = sent;
    if (answer.kind === 'reply') {
      lesson.without = [...new Set([...lesson.without, ...kept, ...dropped])];
      if (capIsFixed) lesson.maxOutputTokens = maxOutputTokens;
      return sent;
    }
    lesson.contextTokens = answer.contextTokens ?? lesson.contextTokens;
    if (answer.billed !== 'no' || tries === MOST_TRIES) return sent;

    const lower = roomUnder(lowerCap(answer, maxOutputTokens));
    if (HINTS.max_tokens.test(answer.message) && !kept.includes('max_tokens')) {
      kept = [...kept, 'max_tokens'];
    } else if (answer.blamesOutput && lower >= LEAST_OUTPUT_TOKENS) {
      maxOutputTokens = lower;
      // The room that a context or a balance leaves is different for each request.
      capIsFixed = answer.failure === 'bad_request';
    } else {
      untried ??= omissions(
        wanted.options.filter((option) => !kept.includes(option)),
        answer,
      );
      const next = REFUSALS.includes(answer.failure) && untried.shift();
      if (!next) return sent;
      dropped = next;
    }
  }
}
