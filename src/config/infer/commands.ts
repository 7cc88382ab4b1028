import { parse } from 'shell-quote';

/** A simple command. Its words are written as for `sh`, so that joining them gives the command again. */
export type Command = string[];

/** Stands in a word for what only a running shell or workflow would know. */
const UNKNOWN = '\0';
const PREFIX = /^(?:\w+=.*|'\w+=.*|env|cross-env|sudo|time|exec|if|then|else|do|!)$/s;

/** One word for `sh`, whatever a repository put in it. */
export function shellWord(word: string): string {
  return /^[\w./=@:,+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

export const unquoted = (word: string) => word.replace(/^'(.*)'$/s, '$1');

/** Whether the command means the same outside the script that it came from. */
export const isLiteral = (command: Command) => !command.some((word) => /[\p{Cc}`]/u.test(word));

export const inFolder = (folder: string, command: string) =>
  folder === '.' ? command : `cd ${shellWord(`./${folder}`)} && ${command}`;

function commandsOfLine(line: string): Command[] {
  const commands: Command[] = [[]];
  for (const token of parse(line.replace(/\$\{(.*?\})?/g, UNKNOWN), () => UNKNOWN)) {
    if (typeof token === 'string') commands.at(-1)?.push(shellWord(token));
    else if ('pattern' in token)
      commands.at(-1)?.push(/^[\w./@*?{},-]+$/.test(token.pattern) ? token.pattern : shellWord(token.pattern));
    else commands.push([]);
  }
  return commands;
}

/** The simple commands of a shell script, each from its program on. */
export function commandsOf(script: string): Command[] {
  return script
    .replace(/\$\{\{.*?\}\}/gs, UNKNOWN)
    .replace(/\\\r?\n/g, ' ')
    .split(/\r?\n/)
    .flatMap(commandsOfLine)
    .flatMap((words) => {
      const program = words.findIndex((word) => !PREFIX.test(word));
      return program < 0 ? [] : [words.slice(program)];
    });
}
