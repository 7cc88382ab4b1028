import { proxyFor } from '../../lib/proxy.ts';
import { socketOf } from './sockets.ts';

/** Keeps the client's gRPC library from applying a proxy rule of its own. */
export const DIRECT = { channelArgs: { 'grpc.enable_http_proxy': 0 } };

/** The options with which both the client and the worker reach a Temporal under the one proxy rule. */
export function proxyOptions({ address, tls }: { address: string; tls?: unknown }, env: NodeJS.ProcessEnv) {
  const url = `${tls ? 'https' : 'http'}://${address}`;
  const proxy = URL.canParse(url) && !socketOf(address) ? proxyFor(url, env) : undefined;
  if (!proxy) return DIRECT;
  // The client's library takes a proxy from the environment alone, and these two names outrank the usual ones.
  Object.assign(process.env, { grpc_proxy: proxy.href, no_grpc_proxy: 'localhost' });
  const basicAuth = proxy.username
    ? { username: decodeURIComponent(proxy.username), password: decodeURIComponent(proxy.password) }
    : undefined;
  return { proxy: { type: 'http-connect', targetHost: `${proxy.hostname}:${proxy.port || 80}`, basicAuth } as const };
}
