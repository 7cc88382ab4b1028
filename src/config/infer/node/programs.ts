import { type Command, unquoted } from '../commands.ts';

/**
 * What a command does. `lint` examines the source and changes nothing, `chore` moves files or prints, `own` is a
 * program of the project's, and `outward` sends something away or needs the network.
 */
export type Role = 'lint' | 'test' | 'build' | 'chore' | 'own' | 'outward' | 'unknown';

const CHECKERS = /^(xo|(semi|neo|ts-)?standard|tsd|tstyche|flow|svelte-check|knip|type-coverage|cspell)$/;
const COMPILERS = /^(tsc|tsgo|vue-tsc)$/;
const RUNNERS = /^(vitest|jest|_?mocha|ava|tap|tape|uvu|jasmine|borp|c8|nyc)$/;
const BUILDERS =
  /^(tsup|tsdown|tshy|unbuild|obuild|zshy|rollup|rolldown|babel|esbuild|webpack|swc|microbundle|pkgroll|bunchee|bundt|terser|uglifyjs)$/;
const INTERPRETERS = /^(node|tsx|ts-node|jiti|sh|bash|\.\/.*|(scripts|bin|tools)\/.*)$/;
const CHORES = /^(rm|rimraf|premove|del(-cli)?|cp|cpy|copyfiles|mv|mkdirp?|chmod|shx|echo|true|exit)$/;
const OUTWARD = /(^|[^a-z])(publish|deploy|release|upload|push|audit|aud|coveralls|codecov|gh-pages|np)($|[^a-z])/;
const SHIPS = /\b(publish|deploy)\b(?![ =]never)/;
const TEST_FILE = /(^|\/)(tests?|specs?|__tests__)\/|\.(test|spec)\./;
const WRITES = /^(--(fix|write|apply)(-unsafe)?|-w)$/;
const ONLY_LOOKS = /^(--check|-c|-l|--list-different)$/;

/** `deployToProd` gives `deploy to prod`. */
const wordsIn = (name: string) =>
  unquoted(name)
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .toLowerCase();

/** The command that mends what this one reports, if its program has one. */
export function mendingOf([program = '', ...words]: Command): Command | undefined {
  if (words.some((word) => WRITES.test(word))) return undefined;
  if (/^(eslint|oxlint|stylelint|xo|(semi|ts-)?standard)$/.test(program)) return [program, '--fix', ...words];
  if (/^(prettier|oxfmt)$/.test(program) && words.some((word) => ONLY_LOOKS.test(word)))
    return [program, '--write', ...words.filter((word) => !ONLY_LOOKS.test(word))];
  const [verb = '', ...rest] = words;
  if (program === 'biome' && /^(check|ci|lint|format)$/.test(verb))
    return [program, verb === 'ci' ? 'check' : verb, '--write', ...rest];
  return program === 'dprint' && verb === 'check' ? [program, 'fmt', ...rest] : undefined;
}

export const watches = (command: Command) => command.some((word) => /^--watch(All)?$/.test(word));

/** `isDependency` says whether installing brings a program, since a linter of the runner's own is not here. */
export function roleOf(command: Command, isDependency: (program: string) => boolean): Role {
  const [program = '', verb = ''] = command;
  if (watches(command)) return 'unknown';
  if (CHORES.test(program) || verb === '--version') return 'chore';
  if (COMPILERS.test(program)) return command.some((word) => /^--noEmit$/i.test(word)) ? 'lint' : 'build';
  if (RUNNERS.test(program) || (program === 'node' && command.includes('--test'))) return 'test';
  if (BUILDERS.test(program) || (verb === 'build' && isDependency(program)))
    return SHIPS.test(command.join(' ')) ? 'outward' : 'build';
  if (INTERPRETERS.test(program) && command.some((word) => TEST_FILE.test(unquoted(word)))) return 'own';

  const lints = CHECKERS.test(program) || ((/lint/.test(program) || verb === 'lint') && isDependency(program));
  if (mendingOf(command) || (lints && !command.some((word) => WRITES.test(word)))) return 'lint';
  const named = command.filter((word) => !word.startsWith('-')).slice(0, 3);
  if (named.some((word) => OUTWARD.test(wordsIn(word)))) return 'outward';
  return INTERPRETERS.test(program) ? 'own' : 'unknown';
}
