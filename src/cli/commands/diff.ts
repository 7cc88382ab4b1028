import parseDiff from 'parse-diff';
import { causeOf } from '../../lib/errors.ts';
import { secretValues } from '../../lib/redact.ts';
import { type PatchFile, readPatchFile } from '../../run/patch.ts';
import { type RunRow, runNamed } from '../../store/runs.ts';
import { diffLines } from '../diff-lines.ts';
import type { Options } from '../options.ts';
import { print, remark } from '../output.ts';
import { type Session, withSession } from '../session.ts';

export default async function diff(name: string, options: Options & { round?: number; withSecret?: boolean }) {
  const bytes = await withSession({}, async (session) => {
    const run = await runNamed(session.db, name);
    const patch = await readPatchFile(session.db, run.id, { ...options, secrets: secretValues(session.env, []) });
    remark(`The patch of run ${run.id} applies to commit ${patch.base}. ${patch.note}`.trim());
    return lacksContext(patch.bytes) ? withContext(session, run, patch) : patch.bytes;
  });
  // A terminal is shown the text, made inert. A pipe or a file gets the very bytes.
  if (process.stdout.isTTY) print(...diffLines(bytes.toString()));
  else process.stdout.write(bytes);
}

/** A patch is stored without unchanged lines where those would take it past the limit, and `git apply` needs them. */
function lacksContext(bytes: Buffer): boolean {
  const text = bytes.toString('latin1');
  return !text.includes('\n ') && parseDiff(text).some((file) => !file.new && !file.deleted && file.chunks.length > 0);
}

async function withContext(session: Session, run: RunRow, { base, bytes }: PatchFile): Promise<Buffer> {
  const [{ withRepositories }, { wholePatch }, { createSnapshots }] = await Promise.all([
    import('../repositories.ts'),
    import('../../git/patch.ts'),
    import('../../store/configs.ts'),
  ]);
  return withRepositories(session, run.target, async (open) => {
    const repository = await open((await createSnapshots(session.db).read(run.configId)).config);
    return wholePatch(repository, base, await repository.ensureTree(base, bytes));
  }).catch((error) => {
    remark(`It may need \`git apply --unidiff-zero\`, since its repository cannot be read: ${causeOf(error)}`);
    return bytes;
  });
}
