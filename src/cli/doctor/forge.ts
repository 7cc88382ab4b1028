import type { Target } from '../../config/schema.ts';
import type { Forge } from '../../forge/forge.ts';
import { causeOf } from '../../lib/errors.ts';
import { attempt, type Tell } from './diagnosis.ts';

const RUNS_CI =
  "A pushed branch runs the repository's own CI on model-written code. Keep secrets away from healgate/* branches.";

/** False when the forge cannot be used. */
export async function examineForge({ name: subject, label }: Target, forge: Forge, tell: Tell): Promise<boolean> {
  if (forge.kind === 'local') return true;
  const access = () => forge.checkAccess().then(() => `${forge.kind} answers`);
  if (!(await attempt(tell, subject, access, String))) return false;
  tell({ subject, state: 'note', detail: RUNS_CI });
  try {
    const missing = `has no label \`${label}\`, so no issue can become an item. Create it on the forge, or set \`label\`.`;
    if (await forge.hasLabel(label)) tell({ subject, state: 'ok', detail: `has the label \`${label}\`` });
    else tell({ subject, state: 'warning', detail: missing });
  } catch (error) {
    tell({ subject, state: 'fault', detail: causeOf(error) });
  }
  return true;
}
