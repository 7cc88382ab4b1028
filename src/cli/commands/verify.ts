import { oneLine } from '../../lib/text.ts';
import { type ReplayReport, verifyRun } from '../../replay/run.ts';
import { runNamed } from '../../store/runs.ts';
import type { Options } from '../options.ts';
import { paint, report } from '../output.ts';
import { withRepositories } from '../repositories.ts';
import { withSession } from '../session.ts';

const COLOURS = { intact: 'green', altered: 'red', unverifiable: 'yellow' } as const;

/** Exits 0 only if every part could be checked and is intact. */
export default async function verify(name: string, options: Options): Promise<number> {
  const found = await withSession({}, async (session) => {
    const run = await runNamed(session.db, name);
    return withRepositories(session, run.target, (open) => verifyRun(session.db, run, open));
  });
  report(options, found, reportLines);
  return found.result === 'intact' ? 0 : 1;
}

function reportLines({ run, result, parts }: ReplayReport): string[] {
  const named = [...new Set(parts.filter(({ state }) => state === result).map(({ part }) => part))].join(', ');
  const conclusion = {
    intact: `Run ${run} is verified.`,
    altered: `Run ${run} was altered: ${named}.`,
    unverifiable: `Run ${run} can no longer be checked in full: ${named}. The rest is intact.`,
  }[result];
  return [
    ...parts.map(
      ({ part, state, detail }) =>
        `${paint(COLOURS[state], state.padEnd(12))} ${oneLine(part).padEnd(11)} ${oneLine(detail)}`,
    ),
    '',
    paint(['bold', COLOURS[result]], oneLine(conclusion)),
  ];
}
