import { z } from 'zod';
import { UsageError } from '../lib/errors.ts';
import { LIMITS } from '../rules/limits.ts';

const words = z
  .string()
  .trim()
  .min(1)
  .refine((text) => Buffer.byteLength(text) <= LIMITS.item, `is over the limit of ${LIMITS.item / 1024} KB`);

/** Anyone who can reach Temporal can send this, so it holds no command, path or model. */
const inputSchema = z
  .strictObject({
    target: z.string(),
    issue: z.int32().positive().optional(),
    pull: z.int32().positive().optional(),
    task: words.optional(),
    hint: words.optional(),
    dryRun: z.boolean().default(false),
  })
  .refine(({ issue, task }) => issue === undefined || task === undefined, 'give an issue or a task, not both')
  .refine(
    ({ issue, task, pull }) => pull === undefined || (issue ?? task) === undefined,
    'give a pull request without an issue or a task',
  );

export const requestInput = z.strictObject({ request: z.uuid() });

export const INPUT_HINT =
  'Give one object such as { "target": "web" }, which is enough: healgate selects the item. A heal may add "issue": 12.';

/** Who is on record for what is done through Temporal, which names nobody. */
export const FROM_TEMPORAL = { actor: 'operator', origin: 'Temporal UI or API' };

export function parseInput(input: unknown) {
  const parsed = inputSchema.safeParse(input);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, message }) => [...path, message.slice(0, 200)].join(': '));
  throw new UsageError(`Bad input (${faults.join('; ')}). ${INPUT_HINT}`);
}
