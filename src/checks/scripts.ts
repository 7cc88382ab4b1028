import { posix } from 'node:path';
import { parse } from 'shell-quote';
import { z } from 'zod';

const INTERPRETER =
  /^(?:(?:ba|da|z|k)?sh|source|node|tsx|ts-node|bun|deno|python[\d.]*|ruby|perl|php|pwsh|lua|Rscript)$/;
const WRAPPER = /^(?:\w+=.*|env|cross-env|exec|time|timeout|nice|xvfb-run|if|then|else|do|!|\d+[smh]?)$/s;
const PRELOAD = /^(?:-r|--require|--import|--loader|--experimental-loader)(?:=(.+))?$/;
/** After these the operand is source to be examined, or no file at all. */
const RUNS_NO_FILE = /^(?:--check|-c|-n|-l|--eval|-p)$/;

const manifest = z.object({ scripts: z.record(z.string(), z.string()) });

/** The words of each simple command in a shell line. */
function commandsIn(line: string): string[][] {
  const commands: string[][] = [[]];
  // Variables cannot be resolved here, and shell-quote throws on some of their forms.
  for (const token of parse(line.replaceAll('$', '').replaceAll('\n', ';'))) {
    if (typeof token === 'string') commands.at(-1)?.push(token);
    else if ('pattern' in token) commands.at(-1)?.push(token.pattern);
    else commands.push([]);
  }
  return commands;
}

function runByInterpreter(operands: string[]): string[] {
  const files: string[] = [];
  for (let index = 0; index < operands.length; index++) {
    const word = operands[index] ?? '';
    const preload = PRELOAD.exec(word);
    if (preload) files.push(preload[1] ?? operands[++index] ?? '');
    else if (word === '-m') {
      // The working folder comes first on Python's path, so a new `pytest.py` would be run in place of pytest.
      const module = (operands[index + 1] ?? '').replaceAll('.', '/');
      return [...files, `${module}.py`, `${module}/__main__.py`];
    } else if (RUNS_NO_FILE.test(word)) break;
    else if (/[./]/.test(word) && !word.startsWith('-')) return [...files, word];
    else files.push(word, `${word}.js`);
  }
  return files;
}

/** The files that a line executes. Those that it only reads, as in `eslint src/app.js`, are there to be fixed. */
function executedBy(line: string, start: string): string[] {
  let folder = start;
  return commandsIn(line).flatMap((words) => {
    const [program = '', ...operands] = words.slice(words.findIndex((word) => !WRAPPER.test(word)));
    if (program === 'cd') folder = posix.join(folder, operands[0] ?? '');
    const at = program === '.' ? words.indexOf('.') : words.findIndex((word) => INTERPRETER.test(posix.basename(word)));
    const interpreted = at < 0 ? [] : words.slice(at + 1);
    if (words[at]?.endsWith('sh') && /^-\w*c$/.test(interpreted[0] ?? ''))
      return executedBy(interpreted[1] ?? '', folder);
    return [program, ...runByInterpreter(interpreted)].map((file) => posix.join(folder, file));
  });
}

function scriptsOf(packageJson: string): Record<string, string> {
  try {
    return manifest.parse(JSON.parse(packageJson.trim())).scripts;
  } catch {
    return {};
  }
}

export const runsPackageScripts = (line: string) =>
  /\b(?:npm|pnpm|yarn|bun|turbo|nx|lerna|run-[sp]|--run)\b/.test(line);

/** The files that the checks execute, directly or through the scripts in `packages`: folder to package.json. */
export function checkScripts(checks: string[], packages: ReadonlyMap<string, string>): Set<string> {
  const byName = new Map<string, { folder: string; line: string }[]>();
  for (const [folder, text] of packages) {
    for (const [name, line] of Object.entries(scriptsOf(text))) {
      byName.set(name, [...(byName.get(name) ?? []), { folder, line }]);
    }
  }
  const reached = checks.map((line) => ({ folder: '.', line }));
  for (const { line } of reached) {
    if (!runsPackageScripts(line)) continue;
    for (const word of commandsIn(line).flat()) {
      const names = word.endsWith(':*')
        ? [...byName.keys()].filter((name) => name.startsWith(word.slice(0, -1)))
        : [word];
      for (const name of names.flatMap((name) => [`pre${name}`, name, `post${name}`])) {
        reached.push(...(byName.get(name) ?? []));
        byName.delete(name);
      }
    }
  }
  return new Set(reached.flatMap(({ folder, line }) => executedBy(line, folder)));
}
