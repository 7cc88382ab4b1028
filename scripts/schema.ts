// Writes healgate.schema.json and the reference in docs/configuration.md: `npx tsx scripts/schema.ts`.
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { z } from 'zod';
import { configSchema } from '../src/config/schema.ts';
import { packagePath } from '../src/lib/paths.ts';

type Schema = z.core.JSONSchema.JSONSchema;

const asSchema = (value: unknown): Schema | undefined => (typeof value === 'object' ? (value as Schema) : undefined);

/** Adds the short forms that the loader accepts, so that an editor does not mark them wrong. */
function widen(schema: Schema): Schema {
  const { description, default: fallback, properties, items, additionalProperties, ...rest } = schema;
  const [item, entry] = [asSchema(items), asSchema(additionalProperties)];
  const own: Schema = {
    ...rest,
    properties:
      properties && Object.fromEntries(Object.entries(properties).map(([key, each]) => [key, widen(each as Schema)])),
    items: item && widen(item),
    additionalProperties:
      entry?.type === 'string'
        ? ({ type: ['string', 'number', 'boolean'] } as Schema)
        : entry
          ? widen(entry)
          : additionalProperties,
  };
  const takesName = schema.required?.includes('model');
  const short: Schema | undefined = takesName ? { type: 'string' } : item?.type === 'string' ? item : undefined;
  return { description, default: fallback, ...(short ? { anyOf: [short, own] } : own) };
}

/** A row for each key. One that only groups others has none. */
function rows(schema: Schema | undefined, path: string): string[] {
  if (!schema) return [];
  const own = Object.entries(schema.properties ?? {}).flatMap(([name, value]) => {
    const field = value as Schema;
    const key = path ? `${path}.${name}` : name;
    const inner = rows(field, key);
    if (inner.length > 0 && !field.anyOf) return inner;
    const values = field.enum?.map((each) => `\`${each}\``).join(', ');
    const hasDefault = field.default !== undefined && typeof field.default !== 'object';
    const notes = [
      schema.required?.includes(name) && 'required',
      field.type === 'array' && 'list',
      field.type === 'object' && 'mapping',
      hasDefault && `\`${field.default}\``,
    ].filter(Boolean);
    const head = notes.length > 0 ? `\`${key}\` (${notes.join(', ')})` : `\`${key}\``;
    return [`| ${head} | ${field.description}${values ? ` One of ${values}.` : ''} |`, ...inner];
  });
  return [
    ...own,
    ...rows(asSchema(schema.items), `${path}[]`),
    ...rows(asSchema(schema.additionalProperties), `${path}.NAME`),
    ...(schema.anyOf ?? []).flatMap((option) => rows(option, path)),
  ];
}

/** Each generated file's path, with the text that it should have. */
export function generatedFiles(): [path: string, text: string][] {
  const schema = z.toJSONSchema(configSchema, { io: 'input', target: 'draft-7' });
  const table = ['| Key (default) | Meaning |', '|---|---|', ...rows(schema, '')].join('\n');
  const page = packagePath('docs/configuration.md');
  const published = { title: 'healgate configuration', ...widen(schema) };
  return [
    [packagePath('healgate.schema.json'), `${JSON.stringify(published, null, 2)}\n`],
    [page, readFileSync(page, 'utf8').replace(/(?<=<!-- reference -->\n).*(?=<!-- end -->)/s, () => `${table}\n`)],
  ];
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const [path, text] of generatedFiles()) writeFileSync(path, text);
}
