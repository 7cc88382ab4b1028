import { describeProtected } from '../checks/paths.ts';
import { exhibitsText, redExhibits } from '../checks/text.ts';
import { cutIfLong } from '../lib/cut.ts';
import { fence, guidance } from '../lib/fence.ts';
import { prompt } from '../lib/prompts.ts';
import { basisOf } from '../rules/checks.ts';
import type { Work } from '../run/state.ts';
import type { Project } from '../workspace/project.ts';

const INSTRUCTIONS_CHARS = 24_000;
const MOST_NAMES = 50;

/** All that the coder is told before it starts. */
export async function openingText(
  project: Project,
  work: Work,
  { isRed, notes }: { isRed: boolean; notes?: string },
): Promise<string> {
  const { target } = project;
  const instructions = await project.readFile(work.base, 'AGENTS.md', 'CLAUDE.md');
  const red = redExhibits(work.baseline, work.excused ?? {});
  const left = Object.values(work.excused ?? {}).flat();
  const conflicts = work.start?.conflicts ?? [];
  const sections = [
    prompt('coder-opening', {
      item: guidance('item', work.text),
      checks: fence(
        'checks',
        work.baseline.map((check) => `${check.command}\n  On the base: ${basisOf(check)}`).join('\n'),
      ),
      protected: describeProtected(target),
    }),
    work.start && prompt('coder-revision'),
    conflicts.length > 0 && prompt('coder-conflicts', { paths: fence('paths', conflicts.join('\n')) }),
    notes && prompt('coder-notes', { notes: fence('logs and objections', notes) }),
    isRed && red.length > 0 && prompt('failing-checks', { results: exhibitsText(red) }),
    !isRed && red.length > 0 && prompt('known-failures', { results: exhibitsText(red) }),
    left.length > 0 && prompt('excused-failures', { tests: fence('tests', left.slice(0, MOST_NAMES).join('\n')) }),
    target.setup && prompt('coder-setup', { setup: target.setup }),
    target.services.length > 0 && prompt('coder-services', { services: fence('services', target.services.join('\n')) }),
    instructions &&
      prompt('coder-instructions', {
        instructions: guidance('repository notes', cutIfLong(instructions, INSTRUCTIONS_CHARS)),
      }),
  ];
  return sections.filter(Boolean).join('\n\n');
}
