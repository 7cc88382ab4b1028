import { z } from 'zod';
import { proxiedFetch } from '../lib/proxy.ts';
import { addressOf } from './address.ts';

/** What Gitea and Forgejo answer, with and without `REQUIRE_SIGNIN_VIEW`. */
const answer = z.union([
  z.strictObject({ version: z.string() }),
  z.object({ message: z.literal('Only signed in user is allowed to call APIs.') }),
]);

/** Whether a remote is on Gitea or Forgejo. Its server is asked for its version, with no credential. */
export async function isOnGitea(repo: string): Promise<boolean> {
  try {
    const { apiUrl } = addressOf({ name: repo, repo }, { kind: 'gitea' });
    const response = await proxiedFetch(`${apiUrl}/version`, { redirect: 'error', signal: AbortSignal.timeout(5000) });
    return answer.safeParse(await response.json()).success;
  } catch {
    return false;
  }
}
