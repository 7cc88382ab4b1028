import { localPath } from '../../git/remote.ts';
import type { Repository } from '../../git/repository.ts';
import { attempt, type Tell } from './diagnosis.ts';

/** A forge's API reports the user's role, and not what the token was granted, so only git can tell. */
export async function examinePush(repository: Repository, commit: string, tell: Tell) {
  const { name, repo } = repository.target;
  if (localPath(repo)) return;
  async function push(): Promise<void> {
    const refusal = await repository.remote.dryPush(commit);
    if (refusal === undefined) return;
    throw new Error(`A dry-run push failed. Give the token or key write access to contents. Git said: ${refusal}`);
  }
  await attempt(tell, name, push, () => 'takes a dry-run push');
}
