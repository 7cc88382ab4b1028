import { isLiteral } from '../commands.ts';
import type { Project } from '../project.ts';
import { commandsIn, inputsOf } from '../workflows.ts';
import { declarationsOf } from './manifest.ts';

/** `spec` asks pip or conda for the version that the project uses. */
type Linter = { name: string; spec: string; check: string; fix?: string };

const LAUNCHER = /^(?:python[\d.]* -m|(?:uv|poetry|pdm) run(?: --[\w=-]+)*|uvx) /;
/** The forms that only look, and how each becomes the form that mends. */
const FORMS: [looks: RegExp, mend?: (check: string) => string][] = [
  [/^ruff check(?!.* --(fix|exit-zero))/, (check) => check.replace('ruff check', 'ruff check --fix')],
  [/^(ruff format|black|isort) (.* )?--check/, (check) => check.replace(/ --(check(-only)?|diff)\b/g, '')],
  [/^flake8(?!.* --exit-zero)/],
  [/^mypy(?!.* --install-types)/],
];

/** The linters and type checks that CI runs. */
export async function lintersOf({ tree, jobs }: Project): Promise<Linter[]> {
  const commands = jobs.flatMap(commandsIn).filter(isLiteral);
  const viaAction = jobs
    .flatMap((job) => job.steps.filter(({ action }) => /\/ruff-action$/.test(action)))
    .map(({ inputs }) => `ruff ${inputs.args?.[0] ?? 'check'}`)
    .filter((text) => /^[\w ./=,-]+$/.test(text));
  const texts = new Set([...commands.map((command) => command.join(' ').replace(LAUNCHER, '')), ...viaAction]);
  const found = [...texts].flatMap((check) => {
    const form = FORMS.find(([looks]) => looks.test(check));
    return form ? { name: check.replace(/ .*/, ''), check, fix: form[1]?.(check) } : [];
  });
  if (found.length === 0) return [];

  const locks = await Promise.all(['uv.lock', 'poetry.lock'].map(tree.read));
  const declared = await declarationsOf(tree);
  const pins = [
    ...locks,
    declared,
    ...commands.flat(),
    ...inputsOf(jobs, /ruff-action$/, 'version').map((each) => `ruff==${each}`),
  ].join('\n');
  return found
    .filter(({ name }) => name !== 'mypy' || !/\btypes-|-stubs\b/.test(pins))
    .map((linter) => {
      const pin = new RegExp(`(?<![\\w-])${linter.name}(?: *== *|"\\r?\\nversion = ")(\\d[\\d.]*\\d)`).exec(pins)?.[1];
      return { ...linter, spec: pin ? `${linter.name}==${pin}` : linter.name };
    });
}
