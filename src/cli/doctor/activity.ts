import { createLogUpdate } from 'log-update';
import { oneLine } from '../../lib/text.ts';
import { remark } from '../output.ts';

export type Activity = ReturnType<typeof showActivity>;

/** Says on stderr what is under way: in lines that are redrawn on a terminal, and else at each step and twice a minute. */
export function showActivity() {
  const live = process.stderr.isTTY ? createLogUpdate(process.stderr, { showCursor: true }) : undefined;
  const steps = new Map<string, { text: string; began: number }>();
  const lines = () =>
    [...steps.values()].map(({ text, began }) => `${text}, ${Math.round((Date.now() - began) / 1000)} s`);
  const draw = () => steps.size > 0 && (live ?? remark)(lines().join('\n'));
  const timer = setInterval(draw, live ? 250 : 30_000).unref();
  const clear = () => live?.clear();
  return {
    begin(subject: string, doing: string) {
      const text = `...  ${oneLine(`${subject}: ${doing}`)}`;
      steps.set(subject, { text, began: Date.now() });
      if (!live) remark(text);
    },
    end: (subject: string) => void steps.delete(subject),
    /** Makes way for other output. */
    clear,
    remark(line: string) {
      clear();
      remark(line);
    },
    close() {
      clearInterval(timer);
      clear();
    },
  };
}
