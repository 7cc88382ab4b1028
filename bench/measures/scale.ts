// Large inputs through a real service, each beside a smaller one, to show how the cost grows. Each is taken once.
import type { Measured } from '../report.ts';
import type { MeasureContext } from '../service.ts';
import { forgeRows } from './scale-forge.ts';
import { suiteRows } from './scale-suite.ts';

export async function scale(context: MeasureContext): Promise<Measured> {
  return { rows: [...(await suiteRows(context)), ...(await forgeRows(context))] };
}
