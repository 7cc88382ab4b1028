import { isRemote } from '../config/fields.ts';
import type { Config, Target } from '../config/schema.ts';
import { secretNames } from '../config/secret-names.ts';
import { createForges } from '../forge/index.ts';
import { openRepository, type Repository } from '../git/repository.ts';
import { UsageError } from '../lib/errors.ts';
import { sha256 } from '../lib/hash.ts';
import { secretValues } from '../lib/redact.ts';
import type { Database } from '../store/database.ts';
import { openMachine } from '../workspace/machine.ts';
import type { CaseSet } from './case.ts';
import { deliveredCases } from './delivered.ts';
import { historyCases } from './history.ts';
import { describeLeftOut } from './report.ts';
import { screenCases } from './screen.ts';

interface CaseSource {
  db: Database;
  home: string;
  env: NodeJS.ProcessEnv;
  config: Config;
  target: Target;
  commits: number;
  offline: boolean;
  /** Takes the place of the history. */
  folder?: CaseSet;
}

/** The base branch's tip. Offline, a remote's is where the last evaluation found it. */
async function headOf(repository: Repository, { target, offline }: CaseSource): Promise<string> {
  const ref = `refs/healgate/eval/${sha256(target.base ?? '').slice(0, 12)}`;
  if (offline && isRemote(target.repo)) {
    const head = (await repository.git(['rev-parse', '--verify', ref]).catch(() => '')).toString().trim();
    if (head) return head;
    throw new UsageError(
      `The history of ${target.name} has not been fetched. Run this once with --estimate in place of --offline.`,
    );
  }
  const { commit } = await repository.resolveBase();
  await repository.ensureCommit(commit);
  await repository.git(['update-ref', ref, commit]);
  return commit;
}

async function mine(source: CaseSource): Promise<CaseSet> {
  const { home, env, target, commits } = source;
  const machine = await openMachine({ home, bwrap: undefined });
  try {
    const gitEnv = () => createForges(env)(target).gitEnv();
    const repository = openRepository(machine, { target, gitEnv });
    return await historyCases(repository, await headOf(repository, source), commits);
  } finally {
    await machine.close();
  }
}

/** The cases that may be sent to the panel. There is at least one. */
export async function gatherCases(source: CaseSource): Promise<CaseSet> {
  const { db, env, config, target, folder } = source;
  const sets = [folder ?? (await mine(source)), await deliveredCases(db, target.name)];
  const set = await screenCases(config, sets, secretValues(env, secretNames(config)));
  if (set.cases.length > 0) return set;
  const [lack, mend] = folder
    ? ['No patch in the folder can be used.', 'Add other patches.']
    : [
        `The history of ${target.name} has no usable fix commit: a small change to code whose subject says that it fixes something.`,
        'Give labelled patches with --cases FOLDER.',
      ];
  throw new UsageError([lack, ...describeLeftOut(set.leftOut), mend].join(' '));
}
