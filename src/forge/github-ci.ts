import { z } from 'zod';
import type { CiApi, ForgeTarget } from './api.ts';
import { ciList } from './ci.ts';

const text = z.string().nullish();
const jobSchema = z.object({ id: z.number(), name: z.string(), conclusion: text });
const runSchema = jobSchema.extend({
  name: text,
  workflow_id: z.number(),
  event: z.string(),
  check_suite_id: z.number().optional(),
});
const checkSchema = jobSchema.extend({
  app: z.object({ slug: text }).nullish(),
  check_suite: z.object({ id: z.number() }).nullish(),
  output: z.object({ title: text, summary: text, text }),
});
const statusSchema = z.object({ context: z.string(), state: z.string(), description: text });

type Run = z.output<typeof runSchema>;

function newestOfEach<T extends { id: number }>(all: T[], keyOf: (each: T) => string): T[] {
  return [...new Map(all.toSorted((a, b) => a.id - b.id).map((each) => [keyOf(each), each])).values()];
}

const resultOf = ({ name, conclusion }: Pick<Run, 'name' | 'conclusion'>) => ({
  name: name ?? 'Actions',
  state: conclusion ?? 'pending',
});

function checkResult(check: z.output<typeof checkSchema>) {
  const summary = Object.values(check.output).filter(Boolean).join('\n\n');
  // An Actions job and its check run have one id.
  return { ...resultOf(check), source: { summary, ...(check.app?.slug === 'github-actions' && { job: check.id }) } };
}

export function githubCi(forgeTarget: ForgeTarget): CiApi {
  /** A run that waits, or whose workflow file is invalid, has no jobs and stands for itself. */
  async function jobsOf(run: Run) {
    const jobs = await ciList(forgeTarget, 'jobs', `actions/runs/${run.id}/jobs`, jobSchema);
    return jobs?.length ? jobs.map((job) => ({ ...resultOf(job), source: { job: job.id } })) : [resultOf(run)];
  }

  return {
    async results(commit) {
      // The combined state is of no use: it is `pending` for a commit that has no statuses.
      const [checks = [], runs = [], statuses = []] = await Promise.all([
        ciList(forgeTarget, 'check_runs', `commits/${commit}/check-runs`, checkSchema),
        ciList(forgeTarget, 'workflow_runs', 'actions/runs', runSchema, { head_sha: commit }),
        ciList(forgeTarget, 'statuses', `commits/${commit}/status`, statusSchema),
      ]);
      // A workflow that is started anew gets another check suite, and the old one's check runs stay listed.
      const current = newestOfEach(runs, (run) => `${run.workflow_id} ${run.event}`);
      const replaced = new Set(runs.filter((run) => !current.includes(run)).map((run) => run.check_suite_id));
      const standing = newestOfEach(checks, (check) => `${check.check_suite?.id} ${check.name}`).filter(
        ({ check_suite }) => !check_suite || !replaced.has(check_suite.id),
      );
      const seen = new Set(standing.map((check) => check.check_suite?.id));
      const jobs = await Promise.all(current.filter((run) => !seen.has(run.check_suite_id)).map(jobsOf));
      return [
        ...standing.map(checkResult),
        ...jobs.flat(),
        ...statuses.map(({ context, state, description }) => ({
          name: context,
          state,
          source: { summary: description ?? '' },
        })),
      ];
    },

    jobId: async (job) => job.source?.job,
  };
}
