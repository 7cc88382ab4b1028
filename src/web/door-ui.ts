import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { pipeline } from 'node:stream';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import type { Handler } from 'hono';
import { COOKIE_PREFIX, type DoorEnv } from './door-guard.ts';

/** Hands a request to the Temporal UI, without the key and its cookie. */
export function forwardTo(socketPath: string): Handler<DoorEnv> {
  return async (c) => {
    const { incoming, outgoing } = c.env;
    const { authorization, cookie = '', ...headers } = incoming.headers;
    headers.cookie = cookie
      .split(/;\s*/)
      .filter((each) => !each.startsWith(COOKIE_PREFIX))
      .join('; ');
    // The UI asks no CSRF token of a request that has this header.
    if (authorization) headers.authorization = 'Bearer checked';

    const asked = request({
      socketPath,
      method: incoming.method,
      path: incoming.url,
      headers,
      signal: c.req.raw.signal,
    });
    incoming.pipe(asked.on('error', () => {}));
    const [reply]: IncomingMessage[] = await once(asked, 'response').catch(() => []);
    if (!reply) return c.text('The Temporal UI does not answer. Try again in a moment.\n', 502);
    pipeline(reply, outgoing.writeHead(reply.statusCode ?? 502, reply.headers), () => {});
    return RESPONSE_ALREADY_SENT;
  };
}
