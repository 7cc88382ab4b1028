import { z } from 'zod';
import { millis, readCadence } from './cadence.ts';
import { bytesIn } from './size.ts';

// No message here repeats the value: a refused value is often a secret in the wrong place.

export const text = z.string().trim().min(1);
export const count = z.int().min(1);
export const usd = z.number().min(0);

export const duration = text.refine((value) => millis(value) > 0, {
  error: 'must be a duration with a unit, such as 90s or 15m',
  abort: true,
});
/** Node's timers fire at once when set beyond 24.8 days. */
export const timeout = duration.refine((value) => millis(value) <= millis('24d'), 'must be 24d or less');
export const cadence = text.refine(
  readCadence,
  'must be a duration of a second or more such as 15m, a five-field cron line such as "0 3 * * *", or never',
);

export const variable = text.regex(
  /^[A-Za-z_][A-Za-z0-9_]*$/,
  'must be the name of an environment variable, such as MY_TOKEN, and not its value',
);
export const modelName = text.regex(/^[^\s,]+$/, 'must be one model name, such as openai/gpt-5.5');

const NO_CREDENTIALS = 'must not hold credentials: keep them in an environment variable (`tokenEnv`, `apiKeyEnv`)';

function holdsCredentials(value: string): boolean {
  if (!URL.canParse(value)) return value.includes('://') && value.includes('@');
  const { protocol, username, password, searchParams } = new URL(value);
  if (password || (username && protocol !== 'ssh:')) return true;
  return [...searchParams.keys()].some((key) => /key|token|secret|sig|password|auth/i.test(key));
}

export const httpUrl = text
  .refine((value) => !holdsCredentials(value), { error: NO_CREDENTIALS, abort: true })
  .refine((value) => /^https?:\/\//i.test(value) && URL.canParse(value), 'must be an http:// or https:// URL');

const gitArgument = text.refine((value) => !value.startsWith('-'), {
  error: 'must not start with "-", which git would take for an option',
  abort: true,
});

/** Git's own rule: a colon before any slash makes a remote. */
export const isRemote = (repo: string) => /^[^/]*:/.test(repo);

export const repository = gitArgument
  .refine((value) => !holdsCredentials(value) && !/^[^/@:]+:[^/@]+@/.test(value), {
    error: NO_CREDENTIALS,
    abort: true,
  })
  .refine(
    (value) => !/^(?:[\w+.-]+::|(?!(?:https?|ssh|git|file):)[\w+.-]+:\/\/|(?:www\.)?github\.com\/)/i.test(value),
    'must be a local path, or a URL such as https://github.com/acme/web or git@github.com:acme/web',
  );

export const branch = gitArgument.refine(
  (value) => !/[\s\p{Cc}~^:?*[\\]|\.\.|@\{/u.test(value),
  'must be a branch name, such as main',
);

const VERSION = String.raw`(?:[=<>]=?|[!~]=)[\w.*+!]+`;
/** A name and versions alone: micromamba takes other forms for a channel, a URL, a file or an option. */
export const condaSpec = text.refine(
  (value) =>
    new RegExp(String.raw`^\w[\w.-]*(?:${VERSION}(?:,${VERSION})*)?$`).test(value) &&
    !/\.(?:conda|tar\.\w+|whl|ya?ml|txt|json|lock)$/i.test(value),
  'must be a conda-forge package, with a version if you like, such as postgresql, nodejs=22 or python>=3.11,<3.13',
);

export const service = text.refine(
  (command) => !/(?<![\w.}/-])\/workspace\b/.test(command),
  'names /workspace, where its data would get into the patch. Use a relative path, or $TMPDIR',
);

const NO_SIZE = 'must be a size with a unit, such as 512MB or 8GB';
export const size = z.string({ error: NO_SIZE }).refine((value) => bytesIn(value) > 0, NO_SIZE);
