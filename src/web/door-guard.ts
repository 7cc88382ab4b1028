import { createHmac } from 'node:crypto';
import type { HttpBindings } from '@hono/node-server';
import type { HonoRequest, MiddlewareHandler } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import { isSameKey } from '../lib/keys.ts';
import { peerOf } from './door-peer.ts';

export type DoorEnv = { Bindings: HttpBindings };

export const COOKIE_PREFIX = 'healgate-';
const COOKIE_SECONDS = 30 * 86_400;
const LOOPBACK = ['localhost', '127.0.0.1', '::1'];
const HEADERS = {
  'x-frame-options': 'SAMEORIGIN',
  'x-content-type-options': 'nosniff',
  'cross-origin-resource-policy': 'same-origin',
  'cross-origin-opener-policy': 'same-origin',
  'referrer-policy': 'same-origin',
};

/** Another port of this host is the same site to a browser, and gets the cookie sent: only the same origin will do. */
function isFromAnotherPage(request: HonoRequest): boolean {
  const [origin, site = 'none'] = [request.header('origin'), request.header('sec-fetch-site')];
  if (origin !== undefined && origin !== `http://${request.header('host')}`) return true;
  const followsLink = request.method === 'GET' && request.header('sec-fetch-dest') === 'document';
  return !followsLink && site !== 'same-origin' && site !== 'none';
}

/** Lets in only a request for one of our own host names, from no other page, with the key or its cookie. */
export function guard(key: string, ownHost: string): MiddlewareHandler<DoorEnv> {
  const signed = (text: string) => createHmac('sha256', key).update(text).digest('hex');
  // Doors on other ports share the browser's cookies for this host.
  const cookieName = `${COOKIE_PREFIX}${signed('name').slice(0, 8)}`;

  return async (c, next) => {
    const { incoming, outgoing } = c.env;
    for (const [name, value] of Object.entries(HEADERS)) outgoing.setHeader(name, value);

    // Any port will do, as at the near end of an SSH tunnel.
    const host = c.req
      .header('host')
      ?.toLowerCase()
      .replace(/:\d+$/, '')
      .replace(/^\[(.*)\]$/, '$1');
    if (!host || ![...LOOPBACK, ownHost.toLowerCase(), incoming.socket.localAddress].includes(host)) {
      return c.text('healgate does not answer to this host name. Open the address that `healgate up` printed.\n', 403);
    }
    if (isFromAnotherPage(c.req)) return c.text('healgate takes no requests from other pages.\n', 403);
    if (isSameKey(/^Bearer (.*)/i.exec(c.req.header('authorization') ?? '')?.[1], key)) return next();

    // Whoever serves another port of this host is sent the cookie too, so it holds only for whoever got it.
    const pass = signed(await peerOf(incoming.socket));
    const url = new URL(c.req.url);
    const given = url.searchParams.get('key');
    if (given === null && isSameKey(getCookie(c, cookieName), pass)) return next();
    if (given === null || !isSameKey(given, key) || !['GET', 'HEAD'].includes(c.req.method)) {
      return c.text(
        'This needs the key. Open the address that `healgate up` printed, or that `healgate status` shows.\n',
        401,
      );
    }
    setCookie(c, cookieName, pass, { httpOnly: true, sameSite: 'Strict', maxAge: COOKIE_SECONDS });
    c.header('cache-control', 'no-store');
    url.searchParams.delete('key');
    // Two slashes would name another host.
    return c.redirect(`${url.pathname.replace(/^\/+/, '/')}${url.search}`, 303);
  };
}
