import { stringify } from 'smol-toml';
import { responses } from '../relay/responses.ts';
import { DUMMY_KEY, ENGINE_HOME, type Engine, RELAY_URL } from './engine.ts';

const OFF = { enabled: false };
/** These load code, need the network, or send what the relay refuses. */
const FEATURES_OFF = [
  ...['hooks', 'plugins', 'apps', 'goals', 'image_generation', 'fast_mode', 'shell_snapshot'],
  ...['api_key_model_discovery', 'model_catalog_lookup', 'enable_request_compression', 'unbounded_connection_retries'],
];

/** `$name` in a task loads the repository's skill of that name, and skills can be turned off only one by one. */
function mentionedSkills(task: string) {
  return [...new Set(task.match(/(?<=\$)[\w:-]+/g))].map((name) => ({ name, ...OFF }));
}

export const codex: Engine = {
  title: 'Codex',
  program: 'codex',
  npmPackage: '@openai/codex',
  version: '0.177.4',
  api: 'openai-responses',
  protocol: responses,
  example: 'openai/gpt-5.5',
  launch: ({ model, task, workspace, callMs }) => ({
    args: [
      ...['exec', `--model=${model}`, '--json', '--ephemeral', '--skip-git-repo-check', '--ignore-rules'],
      ...['--dangerously-bypass-approvals-and-sandbox', '-'],
    ],
    env: { CODEX_HOME: ENGINE_HOME, HEALGATE_RELAY_KEY: DUMMY_KEY },
    files: {
      'config.toml': stringify({
        model_provider: 'healgate',
        model_providers: {
          healgate: {
            name: 'healgate',
            base_url: `${RELAY_URL}/v1`,
            env_key: 'HEALGATE_RELAY_KEY',
            stream_idle_timeout_ms: callMs,
          },
        },
        projects: { [workspace]: { trust_level: 'untrusted' } },
        project_doc_max_bytes: 0,
        web_search: 'disabled',
        // A login shell would replace the PATH on which the toolchains are.
        allow_login_shell: false,
        check_for_update_on_startup: false,
        analytics: OFF,
        feedback: OFF,
        agents: OFF,
        skills: { include_instructions: false, bundled: OFF, config: mentionedSkills(task) },
        features: Object.fromEntries(FEATURES_OFF.map((name) => [name, false])),
      }),
    },
  }),
  // `[$name](path)` loads a skill by its path.
  escape: (task) => task.replace(/\[(?=\$[\w:-]+\]\s*\()/g, '[ '),
};
