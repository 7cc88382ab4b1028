import { anthropic } from '../relay/anthropic.ts';
import { MAX_OUTPUT_TOKENS } from '../relay/protocol.ts';
import { DUMMY_KEY, ENGINE_HOME, type Engine, RELAY_URL } from './engine.ts';

export const claudeCode: Engine = {
  title: 'Claude Code',
  program: 'claude',
  npmPackage: '@anthropic-ai/claude-code',
  version: '2.1.358',
  api: 'anthropic',
  protocol: anthropic,
  example: 'anthropic/claude-opus-5',
  launch: ({ model, commandMs, callMs }) => ({
    args: [
      ...['--print', `--model=${model}`, '--permission-mode=bypassPermissions', '--no-session-persistence'],
      ...['--bare', '--setting-sources=', '--strict-mcp-config', '--disable-slash-commands'],
      ...['--tools=Bash,Read,Edit', `--settings=${JSON.stringify({ switchModelsOnFlag: false })}`],
    ],
    env: {
      ANTHROPIC_BASE_URL: RELAY_URL,
      ANTHROPIC_API_KEY: DUMMY_KEY,
      CLAUDE_CONFIG_DIR: ENGINE_HOME,
      // As root, it skips its permission prompts only when told that it is in a sandbox.
      IS_SANDBOX: '1',
      ANTHROPIC_DEFAULT_HAIKU_MODEL: model,
      CLAUDE_CODE_DISABLE_LEGACY_MODEL_REMAP: '1',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      CLAUDE_CODE_MAX_OUTPUT_TOKENS: String(MAX_OUTPUT_TOKENS),
      BASH_DEFAULT_TIMEOUT_MS: String(commandMs),
      BASH_MAX_TIMEOUT_MS: String(commandMs),
      API_TIMEOUT_MS: String(callMs),
    },
    files: {},
  }),
};
