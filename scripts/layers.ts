// Fails on an import that runs up the layout or closes a cycle, and on SQL outside the store.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Imports run down this list only, type imports too. */
const LAYERS = [
  ...[
    'src/cli',
    'src/service',
    'src/web',
    'workflows',
    'activities',
    'src/eval',
    'src/replay',
    'src/steps',
    'src/selection',
  ],
  ...['src/coder', 'src/review', 'src/run', 'src/checks', 'src/workspace', 'src/sandbox', 'src/git'],
  ...['src/models', 'src/forge', 'src/store', 'src/config', 'src/rules', 'src/lib'],
];
const IMPORT = /(?:\bfrom |\bimport\(?\s?)'(\.[^']*\.ts)'/g;
const SQL = /from '(?:pg|drizzle-orm[^']*)'|\bdb\s*\.(?:\$client|\$count|execute|select|insert|update|delete)/;

const layerOf = (file: string) => LAYERS.findIndex((folder) => file.startsWith(`${folder}/`));

const files = ['src', 'workflows', 'activities'].flatMap((top) =>
  readdirSync(top, { recursive: true, encoding: 'utf8' }).flatMap((name) =>
    name.endsWith('.ts') ? join(top, name) : [],
  ),
);
const imports = new Map<string, string[]>();
const faults: string[] = [];

for (const file of files) {
  const text = readFileSync(file, 'utf8');
  const targets = [...text.matchAll(IMPORT)].map(([, path = '']) => join(dirname(file), path));
  imports.set(file, targets);
  if (layerOf(file) < 0) faults.push(`${file} is in no layer.`);
  if (!file.startsWith('src/store/') && SQL.test(text)) faults.push(`${file} has SQL, which belongs in src/store.`);
  for (const target of targets)
    if (layerOf(target) < layerOf(file)) faults.push(`${file} imports ${target}, above it.`);
}

const visited = new Set<string>();
function visit(file: string, path: string[]): void {
  if (path.includes(file)) faults.push(`Import cycle: ${[...path.slice(path.indexOf(file)), file].join(' > ')}`);
  if (visited.has(file)) return;
  visited.add(file);
  for (const target of imports.get(file) ?? []) visit(target, [...path, file]);
}
for (const file of files) visit(file, []);

for (const fault of new Set(faults)) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
