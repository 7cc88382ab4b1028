import { basename, dirname } from 'node:path/posix';
import { type Command, inFolder, isLiteral } from './commands.ts';
import type { Part, Project } from './project.ts';

const MANIFEST =
  /^([^/]+\/){1,2}(package\.json|pyproject\.toml|setup\.py|Cargo\.toml|go\.mod|pom\.xml|build\.gradle(\.kts)?)$/;
const NO_PROJECT =
  /(^|\/)([._]|(test|fixture|example|sample|demo|doc|bench|template|vendor|third.party|node_modules))/i;
const NAMES_TESTS = /(^|[^a-z])((py|c|vi|nex|unit)?tests?|e2e|jest|mocha|[tn]ox)($|[^a-z])/;
/** Commands that name tests and do not run them. */
const PREPARES = /^(test|\[+|echo|printf|export|cat|ls|cp|mv|rm|mkdir|chmod|git|curl|psql|createdb)$/;
const LAUNCHES = /^(-.*|run|exec|npx|python[\d.]*|uv|poetry|coverage)$/;
const MOST_NAMED = 5;

const namesIn = (command: Command) => command.filter((word) => !LAUNCHES.test(word)).map((word) => basename(word));

function isTest(command: Command): boolean {
  const names = namesIn(command).slice(0, 2);
  return names.some((name) => NAMES_TESTS.test(name)) && !PREPARES.test(names[0] ?? '') && !command.includes('install');
}

/** CI's test commands that name something which no check does. Options aside, since CI adds its own for reports. */
function otherSuites({ jobs }: Project, parts: Part[]): string[] {
  const checked = namesIn(parts.flatMap(({ checks }) => checks.flatMap((check) => check.split(' '))));
  const isCovered = (command: Command) =>
    namesIn(command).every((name) => name === 'tests' || checked.includes(name)) ||
    parts.some(({ covers }) => covers?.(command));
  return jobs
    .flatMap(({ steps }) => steps)
    .flatMap(({ commands, elsewhere }) => [
      ...commands.flatMap((command) => (isCovered(command) ? [] : { folder: '.', command })),
      ...elsewhere,
    ])
    .filter(({ folder, command }) => isTest(command) && isLiteral(command) && !folder.includes('$'))
    .map(({ folder, command }) => `\`${inFolder(folder, command.join(' '))}\``);
}

/** Folders with a manifest. One of the same kind as a tested project at the top is taken for its member. */
function otherProjects({ tree }: Project, parts: Part[]): string[] {
  const isTested = parts.some(({ checks }) => checks.length > 0);
  return tree.files
    .filter((path) => MANIFEST.test(path) && !NO_PROJECT.test(path) && !(isTested && tree.has(basename(path))))
    .map((path) => `${dirname(path)}/`);
}

function listed(names: string[]): string {
  const all = [...new Set(names)];
  return all.slice(0, MOST_NAMED).join(', ') + (all.length > MOST_NAMED ? ` and ${all.length - MOST_NAMED} more` : '');
}

/** A warning for each kind of test that the repository seems to have, and the checks do not. */
export function leftOut(project: Project, parts: Part[]): string[] {
  const [folders, suites] = [otherProjects(project, parts), otherSuites(project, parts)].map(listed);
  return [
    folders &&
      `Nothing was inferred for the projects in ${folders}. Give each a setup and a check that start with \`cd FOLDER &&\`.`,
    suites && `These test commands of CI's are not among the checks: ${suites}. Add any that runs further tests.`,
  ].flatMap((line) => line || []);
}
