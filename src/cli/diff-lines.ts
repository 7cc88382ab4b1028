import { plain } from '../lib/text.ts';
import { paint } from './output.ts';

const COLOURS = { '+': 'green', '-': 'red', '@': 'cyan' } as const;

export function diffLines(diff: string): string[] {
  return plain(diff.trimEnd())
    .split('\n')
    .map((line) => {
      if (/^(diff |index |--- |\+\+\+ )/.test(line)) return paint('bold', line);
      const colour = COLOURS[line[0] as keyof typeof COLOURS];
      return colour ? paint(colour, line) : line;
    });
}
