import type { z } from 'zod';
import { UsageError } from '../lib/errors.ts';
import { hasUncommitted, openCheckout } from './checkout.ts';
import { wording } from './faults.ts';
import { modelsFor } from './infer/models.ts';
import type { Inferred } from './infer/project.ts';
import { VENV } from './infer/python/manifest.ts';
import { inferredLines, inferTarget } from './infer.ts';
import { absolute } from './places.ts';
import { type Config, configSchema, type PartialConfig, partialConfigSchema } from './schema.ts';

type PathRequest = {
  path: string;
  checks?: string[];
  /** An empty string means no setup. */
  setup?: string;
  coder?: string;
  reviewers?: string[];
  sandbox?: Config['sandbox'];
  /** Settings from the config file, if there is one. Its targets are not used. */
  base?: PartialConfig;
  env?: NodeJS.ProcessEnv;
};

const FLAGS: Record<string, string> = {
  coder: '--coder',
  panel: '--reviewer',
  checks: '--check',
  sandbox: '--sandbox',
};

function parseFlags<T>(schema: z.ZodType<T>, value: object): T {
  const { data, error } = schema.safeParse(value, { error: wording });
  if (!error) return data;
  const lines = error.issues.map(({ path, message }) => {
    const flag = path.map((key) => FLAGS[String(key)]).find(Boolean);
    return `${flag ?? `The checkout's ${String(path.at(-1))}`} ${message}`;
  });
  throw new UsageError(lines.join('\n'));
}

/** The config for `healgate run PATH`: flags first, then the config file, then what `init` would infer. */
export async function configForPath(
  request: PathRequest,
): Promise<{ config: Config; inferred: string[]; uncommitted: boolean }> {
  const { base, env = process.env } = request;
  const checkout = await openCheckout(absolute(request.path, '.'));
  const givenChecks = request.checks ?? [];
  const warnings: string[] = [];
  const [found, uncommitted]: [Inferred, boolean] = await Promise.all([
    givenChecks.length > 0 && request.setup !== undefined
      ? { checks: [] }
      : inferTarget(checkout.top, { checks: givenChecks, warn: (line) => warnings.push(line) }),
    hasUncommitted(checkout),
  ]);

  const inferredSetup = request.setup === undefined ? found.setup : undefined;
  // A plain `pytest` or `python` must reach what the inferred setup installs.
  const inVenv = (check: string) =>
    inferredSetup && /\bvenv\b|\buv\b|poetry/.test(inferredSetup) && check.trim() && !check.includes(VENV)
      ? `. ${VENV}/bin/activate && ${check}`
      : check;
  const checks = givenChecks.length > 0 ? givenChecks.map(inVenv) : found.checks;
  if (checks.length === 0) {
    const cannot = `Cannot tell how to test what is committed in ${checkout.top}. Name a command with --check.`;
    throw new UsageError([...warnings, cannot].join('\n'));
  }

  const reviewers = request.reviewers?.filter((name) => name.trim());
  const given = parseFlags(partialConfigSchema, {
    ...base,
    coder: request.coder === undefined ? base?.coder : { ...base?.coder, engine: undefined, model: request.coder },
    panel: request.reviewers?.length ? reviewers : base?.panel,
    sandbox: request.sandbox ?? base?.sandbox,
    targets: [],
  });
  const models = modelsFor(given, env);
  // Inferred fixes are for inferred checks.
  const kept = { ...found, setup: inferredSetup, fix: givenChecks.length > 0 ? undefined : found.fix };
  const target = {
    ...kept,
    name: checkout.top,
    repo: checkout.top,
    base: checkout.branch ?? checkout.commit,
    setup: request.setup?.trim() || inferredSetup,
    checks,
    every: 'never',
  };
  const config = parseFlags(configSchema, {
    ...given,
    coder: given.coder ?? models.coder,
    panel: given.panel?.length ? given.panel : models.panel,
    targets: [target],
  });

  const inferred = [
    ...warnings,
    ...inferredLines({ ...kept, checks: checks.filter((check) => !givenChecks.includes(check)) }),
    ...(given.coder ? [] : [`coder: ${models.coder}`]),
    ...(given.panel?.length ? [] : [`panel: ${models.panel.join(', ')}`]),
  ];
  return { config, inferred, uncommitted };
}
