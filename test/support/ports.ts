import { readdirSync, readlinkSync } from 'node:fs';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { textOf } from '../../src/lib/processes.ts';

function socketsOf(pid) {
  return readdirSync(`/proc/${pid}/fd`).flatMap((fd) => {
    try {
      return readlinkSync(`/proc/${pid}/fd/${fd}`);
    } catch {
      return [];
    }
  });
}

/** The TCP ports on which a process listens in this process's network, or in that of `seenBy`. */
export function portsOf(pid, seenBy = 'self') {
  const held = socketsOf(pid);
  return ['tcp', 'tcp6']
    .flatMap((table) => textOf(`/proc/${seenBy}/net/${table}`).split('\n'))
    .map((line) => line.trim().split(/\s+/))
    .filter((fields) => fields[3] === '0A' && held.includes(`socket:[${fields[9]}]`))
    .map((fields) => Number.parseInt(fields[1].split(':')[1], 16));
}

/** One HTTP request, with any Host header, which `fetch` would not send. */
export function ask(url, { body, ...options } = {}) {
  return new Promise((resolve, reject) => {
    request(url, { agent: false, ...options }, async (reply) =>
      resolve({ status: reply.statusCode, headers: reply.headers, body: await text(reply) }),
    )
      .on('error', reject)
      .end(body);
  });
}
