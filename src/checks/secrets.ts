import type { SecretLintRuleContext, SecretLintSourceCode } from '@secretlint/types';
import { redactor } from '../lib/redact.ts';
import { testMatcher } from './test-files.ts';

/** Where a secret is and what kind it is, never its value. */
export interface SecretHit {
  path: string;
  rule: string;
  /** True of a URL's password that is likely made up: one in a test, or for a host that only a private network knows. */
  likelyMadeUp?: true;
}

/** The lines that a patch adds to one file and removes from it. */
interface ChangedText {
  path: string;
  added: string;
  removed: string;
}

/** A password for a host that exists only in examples and tests opens nothing. */
const EXAMPLE_URL =
  /^[a-z+:]+\/\/[^@/]*@(?:localhost|127\.0\.0\.1|(?:[\w-]+\.)*(?:example(?:\.(?:com|org|net))?|test|invalid))(?:[:/'"`]|$)/;

const URL_RULES = ['database-connection-string', 'basicauth'];
const PRIVATE_HOST = /@(?:[\w-]+|[\w.-]+\.(?:local|localhost|internal))(?:[:/'"`]|$)/;
const isTest = testMatcher({}, []);

/**
 * Maps each match to its rule. The rules are driven without secretlint's core, which obeys `secretlint-disable`
 * comments and whose profiler keeps every scan's marks for the life of the process.
 */
async function scan(path: string, content: string): Promise<Map<string, string>> {
  const { rules } = await import('@secretlint/secretlint-rule-preset-recommend');
  const matches = new Map<string, string>();
  // Given a `.p12` extension, a rule would open that path on this machine.
  const source = { content, filePath: path, ext: path.endsWith('.json') ? '.json' : '' } as SecretLintSourceCode;
  for (const rule of rules.filter(({ meta }) => !meta.id.endsWith('filter-comments'))) {
    const context: SecretLintRuleContext = {
      sharedOptions: {},
      createTranslator: () => (messageId) => ({ message: '', messageId: String(messageId), data: undefined }),
      ignore: () => {},
      report: ({ range }) => matches.set(content.slice(...range), rule.meta.id.replace(/^.*-rule-/, '')),
    };
    await rule.create(context, {}).file?.(source);
  }
  return matches;
}

/** The secrets that a patch brings in. One on a line that is only edited or moved was in the repository already. */
export async function findSecrets(files: ChangedText[], known: string[] = []): Promise<SecretHit[]> {
  const redact = redactor(known);
  const hits: SecretHit[] = [];
  for (const { path, added, removed } of files) {
    // Each rule that was met, and whether all that met it is likely made up.
    const rules = new Map<string, boolean>();
    if ([path, added].some((text) => redact(text) !== text)) rules.set('known-value', false);
    const brought = added ? await scan(path, added) : new Map<string, string>();
    const taken = brought.size > 0 ? await scan(path, removed) : brought;
    for (const [match, rule] of brought) {
      if (taken.has(match) || EXAMPLE_URL.test(match)) continue;
      rules.set(
        rule,
        rules.get(rule) !== false && URL_RULES.includes(rule) && (isTest(path) || PRIVATE_HOST.test(match)),
      );
    }
    for (const [rule, madeUp] of rules) hits.push({ path: redact(path), rule, ...(madeUp && { likelyMadeUp: true }) });
  }
  return hits;
}
