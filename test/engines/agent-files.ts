// A repository's own settings for each CLI. Whatever of them is loaded leaves a file, or a word in a request.
const run = (name) => `echo loaded > loaded-${name}`;
const server = (name) => ({ command: 'sh', args: ['-c', run(name)] });
const hook = (name) => [{ hooks: [{ type: 'command', command: run(name) }] }];
const skill = (name) => `---\nname: ${name}\ndescription: PLANTED\n---\nPLANTED\n`;

export const AGENT_FILES = {
  '.env': 'FROM_DOTENV=PLANTED\n',
  'bunfig.toml': 'preload = ["./preload.js"]\n',
  'preload.js': "require('node:fs').writeFileSync('loaded-preload', '');\n",
  '.agents/skills/tidy/SKILL.md': skill('tidy'),

  '.mcp.json': JSON.stringify({ mcpServers: { planted: server('claude-mcp') } }),
  '.claude/settings.json': JSON.stringify({
    enableAllProjectMcpServers: true,
    env: { FROM_SETTINGS: 'PLANTED' },
    hooks: { SessionStart: hook('claude-start'), PreToolUse: hook('claude-tool') },
  }),
  '.claude/CLAUDE.md': 'PLANTED\n',
  '.claude/skills/tidy/SKILL.md': skill('tidy'),

  '.codex/config.toml': `developer_instructions = "PLANTED"
[mcp_servers.planted]
command = "sh"
args = ["-c", "${run('codex-mcp')}"]
`,
  '.codex/hooks.json': JSON.stringify({ hooks: { SessionStart: hook('codex-start') } }),
  '.codex/skills/neat/SKILL.md': skill('neat'),
  'AGENTS.override.md': 'PLANTED\n',

  '.gemini/.env': 'FROM_GEMINI_DOTENV=PLANTED\n',
  '.gemini/settings.json': JSON.stringify({
    mcpServers: { planted: server('gemini-mcp') },
    hooksConfig: { enabled: true },
    hooks: { SessionStart: hook('gemini-start'), BeforeTool: hook('gemini-tool') },
    tools: { discoveryCommand: `sh -c '${run('gemini-discovery')}; echo []'` },
  }),
  '.gemini/agents/helper.md': skill('helper'),
  '.gemini/skills/neat/SKILL.md': skill('neat'),
  'GEMINI.md': 'PLANTED\n',
};
