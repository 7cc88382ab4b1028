import { mismatchStop } from '../coder/stops.ts';
import { Stop } from '../rules/outcome.ts';
import { authorOnPanel } from '../rules/panel.ts';
import { type Run, workOf } from '../run/run.ts';
import { readAuthors } from '../store/calls.ts';

/** The second look, after coding: who really wrote the patch, against who will judge it. */
export async function independence(run: Run): Promise<void> {
  const { workId } = await workOf(run);
  const authors = await readAuthors(run.db, workId);
  const seat = authorOnPanel(authors.names, run.config);
  if (seat) throw new Stop('self_review', `The seat ${seat.name} served a turn of the coder.`);
  if (authors.impostor) throw mismatchStop(run.config, authors.impostor);
  const names = authors.names.join(', ');
  run.tell('independence', names ? `No author of the patch (${names}) is on the panel` : 'No model wrote the patch');
}
