import { z } from 'zod';
import { PERSONAS, SEVERITIES } from '../rules/types.ts';
import {
  branch,
  cadence,
  condaSpec,
  count,
  duration,
  httpUrl,
  modelName,
  repository,
  service,
  size,
  text,
  timeout,
  usd,
  variable,
} from './fields.ts';
import { models, providers } from './model-schema.ts';

export { millis } from './cadence.ts';

/** A model name alone is short for `{ model: NAME }`. */
function orName<T extends z.ZodType>(schema: T) {
  return z.preprocess((value) => (typeof value === 'string' ? { model: value } : value), schema);
}

const model = modelName.describe('The model, as `provider/id`.');

const coder = z.strictObject({
  model,
  engine: z
    .enum(['builtin', 'claude-code', 'codex', 'gemini'])
    .default('builtin')
    .describe("healgate's own tool loop, or an external CLI."),
  maxTurns: count.default(100).describe('The most turns that the coder may take.'),
  timeout: timeout.default('1h').describe('The longest that the coder may work.'),
});

const reviewer = orName(
  z.strictObject({
    model,
    persona: z.enum(PERSONAS).optional().describe('What to stress. The criteria stay the same.'),
  }),
);

const forge = z.strictObject({
  kind: z.enum(['github', 'gitea']).describe('The kind of forge. github.com needs no `forge`.'),
  apiUrl: httpUrl.optional().describe("The root of the forge's API, when it does not follow from `repo`."),
  tokenEnv: variable.optional().describe("The variable that holds the forge's token."),
  app: z
    .strictObject({
      id: z.coerce.string().describe("The App's id."),
      privateKeyEnv: variable.describe("The variable that holds the App's private key."),
    })
    .optional()
    .describe('Act as a GitHub App, in place of a token.'),
});

const target = z.strictObject({
  name: text.describe('What commands and records call this target: letters, digits, `.`, `_` and `-`.'),
  repo: repository.describe("A git URL without credentials, or a local path, read from the config's folder."),
  base: branch.optional().describe("The branch to heal. By default, the remote's default branch."),
  forge: forge.optional().describe('Where issues and pull requests live. Inferred for github.com.'),
  tools: z.array(condaSpec).default([]).describe('Toolchains and servers from conda-forge, such as `nodejs=22`.'),
  setup: text.optional().describe('Installs dependencies, with network, on the untouched base.'),
  checks: z.array(text).default([]).describe('Commands that must pass, run without network. With none, only watch.'),
  services: z.array(service).default([]).describe('Commands that are kept running beside the checks and the coder.'),
  fix: z.array(text).default([]).describe('Commands, such as a formatter, tried on a red check before any model.'),
  report: z
    .array(text)
    .default([])
    .describe('Globs of the JUnit XML that the checks write, for a runner that is not built in.'),
  timeout: timeout.default('15m').describe('The longest that one command may run.'),
  env: z.record(variable, z.coerce.string()).default({}).describe('Variables for every command. Not for secrets.'),
  setupEnv: z.array(variable).default([]).describe("Variables passed from the worker's environment to `setup` alone."),
  mounts: z.array(text).default([]).describe('More paths that the sandbox may read.'),
  label: text.default('self-heal').describe('Open issues with this label, in any letter case, are items.'),
  every: cadence.default('15m').describe('How often to sweep: a duration, a cron line, or `never`.'),
  ci: z.array(text).default([]).describe("Names of the forge's checks that are items when they are red on the base."),
  pullRequest: z
    .strictObject({
      title: text
        .refine((form) => form.includes('{title}'), 'must hold {title}')
        .optional()
        .describe("The title's form, such as `fix: {title}`."),
      labels: z.array(text).default([]).describe('Labels for each pull request.'),
      reviewers: z.array(text).default([]).describe('People, or teams as `org/team`, who are asked to review it.'),
    })
    .prefault({})
    .describe('How pull requests are opened.'),
  protect: z
    .array(text)
    .default([])
    .describe('More globs that the coder may not touch. `"!glob"` lifts a built-in one.'),
  tests: z
    .array(text)
    .optional()
    .describe('Globs of the tests, fixtures and helpers, where the reports do not show them.'),
});

const gate = z.strictObject({
  vendors: count.default(2).describe('Passes must come from this many known vendors. 1 gives a plain majority.'),
  veto: z
    .enum([...SEVERITIES, 'off'])
    .default('critical')
    .describe('One confident finding in the diff, at this severity or above, rejects the patch.'),
  attempts: count.default(3).describe('Tries that a seat gets before its vote is missing.'),
  rounds: count.default(3).describe('Review rounds in all. A rejection goes back to the coder until they are used.'),
  proof: z
    .enum(['prefer', 'require'])
    .default('prefer')
    .describe('A patch with no red-to-green proof is a draft (`prefer`) or is refused (`require`).'),
});

