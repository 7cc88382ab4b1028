/** Each vendor, with the words that its models' names start with. */
const FAMILIES: Record<string, string> = {
  ai21: 'jamba',
  alibaba: 'qwen qwq qvq tongyi',
  allenai: 'olmo molmo tulu',
  amazon: 'nova titan',
  anthropic: 'claude',
  arcee: 'trinity virtuoso',
  baidu: 'ernie',
  bytedance: 'seed doubao',
  cognitivecomputations: 'dolphin',
  cohere: 'command aya',
  cursor: 'composer',
  deepcogito: 'cogito',
  deepseek: 'deepseek',
  google: 'gemini gemma codegemma medgemma palm learnlm',
  ibm: 'granite',
  inception: 'mercury',
  inclusionai: 'ling ring',
  kwaipilot: 'kat',
  liquid: 'lfm',
  meituan: 'longcat',
  meta: 'llama codellama muse',
  microsoft: 'phi mai wizardlm',
  minimax: 'minimax',
  mistral: 'mistral mixtral ministral magistral codestral devstral pixtral voxtral',
  moonshotai: 'kimi moonshot moonlight',
  nousresearch: 'hermes deephermes',
  nvidia: 'nemotron',
  openai: 'gpt chatgpt codex o',
  perplexity: 'sonar pplx',
  poolside: 'laguna',
  reka: 'reka',
  stepfun: 'step',
  tencent: 'hunyuan hy',
  thinkingmachines: 'inkling',
  upstage: 'solar',
  writer: 'palmyra',
  xai: 'grok',
  xiaomi: 'mimo',
  zai: 'glm chatglm autoglm codegeex',
  '01-ai': 'yi',
};

const BY_FAMILY = new Map(
  Object.entries(FAMILIES).flatMap(([vendor, words]) => words.split(' ').map((word) => [word, vendor] as const)),
);

const squeeze = (spelling: string) =>
  spelling.replace(/[^a-z0-9]/g, '').replace(/(?<=.)(?:ai|aiorg|org|labs?|inc|research|cloud|deepmind)$/, '');

const BY_SPELLING = new Map([
  ...Object.keys(FAMILIES).map((vendor) => [squeeze(vendor), vendor] as const),
  ...Object.entries({
    bytedanceseed: 'bytedance',
    facebook: 'meta',
    ibmgranite: 'ibm',
    metallama: 'meta',
    thudm: 'zai',
    xiaomimimo: 'xiaomi',
    zeroone: '01-ai',
    zhipu: 'zai',
    zai: 'zai',
  }),
]);

/** Families that are tuned from another's weights and keep its name in front: `llama-3.3-nemotron`. */
const TUNES = new Set(['nemotron', 'hermes', 'sonar', 'tulu', 'dolphin', 'cogito']);

export function familyVendor(word: string | undefined): string | undefined {
  return BY_FAMILY.get(word ?? '');
}

/** The maker that a model's own name gives away. */
export function vendorInName(tokens: string[]): string | undefined {
  const [head, next = ''] = tokens;
  if (head === 'o' && !/^\d/.test(next)) return undefined;
  if (head === 'gpt' && /^(?:j|jt|neox?|sw3)$/.test(next)) return undefined;
  const base = familyVendor(head);
  return base && (familyVendor(tokens.find((token) => TUNES.has(token))) ?? base);
}

/** A vendor that these rules know, under any spelling of the company's name. */
export function knownVendor(spelling: string): string | undefined {
  return spelling.length > 2 ? BY_SPELLING.get(squeeze(spelling)) : undefined;
}

/** One spelling for each vendor, so that `Qwen` and `alibaba` never count as two. */
export function vendorName(spelling: string): string {
  const plain = spelling.trim().toLowerCase().replace(/^~/, '');
  return knownVendor(plain) ?? familyVendor(plain) ?? plain.replace(/[\s_]+/g, '-');
}
