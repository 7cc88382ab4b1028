import { z } from 'zod';
import type { CiApi, ForgeTarget } from './api.ts';
import { ciList } from './ci.ts';

const statusSchema = z.object({
  context: z.string(),
  status: z.string(),
  description: z.string(),
  target_url: z.string(),
});
const runSchema = z.object({ id: z.number(), html_url: z.string() });
const jobSchema = runSchema.extend({ name: z.string() });

/** Actions names a status "workflow / job (event)". */
const EVENT = / \((?:push|pull_request\w*|release|schedule|workflow_\w+)\)$/;

/** Every Actions job has a status. The numbers in its address are ids in some versions and positions in others. */
export function giteaCi(forgeTarget: ForgeTarget): CiApi {
  return {
    async results(commit) {
      const statuses = (await ciList(forgeTarget, 'statuses', `commits/${commit}/status`, statusSchema)) ?? [];
      return statuses.map(({ context, status, description, target_url }) => {
        const link = target_url.match(/\/actions\/runs\/\d+(?=\/jobs\/\d+$)/)?.[0];
        return {
          name: context.replace(EVENT, ''),
          state: status,
          source: { summary: description, ...(link && { run: { commit, link } }) },
        };
      });
    },

    async jobId({ name, source }) {
      if (!source?.run) return undefined;
      const { commit, link } = source.run;
      const runs = await ciList(forgeTarget, 'workflow_runs', 'actions/runs', runSchema, { head_sha: commit });
      // Gitea 1.25 lists runs only to the repository's owner. For others, the address's number has to be the id.
      const run = runs?.find(({ html_url }) => html_url.endsWith(link))?.id ?? link.split('/').at(-1);
      const jobs = await ciList(forgeTarget, 'jobs', `actions/runs/${run}/jobs`, jobSchema);
      return jobs?.find((job) => job.html_url.includes(`${link}/`) && name.endsWith(` / ${job.name}`))?.id;
    },
  };
}
