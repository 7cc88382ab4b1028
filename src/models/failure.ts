import { z } from 'zod';
import { lenient } from '../lib/json.ts';

/** Each class, and whether asking again can mend it. */
const RETRY = {
  rate_limit: true,
  overloaded: true,
  server_error: true,
  timeout: true,
  network: true,
  /** A success that holds no usable answer. */
  bad_response: true,
  auth: false,
  no_credit: false,
  not_found: false,
  bad_request: false,
  context_overflow: false,
  /** The provider's moderation turned the request away. */
  blocked: false,
} as const;

export type FailureClass = keyof typeof RETRY;

export interface Fault {
  kind: 'failure';
  failure: FailureClass;
  retry: boolean;
  retryAfterMs?: number;
  /** `maybe`: the request was sent, but no account of its usage came back. */
  billed: 'no' | 'maybe' | 'yes';
  /** The server counted the output cap against the request, so a lower one may be taken. */
  blamesOutput?: boolean;
  /** The size of the context, where an overflow states it. */
  contextTokens?: number;
  message: string;
}

export function fault(failure: FailureClass, billed: Fault['billed'], message: string): Fault {
  return { kind: 'failure', failure, retry: RETRY[failure], billed, message };
}

/** Providers share no codes, and reuse statuses: these signs in the error outrank the status. The first wins. */
const SIGNS: [FailureClass, RegExp][] = [
  // Groq answers 400 when the model's own output does not parse, and quotes it. Another sample may well parse.
  ['bad_response', /"failed_generation"|tool_use_failed/],
  [
    'no_credit',
    /insufficient_quota|credit balance|enforced_spend_limit_reached|specified API usage limits|billing_(error|hard_limit)|payment_required|"token_limit_exceeded|"quotaId":"[^"]{0,99}(PerDay|Daily)|\blimit: 0\b/i,
  ],
  ['rate_limit', /rate_limit|RESOURCE_EXHAUSTED/],
  [
    'context_overflow',
    /(prompt|input) is too long|context[ _](length|window|size|limit)|\bn_ctx\b|max(imum)?[ _](prompt|model)[ _]len|input token count|reduce the length of the messages|request_too_large|payload_too_large|string_too_long/i,
  ],
  ['auth', /API_KEY_INVALID|invalid_api_key|"authentication(_error)?"|"permission_denied"/],
  ['blocked', /content_policy_violation|"content_filter"|"refusal"|flagged/],
  ['overloaded', /overloaded|provider_unavailable/i],
  ['timeout', /"timeout(_error)?"/],
];

const BY_STATUS: Record<number, FailureClass> = {
  401: 'auth',
  402: 'no_credit',
  403: 'auth',
  404: 'not_found',
  407: 'auth',
  408: 'timeout',
  409: 'server_error',
  413: 'context_overflow',
  429: 'rate_limit',
  498: 'overloaded',
  503: 'overloaded',
  504: 'timeout',
  524: 'timeout',
  529: 'overloaded',
};

/** Servers share no code for a cap that is too high, but each names the cap or what it counts towards. */
const OUTPUT_CAP =
  /max_?(completion_|output_?|new_)?tokens|output tokens|(in|for) the (completion|output)|tokens per minute/i;
const CONTEXT_SIZE = /(?:context (?:length|window|size)(?: is| of)?(?: only)?|n_ctx)\W{1,3}(\d{4,})/i;
/** Failures that can come after the model has begun to write. Any other turns the request away. */
const MID_CALL: FailureClass[] = ['server_error', 'timeout'];

const errorSchema = z.looseObject({
  message: lenient(z.string()),
  code: lenient(z.int().min(400).max(599)),
  details: lenient(z.array(z.looseObject({ retryDelay: lenient(z.string()) }))),
});
const carrier = z.object({ error: z.unknown().optional() });
const bodySchema = carrier.extend({ choices: lenient(z.array(carrier)) });
const upstreamSchema = z.object({ metadata: z.object({ raw: z.string() }) });

function classify(status: number, evidence: string): FailureClass {
  const byStatus = BY_STATUS[status] ?? (status >= 500 || status < 300 ? 'server_error' : 'bad_request');
  // OpenRouter holds credit for the calls in flight, and frees it as they end.
  if (status === 402 && /in.flight/i.test(evidence)) return 'rate_limit';
  // Groq calls a 413 a rate limit, though no wait lets that request through.
  if (status === 401 || status === 402 || status === 413) return byStatus;
  const bySign = SIGNS.find(([, sign]) => sign.test(evidence))?.[0];
  // A rate limit's wording often speaks of tokens and lengths.
  if (status === 429 && bySign !== 'no_credit' && bySign !== 'overloaded') return byStatus;
  return bySign ?? byStatus;
}

function retryAfterMs({ headers }: HttpResponse, googleDelay: string | undefined): number | undefined {
  const header = String(headers['retry-after']);
  const waits = [
    Number.parseFloat(String(headers['retry-after-ms'])),
    Number(header || Number.NaN) * 1000,
    Date.parse(header) - Date.now(),
    Number.parseFloat(googleDelay ?? '') * 1000,
  ];
  const wait = waits.find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, Math.ceil(wait));
}

/** The failure that a response reports, by its status or by an error inside a 200. `json` is its parsed body. */
export function faultIn(response: HttpResponse, json: unknown): Fault | undefined {
  const { status, headers, text } = response;
  if (status >= 300 && status < 400) {
    return fault('bad_request', 'no', `HTTP ${status}: redirects are not followed. Set baseUrl to the final address.`);
  }
  // Google's compatible endpoint wraps its errors in an array.
  const body = bodySchema.safeParse(Array.isArray(json) ? json[0] : json).data;
  const raw = body?.error || body?.choices?.[0]?.error;
  if (status < 300 && !raw) return undefined;

  const error = errorSchema.safeParse(raw && typeof raw === 'string' ? { message: raw } : raw).data;
  const evidence = raw ? JSON.stringify(raw) : text;
  const failure = classify(status < 300 ? (error?.code ?? status) : status, evidence);
  const upstream = upstreamSchema.safeParse(raw).data?.metadata.raw;
  const said = [error?.message ?? evidence, upstream].filter(Boolean).join(': ');
  const begun =
    status < 300 ? MID_CALL.includes(failure) || body?.choices?.[0] : status >= 500 && failure === 'timeout';
  const found = fault(failure, begun ? 'maybe' : 'no', `HTTP ${status}: ${said}`);
  if (!found.retry && status !== 429 && OUTPUT_CAP.test(said)) found.blamesOutput = true;
  if (failure === 'context_overflow') found.contextTokens = Number(CONTEXT_SIZE.exec(evidence)?.[1]) || undefined;
  const advice = headers['x-should-retry'];
  if (advice === 'false' || (advice === 'true' && failure === 'bad_request')) found.retry = advice === 'true';
  const wait = retryAfterMs(response, error?.details?.find((detail) => detail.retryDelay)?.retryDelay);
  return found.retry && wait !== undefined ? { ...found, retryAfterMs: wait } : found;
}

export interface HttpResponse {
  status: number;
  headers: Record<string, string | string[] | undefined>;
  text: string;
}
