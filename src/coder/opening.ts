import type { Run, Work } from '../heal/run.ts';
import { prompt } from '../prompts.ts';
import { cut } from '../rules/cut.ts';
import { fence } from '../rules/fence.ts';
import type { CheckResult } from '../rules/types.ts';
import { describeProtected } from '../workspace/tamper.ts';

const INSTRUCTIONS_CHARS = 24_000;
const OUTPUT_CHARS = 12_000;

/** All that the coder is told before it starts. */
export async function openingText(run: Run, work: Work): Promise<string> {
  const { repository, target } = run;
  const instructions = await repository.readFile(work.base, 'AGENTS.md', 'CLAUDE.md');
  const sections = [
    prompt('coder-opening', {
      item: fence('item', work.text),
      checks: target.checks.map((command) => `- ${command}`).join('\n'),
      protected: describeProtected(target),
    }),
    failingOutput(work.baseline),
    instructions &&
      prompt('coder-instructions', { instructions: fence('repository notes', cut(instructions, INSTRUCTIONS_CHARS)) }),
  ];
  return run.services.redact(sections.filter(Boolean).join('\n\n'));
}

export function failing(results: CheckResult[]): CheckResult[] {
  return results.filter(({ status }) => status === 'red' || status === 'broken');
}

export function failingOutput(results: CheckResult[]): string {
  const sections = failing(results).map(({ command, output }) =>
    prompt('failing-check', { command, output: fence('check output', cut(output, OUTPUT_CHARS)) }),
  );
  return sections.join('\n\n');
}
