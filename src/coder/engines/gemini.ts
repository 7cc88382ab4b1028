import { randomUUID } from 'node:crypto';
import { stringify } from 'smol-toml';
import { prompt } from '../../prompts.ts';
import { google } from '../relay/google.ts';
import { DUMMY_KEY, ENGINE_HOME, type Engine, RELAY_URL } from './engine.ts';

const OFF = { enabled: false };
const TOOLS = ['run_shell_command', 'read_file', 'write_file', 'replace', 'list_directory', 'glob', 'grep_search'];

export const gemini: Engine = {
  title: 'Gemini CLI',
  program: 'gemini',
  npmPackage: '@google/gemini-cli',
  version: '0.72.0',
  api: 'google',
  protocol: google,
  example: 'google/gemini-3.1-pro-preview',
  launch: ({ model, commandMs, callMs }) => ({
    args: [`--model=${model}`],
    env: {
      GOOGLE_GEMINI_BASE_URL: RELAY_URL,
      GEMINI_API_KEY: DUMMY_KEY,
      GEMINI_CLI_HOME: ENGINE_HOME,
      GEMINI_CLI_NO_RELAUNCH: 'true',
      // An untrusted folder's settings are ignored. It allows no `--yolo` either, so a policy allows the tools.
      GEMINI_CLI_TRUST_WORKSPACE: 'false',
    },
    files: {
      '.gemini/policies/tools.toml': stringify({
        rule: [
          { toolName: TOOLS, decision: 'allow', priority: 999, allowRedirection: true },
          { toolName: '*', decision: 'deny', priority: 998 },
        ],
      }),
      '.gemini/settings.json': JSON.stringify({
        // With the trust prompt on, a headless run refuses an untrusted folder.
        security: { auth: { selectedType: 'gemini-api-key' }, folderTrust: OFF },
        advanced: { ignoreLocalEnv: true },
        // No file has this name, so GEMINI.md is not read.
        context: { fileName: randomUUID() },
        hooksConfig: OFF,
        skills: OFF,
        general: { enableAutoUpdate: false, plan: OFF, topicUpdateNarration: false },
        privacy: { usageStatisticsEnabled: false },
        tools: { shell: { enableInteractiveShell: false, inactivityTimeout: Math.ceil(commandMs / 1000) } },
        // By default it swaps some models for newer ones, and has others detect loops and write summaries.
        experimental: { enableAgents: false, dynamicModelConfiguration: true },
        model: { disableLoopDetection: true, requestTimeoutMs: callMs },
        modelConfigs: {
          modelIdResolutions: { [model]: { default: model, contexts: [] } },
          customOverrides: [{ match: { overrideScope: 'core' }, modelConfig: { model } }],
        },
      }),
    },
  }),
  // It replaces `@path` with that file's content, and leaves the backslash of an escaped one in place.
  escape: (task) => (task.includes('@') ? `${task.replace(/(?<!\\)@/g, '\\@')}\n\n${prompt('engine-escaped')}` : task),
};
