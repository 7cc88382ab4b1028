// A target's services live in its commands' sandbox. They start before the first command that needs them, are frozen
// between commands, when nothing watches their limits, and end with the sandbox.

import { closeSync, constants, fstatSync, openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { headAndTail } from '../lib/output.ts';
import type { RunOptions } from '../lib/shell.ts';
import { withoutColour } from '../lib/text.ts';
import type { Limits } from './limits.ts';
import { describe, isHeld, type Listener, marked, marking, readiness } from './readiness.ts';
import type { Container, Mount } from './sandbox.ts';
import { CONCLUDE, END_ALL, END_COMMAND, launch, PREPARE, WAKE } from './service-scripts.ts';
import { loadOf, orElse } from './usage.ts';

type Options = Pick<RunOptions, 'signal' | 'halt'> & { mounts: Mount[] };

const LONGEST_START_MS = 120_000;
const LOOK_MS = 10;
const WATCH_MS = 250;
const LOG_TAIL = { bytes: 2000, lines: 12 };

const socketsIn = (listeners: Listener[]) => new Set(listeners.map(({ socket }) => socket)).size;

/** Commands can put anything in a log's place, so only a regular file is read. */
function tailOf(file: string): string {
  return orElse('', () => {
    const fd = openSync(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    try {
      const bytes = Buffer.alloc(LOG_TAIL.bytes);
      const read = readSync(fd, bytes, 0, bytes.length, Math.max(0, fstatSync(fd).size - bytes.length));
      return withoutColour(bytes.toString('utf8', 0, read))
        .trim()
        .split('\n')
        .slice(-LOG_TAIL.lines)
        .join('\n');
    } finally {
      closeSync(fd);
    }
  });
}

/** `out` is where the worker finds `container.seen.out`. Each fault is a text for whoever ran the command. */
export function openServices(
  container: Container,
  plan: { commands: string[]; out: string; guards: string; timeoutMs: number; limits: Limits },
) {
  const { seen } = container;
  const patienceMs = Math.min(plan.timeoutMs, LONGEST_START_MS);
  const services = plan.commands.map((command, index) => ({ command, mark: index + 1, name: `service-${index + 1}` }));
  type Service = (typeof services)[number];
  /** The services that stayed running, and what each listened on when it was ready. */
  const kept = new Map<Service, Listener[]>();
  /** The sandbox in which all were ready. One that is started anew has none of them. */
  let readyIn: string | undefined | null = null;
  const sandboxNow = () => container.running().processes[0];

  const processesOf = ({ mark }: Service) => marked(container.running().processes, mark);
  const exitOf = ({ name }: Service) => tailOf(join(plan.out, `${name}.exit`));

  function fault(service: Service, what: string): string {
    const command = service.command.replace(/\s+/g, ' ').replace(/(?<=^.{80}).+/, '…');
    const log = tailOf(join(plan.out, `${service.name}.log`));
    return `The service \`${command}\` ${what}.${log && ` Its output ends:\n${log}`}`;
  }

  async function script(text: string, options: Options): Promise<string> {
    const sink = headAndTail(500, 500);
    await container.run(text, { ...options, sink, timeoutMs: patienceMs, ending: ':' });
    return sink.text().trim();
  }

  async function start(service: Service, options: Options): Promise<string | undefined> {
    await script(launch(service, `${seen.out}/${service.name}`, plan.guards), options);
    const [isReady, deadline] = [readiness(), performance.now() + patienceMs];
    while (performance.now() < deadline && !options.halt?.aborted) {
      const processes = describe(processesOf(service));
      const exit = exitOf(service);
      if (exit === '0' && processes.length === 0 && /&\s*$/.test(service.command))
        return fault(service, 'stopped before it was ready');
      if (exit ? exit !== '0' : processes.length === 0)
        return fault(service, `${exit ? `exited with code ${exit}` : 'was killed'} before it was ready`);
      if (isReady(processes, exit === '0')) {
        if (processes.length > 0)
          kept.set(
            service,
            processes.flatMap(({ listening }) => listening),
          );
        return undefined;
      }
      await sleep(LOOK_MS, undefined, { signal: options.signal }).catch(() => options.signal?.throwIfAborted());
    }
    if (options.halt?.aborted) return fault(service, 'was stopped before it was ready');
    return fault(service, `neither listened nor finished within ${patienceMs / 1000} s`);
  }

  async function startAll(options: Options): Promise<string | undefined> {
    await script(PREPARE, options);
    kept.clear();
    for (const service of services) {
      const failure = await start(service, options);
      if (failure) return failure;
    }
    const written = await script(CONCLUDE, options);
    if (!written) return death();
    return `The services wrote into ${seen.workspace}, which would put their data in the patch. Have them write to $TMPDIR.\n${written}`;
  }

  /** Of a service that was ready, and has since ended or stopped listening. */
  function death(): string | undefined {
    for (const [service, listened] of kept) {
      if (listened.length > 0 && listened.every(isHeld)) continue;
      const processes = processesOf(service);
      const listening = describe(processes).flatMap((each) => each.listening);
      if (processes.length > 0 && socketsIn(listening) >= socketsIn(listened)) continue;
      const exit = exitOf(service);
      return fault(service, exit && exit !== '0' ? `died with exit code ${exit}` : 'stopped running');
    }
    return undefined;
  }

  /** Wakes the services, or starts all afresh unless each is still running. A fault leaves none. */
  async function ensure(options: Options): Promise<string | undefined> {
    await script(WAKE, options);
    if (readyIn === sandboxNow() && !death()) return undefined;
    readyIn = null;
    try {
      const failure = await startAll(options);
      if (!failure) readyIn = sandboxNow();
      return failure;
    } finally {
      if (readyIn === null) await script(END_ALL, { mounts: options.mounts }).catch(() => {});
    }
  }

  /** Of services that take most of a limit, and so are to blame if a command is stopped for it. */
  function overuse(): string | undefined {
    const { memory, processes } = plan.limits;
    const largest = services.find((service) => {
      const load = loadOf({ processes: processesOf(service) }, memory / 2);
      return load.memory > memory / 2 || load.processes > processes / 2;
    });
    return largest && fault(largest, 'took most of what `limits` allows');
  }

  /** Runs a command's script beside the services. `need` is as in `ExecOptions.services`. */
  async function run(text: string, options: RunOptions & Options, need?: 'required' | 'unused') {
    const { signal, halt, mounts } = options;
    let failure = need === 'unused' ? undefined : await ensure({ signal, halt, mounts });
    if (failure && need === 'required') return { exitCode: null, timedOut: false, fault: failure };
    const died = new AbortController();
    let overused: string | undefined;
    const look = () => {
      if (failure || need === 'unused' || readyIn !== sandboxNow()) return;
      const [dead, large] = [death(), overused ?? (halt?.aborted ? overuse() : undefined)];
      // A sandbox that is being ended takes the services with it.
      if (readyIn !== sandboxNow()) return;
      [failure, overused] = [dead, large];
      if (failure && need === 'required') died.abort();
    };
    const timer = setInterval(look, WATCH_MS);
    halt?.addEventListener('abort', look);
    const exit = await container
      .run(text, { ...options, halt: AbortSignal.any([died.signal, ...(halt ? [halt] : [])]), ending: END_COMMAND })
      .finally(() => clearInterval(timer));
    look();
    return { ...exit, fault: failure ?? overused };
  }

  return {
    run,
    /** Goes before a command, in its own shell. */
    mark: marking(0),
  };
}
