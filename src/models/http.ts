import { once } from 'node:events';
import { EnvHttpProxyAgent, request } from 'undici';
import { messageOf } from '../errors.ts';
import type { Env } from './route.ts';

export interface HttpResponse {
  status: number;
  headers: Record<string, string | string[] | undefined>;
  text: string;
}

/** No whole response came. If the request was `sent`, the provider may have billed for it. */
export interface NoResponse {
  sent: boolean;
  cause: string;
}

const MAX_RESPONSE_BYTES = 32 * 1024 * 1024;

/** Connection pools, by proxy settings. They keep TCP keep-alive on, so a silent call survives NAT. */
const pools = new Map<string, EnvHttpProxyAgent>();

/** Honours the proxy variables, except for loopback, which no proxy can reach. */
export function dispatcherFor(env: Env): EnvHttpProxyAgent {
  const noProxy = env.no_proxy ?? env.NO_PROXY ?? '';
  const proxies = {
    httpProxy: env.http_proxy ?? env.HTTP_PROXY ?? '',
    httpsProxy: env.https_proxy ?? env.HTTPS_PROXY ?? '',
    noProxy: noProxy === '*' ? noProxy : `localhost,127.0.0.1,[::1],${noProxy}`,
  };
  const key = JSON.stringify(proxies);
  // A reasoning model can be silent for longer than the five minutes that undici waits by default.
  const limits = { headersTimeout: 0, bodyTimeout: 0, maxResponseSize: MAX_RESPONSE_BYTES };
  const pool = pools.get(key) ?? new EnvHttpProxyAgent({ ...proxies, ...limits });
  pools.set(key, pool);
  return pool;
}

/** One POST, never repeated. It follows no redirect, which would carry the key elsewhere. Give each its own signal. */
export async function post(
  url: string,
  headers: Record<string, string>,
  json: string,
  { signal, env }: { signal: AbortSignal; env: Env },
): Promise<HttpResponse | NoResponse> {
  const bytes = Buffer.from(json);
  let sent = false;
  // undici asks for the body only once it has a connection.
  function* body() {
    sent = true;
    yield bytes;
  }
  async function exchange(): Promise<HttpResponse> {
    const response = await request(url, {
      method: 'POST',
      headers: { ...headers, 'content-length': String(bytes.length) },
      // undici takes any iterable, though its types leave that out.
      body: body() as never,
      dispatcher: dispatcherFor(env),
      signal,
    });
    return { status: response.statusCode, headers: response.headers, text: await response.body.text() };
  }
  // undici notices an abort only once it has connected.
  const aborted = once(signal, 'abort').then(() => ({ sent, cause: 'aborted' }));
  try {
    return await Promise.race([exchange(), aborted]);
  } catch (error) {
    return { sent, cause: messageOf(error instanceof AggregateError ? error.errors[0] : error) };
  }
}
