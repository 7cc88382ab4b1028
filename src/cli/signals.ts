import { remark } from './output.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Turns the first stop signal into a promise, so that the command can end in good order. A second one ends it now. */
export function stopSignal(): Promise<NodeJS.Signals> {
  let asked = false;
  return new Promise((resolve) => {
    for (const signal of SIGNALS) {
      process.on(signal, () => {
        if (asked) process.exit(130);
        asked = true;
        if (process.stderr.isTTY) remark('Stopping. A second Ctrl-C stops at once.');
        resolve(signal);
      });
    }
  });
}
