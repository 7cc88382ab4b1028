import type { IncomingMessage } from 'node:http';
import { z } from 'zod';
import type { Route } from '../../models/route.ts';
import type { Protocol, WireRequest } from './protocol.ts';

/** Anthropic's own limit, and more than any context holds as text. */
export const MAX_REQUEST_BYTES = 32 * 1024 * 1024;

/** A model call that has passed the screen. Nothing in it comes from the CLI unchecked. */
export interface Call extends Omit<WireRequest, 'body'> {
  body: Buffer;
  headers: Record<string, string>;
}

interface NotForwarded {
  status: number;
  refused: string;
}

export interface Screen {
  route: Route;
  protocol: Protocol;
  redact(text: string): string;
}

/** The rest of a body that is too large is read and dropped, so that its sender can hear the refusal. */
async function readBody(request: IncomingMessage): Promise<string | undefined> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of request) {
    bytes += chunk.length;
    if (bytes <= MAX_REQUEST_BYTES) chunks.push(chunk);
  }
  return bytes <= MAX_REQUEST_BYTES ? Buffer.concat(chunks).toString() : undefined;
}

function faultOf(error: unknown): string {
  const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
  if (!issue) return 'a body that is not JSON';
  const path = issue.code === 'unrecognized_keys' ? [...issue.path, issue.keys[0]] : issue.path;
  return `a request with this \`${path.join('.').slice(0, 100) || 'body'}\``;
}

/** Lets through only a model call for the pinned model, with tools that run in the sandbox. */
export async function screen(
  request: IncomingMessage,
  { route, protocol, redact }: Screen,
): Promise<Call | NotForwarded> {
  const text = await readBody(request);
  const url = new URL(`http://relay/${request.url?.slice(1)}`);
  if (request.method !== 'POST' || !protocol.path.test(url.pathname)) {
    return { status: 404, refused: `${request.method} ${url.pathname.slice(0, 100)}, which is not a model call` };
  }
  if (text === undefined) return { status: 413, refused: `a request of over ${MAX_REQUEST_BYTES / 1024 / 1024} MB` };

  try {
    const json = JSON.parse(text, (_, value) => (typeof value === 'string' ? redact(value) : value));
    const asked = protocol.readRequest(json, url);
    if (asked.model !== route.wireId) {
      return { status: 400, refused: `a call to ${asked.model.slice(0, 100)}: the coder is pinned to ${route.wireId}` };
    }
    const headers = ['user-agent', ...protocol.headers].flatMap((name) =>
      name in request.headers ? [[name, String(request.headers[name])]] : [],
    );
    // What was checked is what is sent: the CLI's own bytes could repeat a key, and be read another way upstream.
    return { ...asked, body: Buffer.from(JSON.stringify(asked.body)), headers: Object.fromEntries(headers) };
  } catch (error) {
    return { status: 400, refused: faultOf(error) };
  }
}

/** The same call with its output bounded more tightly. */
export function withCap(call: Call, protocol: Protocol, tokens: number): Call {
  if (tokens >= call.maxOutputTokens) return call;
  return { ...call, body: Buffer.from(JSON.stringify(protocol.capped(JSON.parse(call.body.toString()), tokens))) };
}
