import { identify } from '../../rules/identity.ts';
import { type Options, optionalConfigFile } from '../options.ts';
import { report } from '../output.ts';
import { table } from '../table.ts';

export async function models(names: string[], options: Options): Promise<void> {
  const file = optionalConfigFile(options);
  const known = file ? (await import('../../config/load.ts')).loadPartialConfig(file)?.models : undefined;
  const rows = names.map((id) => {
    const { canonical, vendor } = identify(id, known);
    return { id, canonical, vendor };
  });
  report(options, rows, () => table(rows.map((row) => ({ ...row, vendor: row.vendor ?? 'unresolved' }))));
}
