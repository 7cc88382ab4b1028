import { join } from 'node:path';
import { SCRIPTED_KEY_ENV } from '../src/models/scripted/server.ts';
import { startCli } from '../test/support/cli.ts';
import { keyOf } from './script.ts';
import { descendantsOf, type Process } from './watch.ts';

export type Worker = ReturnType<typeof newWorker>;

/** A `healgate up` with a state folder of its own, which can be killed, frozen and started again. */
export function newWorker(name: string, folder: string, configFile: string, env: NodeJS.ProcessEnv) {
  const home = join(folder, name);
  const lives: ReturnType<typeof startCli>[] = [];
  /** All that it had started at the moments when it was ended. */
  const offspring: Process[] = [];
  const freezes: { from: number; until: number }[] = [];
  /** Endings that nobody asked for, and drains that did not exit with 0. */
  const crashes: string[] = [];
  let current: ReturnType<typeof startCli> | undefined;
  let retired = false;

  async function start(): Promise<void> {
    if (retired) return;
    const life = startCli(['up', '--config', configFile, '--listen', '127.0.0.1:0'], {
      env: { ...env, HEALGATE_HOME: home, [SCRIPTED_KEY_ENV]: keyOf(name) },
    });
    lives.push(life);
    current = life;
    await life.printed(/^ready/m);
    void life.ended.then(({ code, stderr }) => {
      if (current !== life) return;
      current = undefined;
      crashes.push(`Worker ${name} ended by itself with ${code}: ${stderr.slice(-600)}`);
    });
  }

  async function stop(signal: 'SIGKILL' | 'SIGTERM'): Promise<void> {
    const life = current;
    if (!life) return;
    offspring.push(...processes());
    current = undefined;
    const { code, stderr } = await life.stop(signal);
    if (signal === 'SIGTERM' && code !== 0) crashes.push(`Worker ${name} drained with ${code}: ${stderr.slice(-600)}`);
  }

  /** Gives the function that wakes it. */
  function freeze(): () => void {
    const spell = { from: Date.now(), until: Number.POSITIVE_INFINITY };
    const child = current?.child;
    freezes.push(spell);
    child?.kill('SIGSTOP');
    return () => {
      child?.kill('SIGCONT');
      spell.until = Date.now();
    };
  }

  const processes = () => (current?.child.pid ? descendantsOf(current.child.pid) : []);
  return {
    name,
    home,
    offspring,
    freezes,
    crashes,
    start,
    stop,
    freeze,
    processes,
    /** Ends it for good, also if a fault that is under way means to start it again. */
    retire(): Promise<void> {
      retired = true;
      return stop('SIGKILL');
    },
    isUp: () => current !== undefined,
    pid: () => current?.child.pid,
    stdout: () => current?.output.stdout ?? '',
    log: () => lives.map((life) => life.output.stderr).join(''),
  };
}
