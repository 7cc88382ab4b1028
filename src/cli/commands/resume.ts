import { plain } from '../../lib/text.ts';
import { settlePauses } from '../../service/schedule-pauses.ts';
import { ALL, findPause, setPaused } from '../../store/pauses.ts';
import { withFullSession } from '../full-session.ts';
import type { Options } from '../options.ts';
import { print } from '../output.ts';
import { operator } from '../session.ts';
import { scopeOf } from './pause.ts';

export default async function resume(name: string | undefined, options: Options): Promise<void> {
  const scope = scopeOf(name, options);
  await withFullSession({}, async (session) => {
    const { db } = session;
    // A pause in the Temporal UI that no service has noticed yet is lifted too.
    await settlePauses(session, scope);
    await setPaused(db, scope, false, operator());
    await settlePauses(session, scope);
    const pause = await findPause(db, scope);
    if (pause?.target === ALL) print('All targets are still paused. `healgate resume` without a name lifts that.');
    else if (pause) print(plain(`${pause.actor} has just paused ${name} again.`));
    else print(plain(`Resumed ${name ?? 'all targets'}.`));
  });
}