const budget = z.strictObject({
  runUsd: usd.default(5).describe('USD for one run.'),
  itemUsd: usd.default(15).describe('USD for all the runs of one item.'),
  dayUsd: usd.default(50).describe('USD for the whole service in one UTC day.'),
  openPullRequests: count.default(5).describe('The most pull requests open at once for one target.'),
});

const advisor = z.strictObject({
  model: modelName.optional().describe('The advisor is off unless this names a model. It may not sit on the panel.'),
  maxReviews: count.default(1).describe('Consults in one run.'),
  trigger: z
    .union([
      z.literal('no_tool_call'),
      z.strictObject({ pattern: z.string().describe("A regular expression, searched in a turn's visible text.") }),
    ])
    .default('no_tool_call')
    .describe('Consult when the coder claims to be done, or when a turn matches a pattern.'),
  minToolResults: z.int().min(0).default(0).describe('`no_tool_call` fires only once this many tool results exist.'),
  stallTurns: z.int().min(0).default(0).describe('Also consult once at this many turns. 0 is off.'),
  transcriptMaxChars: z.int().min(256).default(200_000).describe('A longer transcript loses its middle.'),
  maxTokens: count.default(2048).describe('Output tokens for a reply, apart from room for reasoning.'),
  temperature: z.number().min(0).optional().describe('Sent only if set.'),
  systemPrompt: text.optional().describe("Replaces the advisor's instructions."),
  redoPrefix: text.optional().describe('Replaces the words that bring a plan to the coder.'),
  failOpen: z.boolean().default(true).describe('If the advisor fails, go on to the checks. `false` ends the run.'),
});

const challenger = z.strictObject({
  model,
  maxTurns: count.default(20).describe('The most turns that it may take at one patch.'),
  timeout: timeout.default('15m').describe('The longest that it may work on one patch.'),
});

const council = z.strictObject({
  agents: z.array(reviewer).default([]).describe('Reviewers that add findings and have no vote.'),
  corroboration: z.boolean().default(true).describe('Merge findings that different reviewers make at one place.'),
  maxComments: count.default(20).describe('The most findings shown.'),
  falsifier: modelName.optional().describe('A model that strikes findings which the diff disproves.'),
  challenger: orName(challenger)
    .optional()
    .describe('A model that writes tests which the patch fails. It has no vote.'),
});

const limits = z.strictObject({
  memory: size.optional().describe("Memory for all of a command's processes. By default, half of the machine's."),
  disk: size.optional().describe('What one workspace may write, with its home and `/tmp`. By default, 20GB.'),
  processes: count.optional().describe('Processes and threads of one command at once. By default, 4096.'),
});

const author = z.strictObject({
  name: text.optional().describe('By default, `GIT_AUTHOR_NAME`, else healgate.'),
  email: text.optional().describe('By default, `GIT_AUTHOR_EMAIL`, else healgate@noreply.invalid.'),
  signingKeyEnv: variable
    .optional()
    .describe('The variable that holds a private Ed25519 or RSA SSH key, to sign with.'),
});

export const configSchema = z.strictObject({
  coder: orName(coder).describe('The model that writes patches.'),
  panel: z.array(reviewer).describe('The seats that vote: models from two vendors or more, and never the coder.'),
  targets: z.array(target).describe('The repositories to keep healthy.'),
  gate: gate.prefault({}).describe('What an approval takes.'),
  budget: budget.prefault({}).describe('Limits on spend and on open work.'),
  advisor: advisor.prefault({}).describe('A stronger model that sends back a coder who stops early. It has no vote.'),
  council: council.prefault({}).describe('How findings are gathered, merged and shown.'),
  providers,
  models,
  sandbox: z
    .enum(['bubblewrap', 'none'])
    .default('bubblewrap')
    .describe('`none` runs model-written code with all your rights, and is recorded.'),
  author: author.optional().describe('Who the pushed commits are by.'),
  limits: limits.optional().describe('What a command may use. One that uses more is stopped, and told why.'),
  notify: z
    .strictObject(
      { urlEnv: variable.describe('The variable that holds the URL of a Slack-compatible webhook.') },
      {
        error: (issue) =>
          issue.code === 'invalid_type' ? 'must be `{ urlEnv: VARIABLE }`: a webhook URL is a secret' : undefined,
      },
    )
    .optional()
    .describe('Where to send notifications.'),
  retention: duration.optional().describe('Drop bulky audit text after this long. Facts, votes and hashes stay.'),
});

/** A config file that `run PATH` and `init` can complete. */
export const partialConfigSchema = configSchema.partial({ coder: true, panel: true, targets: true });

export type Config = z.output<typeof configSchema>;
export type PartialConfig = z.output<typeof partialConfigSchema>;
export type Target = Config['targets'][number];
