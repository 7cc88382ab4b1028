import { type Document, isMap, isScalar, isSeq, type Node, type Pair, stringify, YAMLMap, YAMLSeq } from 'yaml';
import type { Models } from './infer/models.ts';
import type { Inferred } from './infer/project.ts';
import { configSchema, type Target } from './schema.ts';
import { fold } from './tidy.ts';
import { parseYaml } from './yaml.ts';

export type NewTarget = { name: string; repo: string } & Partial<Pick<Target, 'base' | 'forge'>> & Inferred;
export type Additions = Partial<Models> & { target?: NewTarget };

const COMMENTS: Record<string, string> = {
  coder: ' The model that writes patches, as provider/id.',
  panel: ' The models that vote on them: two vendors or more, and never the coder.',
  targets: ' The repositories to keep healthy. `healgate init` in another one adds it here.',
  setup: ' installs only; has network',
  checks: ' Each must pass. They run in a sandbox with no network.',
};

function spareSettings(): string {
  const lines = (['gate', 'budget'] as const).map((key) => {
    const defaults = stringify(configSchema.shape[key].parse(undefined), { collectionStyle: 'flow', lineWidth: 0 });
    return ` ${key}: ${defaults.trim()}`;
  });
  return [' The defaults, to uncomment and change:', ...lines].join('\n');
}

/** The entry for a key, however the file spells it. One that is absent is added, with its comment. */
function ensurePair(document: Document, root: YAMLMap, key: string): Pair {
  const own = root.items.find((pair) => isScalar(pair.key) && fold(String(pair.key.value)) === key);
  if (own) return own;
  const name = Object.assign(document.createNode(key), {
    commentBefore: COMMENTS[key],
    spaceBefore: root.items.length > 0,
  });
  const pair = document.createPair(name, null);
  root.items.push(pair);
  return pair;
}

/** Replaces an empty value, keeping any comment that hung on it. */
function fill(pair: Pair, node: Node): void {
  const old = pair.value as Node | null;
  node.commentBefore = [old?.commentBefore, old?.comment].filter(Boolean).join('\n') || undefined;
  pair.value = node;
}

function targetNode(document: Document, target: NewTarget): Node {
  const node = document.createNode(target) as YAMLMap<Node, Node>;
  for (const { key, value } of node.items) {
    if (String(key) === 'setup' && value) value.comment = COMMENTS.setup;
    if (String(key) === 'checks') key.commentBefore = COMMENTS.checks;
  }
  return node;
}

function addTarget(document: Document, pair: Pair, target: NewTarget): void {
  const old = pair.value;
  if (!isSeq(old)) fill(pair, new YAMLSeq());
  const list = pair.value as YAMLSeq;
  if (!isSeq(old) && old && !isScalar(old)) list.items.push(Object.assign(old, { commentBefore: null, comment: null }));
  list.flow = false;
  list.items.push(targetNode(document, target));
}

/** The text of a config with more in it. Comments and line endings are kept. */
export function withAdditions(text: string, file: string, { coder, panel, target }: Additions): string {
  const { document } = parseYaml(text, file);
  const old = document.contents;
  const root = isMap(old)
    ? old
    : Object.assign(new YAMLMap(), { commentBefore: old?.commentBefore, comment: old?.comment });
  document.contents = root;
  if (!text.trim()) document.comment = spareSettings();
  if (coder) fill(ensurePair(document, root, 'coder'), document.createNode(coder));
  if (panel) fill(ensurePair(document, root, 'panel'), document.createNode(panel));
  if (target) addTarget(document, ensurePair(document, root, 'targets'), target);
  const result = document.toString({ lineWidth: 0 });
  return text.includes('\r\n') ? result.replace(/\r?\n/g, '\r\n') : result;
}
